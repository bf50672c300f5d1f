//! One simple command: which of the tables knows its program, and what holds for any other.

use super::{Flow, Walk, arguments::Arguments, words::Word};
use crate::domain::guard::{
    rule::Rule,
    step::{Access, SOME, Step, UNKNOWN, among, base_name},
};

const OWN_PROGRAM: &str = "regy-pc-agent";
/// They end or start a program by its name.
const MANAGERS: &str = "pkill killall systemctl launchctl service";
const OUTPUT_OPTIONS: &str = "-o --output --out --out-dir --outdir --outDir --outfile --output-dir";
/// Their values are prose or patterns, not files to open.
const TEXT_OPTIONS: &str =
    "-m --message --title --body --exclude --exclude-dir --ignore --ignore-pattern --filter";
const READERS: &str = "diff cmp comm file od hexdump strings column md5sum sha1sum sha256sum shasum cksum ps";

impl Walk<'_> {
    pub(super) fn run(&mut self, words: &[Word], input: &Flow) -> Flow {
        let Some((program, arguments)) = words.split_first() else { return Flow::Nothing };
        let output = self.deeper(words.iter().map(|word| word.text.len()).sum(), |walk| {
            walk.steps
                .push(Step { words: words.iter().map(|it| it.text.clone()).collect(), ..Step::default() });
            let output = walk.program(program, arguments, input);
            walk.call_function(program, arguments, input).unwrap_or(output)
        });
        // Whatever a download passes through, it stays one.
        if matches!(input, Flow::Download) { Flow::Download } else { output }
    }

    /// With variables that hold for this command alone, and may name files for it.
    pub(super) fn run_with(&mut self, variables: Vec<(String, Word)>, words: &[Word], input: &Flow) -> Flow {
        self.steps.push(Step::default());
        let mut outer = Vec::new();
        for (name, value) in variables {
            self.mention(std::slice::from_ref(&value));
            outer.push((name.clone(), self.scope.variables.insert(name, value)));
        }
        let output = self.run(words, input);
        for (name, value) in outer {
            match value {
                Some(value) => self.scope.variables.insert(name, value),
                None => self.scope.variables.remove(&name),
            };
        }
        output
    }

    fn program(&mut self, program: &Word, words: &[Word], input: &Flow) -> Flow {
        // macOS finds a program whatever the case.
        let name = base_name(&program.text).to_lowercase();
        let is_path = program.text.contains('/');
        if program.is_download || (is_path && self.has_download(std::slice::from_ref(program))) {
            self.trip(Rule::DownloadToShell);
        } else if name.contains([UNKNOWN, SOME]) || (program.is_glob && name.contains(['*', '?', '['])) {
            self.trip(Rule::Unreadable);
        }
        if name == OWN_PROGRAM || (among(&name, MANAGERS) && words.iter().any(|it| it.text.contains("regy")))
        {
            self.trip(Rule::OwnCommand);
        }
        // A script of the project's may have any name.
        self.step().may_write = is_path || !self.step().trips.is_empty();
        if name == "git" {
            return self.git(words);
        }
        (self.builtin(&name, words, input))
            .or_else(|| self.runner(&name, words, input))
            .or_else(|| self.filter(&name, words, input))
            .or_else(|| self.file_program(&name, words))
            .unwrap_or_else(|| self.other(&name, words))
    }

    /// Any argument may be a file that it reads.
    pub(super) fn other(&mut self, name: &str, words: &[Word]) -> Flow {
        self.step().may_write |= !among(name, READERS);
        let arguments = Arguments::parse(words, &format!("{OUTPUT_OPTIONS} {TEXT_OPTIONS}"));
        self.mention(&arguments.operands);
        self.mention(&arguments.values_where(|option| !among(option, TEXT_OPTIONS)));
        let mut outputs = arguments.values(OUTPUT_OPTIONS);
        outputs.retain(|it| it.text.contains('/') && !it.text.contains([UNKNOWN, '=']));
        self.touch(&outputs, Access::Write);
        let changes_packages = among(arguments.first(), "install i add uninstall remove rm update link");
        if among(name, "npm pnpm bun") && changes_packages && arguments.has("-g --global") {
            self.trip(Rule::OutsideWrite);
        }
        Flow::Unknown
    }

    /// Words that may name a file to read, also as `key=FILE`, `@FILE` or `FILE:/in/a/container`.
    pub(super) fn mention(&mut self, words: &[Word]) {
        for word in words.iter().filter(|word| !word.text.contains('\n')) {
            let text = word.text.split_once("file://").map_or(word.text.as_str(), |(_, path)| path);
            if !text.contains("://") {
                let parts: Vec<_> = text.split(['=', '@', ':']).map(|part| word.with_text(part)).collect();
                self.touch(&parts, Access::Read);
            }
        }
    }
}
