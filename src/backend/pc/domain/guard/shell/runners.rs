//! Programs that run other programs or code: wrappers, shells, interpreters, `xargs` and `find`.

use super::{
    Flow, Walk,
    arguments::Arguments,
    paths::matches_all,
    words::{BREAK, Word},
};
use crate::domain::guard::{
    rule::Rule,
    step::{Access, SOME, among},
};

/// The program, its options that take a value, and how many operands precede the command.
const WRAPPERS: [(&str, &str, usize); 14] = [
    ("builtin nohup setsid busybox chronic unbuffer caffeinate", "", 0),
    ("command", "", 0),
    ("exec", "-a", 0),
    ("time", "-f -o --format --output", 0),
    ("nice", "-n --adjustment", 0),
    ("ionice", "-c -n", 0),
    ("stdbuf", "-i -o -e", 0),
    ("strace ltrace", "-e -o -p -s", 0),
    ("timeout gtimeout", "-k -s --kill-after --signal", 1),
    ("flock", "-w -E", 1),
    ("taskset chrt", "", 1),
    ("xvfb-run", "-n -s", 0),
    ("npx bunx", "-p --package", 0),
    (ELEVATORS, "-u -g -C -D -h -p -R -T -U --user --group", 0),
];
const ELEVATORS: &str = "sudo doas pkexec run0 sudoedit";
const SHELLS: &str = "sh bash zsh dash ksh ash fish";
const INTERPRETERS: &str = "python node nodejs deno bun ruby perl php lua";
/// Tools that run the rest of their arguments within a project's environment.
const ENVIRONMENTS: [(&str, &str); 2] = [("uv poetry pipenv pdm", "run"), ("pnpm npm yarn bundle", "exec")];
const NAME_TESTS: &str = "-name -iname -path -ipath -wholename";
const NARROWING_TESTS: &str = "-regex -iregex -empty -newer -mtime -mmin -size -xtype";

