//! `doctor`.

use std::net::Ipv4Addr;

use iroh_relay::server::{RelayConfig, Server, ServerConfig};

use crate::support::{Home, cli::transcript};

#[tokio::test]
async fn a_sound_installation_passes_and_nothing_of_ours_is_written() {
    let mut config = ServerConfig::default();
    config.relay = Some(RelayConfig::new((Ipv4Addr::LOCALHOST, 0)));
    let relay = Server::spawn(config).await.unwrap();
    let home = Home::new().env("PC_AGENT_IROH_RELAY_URLS", format!("http://{}", relay.http_addr().unwrap()));
    insta::assert_snapshot!(transcript(&home, &["doctor"]).await);
    assert!(![home.data_dir(), home.cache_dir(), home.config_file()].iter().any(|it| it.exists()));
}

#[tokio::test]
async fn no_model_no_relay_and_another_session_folder_each_have_their_fix() {
    let home = Home::without_model();
    let wrapper = home.script("my-pi", r#"exec pi --session-dir "$HOME/elsewhere" "$@""#);
    let mut home = home.env("PC_AGENT_PI_COMMAND", wrapper);
    insta::assert_snapshot!(transcript(&home, &["doctor"]).await);

    home.set_env("PC_AGENT_PI_SESSION_DIR", "~/elsewhere");
    home.set_env("PC_AGENT_SELF_HOST_ADDRESS", "127.0.0.1:0");
    let report = home.run_json(&["doctor"]).await;
    let checks = report["checks"].as_array().unwrap();
    let failing: Vec<_> = checks.iter().filter(|it| it["status"] != "ready").map(|it| &it["id"]).collect();
    assert_eq!(failing, ["models"]);
    assert_eq!(report["start_allowed"], true);
}

#[tokio::test]
async fn an_extension_that_stops_pi_is_named() {
    let home = Home::without_model().env("PC_AGENT_SELF_HOST_ADDRESS", "127.0.0.1:0");
    home.write(".pi/agent/extensions/broken.js", "throw new Error('out of order');");
    let models = &home.run_json(&["doctor"]).await["checks"][4];
    assert!(models["detail"].as_str().unwrap().contains("out of order"), "{models}");
}
