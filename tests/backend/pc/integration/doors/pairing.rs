//! Who gets in, and who does not.

use std::fs;

use iroh::{SecretKey, endpoint::ConnectionError};
use regy::{
    domain::{
        error::{Code, Error},
        protocol::hello::{ALPN, Auth, HelloReply, REVOKED},
    },
    presentation::{
        client::{self, Remote},
        frame::Frame,
    },
};
use serde_json::{Value, json};

use crate::support::{Call, Client, Daemon, Device, Home, within};

async fn daemon() -> Daemon {
    Daemon::start_in(Home::without_model()).await
}

fn ping() -> Value {
    json!({ "type": "host.ping" })
}

fn pair(code: &str, label: &str) -> Auth {
    Auth::Pair { code: code.into(), label: label.into() }
}

fn rejection(reply: HelloReply) -> Error {
    let HelloReply::Rejected { error, .. } = reply else { panic!("not rejected: {reply:?}") };
    error
}

async fn dial(daemon: &Daemon) -> Client {
    Client(client::Client::Remote(Remote::dial(daemon.link.address()).await.unwrap()))
}

async fn stranger(daemon: &Daemon, auth: Auth) -> HelloReply {
    let (reply, client) = Device::hello(&daemon.link.address(), &SecretKey::generate(), auth).await;
    client.remote().close().await;
    reply
}

#[tokio::test]
async fn the_printed_link_pairs_a_device_that_stays_paired_across_a_restart() {
    let mut daemon = Daemon::start_in(Home::without_model().env("RUST_LOG", "regy=trace,debug")).await;
    let link = daemon.link.clone();
    let device = Device::pair(&link, "Phone").await;
    let info = device.client.ask(json!({ "type": "host.info" })).await;
    assert_eq!(info["host"]["serverId"], link.server_id);

    daemon.restart().await;
    within("the old connection to close", device.client.remote().connection.closed()).await;
    assert_eq!(device.connect().await.ask(json!({ "type": "host.info" })).await, info);
    assert_eq!(daemon.local().ask(json!({ "type": "host.info" })).await, info);

    let written = daemon.log() + &fs::read_to_string(daemon.home.data_dir().join("clients.json")).unwrap();
    assert!(written.contains("DEBUG") && written.contains(&device.key.public().to_string()));
    assert!(!written.contains(&link.code) && !written.contains(&device.credential));
}

#[tokio::test]
async fn a_code_outlasts_a_preview_and_a_bad_name_but_not_its_use_or_its_successor() {
    let daemon = daemon().await;
    let (replaced, code) = (daemon.link.code.clone(), daemon.new_link().await.code);
    assert_eq!(rejection(stranger(&daemon, pair(&replaced, "Phone")).await).code, Code::InvalidCredentials);

    let preview = stranger(&daemon, Auth::Preview { code: code.to_lowercase() }).await;
    assert!(matches!(preview, HelloReply::Preview { username, .. } if username == "tester"));
    for label in [" ", "\x1b[2J", &"x".repeat(81)] {
        assert_eq!(rejection(stranger(&daemon, pair(&code, label)).await).code, Code::InvalidMessage);
    }

    let racers = tokio::join!(stranger(&daemon, pair(&code, "One")), stranger(&daemon, pair(&code, "Two")));
    let ((HelloReply::Welcome { .. }, loser) | (loser, HelloReply::Welcome { .. })) = racers else {
        panic!("nobody won")
    };
    assert!(rejection(loser).hint.unwrap().contains("regy-pc-agent pair"));
}

#[tokio::test]
async fn pairing_again_keeps_the_device_and_retires_its_old_credential() {
    let daemon = daemon().await;
    let device = daemon.pair().await;
    let (again, _) =
        Device::hello(&device.address, &device.key, pair(&daemon.new_link().await.code, "Renamed")).await;
    assert!(matches!(again, HelloReply::Welcome { device_id, .. } if device_id == device.id));
    assert_eq!(rejection(device.try_connect().await.0).code, Code::InvalidCredentials);
    let listed = daemon.local().ask(json!({ "type": "device.list" })).await;
    assert_eq!(listed["devices"].as_array().unwrap().len(), 1);
    assert_eq!(listed["devices"][0]["label"], "Renamed");
}

