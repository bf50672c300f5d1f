//! `commands.txt` lists commands under the rule that must ask for them. `⏎` stands for a new line.

use regy::domain::protocol::approval::ApprovalMode;

use super::{UserRules, bash, guarded, in_mode, judge, verdict};

fn table() -> Vec<(&'static str, String)> {
    let sections = include_str!("commands.txt").split("\n## ").map(|it| it.trim_start_matches("## "));
    let rows = sections.flat_map(|section| {
        let (rule, commands) = section.split_once('\n').unwrap();
        commands.lines().map(move |command| (rule, command.replace('⏎', "\n")))
    });
    rows.collect()
}

#[test]
fn everyday_commands_run_unasked_and_each_other_one_names_its_rule() {
    let table = table();
    let everyday = table.iter().filter(|(rule, _)| *rule == "everyday").count();
    assert!(everyday >= 150 && everyday * 2 >= table.len(), "{everyday} of {}", table.len());
    let misjudge = |(rule, command): &(&str, String)| {
        let asked = guarded(&bash(command));
        let is_right =
            if *rule == "everyday" { asked.is_empty() } else { asked.split(' ').any(|it| it == *rule) };
        (!is_right).then(|| format!("{command}\n    wanted {rule}, got [{asked}]"))
    };
    let wrong: Vec<_> = table.iter().filter_map(misjudge).collect();
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn ask_asks_for_every_one_and_auto_for_none() {
    for (_, command) in table() {
        let asked = |mode| verdict(&bash(&command), &UserRules::default(), &in_mode(mode));
        assert_ne!(asked(ApprovalMode::Ask), "", "{command}");
        assert_eq!(asked(ApprovalMode::Auto), "", "{command}");
    }
}

#[test]
fn a_command_only_reads_when_every_part_is_known_to() {
    let reading = [
        "ls -la && cat README.md | head -5",
        "rg -n foo src 2>/dev/null | sort | uniq -c",
        "git status --short; git diff; git log -3",
        "cd src && sed -n 1,20p main.rs",
        "for f in src/*.rs; do wc -l $f; done",
        "find . -name '*.rs' | xargs grep -c fn",
    ];
    let writing = [
        "ls > list",
        "echo $(touch a)",
        "./cat",
        "make",
        "git commit -m x",
        "git branch new",
        "git stash",
        "sed -i s/a/b/ f",
        "sed 'w out' f",
        "awk '{ print > \"out\" }' f",
        "sort -o out f",
        "find . -name x -exec make {} +",
        "python3 -c 'print(1)'",
        "bash run.sh",
        "cat f | tee out",
        "ls \"",
    ];
    for command in reading {
        assert!(!judge(&bash(command)).may_write, "{command}");
    }
    for command in writing {
        assert!(judge(&bash(command)).may_write, "{command}");
    }
}