impl Walk<'_> {
    pub(super) fn runner(&mut self, name: &str, words: &[Word], input: &Flow) -> Option<Flow> {
        if let Some((_, valued, skipped)) = WRAPPERS.iter().find(|(names, ..)| among(name, names)) {
            let arguments = Arguments::leading(words, valued);
            if name == "command" && arguments.has("-v -V") {
                return self.builtin("which", &arguments.operands, input);
            }
            if among(name, ELEVATORS) {
                self.trip(Rule::Sudo);
            }
            let command = arguments.after(*skipped);
            if let ("flock", [option, script]) = (name, command)
                && option.text == "-c"
            {
                return Some(self.in_subshell(|walk| walk.code(script, input)));
            }
            self.step().may_write |= among(name, "nohup time strace ltrace flock npx bunx");
            self.step().is_wrapper = !command.is_empty() && !among(name, "npx bunx");
            return Some(self.run(command, input));
        }
        let first = words.first().map_or("", |word| word.text.as_str());
        Some(match name {
            _ if ENVIRONMENTS.iter().any(|(names, verb)| among(name, names) && first == *verb) => {
                self.step().may_write = true;
                let arguments = Arguments::leading(&words[1..], "--with --python -p --project --env-file");
                self.mention(&arguments.values("--env-file"));
                self.run(&arguments.operands, input)
            }
            "env" => self.env(words, input),
            "su" | "runuser" => {
                self.trip(Rule::Sudo);
                let script =
                    Word::joined(&Arguments::parse(words, "-c --command").values("-c --command"), ' ');
                self.in_subshell(|walk| walk.code(&script, input))
            }
            "eval" => self.code(&Word::joined(words, ' '), input),
            "watch" => {
                self.code(&Word::joined(&Arguments::leading(words, "-n --interval").operands, ' '), input)
            }
            "trap" => {
                let script = Arguments::leading(words, "").operands.into_iter().next().unwrap_or_default();
                self.in_subshell(|walk| walk.code(&script, &Flow::Nothing))
            }
            "source" | "." => self.script_file(words.first(), input),
            "xargs" | "parallel" => self.xargs(words, input),
            "find" => self.find(words),
            _ if among(name, SHELLS) => self.shell(words, input),
            _ if among(name.trim_end_matches(|it: char| it.is_ascii_digit() || it == '.'), INTERPRETERS) => {
                self.interpreter(name, words, input)
            }
            _ => return None,
        })
    }

    fn env(&mut self, words: &[Word], input: &Flow) -> Flow {
        let arguments = Arguments::leading(words, "-u --unset -C --chdir -S --split-string");
        let settings = arguments.operands.iter().map_while(|word| {
            let (name, value) = word.text.split_once('=').or((word.text == "-").then_some(("", "")))?;
            Some((name.to_owned(), word.with_text(value)))
        });
        let settings: Vec<_> = settings.collect();
        let command = arguments.after(settings.len());
        self.step().is_wrapper = !command.is_empty();
        self.in_subshell(|walk| {
            arguments.values("-C --chdir").iter().for_each(|folder| walk.change_folder(Some(folder)));
            match arguments.values("-S --split-string").as_slice() {
                [] if command.is_empty() => Flow::Unknown,
                [] => walk.run_with(settings, command, input),
                split => walk.code(&Word::joined(&[split, command].concat(), ' '), input),
            }
        })
    }

    /// Text that a shell runs.
    fn code(&mut self, script: &Word, input: &Flow) -> Flow {
        if script.is_download {
            self.trip(Rule::DownloadToShell);
            return Flow::Unknown;
        }
        self.step().is_wrapper = !script.text.trim().is_empty();
        self.script(&script.text.replace(BREAK, " "), input)
    }

    fn shell(&mut self, words: &[Word], input: &Flow) -> Flow {
        let unsetting = words.iter().take_while(|word| word.text.starts_with('+')).count();
        let arguments = Arguments::leading(&words[unsetting..], "-o -O --rcfile --init-file");
        let file = arguments.operands.first().filter(|_| !arguments.has("-s"));
        self.in_subshell(|walk| match arguments.operands.first() {
            _ if arguments.has("--version --help") => Flow::Unknown,
            Some(script) if arguments.has("-c") => {
                walk.scope
                    .variables
                    .extend(arguments.after(1).first().map(|name| ("0".into(), name.clone())));
                walk.set_positionals(arguments.after(2));
                walk.code(script, input)
            }
            _ => {
                walk.mention(arguments.after(1));
                walk.script_file(file, input)
            }
        })
    }

    /// A script in a file is not looked into. Without a file, the shell runs its input.
    fn script_file(&mut self, file: Option<&Word>, input: &Flow) -> Flow {
        self.step().may_write = true;
        match (file.filter(|file| !among(&file.text, "- /dev/stdin /dev/fd/0")), input) {
            (Some(file), _) if self.has_download(std::slice::from_ref(file)) => {
                self.trip(Rule::DownloadToShell)
            }
            (Some(file), _) if file.text.starts_with("/dev/fd/") => self.trip(Rule::Unreadable),
            (Some(file), _) => self.touch(std::slice::from_ref(file), Access::Read),
            (None, Flow::Nothing | Flow::File) => {}
            (None, Flow::Download) => self.trip(Rule::DownloadToShell),
            (None, Flow::Words(lines)) if lines.iter().all(|line| !line.text.contains(SOME)) => {
                return self.code(&Word::joined(lines, '\n'), &Flow::Nothing);
            }
            (None, _) => self.trip(Rule::Unreadable),
        }
        Flow::Unknown
    }

    fn interpreter(&mut self, name: &str, words: &[Word], input: &Flow) -> Flow {
        let inline = match name {
            "php" => "-r",
            "perl" | "ruby" | "lua" => "-e -E",
            _ if name.starts_with("python") => "-c",
            _ => "-e -p --eval --print",
        };
        let arguments = Arguments::leading(words, &format!("{inline} -m"));
        let mut code = arguments.values(inline);
        if code.is_empty() && !arguments.has("-m") {
            match arguments.operands.first().filter(|file| file.text != "-") {
                Some(file) if self.has_download(std::slice::from_ref(file)) => {
                    self.trip(Rule::DownloadToShell)
                }
                Some(_) => {}
                None => code = input.words(),
            }
        }
        for code in &code {
            if code.is_download {
                self.trip(Rule::DownloadToShell);
            }
            self.touch(&self.quoted_paths(&code.text), Access::Read);
        }
        if among(name, "perl ruby") && arguments.has("-i") {
            self.touch(&arguments.operands, Access::Write);
        }
        self.mention(&arguments.values_where(|option| !among(option, inline) && option != "-m"));
        self.other(name, &arguments.operands)
    }

    /// The strings in another language's code that could be paths.
    fn quoted_paths(&self, code: &str) -> Vec<Word> {
        let strings = ['"', '\''].into_iter().flat_map(|quote| code.split(quote).skip(1).step_by(2));
        let paths = strings.filter(|it| it.contains(['.', '/']) && !it.contains(char::is_whitespace));
        let from_home =
            |path: &str| Some(self.places.home.join(path.strip_prefix("~/")?).display().to_string());
        paths.map(|path| Word::plain(from_home(path).unwrap_or_else(|| path.into()))).collect()
    }

    fn xargs(&mut self, words: &[Word], input: &Flow) -> Flow {
        let arguments =
            Arguments::leading(words, "-a -d -E -I -j -L -n -P -s --arg-file --max-args --max-procs");
        let files = arguments.values("-a --arg-file");
        self.touch(&files, Access::Read);
        let (command, mut items) = match arguments.operands.iter().position(|word| word.text == ":::") {
            Some(at) => (&arguments.operands[..at], arguments.after(at + 1).to_vec()),
            None => (
                &arguments.operands[..],
                if files.is_empty() { input.words() } else { vec![Word::unknown()] },
            ),
        };
        if command.is_empty() {
            return input.clone();
        }
        self.step().is_wrapper = true;
        let mark = arguments.values("-I").pop().map_or_else(|| "{}".into(), |mark| mark.text);
        if !mark.is_empty() && command.iter().any(|word| word.text.contains(&mark)) {
            return self.run_for_each(command, &mark, &items);
        }
        items =
            items.iter().flat_map(|it| it.text.split_whitespace().map(|text| it.with_text(text))).collect();
        self.in_subshell(|walk| walk.run(&[command, &items].concat(), &Flow::Nothing))
    }

    fn run_for_each(&mut self, command: &[Word], mark: &str, items: &[Word]) -> Flow {
        let uses: usize = command.iter().map(|word| word.text.matches(mark).count()).sum();
        let unknown = [Word::unknown()];
        (if items.is_empty() { &unknown } else { items }).iter().fold(Flow::Nothing, |output, item| {
            if !self.spend(uses * item.text.len() + command.len()) {
                return Flow::Unknown;
            }
            let fill = |word: &Word| match word.text.contains(mark) {
                true => item.with_text(word.text.replace(mark, &item.text)),
                false => word.clone(),
            };
            let words: Vec<_> = command.iter().map(fill).collect();
            output.then(self.in_subshell(|walk| walk.run(&words, &Flow::Nothing)))
        })
    }

    fn find(&mut self, words: &[Word]) -> Flow {
        let words = &words[words.iter().take_while(|word| among(&word.text, "-H -L -P -E")).count()..];
        let start = words.iter().take_while(|word| !word.text.starts_with(['-', '(', '!'])).count();
        let roots = if start == 0 { vec![Word::plain(".")] } else { words[..start].to_vec() };
        self.touch(&roots, Access::List);

        let (mut names, mut commands, mut deletes, mut is_negated) = (Vec::new(), Vec::new(), false, false);
        let (mut rest, mut written) = (words[start..].iter(), Vec::new());
        while let Some(word) = rest.next() {
            match word.text.as_str() {
                "-delete" => deletes = true,
                // What came before names the folders to leave out.
                "-prune" if rest.as_slice().first().is_some_and(|next| among(&next.text, "-o -or")) => {
                    names.clear()
                }
                "-exec" | "-execdir" | "-ok" | "-okdir" => {
                    commands.push(
                        rest.by_ref().take_while(|it| !among(&it.text, "; +")).cloned().collect::<Vec<_>>(),
                    );
                }
                test if test.starts_with("-fprint") || test == "-fls" => written.extend(rest.next().cloned()),
                test if among(test, NAME_TESTS) => {
                    let name = rest.next().map(|it| it.text.clone());
                    names.extend(name.filter(|name| !is_negated && !matches_all(name)));
                }
                test if among(test, NARROWING_TESTS) && !is_negated => names.push(SOME.into()),
                _ => {}
            }
            is_negated = among(&word.text, "! -not");
        }
        if !self
            .spend(roots.len() * names.len() * words.iter().map(|it| it.text.len()).max().unwrap_or_default())
        {
            return Flow::Unknown;
        }
        let beneath = |root: &Word| match names.is_empty() {
            true => vec![Word { is_glob: true, ..root.with_text(format!("{}/*", root.text)) }],
            false => {
                names.iter().map(|name| root.with_text(format!("{}/{SOME}/{name}", root.text))).collect()
            }
        };
        let found: Vec<_> = roots.iter().flat_map(beneath).collect();
        self.touch(&written, Access::Write);
        if deletes {
            self.touch(&found, Access::Delete);
        }
        if commands.is_empty() {
            return Flow::Words(found.into());
        }
        commands
            .iter()
            .fold(Flow::Nothing, |output, command| output.then(self.run_for_each(command, "{}", &found)))
    }
}
