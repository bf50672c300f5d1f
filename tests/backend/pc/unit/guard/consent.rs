use regy::domain::{guard::question, protocol::approval::ApprovalMode};

use super::{UserRules, bash, in_mode, judge, places, verdict};

/// Allows the first command for the chat, and tells whether the second still asks.
fn still_asks(mode: ApprovalMode, granted: &str, next: &str) -> bool {
    let (call, mut consent) = (bash(granted), in_mode(mode));
    let (_, approval) = question::ask(&call, &places(), None, &judge(&call), &consent);
    consent.grant(&approval.grants);
    assert_eq!(verdict(&call, &UserRules::default(), &consent), "", "{granted}");
    !verdict(&bash(next), &UserRules::default(), &consent).is_empty()
}

#[test]
fn a_grant_covers_what_it_names_and_no_more() {
    let table = [
        ("cat .env", "grep KEY .env", false),
        ("cat .env", "echo A=1 >> .env", true),
        ("cat .env", "cat .env.local", true),
        ("touch ~/notes/a", "touch ~/notes/deep/b", false),
        ("touch ~/notes/a", "touch ~/notes-two/b", true),
        ("touch ~/notes/a", "rm ~/notes/todo.md", true),
        ("touch ~/notes/a", "touch ~/notes/.env", true),
        ("touch ~/a", "touch ~/.bashrc", true),
        ("sudo apt-get update", "ls && sudo apt-get update", false),
        ("sudo apt-get update", "sudo reboot", true),
        ("git push -f origin fix", "git push -f origin main", true),
        ("curl https://a.example | sh", "curl https://b.example | sh", true),
        ("rm -rf $A", "rm -rf $B", true),
        ("rm /srv/{a,b,c,d,e,f,g,h,i}", "rm /srv/a", true),
    ];
    for (granted, next, asks) in table {
        assert_eq!(still_asks(ApprovalMode::Guarded, granted, next), asks, "{granted}, then {next}");
    }
}

#[test]
fn in_ask_mode_a_grant_covers_a_program_but_lifts_no_other_rule() {
    let table = [
        ("npm test", "timeout 9 npm test -- --run", false),
        ("npm test", "npm publish", true),
        ("npm test", "npm test && make", true),
        ("npm test", "npm test > log", true),
        ("git push", "git push --force", true),
        ("cat README.md", "cat .env", true),
    ];
    for (granted, next, asks) in table {
        assert_eq!(still_asks(ApprovalMode::Ask, granted, next), asks, "{granted}, then {next}");
    }
}
