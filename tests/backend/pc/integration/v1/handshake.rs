//! What only `regy/ui/1` has: pairing, the envelope, and several clients at once.

use base64::{Engine, engine::general_purpose::URL_SAFE_NO_PAD};
use hmac::{Hmac, KeyInit, Mac};
use iroh::{SecretKey, endpoint::ConnectionError};
use regy::infrastructure::private_files;
use serde_json::{Value, json};
use sha2::Sha256;

use super::{
    rig::{Door, Rig, chat},
    traces::{assert_same_shape, recorded},
    wire::Wire,
};
use crate::support::{Daemon, Home, chat::new_id, text, within};

async fn shake(daemon: &Daemon, key: &SecretKey, handshake: Value) -> (Value, Wire) {
    let mut wire = Wire::dial(&daemon.link, key).await;
    wire.send_frame(handshake).await;
    (wire.next().await, wire)
}

async fn close_code(wire: &Wire) -> (u64, String) {
    match within("the close", wire.quic.as_ref().unwrap().1.closed()).await {
        ConnectionError::ApplicationClosed(close) => {
            (close.error_code.into(), String::from_utf8_lossy(&close.reason).into())
        }
        other => panic!("{other}"),
    }
}

async fn another_client(rig: &Rig) -> Wire {
    let Rig::Iroh { daemon, .. } = rig else { unreachable!() };
    let pair = json!({ "kind": "client.pair", "code": daemon.new_link().await.code, "label": "phone" });
    let (_, mut wire) = shake(daemon, &SecretKey::generate(), pair).await;
    assert_eq!(wire.next().await["kind"], "snapshot");
    wire
}

#[tokio::test]
async fn a_browser_paired_with_an_earlier_agent_stays_paired_until_it_is_revoked() {
    let (home, key, server_key, secret, id) =
        (Home::without_model(), SecretKey::generate(), [7; 32], [9; 32], new_id());
    let mac = Hmac::<Sha256>::new_from_slice(&server_key).unwrap().chain_update("regy-pc-agent-client-v1");
    let client = json!({
        "id": id, "label": "Firefox", "created_at": "2026-07-01T12:00:00Z", "last_used_at": "2026-07-01T12:00:00Z",
        "credential_hmac": URL_SAFE_NO_PAD.encode(mac.chain_update(secret).finalize().into_bytes()),
        "binding": { "transport": "iroh_endpoint", "endpoint_id": key.public().to_string() },
    });
    private_files::create_dir(&home.data_dir()).unwrap();
    private_files::write(&home.data_dir().join("server-key"), &server_key).unwrap();
    let store = json!({ "schema_version": 3, "clients": [client] }).to_string();
    private_files::write(&home.data_dir().join("clients.json"), store.as_bytes()).unwrap();
    let daemon = Daemon::start_in(home).await;

    let authenticate = json!({ "kind": "client.authenticate", "credential": URL_SAFE_NO_PAD.encode(secret) });
    assert_eq!(
        shake(&daemon, &SecretKey::generate(), authenticate.clone()).await.0["code"],
        "invalid_credentials"
    );
    let (reply, mut wire) = shake(&daemon, &key, authenticate.clone()).await;
    assert_eq!(reply, json!({ "kind": "client.authenticated", "serverId": daemon.link.server_id }));
    assert_eq!(wire.next().await["kind"], "snapshot");

    daemon.local().ask(json!({ "type": "device.revoke", "deviceId": id })).await;
    assert_eq!(close_code(&wire).await, (0, "closed".into()));
    wire.hang_up().await;
    assert_eq!(shake(&daemon, &key, authenticate).await.0["code"], "invalid_credentials");
}

#[tokio::test]
async fn handshakes_have_the_recorded_shapes_and_guessing_is_slowed_down() {
    let (daemon, guesser) = (Daemon::start_in(Home::without_model()).await, SecretKey::generate());
    let theirs = |kind: &str| {
        recorded("errors").into_iter().find(|it| it["frame"]["kind"] == kind).unwrap()["frame"].take()
    };
    let pair = |code: &str, label: &str| json!({ "kind": "client.pair", "code": code, "label": label });
    for expected in ["invalid_credentials"; 5].into_iter().chain(["rate_limited"]) {
        let (reply, wire) = shake(&daemon, &guesser, pair("0000000000AA", "typo")).await;
        assert_same_shape(&reply, &theirs("client.rejected"), "the rejection");
        assert_eq!(
            (text(&reply["code"]), reply["retryAfterSeconds"].is_u64()),
            (expected, expected == "rate_limited")
        );
        wire.hang_up().await;
    }
    for wrong in
        [pair(&daemon.link.code, ""), json!({ "kind": "client.authenticate", "credential": "", "x": 1 })]
    {
        let (reply, wire) = shake(&daemon, &SecretKey::generate(), wrong).await;
        assert_eq!((text(&reply["code"]), close_code(&wire).await.0), ("invalid_request", 0));
    }
    let (reply, mut wire) =
        shake(&daemon, &SecretKey::generate(), pair(&daemon.link.code.to_lowercase(), "laptop")).await;
    assert_same_shape(&reply, &theirs("client.paired"), "the pairing");
    let snapshot = wire.next().await;
    assert_same_shape(&snapshot, &theirs("snapshot"), "the snapshot");
    wire.send_frame(json!({ "kind": "select.agent", "agentId": "local", "ignored": 1 })).await;
    assert_eq!(wire.next().await, snapshot);
    wire.send_frame(json!({ "kind": "select.agent", "agentId": "other" })).await;
    assert_eq!(wire.next().await["kind"], "error");
}

