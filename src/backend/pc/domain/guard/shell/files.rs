//! Programs that are known to write, move, delete or download the files that they name.

use std::path::Path;

use super::{Flow, Walk, arguments::Arguments, words::Word};
use crate::domain::guard::step::{Access, among, base_name};

impl Walk<'_> {
    pub(super) fn file_program(&mut self, name: &str, words: &[Word]) -> Option<Flow> {
        let operands = |valued| Arguments::parse(words, valued).operands;
        match name {
            "rm" | "unlink" | "rimraf" | "trash" | "trash-put" => self.touch(&operands(""), Access::Delete),
            "shred" => self.touch(&operands("-n -s"), Access::Delete),
            "touch" | "truncate" | "rmdir" | "mkfifo" => {
                self.touch(&operands("-d -r -s -t -m"), Access::Write)
            }
            "mkdir" => {
                let folders = operands("-m");
                self.touch(&folders, Access::Write);
                let paths: Vec<_> = folders.iter().map(|folder| self.locate(folder)).collect();
                self.made.folders.extend(paths);
            }
            "chmod" | "chown" | "chgrp" => {
                // The mode comes first, unless it looks like an option, as `-x` does.
                let arguments = Arguments::parse(words, "");
                self.touch(arguments.after(usize::from(arguments.operands.len() > 1)), Access::Write);
            }
            "gzip" | "gunzip" | "bzip2" | "xz" | "zstd" => {
                let arguments = Arguments::parse(words, "");
                let keeps = arguments.has("-c -l -t --stdout");
                self.touch(&arguments.operands, if keeps { Access::Read } else { Access::Write });
            }
            "cp" | "mv" | "ln" | "install" | "rsync" | "scp" => self.copy(name, words),
            "dd" => {
                let named =
                    |key| words.iter().filter_map(move |it| Some(it.with_text(it.text.strip_prefix(key)?)));
                self.touch(&named("if=").collect::<Vec<_>>(), Access::Read);
                self.touch(&named("of=").collect::<Vec<_>>(), Access::Write);
            }
            "tar" => self.tar(words),
            "zip" => {
                let arguments = Arguments::parse(words, "-x");
                self.touch(arguments.operands.get(..1).unwrap_or_default(), Access::Write);
                self.touch(arguments.after(1), Access::Search);
            }
            "unzip" | "patch" => {
                let arguments = Arguments::parse(words, "-d -i -p");
                self.touch(&arguments.operands, if name == "patch" { Access::Write } else { Access::Read });
                if !arguments.has("-l -t --dry-run") {
                    self.touch(&or_here(arguments.values("-d")), Access::Write);
                }
            }
            "curl" | "wget" | "http" | "https" | "xh" | "aria2c" | "nc" | "ncat" => {
                self.download(name, words);
                return Some(Flow::Download);
            }
            _ => return None,
        }
        self.step().may_write = true;
        Some(Flow::Unknown)
    }

    fn copy(&mut self, name: &str, words: &[Word]) {
        let valued = match name {
            "rsync" => "-e -f --exclude --include --filter --rsh",
            "scp" => "-i -P -o -F",
            "install" => "-t -m -o -g --target-directory",
            _ => "-t -S --target-directory",
        };
        let arguments = Arguments::parse(words, valued);
        let (mut sources, mut target) =
            (arguments.operands.clone(), arguments.values("-t --target-directory").pop());
        if target.is_none() {
            target = if name == "ln" && sources.len() == 1 { Some(Word::plain(".")) } else { sources.pop() };
        }
        let is_local = |word: &Word| {
            !among(name, "rsync scp") || !word.text.split('/').next().is_some_and(|it| it.contains(':'))
        };
        sources.retain(is_local);
        let access = match name {
            _ if name == "mv" || arguments.has("--remove-source-files") => Access::Move,
            "install" if arguments.has("-d") => Access::Write,
            "ln" => Access::Read,
            _ => Access::Search,
        };
        self.touch(&sources, access);
        self.touch(&arguments.values("-i"), Access::Read);
        let Some(target) = target.filter(is_local) else { return };
        let is_folder = target.text.ends_with('/') || self.is_folder(&self.locate(&target));
        let arrival = |source: &Word| match is_folder && !source.is_glob && base_name(&source.text) != ".." {
            true => target.with_text(format!("{}/{}", target.text, base_name(&source.text))),
            false => target.clone(),
        };
        let arrivals =
            if sources.is_empty() { vec![target.clone()] } else { sources.iter().map(arrival).collect() };
        self.touch(&arrivals, Access::Write);
        if name == "rsync" && words.iter().any(|word| word.text.starts_with("--del")) {
            self.touch(&[target.with_text(format!("{}/", target.text))], Access::Delete);
        }
        if self.has_download(&sources) {
            self.note_downloads(&arrivals);
        }
        if name == "ln" && arguments.has("-s --symbolic") {
            for (source, link) in sources.iter().zip(&arrivals).filter(|(source, _)| source.is_known()) {
                self.made.links.insert(self.locate(link), Path::new(&source.text).into());
            }
        }
    }

    fn tar(&mut self, words: &[Word]) {
        let mut words = words.to_vec();
        // `tar czf` needs no dash.
        words.iter_mut().take(1).filter(|it| !it.text.starts_with('-')).for_each(|it| it.text.insert(0, '-'));
        let arguments = Arguments::parse(&words, "-f -C -T -X --file --directory --exclude");
        let mut archives = arguments.values("-f --file");
        archives.retain(|archive| archive.text != "-");
        let packs = arguments.has("-c -r -u --create --append --update");
        self.touch(&archives, if packs { Access::Write } else { Access::Read });
        self.in_subshell(|walk| {
            arguments.values("-C --directory").iter().for_each(|folder| walk.change_folder(Some(folder)));
            if packs {
                walk.touch(&arguments.operands, Access::Search);
            } else if arguments.has("-x --extract") {
                walk.touch(&[Word::plain(".")], Access::Write);
            }
            Flow::Nothing
        });
    }

    fn download(&mut self, name: &str, words: &[Word]) {
        let (outputs, folders, others) = match name {
            "wget" => ("-O --output-document", "-P --directory-prefix", "--header -U"),
            _ => ("-o --output -c --cookie-jar -D", "--output-dir", "-H --header -X -A -u -w -d -F -T"),
        };
        let arguments = Arguments::parse(words, &format!("{outputs} {folders} {others}"));
        self.mention(&arguments.operands);
        self.mention(
            &arguments.values_where(|option| !among(option, outputs) && !among(option, "-H --header -w")),
        );
        let mut files = arguments.values(outputs);
        if (name == "wget" && files.is_empty()) || (name == "curl" && arguments.has("-O --remote-name")) {
            let folder = or_here(arguments.values(folders)).swap_remove(0);
            let saved = |url: &Word| Word::plain(format!("{}/{}", folder.text, base_name(&url.text)));
            files.extend(arguments.operands.iter().map(saved));
        }
        files.retain(|file| file.text != "-");
        self.step().may_write = true;
        self.touch(&files, Access::Write);
        self.note_downloads(&files);
    }
}

fn or_here(folders: Vec<Word>) -> Vec<Word> {
    if folders.is_empty() { vec![Word::plain(".")] } else { folders }
}
