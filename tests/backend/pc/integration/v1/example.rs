//! The client of `docs/protocol.md`.

use std::path::Path;

use crate::support::{Daemon, Home, within};

#[tokio::test]
async fn the_example_client_prints_the_answer_to_its_prompt() {
    let daemon = Daemon::start().await;
    let mut node = tokio::process::Command::new(Home::node());
    node.arg(Path::new(env!("CARGO_MANIFEST_DIR")).join("docs/examples/ask.mjs")).arg("hello there");
    node.env_clear().envs(daemon.home.variables()).current_dir(daemon.workspace()).kill_on_drop(true);
    let output = within("the example", node.output()).await.unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    assert_eq!(String::from_utf8_lossy(&output.stdout), "echo: hello there\n");
}
