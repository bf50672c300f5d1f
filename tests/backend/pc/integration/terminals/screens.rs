use serde_json::json;

use super::{SIZE, Viewer, about, start};
use crate::{support::Client, xterm::display};

/// Attaches a second viewer, lets `finish` end the program, and compares what the two display.
async fn assert_same_screens(
    client: &Client,
    mut first: Viewer,
    finish: Option<&str>,
) -> crate::xterm::Display {
    let mut second = Viewer::attach(client, "t").await;
    match finish {
        Some(keys) => second.call.send(keys).await,
        None => drop(client.ask(about("t", "terminal.kill")).await),
    }
    first.exit_code().await;
    second.exit_code().await;
    let [direct, restored] = display(SIZE, [&first.output, &second.output]);
    assert_eq!(restored, direct);
    restored
}

#[tokio::test]
async fn attaching_inside_vim_gives_the_same_screen_and_the_shell_behind_it() {
    let (daemon, client) = start().await;
    let text: String = (1..=100).map(|line| format!("line {line}\n")).collect();
    daemon.home.write(daemon.home.workspace.join("notes.txt"), text);
    let script = "seq 60; $(command -v vim.tiny || echo vim) -u NONE -N -n notes.txt; echo back in the shell";
    let mut first = Viewer::script(&client, "t", script).await;
    first.sees("line 23").await;
    first.call.send(":set number\r50GAEDITED\x1b\x07").await;
    first.sees("--50%--").await;

    let mut second = Viewer::attach(&client, "t").await;
    second.sees("\x1b[0 q").await;
    let [restored] = display(SIZE, [&second.output]);
    assert!(restored.is_alternate && restored.modes["applicationCursorKeysMode"] == true);
    assert!(restored.lines.iter().any(|line| line.contains("line 50EDITED")), "{restored:#?}");

    // Both watch it scroll, and then leave.
    second.call.send("\x05\x05\x05ddONEW_WORDS\x1b").await;
    first.sees("NEW_WORDS").await;
    second.sees("NEW_WORDS").await;
    let upto = |viewer: &Viewer| viewer.output[..viewer.seen].to_vec();
    let [direct, restored] = display(SIZE, [&upto(&first), &upto(&second)]);
    assert_eq!(restored, direct);
    let after = assert_same_screens(&client, first, Some(":q!\r")).await;
    assert_eq!((after.scrollback[0].as_str(), after.lines[22].as_str()), ("1", "back in the shell"));
}

#[tokio::test]
async fn attaching_inside_top_gives_the_same_screen() {
    let (_daemon, client) = start().await;
    let mut first = Viewer::script(&client, "t", "echo before; top -d 0.2").await;
    first.sees("COMMAND").await;
    let shown = assert_same_screens(&client, first, Some("q")).await;
    assert!([shown.scrollback, shown.lines].concat().iter().any(|line| line.contains("COMMAND")));
}

#[tokio::test]
async fn the_scrollback_comes_back_with_its_colours() {
    let (_daemon, client) = start().await;
    let mut first = Viewer::script(&client, "t", r"printf '\033[31m'; seq 9000; sleep 300").await;
    first.sees("9000\r\n").await;
    let shown = assert_same_screens(&client, first, None).await;
    assert_eq!((shown.scrollback.len(), shown.lines[22].as_str()), (5000, "«Fg1»9000"));
}

#[tokio::test]
async fn the_program_and_every_viewer_follow_a_resize_to_400_columns() {
    let (_daemon, client) = start().await;
    let mut first = Viewer::script(&client, "t", "while read line; do stty size; done").await;
    first.call.send("\r").await;
    first.sees("24 80").await;

    let wide = json!({"cols": 400, "rows": 120});
    let second =
        Viewer::open(&client, json!({"type": "terminal.attach", "terminalId": "t", "size": wide})).await;
    assert_eq!(second.messages[0], json!({"type": "terminal.redraw", "size": wide}));
    first.call.send("\r").await;
    first.sees("120 400").await;
    assert_eq!(first.messages.last().unwrap(), &json!({"type": "terminal.resized", "size": wide}));

    client.ask(json!({"type": "terminal.resize", "terminalId": "t", "size": {"cols": 2, "rows": 1}})).await;
    first.call.send("\r").await;
    first.sees("1 2").await;
}

#[tokio::test]
async fn a_query_is_answered_while_nobody_watches() {
    let (_daemon, client) = start().await;
    let script = r"stty -icanon -echo; printf 'ab\033[6n'; head -c 6 | tr '\033' E";
    client.ask(json!({"type": "terminal.create", "terminalId": "t", "command": ["sh", "-c", script]})).await;
    let mut list = client.open(json!({"type": "terminal.watch"})).await;
    list.until(|it| it["terminals"][0]["exitCode"] == 0).await;
    Viewer::attach(&client, "t").await.sees("abE[1;3R").await;
}
