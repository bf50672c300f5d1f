//! Programs that list, search or reshape text. Their patterns are not taken for files.

use super::{Flow, Walk, arguments::Arguments, paths::matches_all, words::Word};
use crate::domain::guard::step::{Access, SOME, among, base_name};

const GREP_VALUED: &str = "-e -f -A -B -C -m -g -t -T --regexp --file --include --exclude --exclude-dir --glob \
    --iglob --type --max-count";

impl Walk<'_> {
    pub(super) fn filter(&mut self, name: &str, words: &[Word], input: &Flow) -> Option<Flow> {
        Some(match name {
            "ls" | "tree" | "du" | "df" | "stat" => {
                let arguments = Arguments::parse(words, "-I -L -c --ignore --exclude");
                self.touch(&arguments.operands, Access::List);
                self.step().may_write |= name == "tree" && arguments.has("-o");
                match arguments.operands.as_slice() {
                    _ if name != "ls" => Flow::Unknown,
                    [] => Flow::Words([Word { is_glob: true, ..Word::plain("*") }].into()),
                    named => Flow::Words(named.into()),
                }
            }
            "grep" | "egrep" | "fgrep" | "rg" | "ag" | "ack" => self.grep(name, words, input),
            "cat" | "head" | "tail" | "sort" | "uniq" | "tac" | "wc" | "cut" | "tr" | "nl" | "rev" => {
                self.reshape(name, words, input)
            }
            "tee" => {
                let files = Arguments::parse(words, "").operands;
                self.touch(&files, Access::Write);
                if matches!(input, Flow::Download) {
                    self.note_downloads(&files);
                }
                input.clone()
            }
            "sed" | "gsed" | "awk" | "gawk" | "jq" | "yq" => self.scripted(name, words, input),
            _ => return None,
        })
    }

    fn reshape(&mut self, name: &str, words: &[Word], input: &Flow) -> Flow {
        let valued = match name {
            "head" | "tail" => "-n -c",
            "sort" => "-k -t -o --output",
            "cut" => "-d -f -c -b",
            _ => "",
        };
        let arguments = Arguments::parse(words, valued);
        let files = if name == "tr" { &[] } else { &arguments.operands[..] };
        self.touch(files, Access::Read);
        self.touch(&arguments.values("-o --output"), Access::Write);
        self.touch(if name == "uniq" { arguments.after(1) } else { &[] }, Access::Write);
        match name {
            "wc" => Flow::word(SOME),
            _ if self.has_download(files) => Flow::Download,
            _ if files.iter().any(|file| file.text != "-") => Flow::Unknown,
            "cut" | "tr" | "nl" | "rev" => altered(input),
            "head" | "tail" => narrowed(input),
            _ => piped(input),
        }
    }

    fn grep(&mut self, name: &str, words: &[Word], input: &Flow) -> Flow {
        let arguments = Arguments::parse(words, GREP_VALUED);
        let lists = name == "rg" && words.iter().any(|word| word.text == "--files");
        let mut files =
            arguments.after(usize::from(!lists && !arguments.has("-e -f --regexp --file"))).to_vec();
        let descends = !name.ends_with("grep") || arguments.has("-r -R --recursive");
        if files.is_empty() && descends && matches!(input, Flow::Nothing) {
            files.push(Word::plain("."));
        }
        self.step().may_write |= arguments.has("--pre");
        let mut chosen = arguments.values("-f --file --include -g --glob --iglob");
        chosen.retain(|it| !it.text.starts_with('!') && !lists);
        self.touch(&chosen, Access::Read);
        self.touch(
            &files,
            if lists {
                Access::List
            } else if descends {
                Access::Search
            } else {
                Access::Read
            },
        );
        match files.is_empty() {
            true if arguments.has("-o -v") => piped(input),
            true => narrowed(input),
            false if lists || arguments.has("-l -L --files-with-matches") => {
                let found = |it: &Word| {
                    if descends { it.with_text(format!("{}/{SOME}", it.text)) } else { it.clone() }
                };
                Flow::Words(files.iter().map(found).collect())
            }
            false => Flow::Unknown,
        }
    }

    /// The first operand is a program in the tool's own language, unless an option gives that.
    fn scripted(&mut self, name: &str, words: &[Word], input: &Flow) -> Flow {
        let is_sed = name.ends_with("sed");
        let (scripts, others) = match name {
            "jq" | "yq" => ("-f --from-file", "--arg --argjson --indent"),
            _ if is_sed => ("-e -f --expression --file", ""),
            _ => ("-f", "-F -v"),
        };
        // Spelt in full, as the `e` of `-i.before` is no option. BSD's `-i` takes an empty word.
        let shorten = |word: &Word| {
            if is_sed && word.text.starts_with("-i") { Word::plain("-i") } else { word.clone() }
        };
        let words: Vec<_> =
            words.iter().filter(|word| !is_sed || !word.text.is_empty()).map(shorten).collect();
        let arguments = Arguments::parse(&words, &format!("{scripts} {others}"));
        let skipped = usize::from(!arguments.has(scripts)) + arguments.values("--arg --argjson").len();
        let files = arguments.after(skipped);
        let is_in_place = arguments.has("-i --in-place --inplace");
        self.touch(&arguments.values("-f --file --from-file"), Access::Read);
        self.touch(files, if is_in_place { Access::Write } else { Access::Read });
        // These languages can write files, which `sed -n 1,20p` plainly does not.
        let only_prints = arguments.first().chars().all(|it| it.is_ascii_digit() || ",;$p".contains(it));
        self.step().may_write |= name != "jq" && (!only_prints || arguments.has(scripts));
        if files.is_empty() && !among(name, "jq yq") { altered(input) } else { Flow::Unknown }
    }
}

fn piped(input: &Flow) -> Flow {
    if matches!(input, Flow::File) { Flow::Unknown } else { input.clone() }
}

/// Some of the names, and so no longer all that a folder holds.
fn narrowed(input: &Flow) -> Flow {
    let Flow::Words(words) = input else { return piped(input) };
    let narrow = |word: &Word| match word.is_glob && matches_all(base_name(&word.text)) {
        true => Word::plain(format!("{}{SOME}", word.text)),
        false => word.clone(),
    };
    Flow::Words(words.iter().map(narrow).collect())
}

/// Other names, taken to be in the same places.
fn altered(input: &Flow) -> Flow {
    let Flow::Words(words) = input else { return piped(input) };
    Flow::Words(words.iter().map(|word| Word::plain(format!("{}{SOME}", word.text))).collect())
}
