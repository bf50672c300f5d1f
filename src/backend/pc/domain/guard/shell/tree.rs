//! Lists, pipelines, compound commands and redirections.

use std::{path::Path, rc::Rc};

use brush_parser::ast::{
    self, Command, CommandPrefixOrSuffixItem as Item, CompoundCommand as Compound, ExtendedTestExpr as Test,
    IoFileRedirectKind as Kind, IoFileRedirectTarget as Target, IoRedirect, ProcessSubstitutionKind,
};

use super::{
    Flow, Scope, Walk,
    words::{BREAK, Word},
};
use crate::domain::guard::step::{Access, Step, UNKNOWN, among};

impl Walk<'_> {
    pub(super) fn list(&mut self, list: &ast::CompoundList, input: &Flow) -> Flow {
        let mut output = Flow::Nothing;
        for ast::CompoundListItem(chain, separator) in &list.0 {
            output = output.then(match separator {
                ast::SeparatorOperator::Async => self.in_subshell(|walk| walk.chain(chain, input)),
                ast::SeparatorOperator::Sequence => self.chain(chain, input),
            });
        }
        output
    }

    fn chain(&mut self, chain: &ast::AndOrList, input: &Flow) -> Flow {
        let mut output = self.pipeline(&chain.first, input);
        for next in &chain.additional {
            output = output.then(match next {
                ast::AndOr::And(pipeline) => self.pipeline(pipeline, input),
                ast::AndOr::Or(pipeline) => self.pipeline(pipeline, input),
            });
        }
        self.scope.fallback.iter_mut().for_each(|(_, is_guarded)| *is_guarded = false);
        output
    }

    fn pipeline(&mut self, pipeline: &ast::Pipeline, input: &Flow) -> Flow {
        match pipeline.seq.as_slice() {
            [only] => self.command(only, input),
            stages => stages
                .iter()
                .fold(input.clone(), |flow, stage| self.in_subshell(|walk| walk.command(stage, &flow))),
        }
    }

    fn command(&mut self, command: &Command, input: &Flow) -> Flow {
        self.deeper(0, |walk| match command {
            Command::Simple(simple) => walk.simple(simple, input),
            Command::Compound(compound, redirects) => walk.redirected(compound, redirects.as_ref(), input),
            Command::Function(function) => {
                walk.functions.insert(function.fname.value.clone(), Rc::new(function.body.clone()));
                Flow::Nothing
            }
            Command::ExtendedTest(test, redirects) => {
                let redirects: Vec<_> = redirects.iter().flat_map(|list| &list.0).collect();
                walk.with_redirects(&redirects, input, |walk, _| walk.test(&test.expr))
            }
        })
    }

    pub(super) fn redirected(
        &mut self,
        body: &Compound,
        list: Option<&ast::RedirectList>,
        input: &Flow,
    ) -> Flow {
        let redirects: Vec<_> = list.iter().flat_map(|list| &list.0).collect();
        self.with_redirects(&redirects, input, |walk, input| walk.compound(body, input))
    }

    fn compound(&mut self, compound: &Compound, input: &Flow) -> Flow {
        match compound {
            Compound::BraceGroup(group) => self.list(&group.list, input),
            Compound::Subshell(subshell) => self.in_subshell(|walk| walk.list(&subshell.list, input)),
            Compound::Coprocess(coprocess) => self.in_subshell(|walk| walk.command(&coprocess.body, input)),
            Compound::Arithmetic(arithmetic) => {
                self.document(&arithmetic.expr.value);
                Flow::Nothing
            }
            Compound::ArithmeticForClause(clause) => {
                for part in [&clause.initializer, &clause.condition, &clause.updater].into_iter().flatten() {
                    self.document(&part.value);
                    self.count_with(&part.value);
                }
                self.branches([&clause.body.list], true, input)
            }
            Compound::ForClause(clause) => {
                let mut values = match &clause.values {
                    Some(values) => values.iter().flat_map(|word| self.expand(&word.value)).collect(),
                    None => self.variable("@").fields(),
                };
                // The body is judged in any case.
                values.extend(values.is_empty().then(Word::unknown));
                values.into_iter().fold(Flow::Nothing, |output, value| {
                    self.scope.variables.insert(clause.variable_name.clone(), value);
                    output.then(self.list(&clause.body.list, input))
                })
            }
            Compound::WhileClause(clause) | Compound::UntilClause(clause) => {
                self.list(&clause.0, input).then(self.branches([&clause.1.list], true, input))
            }
            Compound::IfClause(clause) => {
                let elses = clause.elses.as_deref().unwrap_or_default();
                let conditions =
                    [&clause.condition].into_iter().chain(elses.iter().flat_map(|it| &it.condition));
                let output =
                    conditions.fold(Flow::Nothing, |output, list| output.then(self.list(list, input)));
                let bodies = [&clause.then].into_iter().chain(elses.iter().map(|it| &it.body));
                output.then(self.branches(bodies, elses.iter().all(|it| it.condition.is_some()), input))
            }
            Compound::CaseClause(clause) => {
                for word in clause.cases.iter().flat_map(|case| &case.patterns).chain([&clause.value]) {
                    self.join(&word.value);
                }
                self.branches(clause.cases.iter().flat_map(|case| &case.cmd), true, input)
            }
        }
    }

    /// Walks each from the same start. Afterwards the scope holds what any of them may have left.
    fn branches<'t>(
        &mut self,
        bodies: impl IntoIterator<Item = &'t ast::CompoundList>,
        may_skip_all: bool,
        input: &Flow,
    ) -> Flow {
        let (mut output, mut end) = (Flow::Nothing, may_skip_all.then(|| self.copy_scope()));
        for body in bodies {
            let start = self.copy_scope();
            output = output.then(self.list(body, input));
            let left = std::mem::replace(&mut self.scope, start);
            end = Some(match end {
                Some(other) => self.either(other, left),
                None => left,
            });
        }
        if let Some(end) = end {
            self.scope = end;
        }
        output
    }

    fn either(&self, mut one: Scope, other: Scope) -> Scope {
        if one.folder != other.folder {
            let folders = [one.folder, other.folder];
            let are_inside = folders.iter().all(|it| Path::new(it).starts_with(&self.places.workspace));
            // The higher one is where a command reaches furthest.
            let higher = folders.into_iter().min_by_key(|it| it.matches('/').count());
            one.folder = higher.filter(|_| are_inside).unwrap_or_else(|| UNKNOWN.into());
        }
        for (name, value) in other.variables {
            let kept = one.variables.entry(name).or_insert_with(|| value.clone());
            if *kept != value {
                *kept = Word { is_choice: true, ..Word::joined(&[kept.clone(), value], BREAK) };
            }
        }
        one
    }

    fn test(&mut self, test: &Test) -> Flow {
        match test {
            Test::And(left, right) | Test::Or(left, right) => drop((self.test(left), self.test(right))),
            Test::Not(inner) | Test::Parenthesized(inner) => drop(self.test(inner)),
            Test::UnaryTest(_, word) => drop(self.join(&word.value)),
            Test::BinaryTest(_, left, right) => drop((self.join(&left.value), self.join(&right.value))),
        }
        Flow::Nothing
    }

    fn simple(&mut self, command: &ast::SimpleCommand, input: &Flow) -> Flow {
        let before = command.prefix.iter().flat_map(|prefix| &prefix.0);
        let after = command.suffix.iter().flat_map(|suffix| &suffix.0);
        let mut words = command.word_or_name.as_ref().map(|it| self.expand(&it.value)).unwrap_or_default();
        let declares =
            words.first().is_some_and(|it| among(&it.text, "export local declare typeset readonly"));
        let (mut redirects, mut readers, mut shadowed) = (Vec::new(), Vec::new(), Vec::new());
        let items = before.map(|item| (item, true)).chain(after.map(|item| (item, false)));
        for (item, is_prefix) in items {
            match item {
                Item::IoRedirect(redirect) => redirects.push(redirect),
                Item::Word(word) => words.extend(self.expand(&word.value)),
                Item::AssignmentWord(assignment, _) => {
                    let (name, value) = self.assigned(assignment);
                    if !is_prefix && !declares {
                        words.push(value.with_text(format!("{name}={}", value.text.replace(BREAK, " "))));
                    } else if words.is_empty() || declares {
                        self.scope.variables.insert(name, value);
                    } else {
                        shadowed.push((name, value));
                    }
                }
                Item::ProcessSubstitution(kind, subshell) => {
                    let mut is_download = false;
                    match kind {
                        ProcessSubstitutionKind::Write => readers.push(&subshell.list),
                        ProcessSubstitutionKind::Read => {
                            let output = self.in_subshell(|walk| walk.list(&subshell.list, &Flow::Nothing));
                            is_download = matches!(output, Flow::Download);
                        }
                    }
                    words.push(Word { is_download, ..Word::plain("/dev/fd/63") });
                }
            }
        }
        self.with_redirects(&redirects, input, |walk, input| {
            // Any of a variable's possible values may be the program.
            for start in 1..words.iter().take_while(|word| word.is_choice).count() {
                if walk.spend(0) {
                    walk.in_subshell(|walk| walk.run(&words[start..], input));
                }
            }
            let output = match shadowed.is_empty() {
                true => walk.run(&words, input),
                false => walk.run_with(shadowed, &words, input),
            };
            for reader in readers {
                walk.in_subshell(|walk| walk.list(reader, &output));
            }
            output
        })
    }

    fn with_redirects(
        &mut self,
        redirects: &[&IoRedirect],
        input: &Flow,
        inside: impl FnOnce(&mut Self, &Flow) -> Flow,
    ) -> Flow {
        let (mut input, mut written, mut readers) = (input.clone(), Vec::new(), Vec::new());
        for redirect in redirects {
            match redirect {
                IoRedirect::HereString(_, word) => input = self.join(&word.value).into(),
                IoRedirect::HereDocument(_, here) if here.requires_expansion => {
                    input = self.document(&here.doc.value).into();
                }
                IoRedirect::HereDocument(_, here) => input = Flow::word(&here.doc.value),
                IoRedirect::OutputAndError(word, _) => written.extend(self.redirect(word, Access::Write)),
                IoRedirect::File(_, _, Target::Fd(_)) => {}
                IoRedirect::File(_, _, Target::Duplicate(word))
                    if word.value.chars().all(|it| it.is_ascii_digit() || it == '-') => {}
                IoRedirect::File(_, Kind::Read, Target::ProcessSubstitution(_, subshell)) => {
                    input = self.in_subshell(|walk| walk.list(&subshell.list, &Flow::Nothing));
                }
                IoRedirect::File(_, _, Target::ProcessSubstitution(_, subshell)) => {
                    readers.push(&subshell.list)
                }
                IoRedirect::File(descriptor, kind, Target::Filename(word) | Target::Duplicate(word)) => {
                    match kind {
                        Kind::Read | Kind::DuplicateInput => {
                            let files = self.redirect(word, Access::Read);
                            if descriptor.unwrap_or_default() == 0 {
                                input = if self.has_download(&files) { Flow::Download } else { Flow::File };
                            }
                        }
                        _ => written.extend(self.redirect(word, Access::Write)),
                    }
                }
            }
        }
        let output = inside(self, &input);
        if matches!(output, Flow::Download) {
            self.note_downloads(&written);
        }
        for reader in readers {
            self.in_subshell(|walk| walk.list(reader, &output));
        }
        output
    }

    fn redirect(&mut self, target: &ast::Word, access: Access) -> Vec<Word> {
        let files = self.expand(&target.value);
        self.steps.push(Step::default());
        self.touch(&files, access);
        files
    }
}
