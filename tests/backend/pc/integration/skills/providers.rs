use super::*;

fn search(query: &str, limit: u32, offset: u32) -> Value {
    json!({ "type": "skills.search", "query": query, "limit": limit, "offset": offset })
}

fn ids(results: &Value) -> Vec<&str> {
    results["items"].as_array().unwrap().iter().map(|it| text(&it["id"])).collect()
}

#[tokio::test]
async fn skillspool_is_browsed_searched_and_paged() {
    let Shop { client, market, daemon: _daemon } = Shop::open().await;
    let entry = json!({ "author": "acme", "stars": 7, "dateModified": "2026-05-01", "unknown": [] });
    market.call("publish", json!({ "slug": "a/b c", "entry": entry }));
    for slug in ["pdf-one", "pdf-two"] {
        market.call("publish", json!({ "slug": slug }));
    }

    let first = client.ask(search("  ", 2, 0)).await;
    let item = json!({
        "id": "a/b c", "name": "a/b c", "description": "About a/b c", "author": "acme", "popularity": 7,
        "sourceUrl": format!("{}/api/v1/skills/a%2Fb%20c", market.fact("skillspool")),
        "repositoryUrl": null, "updatedAt": "2026-05-01",
    });
    assert_eq!(first["items"][0], item);
    assert_eq!(
        [&first["provider"], &first["query"], &first["nextOffset"]],
        [&json!("skillspool"), &json!(""), &json!(2)]
    );
    let last = client.ask(search("", 2, 2)).await;
    assert_eq!((ids(&last), &last["nextOffset"]), (vec!["pdf-two"], &Value::Null));
    let full = client.ask(search("PDF", 2, 0)).await;
    assert_eq!((ids(&full), &full["nextOffset"]), (vec!["pdf-one", "pdf-two"], &Value::Null));

    market.take_requests();
    client.ask(search("a&limit=9 #語", 5, 0)).await;
    let request = market.take_requests().remove(0);
    assert_eq!(request["url"], "/mirror/api/v1/skills/search?q=a%26limit%3D9+%23%E8%AA%9E&limit=5&offset=0");
    assert_eq!(request["headers"]["user-agent"], concat!("regy-pc-agent/", env!("CARGO_PKG_VERSION")));

    let without_total = json!({ "data": [{ "slug": "x", "name": "x", "description": "" }] }).to_string();
    market.call("setFaults", json!([{ "service": "skillspool", "body": without_total }]));
    assert_eq!(client.ask(search("", 1, 4)).await["nextOffset"], 5);
    assert_eq!(client.ask(search("", 2, 4)).await["nextOffset"], Value::Null);
}