#[tokio::test]
async fn neither_a_credential_nor_a_signed_hello_works_in_other_hands() {
    let daemon = daemon().await;
    let device = daemon.pair().await;
    let auth = Auth::Credential { credential: device.credential.clone() };
    assert_eq!(rejection(stranger(&daemon, auth.clone()).await).code, Code::InvalidCredentials);

    let overheard = device.client.remote().sign_hello(&device.key, auth);
    assert_eq!(dial(&daemon).await.call(json!(overheard)).await["error"]["code"], "INVALID_CREDENTIALS");
}

#[tokio::test]
async fn requests_behind_a_hello_are_served_only_if_it_succeeds() {
    let daemon = daemon().await;
    let device = daemon.pair().await;
    for (credential, folder) in [("wrong", "refused"), (device.credential.as_str(), "served")] {
        let client = dial(&daemon).await;
        let hello =
            client.remote().sign_hello(&device.key, Auth::Credential { credential: credential.into() });
        let path = daemon.home.workspace.join(folder);
        let _hello = client.open(json!(hello)).await;
        let mut request = client.open(json!({ "type": "file.makeFolder", "path": path })).await;
        let reply = within("a reply or the end", request.0.replies.next()).await;
        assert_eq!((reply.is_ok(), path.exists()), (folder == "served", folder == "served"));
    }
}

