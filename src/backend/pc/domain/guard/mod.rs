//! Which tool calls need the user's consent. It catches accidents, and is no sandbox.
//!
//! A call is first reduced to steps: the programs that it runs and the paths that it touches. The rules
//! then judge the steps. A chat's mode and grants come last, as they may change while a question waits.

mod consent;
mod disk;
mod places;
pub mod question;
mod rule;
mod shell;
mod step;
mod tools;
mod user_rules;

use std::collections::HashSet;

use self::{
    consent::Origin,
    rule::Rule,
    step::{Step, Touch},
};
pub use self::{
    consent::{Consent, Finding, Judgement, denial_by_user, is_denial, parse_mode},
    disk::{Disk, Names},
    places::{Places, has_secret_name},
    user_rules::{UserRule, UserRules},
};
use crate::domain::{chat::call::ToolCall, protocol::approval::Grant};

pub struct Guard<'a> {
    pub places: &'a Places,
    pub rules: &'a UserRules,
    pub disk: Disk<'a>,
}

impl Guard<'_> {
    /// `Err` is a denial by a rule of the user's, as the model reads it.
    pub fn judge(&self, call: &ToolCall) -> Result<Judgement, String> {
        let steps = tools::steps(call, self.places, self.disk);
        let applies = |rule: &&UserRule| rule.catches(&call.tool, &steps, self.places);
        if let Some(rule) = self.rules.deny.iter().find(applies) {
            return Err(consent::denial_by_rule(&rule.text));
        }
        let exact = consent::exact_grant(call);
        let mut findings: Vec<_> = self.rules.ask.iter().filter(applies).map(UserRule::finding).collect();
        if !self.rules.allow.iter().any(|rule| rule.names_tool(&call.tool)) {
            findings.extend(tools::is_foreign(call).then(|| rule::every_tool(&call.tool)));
        }
        for step in &steps {
            findings.extend(self.judge_program(step, &exact));
            findings.extend(step.touches.iter().flat_map(|touch| self.judge_touch(touch, &exact)));
        }
        // Such as a bare assignment.
        if call.command().is_some() && steps.iter().all(|step| step.words.is_empty()) {
            findings.push(rule::every_command(&Step { words: vec!["bash".into()], ..Step::default() }));
        }
        let mut seen = HashSet::new();
        findings.retain(|finding| {
            let is_off = self.rules.allow.iter().any(|rule| rule.switches_off(&finding.concern.rule));
            !is_off && seen.insert((finding.concern.rule.clone(), finding.grant.clone()))
        });
        Ok(Judgement { findings, exact, may_write: !steps.iter().all(Step::only_reads) })
    }

    fn judge_program(&self, step: &Step, exact: &Grant) -> Vec<Finding> {
        let allowing: Vec<_> = self.rules.allow.iter().filter(|rule| rule.allows_program(step)).collect();
        let tripped = step.trips.iter().filter(|rule| !allowing.iter().any(|it| it.spells_out(**rule)));
        let mut findings: Vec<_> = tripped.map(|rule| rule.of_program(step, exact)).collect();
        // What cannot be read cannot be held against the user's rules either.
        if !self.rules.deny.is_empty() || !self.rules.ask.is_empty() {
            let unread = findings.iter_mut().filter(|it| it.concern.rule == Rule::Unreadable.name());
            unread.for_each(|finding| finding.origin = Origin::User);
        }
        if allowing.is_empty() && !step.words.is_empty() && !step.is_wrapper {
            findings.push(rule::every_command(step));
        }
        findings
    }

    fn judge_touch(&self, touch: &Touch, exact: &Grant) -> Vec<Finding> {
        if touch.is_stream() || self.rules.allow.iter().any(|rule| rule.allows_touch(touch, self.places)) {
            return Vec::new();
        }
        let tripped = self.places.judge(touch);
        // No answer could let it through. A try at a secret is still worth the user's look.
        let is_about_place = matches!(tripped, None | Some(Rule::OutsideWrite | Rule::OutsideDelete));
        if is_about_place && touch.is_exact() && (self.disk.is_walled_off)(&touch.real) {
            return Vec::new();
        }
        let tripped = tripped.map(|rule| rule.of_touch(touch, self.places, exact));
        tripped.into_iter().chain(touch.access.changes().then(rule::every_write)).collect()
    }
}
