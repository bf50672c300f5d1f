//! Git's subcommands.

use super::{Flow, Walk, arguments::Arguments, paths::matches_all, words::Word};
use crate::domain::guard::{
    rule::Rule,
    step::{Access, SOME, among},
};

const READING: &str = "diff log show blame grep cat-file shortlog";
/// They look at names and history, but at no file's content.
const LISTING: &str = "status ls-files ls-tree ls-remote rev-parse rev-list check-ignore describe merge-base \
    show-ref for-each-ref version help";
/// Without further operands, these only list.
const LISTING_WHEN_BARE: &str = "branch tag remote reflog";
const TEXT_OPTIONS: &str = "-m --message -S -G -e --grep --author --format --pretty --exclude --push-option";

impl Walk<'_> {
    pub(super) fn git(&mut self, words: &[Word]) -> Flow {
        let global = Arguments::leading(words, "-C -c --git-dir --work-tree --namespace");
        self.in_subshell(|walk| {
            global.values("-C --work-tree").iter().for_each(|folder| walk.change_folder(Some(folder)));
            let defines_alias = global.values("-c").iter().any(|it| it.text.starts_with("alias."));
            if defines_alias || global.operands.first().is_some_and(|it| !it.is_known()) {
                walk.trip(Rule::Unreadable);
            }
            walk.git_subcommand(global.first(), global.after(1))
        })
    }

    fn git_subcommand(&mut self, subcommand: &str, words: &[Word]) -> Flow {
        let arguments = match subcommand {
            "commit" | "tag" | "merge" | "stash" => Arguments::parse(words, "-m --message -F --author"),
            "clone" | "worktree" => Arguments::parse(words, "-b -B --branch --depth"),
            "clean" | "push" => Arguments::parse(words, "-e -o --exclude"),
            _ if among(subcommand, READING) => Arguments::parse(words, "-S -G -e --grep --author"),
            _ => Arguments::parse(words, "--source"),
        };
        let only_looks = among(subcommand, READING)
            || among(subcommand, LISTING)
            || subcommand.is_empty()
            || (among(subcommand, LISTING_WHEN_BARE) && arguments.operands.is_empty())
            || (among(subcommand, "stash worktree remote") && among(arguments.first(), "list show get-url"))
            || (subcommand == "config"
                && (arguments.has("-l --list --get --get-all") || is_lookup(&arguments)));
        self.step().may_write |= !only_looks;
        self.touch(&arguments.values("--output"), Access::Write);
        let is_rehearsal = arguments.has("-n --dry-run");
        let names_all = arguments.operands.iter().any(|it| self.is_whole_tree(it));
        match subcommand {
            "push" if !is_rehearsal && overwrites(&arguments) => self.trip(Rule::ForcePush),
            "reset" if arguments.has("--hard") => self.trip(Rule::HardReset),
            "checkout" | "switch" if names_all || arguments.has("-f --force --discard-changes") => {
                self.trip(Rule::HardReset);
            }
            "restore" if names_all && (!arguments.has("-S --staged") || arguments.has("-W --worktree")) => {
                self.trip(Rule::HardReset);
            }
            "clean" if !is_rehearsal && (names_all || arguments.operands.is_empty()) => {
                self.trip(Rule::BroadDelete)
            }
            "clean" | "rm" if is_rehearsal || arguments.has("--cached") => {}
            "clean" | "rm" => self.touch(&arguments.operands, Access::Delete),
            "config" if !only_looks && arguments.has("--global --system") => self.trip(Rule::OutsideWrite),
            "clone" | "worktree" | "init" if !only_looks => {
                let target = arguments.after(usize::from(subcommand != "init")).first().cloned();
                self.touch(&[target.unwrap_or_else(|| Word::plain("."))], Access::Write);
                return Flow::Unknown;
            }
            "config" | "check-ignore" | "status" | "ls-files" | "reset" => {}
            _ => {
                let mut files =
                    arguments.after(usize::from(subcommand == "grep" && !arguments.has("-e"))).to_vec();
                files.retain(|file| !file.text.starts_with(':'));
                self.mention(&files);
                self.mention(&arguments.values_where(|option| !among(option, TEXT_OPTIONS)));
            }
        }
        if !only_looks && !self.locate(&Word::plain(".")).starts_with(&self.places.workspace) {
            self.touch(&[Word::plain(".")], Access::Write);
        }
        match subcommand {
            "rev-parse" if arguments.has("--show-toplevel") => {
                Flow::word(self.places.workspace.to_string_lossy())
            }
            "ls-files" if arguments.operands.is_empty() && !arguments.has("-m -d --modified --deleted") => {
                Flow::Words([Word { is_glob: true, ..Word::plain("*") }].into())
            }
            _ if among(subcommand, LISTING) || subcommand == "branch" => Flow::word(SOME),
            _ if arguments.has("--name-only -l") => Flow::word(SOME),
            _ => Flow::Unknown,
        }
    }

    fn is_whole_tree(&self, word: &Word) -> bool {
        let is_here = word.text == "." || matches_all(&word.text);
        is_here || word.text == ":/" || self.places.workspace.starts_with(self.locate(word))
    }
}

/// `git config KEY`, or `git config get KEY`.
fn is_lookup(arguments: &Arguments) -> bool {
    (arguments.operands.len() == 1 && !arguments.has("--unset --unset-all"))
        || among(arguments.first(), "get list")
}

fn overwrites(arguments: &Arguments) -> bool {
    arguments.has("-f -d --force --force-with-lease --mirror --delete --prune")
        || arguments.operands.iter().any(|refspec| refspec.text.starts_with(['+', ':']))
}