#[tokio::test]
async fn a_bad_frame_or_a_second_stream_ends_the_connection() {
    let (rig, wire) = Rig::start(Door::Iroh, Home::without_model()).await;
    let Rig::Iroh { daemon, .. } = &rig else { unreachable!() };
    for frame in [String::new(), "{".into(), json!("x".repeat(4096)).to_string()] {
        let mut stranger = Wire::dial(&daemon.link, &SecretKey::generate()).await;
        stranger.send_frame(frame).await;
        assert_eq!(close_code(&stranger).await, (0x103, "invalid_request".into()));
    }
    let (mut second, _replies) = wire.quic.as_ref().unwrap().1.open_bi().await.unwrap();
    second.write_all(b"x").await.unwrap();
    assert_eq!(close_code(&wire).await, (0x102, "stream_limit".into()));

    let mut wire = another_client(&rig).await;
    let select = json!({ "kind": "select.agent", "agentId": "other" }).to_string();
    let padded = |bytes: usize| " ".repeat(bytes - select.len()) + &select;
    wire.send_frame(padded(4 << 20)).await;
    while !wire.frame().await.unwrap().to_string().contains("no such agent") {}
    wire.try_send_frame(padded((4 << 20) + 1)).await.ok();
    assert_eq!(close_code(&wire).await, (0x103, "invalid_request".into()));
}

#[tokio::test]
async fn a_handshake_takes_4_kib_and_a_stream_or_handshake_that_never_comes_is_given_up() {
    let daemon = Daemon::start_in(Home::without_model()).await;
    let dial = async || Wire::dial(&daemon.link, &SecretKey::generate()).await;
    let padded = |bytes: usize| format!("{:bytes$}", r#"{"kind":"client.authenticate","credential":"x"}"#);
    let mut fitting = dial().await;
    fitting.send_frame(padded(4096)).await;
    assert_eq!(fitting.next().await["code"], "invalid_credentials");
    let mut too_long = dial().await;
    too_long.send_frame(padded(4097)).await;
    assert_eq!(close_code(&too_long).await, (0x103, "invalid_request".into()));

    let (without_stream, mut silent) = (dial().await, dial().await);
    // QUIC shows a stream that has no data yet once a later one has some.
    let (mut later, _replies) = silent.quic.as_ref().unwrap().1.open_bi().await.unwrap();
    later.write_all(b"x").await.unwrap();
    assert_eq!(close_code(&without_stream).await, (0x101, "stream_timeout".into()));
    assert_eq!(silent.next().await["message"], "No handshake came within 15 seconds.");
}

#[tokio::test]
async fn all_hear_events_and_lists_but_only_the_sender_its_echoes_and_chat_replies() {
    let (rig, mut first) = Rig::start(Door::Iroh, Home::new()).await;
    let mut second = another_client(&rig).await;
    first.ask(rig.create("s", "hello")).await;
    second.until_status("settled").await;
    first.snapshot("s").await;
    first.ask(json!({ "type": "models.list" })).await;
    assert_eq!(second.next().await["type"], "models.listed");
    assert!(second.echoes.is_empty());
    // Neither needs a lease.
    second.ask(chat("commands.list", "s", json!({}))).await;
    first.ask(chat("thinking.set", "s", json!({ "level": "off" }))).await;

    for n in 0..9 {
        first
            .send(chat("abort", "s", json!({ "requestId": format!("r{n}"), "promptRequestId": "later" })))
            .await;
    }
    assert_eq!(first.reply("r8").await["code"], "SNAPSHOT_BUSY");
}

#[tokio::test]
async fn a_client_that_does_not_read_holds_nobody_up_and_is_not_dropped() {
    let (rig, mut stalled) = Rig::start(Door::Iroh, Home::without_model()).await;
    let mut reader = another_client(&rig).await;
    reader.send(json!({ "type": "session.create", "sessionId": "t", "command": ["seq", "200000"] })).await;
    let seen = reader.until(|it| it["type"] == "session.exited").await;
    assert!(stalled.until(|it| it["type"] == "session.exited").await == seen);
}
