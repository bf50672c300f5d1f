use std::{fs, path::Path, process::Command};

use regy::{
    domain::{evidence::Record, protocol::evidence::Capture},
    infrastructure::evidence::store::Store,
};
use serde_json::{Value, json};
use tokio::time::timeout;

use super::{call, capture, capturing_in, claim};
use crate::support::{
    DEADLINE, Daemon, Home,
    chat::{ChatView, bash},
    cli::transcript,
};

fn files_in(folder: &Path) -> Vec<String> {
    let files = walkdir::WalkDir::new(folder).sort_by_file_name().into_iter().map(Result::unwrap);
    let files = files.filter(|it| it.file_type().is_file());
    files.map(|it| it.path().strip_prefix(folder).unwrap().display().to_string()).collect()
}

fn succeeds(folder: &Path, program: &str, arguments: &[&str]) {
    let output = Command::new(program).args(arguments).current_dir(folder).output().unwrap();
    assert!(output.status.success(), "{program}: {output:?}");
}

async fn problems(home: &Home, folder: &Path) -> Vec<String> {
    let output = home.run(&["export", "--json", "--verify", folder.to_str().unwrap()]).await;
    let report: Value = serde_json::from_slice(&output.stdout).unwrap();
    assert_eq!(report["intact"], output.status.success());
    let tell = |it: &Value| format!("{} {}", it["problem"].as_str().unwrap(), it["path"].as_str().unwrap());
    report["problems"].as_array().unwrap().iter().map(tell).collect()
}

#[tokio::test]
async fn an_export_is_whole_and_fails_verification_after_one_byte_changes() {
    let home = Home::new();
    let before = [("kept.txt", "a\r\nb\r\n"), ("gone.txt", "x\n"), ("run.sh", "true")];
    for (name, content) in before {
        home.write(format!("project/{name}"), content);
        home.write(format!("copy/{name}"), content);
    }
    let (mut daemon, mut chat) = capturing_in(home).await;
    let changing = r#"printf 'a\r\nB\r\n' >kept.txt; rm gone.txt; chmod +x run.sh; touch empty; printf '\0' >binary; seq 1500"#;
    let write = call("write", json!({ "path": "new \"é\".txt", "content": "no end" }));
    chat.play(&[
        bash(changing),
        write,
        capture("echo fine"),
        claim("It | works", "pass", &[1]),
        json!({ "text": "All **done**." }),
    ])
    .await;
    chat.ask("rename", json!({ "name": "Fix the Café" })).await;

    let exported = daemon.home.run_json(&["export", &chat.id[..13]]).await;
    let folder = Path::new(exported["path"].as_str().unwrap());
    assert_eq!(folder.parent().unwrap(), daemon.home.workspace.join("artifacts/runs"));
    assert!(folder.to_str().unwrap().ends_with("Z-fix-the-cafe"), "{exported}");
    let names = "SHA256SUMS changes.diff evidence/capture-1.cast evidence/capture-1.txt index.html run.json transcript.md verification.md";
    assert_eq!(files_in(folder).join(" "), names);
    let read = |name| fs::read_to_string(folder.join(name)).unwrap();
    assert!(
        ["\n1\n2\n3\n", "\n1500\n", "> All **done**."].iter().all(|it| read("transcript.md").contains(it))
    );
    let row =
        r"| It \| works | It works | So it does | **pass** | [capture-1.cast](evidence/capture-1.cast), [";
    assert!(
        read("verification.md").contains(row) && read("verification.md").contains("- binary: It changed")
    );

    let copy = daemon.home.path.join("copy");
    succeeds(&copy, "git", &["apply", folder.join("changes.diff").to_str().unwrap()]);
    succeeds(&copy, "diff", &["-r", "-x", "artifacts", "-x", "binary", ".", daemon.workspace()]);
    succeeds(&copy, "test", &["-x", "run.sh"]);
    succeeds(folder, "sha256sum", &["--check", "--strict", "SHA256SUMS"]);

    let elsewhere = daemon
        .home
        .run_json(&[
            "export",
            &format!("https://regy.one/h/{}/c/{}", daemon.link.server_id, chat.id),
            "--out",
            "../out",
        ])
        .await;
    assert_eq!(files_in(Path::new(elsewhere["path"].as_str().unwrap())).join(" "), names);
    daemon.stop().await;
    assert_eq!(
        daemon.home.run_json(&["export", "--verify", "../out"]).await["fingerprint"],
        elsewhere["fingerprint"]
    );

    for name in names.split(' ') {
        let whole = fs::read(folder.join(name)).unwrap();
        fs::write(folder.join(name), [&[whole[0] ^ 1], &whole[1..]].concat()).unwrap();
        assert_eq!(problems(&daemon.home, folder).await, [format!("changed {name}")]);
        fs::remove_file(folder.join(name)).unwrap();
        assert_eq!(problems(&daemon.home, folder).await, [format!("missing {name}")]);
        fs::write(folder.join(name), whole).unwrap();
    }
    assert_eq!(problems(&daemon.home, folder).await, [""; 0]);
    fs::write(folder.join("evidence/capture-2.txt"), "").unwrap();
    fs::write(folder.join("run.json"), read("run.json").replace("It works", "It flies")).unwrap();
    fs::rename(folder, daemon.home.workspace.join("run")).unwrap();
    let commands = [
        "export --verify run",
        "export --verify ../copy",
        "export --verify run/run.json",
        "export",
        "export abcd",
    ];
    insta::assert_snapshot!(transcript(&daemon.home, &commands).await);
}

