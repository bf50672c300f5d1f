//! A redrawn screen must look, and go on, like one that saw all the output.

use proptest::{
    prelude::*,
    sample::{Index, select},
    strategy::ValueTree,
    test_runner::TestRunner,
};
use regy::{
    domain::protocol::terminal::TerminalSize,
    infrastructure::terminal::{
        redraw::first_look,
        screen::{SCROLLBACK_LINES, Screen},
    },
};

use crate::{
    support::seeded,
    xterm::{display, display_all},
};

const SIZE: TerminalSize = TerminalSize { cols: 12, rows: 5 };

fn redrawn(output: &[u8]) -> Vec<u8> {
    let mut screen = Screen::new(SIZE);
    screen.print(output);
    screen.redraw()
}

/// Each case is what came before the viewer, and what came after.
fn assert_joins_seamlessly(cases: &[(&[u8], &[u8])]) {
    let outputs = cases
        .iter()
        .flat_map(|(before, after)| [[*before, after].concat(), [&redrawn(before)[..], after].concat()]);
    for ((before, after), shown) in cases.iter().zip(display_all(SIZE, outputs).chunks(2)) {
        assert_eq!(shown[1], shown[0], "\n{}\nthen {}", before.escape_ascii(), after.escape_ascii());
    }
}

#[test]
fn a_redraw_shows_the_screen_before_it_brings_the_scrollback() {
    let drawing = redrawn(b"1\r\n2\r\n3\r\n4\r\n5\r\n6\r\n7\r\n$ ls");
    let [first, wanted] = display(SIZE, [&drawing[..first_look(&drawing)], b"4\r\n5\r\n6\r\n7\r\n$ ls"]);
    assert_eq!(first, wanted);
}

#[test]
fn a_redraw_restores_each_kind_of_state() {
    let cases = [
        ("1\r\n2\r\n3\r\n4\r\n5\r\n6\r\n7\r\n$ ", "ls"),
        ("a line that is longer than the screen", " goes on"),
        ("exactly 12 c", "wraps only now"),
        ("ten chars 漢", "字"),
        ("eleven char漢字 e\u{301} 🙂", "!"),
        ("a\tb\r\n\x1b[1;3;4;9;38;5;200;48;2;1;2;3mpen", " kept"),
        ("\x1b[91;104mbright\x1b[K\r\n\x1b[0;2;7mdim", ""),
        ("shell\r\n$ \x1b[?1049h\x1b[2;3Heditor", "!"),
        ("\x1b[32mshell\r\n$ \x1b[?1049h\x1b[0m\x1b[2;3Heditor", "\x1b[?1049lback"),
        ("top\x1b[5;1Hstatus\x1b[2;4r\x1b[4;1Ha", "\r\nb\r\nc\r\nd"),
        ("\x1b[2;4r\x1b[?6h\x1b[2;2Ha", "b\x1b[Hc"),
        ("\x1b[3;3H\x1b[31m\x1b7\x1b[0m\x1b[Hhome", "\x1b8saved"),
        ("\x1b(0lqk", "mqj\x1b(Bx"),
        ("abc\r\x1b[4h", "inserted"),
        ("\x1b[?7l", "this line does not wrap"),
        ("\x1b[?1h\x1b=\x1b[?2004h\x1b[?1002h\x1b[?1006h\x1b[?1004h", ""),
        ("\x1b[?2026hheld back", "\x1b[?2026l"),
        ("old\r\n\x1b[H\x1b[2J\x1b[3Jnew", ""),
    ];
    assert_joins_seamlessly(&cases.map(|(before, after)| (before.as_bytes(), after.as_bytes())));
}

#[test]
fn a_viewer_may_join_at_any_byte() {
    let output =
        "é\x1b[1;38;5;9m漢\x1b]0;tïtle\x07🙂\x1b(0q\x1b(B\x1bP+q544e\x1b\\\x1b]2;t\x1b\\z".as_bytes();
    let cuts: Vec<_> = (0..=output.len()).map(|cut| output.split_at(cut)).collect();
    assert_joins_seamlessly(&cuts);
}

fn shell_output() -> impl Strategy<Value = Vec<u8>> {
    let piece = prop_oneof![
        4 => "[a-z ]{1,20}",
        2 => "[漢字é🙂x]{1,7}",
        3 => Just("\r\n".to_owned()),
        2 => select(&["0", "1", "3", "22", "31", "92", "38;5;99", "38;2;1;2;3"]).prop_map(|it| format!("\x1b[{it}m")),
        1 => select(&["\x1b[?2004h", "\x1b[?2004l", "\x1b[?1h", "\x1b]0;title\x07"]).prop_map(String::from),
    ];
    prop::collection::vec(piece, 0..40).prop_map(|pieces| pieces.concat().into_bytes())
}

#[test]
fn any_shell_output_cut_anywhere_looks_the_same_in_xterm() {
    let mut runner = TestRunner::new(seeded(7, 256));
    let strategy = (shell_output(), any::<Index>());
    let samples: Vec<_> = (0..200).map(|_| strategy.new_tree(&mut runner).unwrap().current()).collect();
    let cuts: Vec<_> =
        samples.iter().map(|(output, cut)| output.split_at(cut.index(output.len() + 1))).collect();
    assert_joins_seamlessly(&cuts);
}

