use std::path::Path;

use proptest::prelude::*;
use regy::domain::guard::{Consent, Disk, Guard, Names, UserRules, question};

use super::{DISK, bash, guarded, judge, places, verdict};
use crate::support::seeded;

#[test]
fn what_is_too_long_or_too_deep_asks() {
    let nested = |open: &str, close: &str, times| format!("{}ls{}", open.repeat(times), close.repeat(times));
    let commands = [
        format!("echo {}", "a".repeat(200_000)),
        nested("( ", " )", 20_000),
        nested("(", ")", 40),
        nested("{ ", "; }", 20_000),
        nested("$(", ")", 30_000),
        format!("echo {}", nested("$(echo ", ")", 1900)),
        format!("echo {}", nested("\"$(echo ", ")\"", 60)),
        format!("echo {}", nested("${a:-", "}", 1900)),
        format!("echo {}", nested("${a[", "]}", 8)),
        format!("echo {}", nested("{a,", "}", 500)),
        format!("[[ {} ]]", "! ".repeat(60_000)),
        nested("if ", "; then :; fi", 5000),
        nested("eval ", "", 5000),
        format!("f() {}; f", nested("{ echo }; ", "; }", 1900)),
        format!("f() {{ [[ a{} ]]; f; }}; f", " && a".repeat(25_000)),
        nested("nice ", "", 20_000),
        nested("for a in 1 2 3 4 5 6 7 8; do ", "; done", 9),
        format!("a=x; {}", "a=$a$a; ".repeat(100)),
        format!("echo {}", "{a,b}".repeat(40)),
        "echo \0".into(),
    ];
    for command in commands {
        assert_eq!(guarded(&bash(&command)), "unreadable", "{command:.60}");
    }
}

#[test]
fn each_stated_limit_holds_exactly() {
    let long = |bytes: usize| format!("echo {}", "a".repeat(bytes - "echo ".len()));
    let deep = |levels| format!("{}ls{}", "{ ".repeat(levels), "; }".repeat(levels));
    for (at, past) in [(long(128 << 10), long((128 << 10) + 1)), (deep(10), deep(11))] {
        assert_eq!([guarded(&bash(&at)), guarded(&bash(&past))], ["", "unreadable"], "{at:.60}");
    }

    let among = |count: usize| {
        let names = &|_: &Path| Some(Box::new((0..count).map(|n| n.to_string())) as Names);
        let guard = Guard { places: &places(), rules: &UserRules::default(), disk: Disk { names, ..DISK } };
        guard.judge(&bash("cat x*")).unwrap().open(&Consent::default()).len()
    };
    assert_eq!([among(100_000), among(100_001)], [0, 1]);

    let omitted = |bytes| {
        let call = bash(&long(bytes));
        question::ask(&call, &places(), None, &judge(&call), &Consent::default()).1.omitted_bytes
    };
    assert_eq!([omitted(128 << 10), omitted((128 << 10) + 1)], [0, 1]);

    let (mut consent, nth) = (Consent::default(), |n: usize| bash(&format!("sudo job-{n}")));
    for call in (0..=200).map(nth) {
        let grants = question::ask(&call, &places(), None, &judge(&call), &consent).1.grants;
        consent.grant(&grants);
    }
    assert_eq!([0, 1].map(|n| verdict(&nth(n), &UserRules::default(), &consent)), ["sudo", ""]);
}

#[test]
fn a_command_may_take_2_mib_of_reading() {
    const COPIES: usize = 32;
    let value = "x".repeat(60_000);
    let source = format!("a={value}{} #", "; b=$a".repeat(COPIES));
    let text = source.len() + value.len() + COPIES * ("$a".len() + value.len());
    // The script; the first command and its word; each other command, its word and its expansion.
    let parts = 1 + 2 + COPIES * 3;
    let reading = |bytes: usize| guarded(&bash(&(source.clone() + &"#".repeat(bytes - text - parts * 32))));
    assert_eq!([reading(2 << 20), reading((2 << 20) + 1)], ["", "unreadable"]);
}

#[test]
fn a_long_but_plain_command_does_not_ask() {
    let line = "const a = `${b}` + f([{ c: (1) }]); // it's \"text\"\n";
    assert_eq!(guarded(&bash(&format!("cat > a.js <<'END'\n{}END", line.repeat(1500)))), "");
    assert_eq!(guarded(&bash(&"mkdir -p out/a && echo hi > out/a/b.txt\n".repeat(500))), "");
}

const FRAGMENTS: &str = "rm -rf sudo git push find -exec -name xargs -I env -S sh -c cd eval cp tar curl -o sed -i \
    for in do done if then fi case esac while read set shift f() a= a+=( $a ${a:- ${a% $( $(( ` ' \" \\ ( ) { } [ ] \
    [[ ]] | && ; ;; & < > >> << <<< <( >( 2>&1 E * ~ ~+ ~9 . .. / , - -- = {} é 𝄞 .env loop notes # ! 99999999999";

fn command() -> impl Strategy<Value = String> {
    let fragment = prop::sample::select(FRAGMENTS.split_whitespace().collect::<Vec<_>>());
    let gap = prop::sample::select(vec![" ", " ", " ", " ", "", "\n"]);
    prop::collection::vec((fragment, gap), 0..12)
        .prop_map(|parts| parts.iter().flat_map(|(a, b)| [*a, *b]).collect())
}

proptest! {
    #![proptest_config(seeded(5, 3000))]

    #[test]
    fn any_text_gets_a_verdict_and_none_hides_the_command_before_it(
        text in prop_oneof![8 => command(), 1 => any::<String>()],
    ) {
        let call = bash(&text);
        question::ask(&call, &places(), None, &judge(&call), &Consent::default());
        let asked = guarded(&bash(&format!("rm -rf ~\n{text}")));
        prop_assert!(asked.contains("broad-delete") || asked.contains("unreadable"), "{}", asked);
    }
}