#[tokio::test]
async fn no_key_enters_an_export() {
    let keys = [
        "stored-Zq81mPx0TTr4vLw9bN2c",
        "refresh-Hs7KdE5uJ3fYo6AaW1",
        "variable-G4iR8tXe0CkV2nQb",
        "profile-M9sD3yUl7OzB5pFj",
    ];
    let home = Home::new().env("PC_AGENT_APPROVAL_MODE", "auto").env("ACME_API_KEY", keys[2]);
    let auth = json!({ "one": { "type": "api_key", "key": keys[0] }, "two": { "type": "oauth", "access": "x", "refresh": keys[1], "expires": 0 } });
    home.write(".pi/agent/auth.json", auth.to_string());
    home.write(".config/regy/profiles/p/profile.toml", "workspaces = [\"~/other\"]\n");
    let server =
        json!({ "url": "http://127.0.0.1:1", "headers": { "Authorization": format!("Bearer {}", keys[3]) } });
    home.write(
        ".config/regy/profiles/p/mcp.json",
        format!("\u{feff}// ours\n{}", json!({ "mcpServers": { "s": server } })),
    );
    let (daemon, mut chat) = capturing_in(home).await;
    let leak = "grep --color=always -h -e Px0 -e B5p ~/.pi/agent/auth.json ~/.config/regy/profiles/p/mcp.json; echo $ACME_API_KEY; \
        od -An -v -tx1 ~/.local/share/regy/pc-agent/server-key | tr -d ' \\n'";
    let turns = json!([bash(&format!("({leak}) | tee leaked")), capture(leak), claim(keys[0], "pass", &[1]), { "text": keys[1] }]);
    chat.turn(&format!("{} @script {turns}", keys[0])).await;
    let ours = hex::encode(fs::read(daemon.home.data_dir().join("server-key")).unwrap());
    let secrets = [&keys[..], &[&ours]].concat();
    assert!(secrets.iter().all(|it| chat.tools()[1].0.text.contains(it)), "{}", chat.tools()[1].0.text);

    let (folder, run) = chat.export().await;
    for name in files_in(&folder) {
        let text = format!("{} {}", folder.display(), fs::read_to_string(folder.join(&name)).unwrap())
            .to_lowercase();
        for secret in &secrets {
            assert!(!text.contains(&secret[secret.len() - 7..].to_lowercase()), "{name} holds {secret}");
        }
    }
    assert!(fs::read_to_string(folder.join("changes.diff")).unwrap().contains(&"*".repeat(64)));
    assert_eq!((&run["captures"][0]["isMasked"], &run["summary"]["pass"]), (&json!(true), &json!(1)));
    assert_eq!(problems(&daemon.home, &folder).await, [""; 0]);
}