proptest! {
    #![proptest_config(seeded(7, 256))]

    #[test]
    fn redrawing_changes_nothing_and_survives_any_output_and_size(
        steps in prop::collection::vec((
            prop::string::bytes_regex("(?s-u)(\x1b\\[\\??[0-9;]{0,5}[@-~]|\x1b\\[\\?(1049|6|7)[hl]|\x1b[78M]|\r\n|\t|\\xe6\\xbc\\xa2|.){0,30}").unwrap(),
            prop::option::of((2..20u16, 1..8u16)),
        ), 0..8),
    ) {
        let (mut watched, mut unwatched) = (Screen::new(SIZE), Screen::new(SIZE));
        for (output, size) in steps {
            for screen in [&mut watched, &mut unwatched] {
                screen.print(&output);
                size.inspect(|&(cols, rows)| screen.resize(TerminalSize { cols, rows }));
            }
            watched.redraw();
        }
        prop_assert_eq!(watched.redraw(), unwatched.redraw());
    }
}

#[test]
fn a_flood_leaves_the_same_screen_as_reading_all_of_it() {
    let flood: String = (0..4 * SCROLLBACK_LINES).map(|line| format!("{line} é\r\n")).collect();
    for start in
        ["", "\x1b[31m\x1b[2;3Hmid", "keep\x1b[2;4r\x1b[3;1H", "\x1b[1;2r\x1b[5;1Hbelow the region\r"]
    {
        let mut screen = Screen::new(SIZE);
        screen.print(start.as_bytes());
        for part in flood.as_bytes().chunks(4095) {
            screen.print(part);
        }
        // A single piece that holds more than text and styles is read byte by byte.
        assert!(screen.redraw() == redrawn(format!("{start}\x1b[?25h{flood}").as_bytes()), "after {start:?}");
    }
}

#[test]
fn styles_that_were_set_early_in_a_flood_hold_at_its_end() {
    let styles = ["\x1b[4m", "\x1b[0m", "\x1b[1m", "\x1b[38:5:208m", "\x1b[44m"];
    let styled = |line: usize| format!("{}{line}\r\n", styles.get(line / 2000).unwrap_or(&"\x1b[3m"));
    let lines: Vec<String> = (0..6 * SCROLLBACK_LINES).map(styled).collect();
    let flood = lines.concat();
    let whole_lines: Vec<Vec<u8>> = lines.chunks(300).map(|part| part.concat().into()).collect();
    for parts in [whole_lines, flood.as_bytes().chunks(4095).map(Into::into).collect()] {
        let mut screen = Screen::new(SIZE);
        parts.iter().for_each(|part| drop(screen.print(part)));
        assert!(screen.redraw() == redrawn(format!("\x1b[?25h{flood}").as_bytes()));
    }
}

#[test]
fn narrowing_reflows_long_lines_instead_of_cutting_them() {
    let mut screen = Screen::new(TerminalSize { cols: 40, rows: 5 });
    screen.print(b"written on a wide desktop\r\n$ ");
    screen.resize(SIZE);
    let [shown] = display(SIZE, [&screen.redraw()]);
    assert_eq!([shown.scrollback, shown.lines].concat()[..4], ["written on a", " wide deskto", "p", "$"]);
}

#[test]
fn narrowing_fills_the_empty_rows_before_it_scrolls() {
    let long = "written on a wide desktop\r\n";
    for (output, scrollback, top) in [
        (format!("first\r\n{long}"), &[][..], "first"),
        (format!("first\r\nsecond\r\n{long}"), &["first"], "second"),
        (format!("cleared\x1b[2J\x1b[H{long}"), &["cleared"], "written on a"),
    ] {
        let mut screen = Screen::new(TerminalSize { cols: 40, rows: 8 });
        screen.print(output.as_bytes());
        screen.resize(SIZE);
        screen.print(b"$");
        let [shown] = display(SIZE, [&screen.redraw()]);
        assert_eq!(shown.scrollback, scrollback);
        assert_eq!(shown.lines[0], top);
        assert_eq!(shown.lines.iter().rfind(|line| !line.is_empty()).unwrap(), "$");
    }
}

#[test]
fn queries_are_answered_once_and_never_replayed() {
    let mut screen = Screen::new(SIZE);
    assert_eq!(screen.print(b"a\r\nbc"), b"");
    assert_eq!(screen.print(b"\x1b[6n"), b"\x1b[2;3R");
    assert_eq!(screen.redraw(), redrawn(b"a\r\nbc"));
}

#[test]
fn a_sequence_that_never_ends_is_not_collected() {
    let mut screen = Screen::new(SIZE);
    screen.print(b"\x1b]1337;");
    for _ in 0..100 {
        screen.print(&[b'x'; 60_000]);
    }
    assert!(screen.redraw().len() < 5000);
    screen.print(b"\x07after");
    assert_eq!(screen.redraw(), redrawn(b"after"));
}
