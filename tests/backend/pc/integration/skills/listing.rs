use std::os::unix::fs::symlink;

use super::*;

fn states(items: &[Value]) -> Vec<String> {
    let state =
        |it: &Value| format!("{} {} {}", text(&it["scope"]), text(&it["name"]), text(&it["status"]["state"]));
    items.iter().map(state).collect()
}

async fn from_folders(shop: &Shop, more: Value) -> Vec<Value> {
    let request = with(json!({ "type": "skills.installed.list", "foldersOnly": true }), more);
    let (replies, _) = shop.client.open(request).await.rest().await;
    assert_eq!(replies.len(), 1);
    replies[0]["items"].as_array().unwrap().clone()
}

#[tokio::test]
async fn the_folders_are_read_exactly_as_pi_reads_them() {
    let shop = Shop::open().await;
    let home = &shop.daemon.home;
    for (path, name) in [
        (".pi/agent/skills/group/deep/SKILL.md", "deep"),
        (".pi/agent/skills/group/deep/inner/SKILL.md", "no-inside-a-skill"),
        (".pi/agent/skills/loose.md", "loose"),
        (".pi/agent/skills/group/loose.md", "no-loose-below"),
        (".pi/agent/skills/.hidden/SKILL.md", "no-hidden"),
        (".pi/agent/skills/node_modules/x/SKILL.md", "no-dependency"),
        (".pi/agent/skills/ignored/SKILL.md", "no-ignored"),
        (".pi/agent/skills/twin/SKILL.md", "twin"),
        (".agents/skills/shared/SKILL.md", "shared"),
        (".agents/skills/top.md", "no-loose-at-top"),
        (".agents/skills/group/below.md", "below"),
        ("dotfiles/linked/SKILL.md", "linked"),
        ("code/.agents/skills/above/SKILL.md", "no-above-the-repository"),
        ("code/repo/.agents/skills/root/SKILL.md", "root"),
        ("code/repo/app/.pi/skills/twin/SKILL.md", "twin"),
    ] {
        home.write(path, skill_file(name, ""));
    }
    home.write(".pi/agent/skills/.gitignore", "ignored/\n");
    home.write(".pi/agent/skills/README.md", "No front matter");
    home.write(
        ".pi/agent/skills/unnamed/SKILL.md",
        "\u{feff}---\r\ndescription: |\r\n  One\r\n  Two\r\n---\r\n",
    );
    home.write(".pi/agent/skills/broken/SKILL.md", "---\ndescription: Use when: asked\n---\n");
    symlink(home.path.join("dotfiles/linked"), shop.global("linked")).unwrap();
    assert!(
        Command::new("git")
            .args(["init", "--quiet"])
            .arg(home.path.join("code/repo"))
            .status()
            .unwrap()
            .success()
    );
    let workspace = home.path.join("code/repo/app");
    let workspace = workspace.to_str().unwrap();

    let mut expected = [
        "global below active",
        "global broken invalid",
        "global deep active",
        "global linked active",
        "global loose active",
        "global shared active",
        "global twin active",
        "global unnamed active",
        "workspace root untrusted",
        "workspace twin untrusted",
    ];
    let by_pi = shop.list(Some(workspace)).await;
    assert_eq!(states(&by_pi), expected);
    assert_eq!(from_folders(&shop, json!({ "workspace": workspace })).await, by_pi);
    assert!(text(&by_pi[1]["status"]["reason"]).contains("line 2"), "{}", by_pi[1]);

    shop.client.ask(json!({ "type": "skills.trust", "workspace": workspace })).await;
    (expected[6], expected[8], expected[9]) =
        ("global twin shadowed", "workspace root active", "workspace twin active");
    let by_pi = shop.list(Some(workspace)).await;
    assert_eq!(states(&by_pi), expected);
    assert_eq!(from_folders(&shop, json!({ "workspace": workspace })).await, by_pi);
}

#[tokio::test]
async fn pi_adds_the_skills_of_its_packages_and_settings() {
    let shop = Shop::open().await;
    let home = &shop.daemon.home;
    home.write("kit/package.json", r#"{"name":"kit","pi":{"skills":["./skills"]}}"#);
    home.write("kit/skills/packaged/SKILL.md", skill_file("packaged", ""));
    home.write("extra/configured/SKILL.md", skill_file("configured", ""));
    home.write(".pi/agent/skills/off/SKILL.md", skill_file("off", ""));
    let settings =
        json!({ "packages": [home.path.join("kit")], "skills": [home.path.join("extra"), "!off"] });
    home.write(".pi/agent/settings.json", settings.to_string());

    let items = shop.list(None).await;
    assert_eq!(states(&items), ["global configured active", "global off disabled", "global packaged active"]);
    assert!(items.iter().all(|it| it["origin"] == "pi" && text(&it["installationId"]).starts_with("pi:")));
}

#[tokio::test]
async fn other_workspaces_are_listed_on_request_and_a_copied_skill_is_not_ours() {
    let shop = Shop::open().await;
    let (home, workspace) = (&shop.daemon.home, shop.daemon.workspace());
    shop.market.publish("pdf", plain_skill("pdf"));
    shop.client.ask(install_in("pdf", workspace)).await;
    let clone = home.path.join("clone");
    assert!(Command::new("cp").arg("-R").arg(workspace).arg(&clone).status().unwrap().success());

    let workspaces = json!([clone, workspace, home.path.join("deleted")]);
    assert_eq!(from_folders(&shop, json!({ "workspaces": workspaces })).await, [Value::Null; 0]);
    let items = from_folders(&shop, json!({ "workspaces": workspaces, "includeAll": true })).await;
    let owners: Vec<_> = items.iter().map(|it| (text(&it["workspace"]), text(&it["origin"]))).collect();
    assert_eq!(owners, [(workspace, "regy"), (clone.to_str().unwrap(), "pi")]);
    let too_many =
        json!({ "type": "skills.installed.list", "includeAll": true, "workspaces": vec![workspace; 65] });
    shop.client.refused(too_many, "INVALID_MESSAGE").await;
}

#[tokio::test]
async fn the_folders_are_listed_when_pi_cannot_start() {
    let shop = Shop::open().await;
    shop.installed("pdf", plain_skill("pdf")).await;
    shop.daemon
        .home
        .write(".pi/agent/extensions/crash.ts", "console.error('out of order'); process.exit(3);");
    let mut call = shop.client.open(json!({ "type": "skills.installed.list" })).await;
    let listing = call.until(|it| it["complete"] == true).await;
    assert_eq!(listing["items"][0]["name"], "pdf");
    assert!(text(&listing["piFailure"]).contains("out of order"), "{listing}");
}
