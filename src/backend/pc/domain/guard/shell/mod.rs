//! The steps of a shell command, from a walk over its syntax tree. Nothing is run.
//!
//! The walk takes every branch, and follows the folder, the variables and what flows through pipes.

mod arguments;
mod builtins;
mod files;
mod filters;
mod git;
mod paths;
mod programs;
mod runners;
mod syntax;
mod tree;
mod words;

use std::{
    collections::{HashMap, HashSet},
    path::PathBuf,
    rc::Rc,
};

use brush_parser::ast;

use self::words::Word;
use super::{
    Disk, Places,
    rule::Rule,
    step::{SOME, Step, UNKNOWN},
};

/// Of commands, words, scripts and wrappers within each other.
const DEPTH: usize = 64;
/// The bytes that a walk may handle, as loops and variables multiply the text.
const FUEL: usize = 2 << 20;
/// What a command or a word costs besides its text.
const FUEL_PER_ITEM: usize = 32;
/// Of the names that all of a command's globs are held against.
const NAMES: usize = 100_000;

pub fn steps(source: &str, places: &Places, disk: Disk) -> Vec<Step> {
    let folder = places.workspace.display().to_string();
    let mut walk = Walk {
        places,
        disk,
        steps: vec![Step::default()],
        scope: Scope { previous: UNKNOWN.into(), folder, ..Scope::default() },
        functions: HashMap::new(),
        made: Made::default(),
        depth: 0,
        fuel: Some(FUEL),
        names: NAMES,
    };
    if source.contains(['\0', UNKNOWN, SOME, words::BREAK]) {
        walk.give_up();
    }
    // Dropping the functions' trees recurses too.
    stacker::grow(syntax::STACK_BYTES, move || {
        walk.script(source, &Flow::Nothing);
        drop(walk.functions);
        walk.steps
    })
}

struct Walk<'a> {
    places: &'a Places,
    disk: Disk<'a>,
    /// What is found goes to the last one.
    steps: Vec<Step>,
    scope: Scope,
    functions: HashMap<String, Rc<ast::FunctionBody>>,
    made: Made,
    depth: usize,
    /// `None` once it has run out.
    fuel: Option<usize>,
    names: usize,
}

/// What a subshell has a copy of.
#[derive(Clone, Default)]
struct Scope {
    folder: String,
    previous: String,
    /// Where the shell is if the last `cd` failed, and whether that `cd` still guards what runs with `&&`.
    fallback: Option<(String, bool)>,
    ends_on_error: bool,
    variables: HashMap<String, Word>,
}

/// What earlier parts of the command put on the disk.
#[derive(Default)]
struct Made {
    folders: HashSet<PathBuf>,
    links: HashMap<PathBuf, PathBuf>,
    downloads: HashSet<PathBuf>,
}

/// What a command reads or prints.
#[derive(Clone)]
enum Flow {
    Nothing,
    /// A file's content, by a redirection.
    File,
    /// Lines or names that are known, or known in part.
    Words(Rc<[Word]>),
    Download,
    Unknown,
}

impl Flow {
    fn word(text: impl Into<String>) -> Self {
        Self::Words([Word::plain(text)].into())
    }

    /// One after the other.
    fn then(self, next: Self) -> Self {
        const KEPT: usize = 64;
        match (self, next) {
            (Self::Download, _) | (_, Self::Download) => Self::Download,
            (Self::Nothing, only) | (only, Self::Nothing) => only,
            (Self::Words(first), Self::Words(second)) if first.len() < KEPT => {
                Self::Words([first, second].concat().into())
            }
            _ => Self::Unknown,
        }
    }

    fn words(&self) -> Vec<Word> {
        match self {
            Self::Nothing => Vec::new(),
            Self::Words(words) => words.to_vec(),
            other => vec![Word { is_download: matches!(other, Self::Download), ..Word::unknown() }],
        }
    }
}

impl Walk<'_> {
    fn script(&mut self, source: &str, input: &Flow) -> Flow {
        self.deeper(source.len(), |walk| match syntax::program(source) {
            Some(program) => (program.complete_commands.iter())
                .fold(Flow::Nothing, |output, list| output.then(walk.list(list, input))),
            None => walk.give_up(),
        })
    }

    fn deeper(&mut self, cost: usize, inside: impl FnOnce(&mut Self) -> Flow) -> Flow {
        if self.depth == DEPTH {
            self.fuel = None;
        }
        if !self.spend(cost) {
            return Flow::Unknown;
        }
        self.depth += 1;
        let output = inside(self);
        self.depth -= 1;
        output
    }

    /// Tells whether the walk may go on.
    fn spend(&mut self, bytes: usize) -> bool {
        self.fuel = self.fuel.and_then(|left| left.checked_sub(bytes + FUEL_PER_ITEM));
        if self.fuel.is_none() {
            self.give_up();
        }
        self.fuel.is_some()
    }

    fn give_up(&mut self) -> Flow {
        self.steps[0] =
            Step { touches: std::mem::take(&mut self.steps[0].touches), ..Step::tripping(Rule::Unreadable) };
        Flow::Unknown
    }

    fn step(&mut self) -> &mut Step {
        let last = self.steps.len() - 1;
        &mut self.steps[last]
    }

    fn trip(&mut self, rule: Rule) {
        self.step().trips.push(rule);
    }

    fn copy_scope(&mut self) -> Scope {
        self.spend(self.scope.variables.values().map(|value| value.text.len() + 1).sum());
        self.scope.clone()
    }

    fn in_subshell(&mut self, inside: impl FnOnce(&mut Self) -> Flow) -> Flow {
        let outer = self.copy_scope();
        let output = inside(self);
        self.scope = outer;
        output
    }
}
