//! The limits of providers and of the list, each at its value and one past it.

use super::*;

#[tokio::test]
async fn an_answer_takes_2_mib_and_5_redirects() {
    let Shop { client, market, daemon: _daemon } = Shop::open().await;
    let search = || json!({ "type": "skills.search", "limit": 1, "offset": 0 });
    let pad_to = |size: usize| market.call("setFaults", json!([{ "service": "skillspool", "size": size }]));
    pad_to(2 << 20);
    client.ask(search()).await;
    pad_to((2 << 20) + 1);
    let refusal = client.refused(search(), "CATALOG_RESPONSE_INVALID").await;
    assert!(text(&refusal["message"]).contains("2 MiB"), "{refusal}");

    let redirect = |times: usize| {
        let hop = |n: usize| json!({ "service": "skillspool", "when": format!("offset={n}"), "location": format!("?offset={}", n + 1) });
        market.call("setFaults", (0..times).map(hop).collect())
    };
    redirect(5);
    client.ask(search()).await;
    redirect(6);
    client.refused(search(), "CATALOG_UNAVAILABLE").await;
}

#[tokio::test]
async fn an_archive_takes_256_mib() {
    let Shop { client, market, daemon } = Shop::open().await;
    market.publish("pdf", plain_skill("pdf"));
    let pad_to = |size: usize| market.call("setFaults", json!([{ "service": "codeload", "size": size }]));
    pad_to((256 << 20) + 1);
    let refusal = client.refused(install("pdf"), "SKILL_DOWNLOAD_FAILED").await;
    assert!(text(&refusal["message"]).contains("256 MiB"), "{refusal}");
    pad_to(256 << 20);
    client.ask(install("pdf")).await;
    assert_eq!(names_in(daemon.home.agent_dir().join("skills")), ["pdf"]);
}

#[tokio::test]
async fn the_list_holds_2000_skills_and_says_when_there_are_more() {
    let daemon = Daemon::start_in(Home::without_model()).await;
    let add =
        |n: usize| daemon.home.write(format!(".pi/agent/skills/{n}.md"), skill_file(&format!("s{n}"), ""));
    let list = async || {
        let listing =
            daemon.local().ask(json!({ "type": "skills.installed.list", "foldersOnly": true })).await;
        (listing["items"].as_array().unwrap().len(), listing["truncated"] == true)
    };
    (0..2000).for_each(|n| drop(add(n)));
    assert_eq!(list().await, (2000, false));
    add(2000);
    assert_eq!(list().await, (2000, true));
}
