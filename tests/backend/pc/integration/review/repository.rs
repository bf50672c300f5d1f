use serde_json::{Value, json};

use super::sh;
use crate::support::{Daemon, Home, chat::new_id};

async fn repository() -> Daemon {
    let home = Home::without_model();
    home.write(
        ".gitconfig",
        "[user]\nname = Tester\nemail = tester@example.test\n[init]\ndefaultBranch = main\n",
    );
    sh(
        &home,
        "git init -q .; echo .env > .gitignore; echo 1 > a; echo 1 > b; echo 1 > gone; git add .; git commit -qm first",
    );
    Daemon::start_in(home).await
}

fn request(verb: &str, workspace: &str, mut fields: Value) -> Value {
    (fields["type"], fields["workspace"]) = (format!("git.{verb}").into(), workspace.into());
    fields
}

#[tokio::test]
async fn a_commit_takes_the_chosen_files_alone_and_a_push_sends_it() {
    let daemon = repository().await;
    let (home, client, workspace) = (&daemon.home, daemon.local(), daemon.workspace());
    sh(home, "echo 2 > a; echo 2 > b; git add b; rm gone; : > '*'; : > ./--all; : > '$(touch x)'; : > other");
    let paths = ["a", "gone", "*", "--all", "$(touch x)"];
    let commit = request("commit", workspace, json!({ "paths": paths, "message": "--amend `id`" }));

    let status = sh(home, "git status --short");
    home.script("project/.git/hooks/pre-commit", r"printf 'tests \033[31mfailed\033[0m\n'; exit 1");
    let refusal = client.refused(commit.clone(), "GIT_FAILED").await;
    assert!(refusal["message"].as_str().unwrap().contains("tests failed"));
    assert_eq!(sh(home, "rm .git/hooks/pre-commit; git status --short"), status);

    client.ask(commit).await;
    assert_eq!(sh(home, "git status --short; git log --format=%s"), "M  b\n?? other\n--amend `id`\nfirst\n");
    sh(home, "git init -q --bare ../remote; git remote add origin ../remote");
    let unpushed =
        async || client.ask(request("status", workspace, json!({}))).await["repository"]["unpushed"].take();
    assert_eq!(unpushed().await, 2);
    client.ask(request("push", workspace, json!({}))).await;
    assert_eq!(
        (unpushed().await, sh(home, "git -C ../remote rev-list --count main")),
        (json!(0), "2\n".into())
    );
}

#[tokio::test]
async fn a_worktree_is_removed_only_when_nothing_in_it_would_be_lost() {
    let daemon = repository().await;
    let (home, client) = (&daemon.home, daemon.local());
    let add = request("worktree.add", daemon.workspace(), json!({ "chatId": new_id() }));
    let added = client.ask(add.clone()).await;
    assert_eq!((client.ask(add).await, sh(home, "git status --short")), (added.clone(), String::new()));
    let worktree = added["workspace"].as_str().unwrap();
    let (inside, remove) = (
        |script| sh(home, &format!("cd {worktree}; {script}")),
        request("worktree.remove", worktree, json!({})),
    );
    for (risk, repair) in [
        ("echo 2 > a", "git checkout -q a"),
        (": > new", "rm new"),
        ("echo key > .env", "rm .env"),
        (
            "git update-index --assume-unchanged a; echo 2 > a",
            "git update-index --no-assume-unchanged a; git commit -qam kept",
        ),
        ("git checkout -q --detach", "git checkout -q -"),
    ] {
        inside(risk);
        client.refused(remove.clone(), "WORKTREE_IN_USE").await;
        inside(repair);
    }
    client.refused(request("worktree.remove", daemon.workspace(), json!({})), "GIT_FAILED").await;
    client.ask(remove).await;
    assert!(!std::path::Path::new(worktree).exists());
    assert_eq!(sh(home, "git log --format=%s --branches='regy/*'"), "kept\nfirst\n");
}
