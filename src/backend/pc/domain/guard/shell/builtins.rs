//! What changes the shell itself, and small programs whose output can be told.

use super::{
    Flow, Walk,
    arguments::Arguments,
    words::{BREAK, Word},
};
use crate::domain::guard::step::{Access, FRESH, SOME, UNKNOWN, among, base_name};

const SILENT: &str =
    ": true false export local declare typeset readonly wait sleep break continue umask shopt";
/// They print a number or a plain name.
const NAMING: &str = "date seq whoami hostname uname id nproc uuidgen expr";

impl Walk<'_> {
    pub(super) fn builtin(&mut self, name: &str, words: &[Word], input: &Flow) -> Option<Flow> {
        let arguments = Arguments::leading(words, if name == "read" { "-d -n -N -p -t -u" } else { "" });
        let first = arguments.operands.first();
        match name {
            "cd" | "pushd" => self.change_folder(first),
            "popd" => self.change_folder(Some(&Word::plain("-"))),
            "exit" | "return" => self.scope.fallback = None,
            "set" if arguments.has("-e") => self.scope.ends_on_error = true,
            "set" if arguments.has("-o") || arguments.first().starts_with('+') || first.is_none() => {}
            "set" => self.set_positionals(&arguments.operands),
            "shift" => self.set_positionals(self.variable("@").fields().get(1..).unwrap_or_default()),
            "unset" => {
                self.scope
                    .variables
                    .extend(arguments.operands.iter().map(|it| (it.text.clone(), Word::default())));
            }
            "read" | "mapfile" | "readarray" => {
                let line = Word::joined(&input.words(), BREAK);
                let line = if line.text.is_empty() { Word::unknown() } else { line };
                self.scope
                    .variables
                    .extend(arguments.operands.iter().map(|it| (it.text.clone(), line.clone())));
            }
            "test" | "[" => self.touch(words, Access::List),
            _ if among(name, SILENT) => {}
            _ => return self.output(name, &arguments),
        }
        Some(Flow::Nothing)
    }

    fn output(&mut self, name: &str, arguments: &Arguments) -> Option<Flow> {
        let first = arguments.operands.first().cloned().unwrap_or_default();
        Some(match name {
            "echo" => Word::joined(&arguments.operands, ' ').into(),
            "printf" if arguments.has("-v") => {
                self.scope.variables.insert(first.text, Word::unknown());
                Flow::Nothing
            }
            "printf" => match first.text.trim_end_matches("\\n").trim_end_matches("\\0") {
                "%s" => arguments.after(1).iter().fold(Flow::Nothing, |all, it| all.then(it.clone().into())),
                format if format.contains("%s") => Flow::Unknown,
                format if format.contains(['%', '\\']) => Flow::word(SOME),
                format => first.with_text(format).into(),
            },
            "pwd" => self.variable("PWD").into(),
            "mktemp" => {
                self.step().may_write |= !arguments.operands.is_empty();
                Flow::word(format!("/tmp/{FRESH}"))
            }
            "which" | "type" => Flow::word(format!("/usr/bin/{}", base_name(&first.text))),
            "basename" if first.is_known() && !first.is_glob && arguments.operands.len() == 1 => {
                Flow::word(base_name(&first.text))
            }
            "basename" => Flow::word(SOME),
            "dirname" => match first.text.trim_end_matches('/').rsplit_once('/') {
                Some(("", _)) => Flow::word("/"),
                Some((folder, _)) => first.with_text(folder).into(),
                None if first.text.contains(UNKNOWN) => Flow::Unknown,
                None => Flow::word("."),
            },
            "realpath" | "readlink" => first.with_text(self.locate(&first).to_string_lossy()).into(),
            _ if among(name, NAMING) => Flow::word(SOME),
            _ => return None,
        })
    }

    pub(super) fn change_folder(&mut self, target: Option<&Word>) {
        let target = match target {
            None => self.variable("HOME"),
            Some(word) if word.text == "-" => self.variable("OLDPWD"),
            Some(word) => word.clone(),
        };
        self.touch(std::slice::from_ref(&target), Access::List);
        let path = self.locate(&target);
        let may_fail =
            !self.scope.ends_on_error && target.is_known() && !target.is_glob && !self.is_folder(&path);
        self.scope.previous = std::mem::replace(&mut self.scope.folder, path.display().to_string());
        self.scope.fallback = may_fail.then(|| (self.scope.previous.clone(), true));
    }

    pub(super) fn set_positionals(&mut self, words: &[Word]) {
        let all = Word::joined(words, BREAK);
        self.spend(all.text.len());
        self.scope.variables.insert("@".into(), all);
        for number in 1..=9 {
            self.scope
                .variables
                .insert(number.to_string(), words.get(number - 1).cloned().unwrap_or_default());
        }
    }

    pub(super) fn call_function(&mut self, name: &Word, words: &[Word], input: &Flow) -> Option<Flow> {
        let body = self.functions.get(&name.text)?.clone();
        let outer = self.variable("@").fields();
        self.set_positionals(words);
        let output = self.redirected(&body.0, body.1.as_ref(), input);
        self.set_positionals(&outer);
        Some(output)
    }
}
