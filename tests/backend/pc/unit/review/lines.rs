//! Diffs and blame of any texts.

use proptest::prelude::*;
use regy::{
    domain::review::{Change, Content, blame::blame, diff::LineDiff},
    infrastructure::checkpoints::objects::version_of,
};

use crate::support::seeded;

/// Of few different lines, so that many ways of matching them are equally short.
fn content() -> impl Strategy<Value = Content> {
    "([abc]\n){0,30}[ab]?".prop_map(|text| Content { bytes: text.into(), mode: 0o644 })
}

fn text_of(content: &Content) -> &str {
    str::from_utf8(&content.bytes).unwrap()
}

/// Takes each hunk's header at its word.
fn patched(old: &str, hunks: &str) -> String {
    let old: Vec<_> = old.split_inclusive('\n').collect();
    let (mut new, mut passed) = (Vec::new(), 0);
    for hunk in hunks.split("@@ -").skip(1) {
        let (header, body) = hunk.split_once(" @@\n").unwrap();
        let range = |text: &str| {
            let (start, count) = text.split_once(',').unwrap_or((text, "1"));
            let (start, count): (usize, usize) = (start.parse().unwrap(), count.parse().unwrap());
            let start = start - usize::from(count > 0);
            start..start + count
        };
        let (from, to) = header.split_once(" +").map(|(from, to)| (range(from), range(to))).unwrap();
        let side = |other_sign| {
            let lines = body.split_inclusive('\n').chain([""]).collect::<Vec<_>>();
            let own = lines.windows(2).filter(|it| !it[0].starts_with([other_sign, '\\']));
            own.map(|it| &it[0][1..it[0].len() - usize::from(it[1].starts_with('\\'))]).collect::<Vec<_>>()
        };
        assert_eq!(side('+'), old[from.clone()], "{hunks}");
        new.extend(&old[passed..from.start]);
        new.extend(side('-'));
        assert_eq!((new.len() - side('-').len())..new.len(), to, "{hunks}");
        passed = from.end;
    }
    new.into_iter().chain(old[passed..].iter().copied()).collect::<Vec<&str>>().concat()
}

proptest! {
    #![proptest_config(seeded(7, 1024))]

    #[test]
    fn hunks_turn_the_old_text_into_the_new(old in content(), new in content()) {
        let hunks = LineDiff::new(Some(&old), Some(&new)).unwrap().hunks();
        prop_assert_eq!(patched(text_of(&old), &hunks), text_of(&new));
    }

    #[test]
    fn every_line_of_a_file_that_is_on_record_from_its_start_has_a_step(
        contents in prop::collection::vec(content(), 1..5),
    ) {
        let version = |step: u32| Some(version_of(&contents[step.checked_sub(1)? as usize]));
        let change = |step| Change { step, path: "f".into(), before: version(step - 1), after: version(step), is_uncertain: false };
        let changes: Vec<_> = (1..=contents.len() as u32).map(change).collect();
        let load = |version| contents.iter().find(|it| version_of(it) == version).cloned().ok_or(());
        let now = contents.last().unwrap();
        let runs = blame(now, &changes, load).unwrap().unwrap();
        prop_assert!(runs.iter().all(|run| run.step.is_some()));
        prop_assert!(runs.iter().flat_map(|run| &run.lines).eq(text_of(now).lines()));
    }
}
