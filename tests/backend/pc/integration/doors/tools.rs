//! Finding Node and Pi.

use std::fs;

use serde_json::{Value, json};

use crate::support::{Daemon, Home, tools};

fn pi_script() -> &'static str {
    tools().pi.command.last().unwrap()
}

async fn pi_check(home: &Home) -> Value {
    home.run_json(&["status"]).await["checks"][1].clone()
}

#[tokio::test]
async fn a_missing_or_old_tool_is_named_with_the_way_out() {
    let mut home = Home::without_model();
    home.script("old/node", "echo v20.11.0");
    home.script("old-pi/pi", "echo 0.80.10");
    home.script("broken/pi", "echo 'no such module' >&2; exit 1");
    for (folder, name, target) in [("node", "node", Home::node()), ("pi", "pi", pi_script())] {
        fs::create_dir(home.path.join(folder)).unwrap();
        std::os::unix::fs::symlink(target, home.path.join(folder).join(name)).unwrap();
    }
    let mut findings = String::new();
    for folders in ["none", "node", "old pi", "node old-pi broken"] {
        home.set_env("PATH", std::env::join_paths(folders.split(' ').map(|it| home.path.join(it))).unwrap());
        let output = home.run(&["start", "--json"]).await;
        let report: Value = serde_json::from_slice(&output.stdout).unwrap();
        assert_eq!((output.status.code(), &report["start_allowed"]), (Some(2), &json!(false)));
        findings +=
            &format!("{folders}\n  {}\n  {}\n", report["checks"][1]["detail"], report["checks"][1]["action"]);
    }
    insta::assert_snapshot!(findings.replace(home.path.to_str().unwrap(), "~"));
    assert_eq!(home.run(&[]).await.status.code(), Some(1));

    home.set_env(
        "PATH",
        std::env::join_paths(["old", "old-pi", "node", "pi"].map(|it| home.path.join(it))).unwrap(),
    );
    assert_eq!(pi_check(&home).await["status"], "ready");
}

#[tokio::test]
async fn what_one_start_found_serves_a_start_with_a_bare_path() {
    let mut daemon = Daemon::start().await;
    let saved = fs::read_to_string(daemon.home.config_file()).unwrap();
    assert!(saved.starts_with("schema_version = 3\n") && saved.contains(pi_script()), "{saved}");

    daemon.home.set_env("PATH", "/usr/bin:/bin");
    daemon.restart().await;
    assert!(daemon.local().ask(json!({ "type": "models.list" })).await.to_string().contains("thinker"));
    assert_eq!(fs::read_to_string(daemon.home.config_file()).unwrap(), saved);
}

#[tokio::test]
async fn saved_tools_that_are_gone_are_found_again_but_a_users_own_command_is_binding() {
    let home = Home::without_model();
    let stale = "[tools]\nnode_command = ['/gone/node']\npi_command = ['/gone/node', '/gone/cli.js']\n";
    home.write(home.config_file(), stale);
    let Daemon { mut home, .. } = Daemon::start_in(home).await;
    assert!(!fs::read_to_string(home.config_file()).unwrap().contains("/gone"));

    home.write(home.config_file(), "[tools]\npi_command = ['/gone/sandbox', 'pi']\n");
    assert_eq!(pi_check(&home).await["action"], "Correct or remove `tools.pi_command` in the configuration.");
    home.set_env("PC_AGENT_PI_COMMAND", "pi --api-key secret");
    assert_eq!(pi_check(&home).await["status"], "ready");
    home.set_env("PC_AGENT_NODE_COMMAND", "/gone/node");
    assert_eq!(pi_check(&home).await["action"], "Correct or unset `PC_AGENT_NODE_COMMAND`.");
}

#[tokio::test]
async fn a_wrapper_is_asked_for_its_version_once_until_it_changes() {
    let home = Home::without_model();
    let body = "[ \"$1\" = --version ] && echo asked >> ~/asked\nexec pi \"$@\"";
    let wrapper = home.script("my pi", body);
    let mut daemon =
        Daemon::start_in(home.env("PC_AGENT_PI_COMMAND", format!("'{}'", wrapper.display()))).await;
    daemon.restart().await;
    let asked = daemon.home.path.join("asked");
    assert_eq!(fs::read_to_string(&asked).unwrap(), "asked\n");
    assert!(!fs::read_to_string(daemon.home.config_file()).unwrap().contains("pi_command"));

    daemon.home.script("my pi", "echo 0.80.10");
    assert_eq!(pi_check(&daemon.home).await["status"], "action_required");
}