#[tokio::test]
async fn each_failure_of_a_provider_has_its_code() {
    let Shop { client, market, daemon: _daemon } = Shop::open().await;
    let faults = [
        (json!({ "status": 401 }), "CATALOG_AUTHENTICATION_FAILED"),
        (json!({ "status": 403 }), "CATALOG_AUTHENTICATION_FAILED"),
        (json!({ "status": 404 }), "SKILL_NOT_FOUND"),
        (json!({ "status": 429 }), "CATALOG_RATE_LIMITED"),
        (json!({ "status": 503 }), "CATALOG_UNAVAILABLE"),
        (json!({ "location": "/mirror/again" }), "CATALOG_UNAVAILABLE"),
        (json!({ "body": "<html>" }), "CATALOG_RESPONSE_INVALID"),
        (json!({ "body": r#"{"data":7}"# }), "CATALOG_RESPONSE_INVALID"),
    ];
    for (fault, code) in faults {
        market.call("setFaults", json!([with(fault, json!({ "service": "skillspool" }))]));
        let error = client.refused(search("", 10, 0), code).await;
        assert!(text(&error["message"]).contains("SkillsPool") && error["hint"].is_string(), "{error}");
    }

    market.take_requests();
    for provider in ["skills_sh", "other"] {
        client
            .refused(with(search("", 10, 0), json!({ "provider": provider })), "CATALOG_NOT_CONFIGURED")
            .await;
    }
    for bad in
        [search("", 0, 0), search("", 101, 0), search(&"x".repeat(513), 1, 0), install(".."), install("")]
    {
        client.refused(bad, "INVALID_MESSAGE").await;
    }
    assert_eq!(market.take_urls(), [""; 0]);
    drop(market);
    client.refused(search("", 10, 0), "CATALOG_UNAVAILABLE").await;
}

#[tokio::test]
async fn skills_sh_is_browsed_searched_and_installed_from() {
    let shop = Shop::open_in(Home::without_model(), "skills_sh").await;
    let Shop { client, market, .. } = &shop;
    let files = json!({ "SKILL.md": skill_file("pdf", ""), "docs/é.md": "語" });
    let entry = json!({ "installs": 9, "installUrl": "https://github.com/other/repo.git", "hash": "abc" });
    market.call("publish", json!({ "slug": "pdf", "files": files, "entry": entry }));
    market.call("publish", json!({ "slug": "bare" }));
    market.call("publish", json!({ "slug": "site", "entry": { "sourceType": "well-known" } }));

    let providers = client.ask(json!({ "type": "skills.providers" })).await;
    assert_eq!(
        providers["providers"][0],
        json!({ "id": "skills_sh", "name": "skills.sh", "configured": true })
    );
    let first = client.ask(search("", 2, 0)).await;
    let item = json!({
        "id": "acme/pdf/pdf", "name": "pdf", "description": "", "author": "acme", "popularity": 9,
        "sourceUrl": "https://skills.sh/acme/pdf/pdf", "repositoryUrl": "https://github.com/other/repo",
        "updatedAt": null,
    });
    assert_eq!((&first["items"][0], &first["nextOffset"]), (&item, &json!(2)));
    assert_eq!(first["items"][1]["repositoryUrl"], "https://github.com/acme/bare");
    let last = client.ask(search("", 2, 2)).await;
    assert_eq!((ids(&last), &last["nextOffset"]), (vec!["acme/site/site"], &Value::Null));
    assert_eq!(last["items"][0]["repositoryUrl"], Value::Null);
    assert_eq!(ids(&client.ask(search("pdf", 2, 0)).await), ["acme/pdf/pdf"]);
    assert_eq!(ids(&client.ask(search("pdf", 2, 2)).await), [""; 0]);

    let install = |id: &str| with(install(id), json!({ "provider": "skills_sh" }));
    assert_eq!(client.ask(install("acme/pdf/pdf")).await["item"]["source"], "https://github.com/acme/pdf");
    assert_eq!(shop.read("pdf/docs/é.md"), "語");
    assert!(shop.read("pdf/.regy-skill.json").contains(r#""revision": "abc""#));
    let asked = [
        "?view=all-time&page=0&per_page=2",
        "?view=all-time&page=1&per_page=2",
        "/search?q=pdf&limit=2",
        "/acme/pdf/pdf",
    ];
    assert_eq!(market.take_urls(), asked.map(|rest| format!("/api/v1/skills{rest}")));

    client.refused(install("acme/bare/bare"), "SKILL_INVALID").await;
    client.refused(install("acme/../../admin"), "INVALID_MESSAGE").await;
    let escaping = json!([{ "path": "SKILL.md", "contents": skill_file("out", "") }, { "path": "../x", "contents": "" }]);
    market.call("publish", json!({ "slug": "out", "entry": { "files": escaping } }));
    client.refused(install("acme/out/out"), "SKILL_INVALID").await;
    assert_eq!(names_in(shop.global("")), ["pdf"]);
}

#[tokio::test]
async fn the_token_follows_no_redirect_and_enters_no_reply_or_log() {
    let home = Home::without_model().env("RUST_LOG", "regy=trace,reqwest=trace,hyper_util=trace");
    let Shop { client, market, daemon } = Shop::open_in(home, "skills_sh").await;
    let token = market.fact("token");
    let faults = json!([
        { "service": "skills_sh", "location": format!("{}/first", market.fact("codeload")) },
        { "service": "codeload", "when": "first", "location": "/second" },
        { "service": "codeload", "when": "second", "body": json!({ "data": token }).to_string() },
    ]);
    market.call("setFaults", faults);
    let error = client.refused(search("", 10, 0), "CATALOG_RESPONSE_INVALID").await;
    let carried: Vec<bool> = market.take_requests().iter().map(|it| it.to_string().contains(token)).collect();
    assert_eq!(carried, [true, false, false]);
    assert!(!error.to_string().contains(token) && !daemon.log().contains(token));
}

#[tokio::test]
async fn the_token_goes_neither_to_skillspool_nor_to_github() {
    let home = Home::without_model().env("PC_AGENT_SKILLS_API_TOKEN", "for-skills-sh-only");
    let shop = Shop::open_in(home, "skillspool").await;
    shop.installed("pdf", plain_skill("pdf")).await;
    let requests = shop.market.take_requests();
    let services: Vec<_> = requests.iter().map(|it| text(&it["service"])).collect();
    assert_eq!(services, ["skillspool", "github", "github", "codeload"]);
    assert!(!json!(requests).to_string().contains("for-skills-sh-only"));
}