#[tokio::test]
async fn any_stored_conversation_exports_and_nothing_is_written_through_a_link() {
    let home = Home::without_model();
    let samples = fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/pi-sessions")).unwrap();
    let samples =
        samples.map(|it| it.unwrap().path()).filter(|it| it.extension().is_some_and(|it| it == "jsonl"));
    let ids: Vec<_> = samples.map(|it| home.store_conversation(&fs::read_to_string(it).unwrap())).collect();
    assert!(ids.len() > 2);
    let daemon = Daemon::start_in(home).await;
    for id in &ids {
        let mut chat = ChatView::open(&daemon.local(), id).await;
        chat.load_all().await;
        let (folder, _) = chat.export().await;
        let transcript = fs::read_to_string(folder.join("transcript.md")).unwrap();
        for line in
            chat.rows.iter().flat_map(|row| row.text.lines()).filter(|it| !it.contains(char::is_control))
        {
            assert!(transcript.contains(line.trim_end()), "{line:?} is not in {transcript}");
        }
        assert_eq!(problems(&daemon.home, &folder).await, [""; 0]);
    }

    let artifacts = daemon.home.workspace.join("artifacts");
    fs::remove_dir_all(&artifacts).unwrap();
    std::os::unix::fs::symlink(&daemon.home.path, artifacts).unwrap();
    daemon.local().refused(json!({ "type": "export.save", "chatId": ids[0] }), "PATH_DENIED").await;

    fs::remove_dir_all(&daemon.home.workspace).unwrap();
    let prepared =
        daemon.local().ask(json!({ "type": "export.prepare", "chatId": ids[0], "form": "page" })).await;
    let page = daemon
        .local()
        .open(json!({ "type": "export.read", "exportId": prepared["exportId"] }))
        .await
        .rest()
        .await
        .1;
    assert!(prepared["bytes"] == page.len() && String::from_utf8(page).unwrap().contains("does not exist"));
    assert_eq!(files_in(&daemon.home.cache_dir().join("exports")), [""; 0]);
}

#[tokio::test]
async fn the_page_holds_64_mib_of_evidence_and_1_mib_of_a_recording_and_the_folder_holds_the_rest() {
    let (daemon, mut chat) = capturing_in(Home::new()).await;
    chat.play(&[capture("true")]).await;
    let store = Store::new(&daemon.home.data_dir());
    let first = store.records(&chat.id).unwrap()[0].capture().unwrap().clone();
    let taken: usize = first.files.iter().map(|file| file.bytes as usize).sum();
    let sizes = [("cast", (1 << 20) + 1), ("cast", 1 << 20), ("png", (63 << 20) - taken), ("png", 1)];
    for (extension, bytes) in sizes {
        let record = Record::Capture(Capture { files: Vec::new(), ..first.clone() });
        store.add(&chat.id, record, &[(extension, vec![0xff; bytes])]).unwrap();
    }
    // Seconds of work in a debug build, and so minutes on a busy machine.
    let mut export = chat.client.open(json!({ "type": "export.save", "chatId": chat.id })).await;
    let saved: Value = timeout(10 * DEADLINE, export.0.message()).await.unwrap().unwrap();
    let folder = Path::new(saved["path"].as_str().unwrap());
    let page = fs::read(folder.join("index.html")).unwrap();
    let left_out = memchr::memmem::find_iter(&page, " is in the whole export only");
    let left_out: Vec<_> =
        left_out.map(|end| page[..end].rsplit(|byte| *byte == b'>').next().unwrap()).collect();
    assert_eq!(left_out, [b"evidence/capture-2.cast".as_slice(), b"evidence/capture-5.png"]);
    assert!(page.len() > (64 << 20) / 3 * 4);
    for (number, (extension, bytes)) in (2..).zip(sizes) {
        let file = folder.join(format!("evidence/capture-{number}.{extension}"));
        assert_eq!(file.metadata().unwrap().len(), bytes as u64);
    }
}