#[tokio::test]
async fn a_hello_takes_4_kib_and_one_that_never_ends_is_given_up() {
    let daemon = daemon().await;
    let reply_to = async |bytes: &[u8]| {
        let mut call = Call(dial(&daemon).await.0.open_stream().await.unwrap());
        call.0.write(bytes).await.unwrap();
        call.json().await["error"].take()
    };
    let padded = |bytes: usize| Frame::Json(format!("{:bytes$}", r#"{"version":0}"#).into()).encode();
    assert_eq!(reply_to(&padded(4096)).await["code"], "VERSION_MISMATCH");
    assert_eq!(reply_to(&padded(4097)).await["code"], "LIMIT_EXCEEDED");
    let late = reply_to(&padded(100)[..50]).await;
    assert!(late["message"].as_str().unwrap().contains("within 15 seconds"), "{late}");
}

#[tokio::test]
async fn a_bad_hello_is_told_why() {
    let daemon = daemon().await;
    let cases = [
        (Frame::json(&json!({ "version": 0 })), "VERSION_MISMATCH", "app is too old"),
        (Frame::json(&json!({ "version": 99, "new": true })), "VERSION_MISMATCH", "Regy is too old"),
        (Frame::json(&ping()), "INVALID_MESSAGE", "malformed"),
        (Frame::Raw("hello".into()), "INVALID_MESSAGE", "must start with a hello"),
        (Frame::json(&"x".repeat(4096)), "LIMIT_EXCEEDED", "4096 bytes"),
    ];
    for (frame, code, words) in cases {
        let mut call = Call(dial(&daemon).await.0.open_stream().await.unwrap());
        call.0.write(&frame.encode()).await.unwrap();
        let reply = call.json().await;
        assert_eq!((&reply["type"], &reply["error"]["code"]), (&json!("rejected"), &json!(code)));
        assert!(reply["error"]["message"].as_str().unwrap().contains(words), "{reply}");
    }
}

#[tokio::test]
async fn thirty_wrong_codes_from_strangers_do_not_lock_the_owner_out() {
    let daemon = daemon().await;
    let device = daemon.pair().await;
    // One at a time: thirty handshakes on this one thread would each have to fit the daemon's deadlines.
    let endpoint = &device.client.remote().endpoint;
    let guess = async || {
        let connection = within("a connection", endpoint.connect(daemon.link.address(), ALPN)).await.unwrap();
        let remote = Remote { endpoint: endpoint.clone(), connection };
        let (key, code) = (SecretKey::generate(), pair("000000000000", "Stranger"));
        within("the hello's reply", remote.hello(&key, code)).await.unwrap()
    };
    for _ in 0..30 {
        assert_eq!(rejection(guess().await).code, Code::InvalidCredentials);
    }
    let limited = guess().await;
    assert!(
        matches!(limited, HelloReply::Rejected { retry_after_seconds: Some(1..=300), .. }),
        "{limited:?}"
    );

    device.connect().await.ask(ping()).await;
    daemon.pair().await.client.ask(ping()).await;
}

#[tokio::test]
async fn twenty_reloads_that_never_hang_up_leave_room_for_the_next() {
    let daemon = daemon().await;
    let device = daemon.pair().await;
    let mut abandoned = Vec::new();
    for _ in 0..20 {
        abandoned.push(device.connect().await.open(json!({ "type": "inbox.watch" })).await);
    }
    assert_eq!(device.connect().await.ask(ping()).await["type"], "ok");
    assert_eq!(device.client.ask(ping()).await["type"], "ok");
}

#[tokio::test]
async fn revoking_cuts_every_connection_of_that_device_before_it_returns() {
    let daemon = daemon().await;
    let (device, other) = (daemon.pair().await, daemon.pair().await);
    let second_tab = device.connect().await;
    daemon.home.run_json(&["configure", "clients", "revoke", &device.id, "--yes"]).await;

    for client in [&device.client, &second_tab] {
        let late = async { client.0.open(&ping()).await?.message::<Value>().await };
        assert!(within("the refusal", late).await.is_err());
        let reason = client.remote().connection.closed().await;
        assert!(
            matches!(reason, ConnectionError::ApplicationClosed(close) if close.error_code == REVOKED.into())
        );
    }
    for _ in 0..6 {
        assert_eq!(rejection(device.try_connect().await.0).code, Code::InvalidCredentials);
    }
    other.client.refused(json!({ "type": "device.revoke", "deviceId": device.id }), "DEVICE_NOT_FOUND").await;
}

#[tokio::test]
async fn a_code_ends_with_the_device_that_made_it() {
    let daemon = daemon().await;
    let device = daemon.pair().await;
    let made = device.client.ask(json!({ "type": "pairing.create" })).await;
    let code = made["pairing"]["code"].as_str().unwrap();
    assert!(matches!(
        stranger(&daemon, Auth::Preview { code: code.into() }).await,
        HelloReply::Preview { .. }
    ));

    daemon.local().ask(json!({ "type": "device.revoke", "deviceId": device.id })).await;
    assert_eq!(rejection(stranger(&daemon, pair(code, "Back again")).await).code, Code::InvalidCredentials);
}

#[tokio::test]
async fn a_device_can_revoke_itself() {
    let daemon = daemon().await;
    let device = daemon.pair().await;
    let _call = device.client.open(json!({ "type": "device.revoke", "deviceId": device.id })).await;
    within("the connection to close", device.client.remote().connection.closed()).await;
    assert_eq!(daemon.local().ask(json!({ "type": "device.list" })).await["devices"], json!([]));
}

#[tokio::test]
async fn revoking_needs_neither_a_daemon_nor_a_readable_configuration() {
    let mut daemon = daemon().await;
    let device = daemon.pair().await;
    daemon.kill().await;
    let config = daemon.home.write(daemon.home.config_file(), "broken");
    let revoked =
        daemon.home.run_json(&["configure", "clients", "revoke", &device.id.to_uppercase(), "--yes"]).await;
    assert_eq!(revoked, json!({ "revoked": true, "client_id": device.id }));

    fs::remove_file(config).unwrap();
    daemon.restart().await;
    assert_eq!(rejection(device.try_connect().await.0).code, Code::InvalidCredentials);
}

#[tokio::test]
async fn a_store_that_cannot_be_read_admits_nobody_and_is_not_overwritten() {
    let daemon = daemon().await;
    let device = daemon.pair().await;
    let store = daemon.home.write(daemon.home.data_dir().join("clients.json"), "{");
    for reply in
        [device.try_connect().await.0, stranger(&daemon, pair(&daemon.new_link().await.code, "New")).await]
    {
        let error = rejection(reply);
        assert!(error.code == Code::StorageFailed && !error.message.contains('/'), "{error:?}");
    }
    assert_eq!(fs::read_to_string(store).unwrap(), "{");
    assert_eq!(daemon.home.run_json(&["status"]).await["checks"][2]["status"], "action_required");
}
