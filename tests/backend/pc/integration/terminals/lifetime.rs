use std::process::{Command, Stdio};

use serde_json::{Value, json};

use super::{Viewer, about, start};
use crate::support::eventually;

fn is_running(pid: &str) -> bool {
    Command::new("kill").args(["-0", pid]).stderr(Stdio::null()).status().unwrap().success()
}

#[tokio::test]
async fn exit_codes_are_true_and_follow_the_last_output() {
    let (_daemon, client) = start().await;
    for (ending, code) in [("exit 0", 0), ("exit 7", 7), ("exit 255", 255), ("kill -KILL $$", 137)] {
        let mut viewer = Viewer::script(&client, "reused", &format!("printf 'last words'; {ending}")).await;
        viewer.sees("last words").await;
        assert_eq!(viewer.exit_code().await, code);

        let mut late = Viewer::attach(&client, "reused").await;
        late.sees("last words").await;
        assert_eq!(late.exit_code().await, code);
    }
}

#[tokio::test]
async fn every_device_sees_the_list_change() {
    let (daemon, client) = start().await;
    let mut list = daemon.pair().await.client.open(json!({"type": "terminal.watch"})).await;
    assert_eq!(list.json().await["terminals"], json!([]));
    let mut until =
        async |field: &str, value: Value| list.until(|it| it["terminals"][0][field] == value).await;

    let _first = Viewer::script(&client, "a", r"printf '\033]0;building\007'; sleep 300").await;
    until("title", json!("building")).await;
    let second = Viewer::script(&client, "b", "sleep 300").await;
    assert_eq!(second.messages[0]["terminal"]["name"], "sh 2");
    client.ask(json!({"type": "terminal.rename", "terminalId": "a", "name": " 构建 "})).await;
    until("name", json!("构建")).await;
    client.ask(about("a", "terminal.kill")).await;
    until("exitCode", json!(129)).await;
    client.ask(about("a", "terminal.close")).await;
    until("terminalId", json!("b")).await;
    client.refused(about("a", "terminal.attach"), "SESSION_NOT_FOUND").await;
}

#[tokio::test]
async fn a_terminal_outlives_its_connection_and_is_shared() {
    let (daemon, client) = start().await;
    let mut first =
        Viewer::script(&client, "t", "echo before; read a; echo got-$a; read b; echo got-$b").await;
    first.sees("before").await;
    client.remote().close().await;

    let (phone, laptop) = (daemon.pair().await.client, daemon.pair().await.client);
    let mut viewers = [Viewer::attach(&phone, "t").await, Viewer::attach(&laptop, "t").await];
    for (typist, word) in ["one", "two"].into_iter().enumerate() {
        viewers[typist].call.send(format!("{word}\r")).await;
        for viewer in &mut viewers {
            viewer.sees(&format!("got-{word}")).await;
        }
    }
}

#[tokio::test]
async fn a_shell_has_job_control() {
    let (_daemon, client) = start().await;
    let mut shell = Viewer::run(&client, "t", &["bash", "--norc"]).await;
    shell.call.send("sh -c 'echo job-$((1+1)); exec sleep 300'\r").await;
    shell.sees("job-2").await;
    shell.call.send("\x1a").await;
    shell.sees("Stopped").await;
    shell.call.send("kill -KILL %1; wait; exit 3\rexit 3\r").await;
    assert_eq!(shell.exit_code().await, 3);
}

#[tokio::test]
async fn no_process_is_left_after_kill_close_stop_or_sigkill() {
    let (mut daemon, _) = start().await;
    for ending in ["terminal.kill", "terminal.close", "stop", "sigkill"] {
        let client = daemon.local();
        // The job ignores every polite signal, and its parent is gone.
        let script = r#"(trap '' HUP TERM; sleep 300 & echo "<$!>"); sleep 300"#;
        let mut viewer = Viewer::script(&client, ending, script).await;
        viewer.sees("<").await;
        let pid = viewer.sees(">").await;
        assert!(is_running(&pid));
        match ending {
            "stop" => {
                daemon.stop().await;
                assert!(!is_running(&pid), "the daemon exited before its terminals");
                daemon.restart().await;
            }
            "sigkill" => daemon.kill().await,
            request => drop(client.ask(about(ending, request)).await),
        }
        eventually(ending, async || !is_running(&pid)).await;
    }
}

#[tokio::test]
async fn a_plain_view_gets_exactly_the_programs_bytes() {
    let (daemon, client) = start().await;
    let command = ["sh", "-c", r"stty -echo; printf '\033[6n\377'; pwd; read line; echo $line"];
    let request =
        json!({"type": "terminal.create", "terminalId": "t", "command": command, "attach": "plain"});
    let mut viewer = Viewer::open(&client, request).await;
    let terminal = viewer.messages[0]["terminal"].clone();
    assert!(is_running(&terminal["pid"].to_string()));
    viewer.sees("\r\n").await;

    let mut input = client.open(about("t", "terminal.input")).await;
    input.send("typed\r").await;
    input.finish();
    assert_eq!(input.json().await["type"], "ok");
    assert_eq!(viewer.exit_code().await, 0);
    // Had the daemon answered the query, the answer would be in the line.
    let rest = format!("{}\r\ntyped\r\n", daemon.workspace());
    assert_eq!(viewer.output, [b"\x1b[6n\xff", rest.as_bytes()].concat());
}
