//! Pairing codes, cooldowns, and the stored keys and devices.

use std::{
    fs::{self, Permissions},
    os::unix::fs::{PermissionsExt, symlink},
};

use jiff::{SignedDuration, Timestamp};
use regy::{
    domain::{
        error::Code,
        pairing::{PairingCode, PairingDesk},
        protocol::host::{Access, Role},
    },
    infrastructure::{
        devices::{keys::ServerKey, store::ClientStore},
        private_files,
    },
    operational::{audit::Audit, caller::Caller, devices::Devices},
};
use serde_json::{Value, json};
use tempfile::TempDir;

const CODE: &str = "0123456789AB";

fn at(seconds: i64) -> Timestamp {
    Timestamp::UNIX_EPOCH + SignedDuration::from_secs(seconds)
}

fn desk_at(seconds: i64, mut desk: PairingDesk) -> PairingDesk {
    desk.offer(PairingCode::new([0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11], at(seconds)));
    desk
}

#[test]
fn a_code_may_be_typed_loosely_and_lasts_ten_minutes() {
    let mut desk = desk_at(0, PairingDesk::default());
    for typed in [CODE, "ol23-4567-89ab", " OI23 4567 89AB\n"] {
        assert_eq!(desk.check([1; 32], typed, at(599)), Ok(()));
    }
    assert!(desk.check([1; 32], "0123456789A", at(0)).is_err());
    let expired = desk.check([1; 32], CODE, at(600)).unwrap_err().error;
    assert_eq!(expired.message, "This pairing link has expired.");
    assert!(expired.hint.unwrap().contains("regy-pc-agent pair"));
}

#[test]
fn five_wrong_codes_make_that_device_alone_wait_ten_minutes() {
    let mut desk = desk_at(0, PairingDesk::default());
    for second in 0..5 {
        assert_eq!(
            desk.check([1; 32], "wrong", at(second)).unwrap_err().error.code,
            Code::InvalidCredentials
        );
    }
    let refusal = desk.check([1; 32], CODE, at(104)).unwrap_err();
    assert_eq!((refusal.error.code, refusal.retry_after_seconds), (Code::RateLimited, Some(500)));
    assert_eq!(desk.check([2; 32], CODE, at(104)), Ok(()));
    assert_eq!(desk_at(604, desk).check([1; 32], CODE, at(604)), Ok(()));
}

#[test]
fn failures_are_forgotten_after_ten_minutes() {
    let after_a_fifth_at = |second| {
        let mut desk = PairingDesk::default();
        for second in [0, 1, 2, 3, second] {
            desk.check([1; 32], "wrong", at(second)).unwrap_err();
        }
        desk.check([1; 32], "wrong", at(second)).unwrap_err().error.code
    };
    assert_eq!([599, 600].map(after_a_fifth_at), [Code::RateLimited, Code::InvalidCredentials]);
}

#[test]
fn thirty_wrong_codes_in_all_limit_wrong_ones_for_five_minutes() {
    let mut desk = PairingDesk::default();
    let mut guess = |device, second| desk.check([device; 32], "wrong", at(second)).unwrap_err().error.code;
    assert!((0..30).all(|device| guess(device, 0) == Code::InvalidCredentials));
    assert_eq!([299, 300].map(|second| guess(30, second)), [Code::RateLimited, Code::InvalidCredentials]);
}

/// Under the server key of 32 sevens, for the credential of 32 nines; computed with Python's `hmac`.
const SERVER_ID: &str = "oXggIxAI0cYs__i5IH43fA";
const CREDENTIAL: &str = "CQkJCQkJCQkJCQkJCQkJCQkJCQkJCQkJCQkJCQkJCQk";
const DIGEST: &str = "6kfNw2-suJgHmMFBp09sv4caJlNY--xREr5p6eKEaIY";

fn client(number: u8, digest: &str) -> Value {
    json!({
        "id": format!("00000000-0000-4000-8000-0000000000{number:02x}"),
        "label": "Laptop",
        "credential_hmac": digest,
        "binding": { "transport": "iroh_endpoint", "endpoint_id": hex::encode([number; 32]) },
        "created_at": "2026-07-01T12:00:00Z",
        "last_used_at": "2026-07-01T12:00:00Z",
    })
}

fn data_dir(schema: u8, clients: &[Value]) -> TempDir {
    let folder = TempDir::new().unwrap();
    let store = json!({ "schema_version": schema, "clients": clients }).to_string();
    private_files::write(&folder.path().join("clients.json"), store.as_bytes()).unwrap();
    private_files::write(&folder.path().join("server-key"), &[7; 32]).unwrap();
    folder
}

#[tokio::test]
async fn a_stored_credential_works_only_with_its_key_and_its_use_is_noted() {
    let folder = data_dir(3, &[client(1, DIGEST)]);
    let devices = Devices::open(folder.path(), Audit::new(folder.path())).unwrap();
    assert_eq!(devices.server_id(), SERVER_ID);
    let refusal = devices.authenticate([2; 32], CREDENTIAL.into()).await.err().unwrap();
    assert_eq!(refusal.error.code, Code::InvalidCredentials);

    let admission = devices.authenticate([1; 32], CREDENTIAL.into()).await.unwrap();
    let device = devices.list().await.unwrap().remove(0);
    assert_eq!((device.id, device.connected), (admission.caller.device_id.clone(), true));
    assert_ne!(device.last_used_at, device.created_at);
}

#[tokio::test]
async fn the_hundred_and_first_device_is_refused_and_the_code_is_kept() {
    let folder = data_dir(3, &(0..100).map(|n| client(n, &n.to_string())).collect::<Vec<_>>());
    let devices = Devices::open(folder.path(), Audit::new(folder.path())).unwrap();
    let code = devices.issue_code(&Caller::local(), Access::default()).await.text;
    let refusal = devices.pair([200; 32], code.clone(), "New".into()).await.err().unwrap();
    assert_eq!(refusal.error.code, Code::LimitExceeded);

    devices.revoke(&Caller::local(), client(5, "")["id"].as_str().unwrap()).await.unwrap();
    assert!(devices.pair([200; 32], code, "New".into()).await.is_ok());
}

#[test]
fn older_stores_keep_only_iroh_devices_and_doubtful_stores_are_refused() {
    let count = |schema, clients: &[Value]| {
        ClientStore::new(data_dir(schema, clients).path()).read().map(|it| it.len())
    };
    let mut by_origin = client(2, "b");
    by_origin["binding"] = json!({ "transport": "websocket", "origin": "https://regy.one" });
    let mut with_role = client(2, "b");
    with_role["role"] = json!("viewer");

    assert_eq!(count(1, &[client(1, "a")]).unwrap(), 0);
    assert_eq!(count(2, &[client(1, "a"), by_origin.clone()]).unwrap(), 1);
    for second in [by_origin, with_role, client(1, "b"), client(2, "a")] {
        assert!(count(3, &[client(1, "a"), second]).is_err());
    }
    assert!(count(4, &[client(1, "a")]).is_err(), "a lost role must not become full access");
    assert!(count(5, &[]).is_err());
}

fn stored(sample: &str) -> TempDir {
    let folder = data_dir(3, &[]);
    private_files::write(&folder.path().join("clients.json"), sample.as_bytes()).unwrap();
    folder
}

#[tokio::test]
async fn a_store_of_schema_2_admits_its_iroh_device() {
    let folder = stored(include_str!("../../../fixtures/formats/clients-2.json"));
    let devices = Devices::open(folder.path(), Audit::new(folder.path())).unwrap();
    assert!(devices.authenticate([1; 32], CREDENTIAL.into()).await.is_ok());
    assert_eq!(devices.list().await.unwrap().len(), 1);
}

#[tokio::test]
async fn a_store_of_schema_3_becomes_one_of_schema_4_with_full_access() {
    let sample = include_str!("../../../fixtures/formats/clients-3.json");
    let folder = stored(sample);
    let admission = Devices::open(folder.path(), Audit::new(folder.path()))
        .unwrap()
        .authenticate([1; 32], CREDENTIAL.into())
        .await
        .unwrap();
    assert_eq!(admission.caller.access, Access::default());

    let written: Value =
        serde_json::from_slice(&fs::read(folder.path().join("clients.json")).unwrap()).unwrap();
    let mut expected: Value = serde_json::from_str(sample).unwrap();
    expected["schema_version"] = json!(4);
    let client = &mut expected["clients"][0];
    (client["role"], client["expires_at"]) = (json!("full"), Value::Null);
    client["last_used_at"] = written["clients"][0]["last_used_at"].clone();
    assert_eq!(written, expected);
}

#[tokio::test]
async fn a_store_of_schema_4_keeps_roles_and_ends() {
    let folder = stored(include_str!("../../../fixtures/formats/clients-4.json"));
    let devices = Devices::open(folder.path(), Audit::new(folder.path())).unwrap();
    let listed: Vec<_> =
        devices.list().await.unwrap().into_iter().map(|it| (it.label, it.access.role)).collect();
    assert_eq!(listed, [("Wall display".into(), Role::ReadOnly), ("Phone".into(), Role::Full)]);
    let refusal = devices.authenticate([1; 32], CREDENTIAL.into()).await.err().unwrap();
    assert_eq!(refusal.error.code, Code::GrantExpired);
}

#[tokio::test]
async fn expired_devices_make_room() {
    let mut clients: Vec<_> = (0..100).map(|n| client(n, &n.to_string())).collect();
    clients.iter_mut().for_each(|it| (it["role"], it["expires_at"]) = (json!("full"), Value::Null));
    clients[7]["expires_at"] = json!("2026-07-02T12:00:00Z");
    let folder = data_dir(4, &clients);
    let devices = Devices::open(folder.path(), Audit::new(folder.path())).unwrap();
    let code = devices.issue_code(&Caller::local(), Access::default()).await.text;
    assert!(devices.pair([200; 32], code, "New".into()).await.is_ok());
    assert_eq!(devices.list().await.unwrap().len(), 100);
}

#[test]
fn a_device_hands_on_no_more_time_than_it_has() {
    let guest = Access { role: Role::Full, expires_at: Some(at(100)) };
    let end = |own: Access, seconds| own.grant(Role::Full, seconds, at(0)).map(|it| it.expires_at);
    assert_eq!(end(guest, None), Ok(Some(at(100))));
    assert_eq!(end(guest, Some(500)), Ok(Some(at(100))));
    assert_eq!(end(guest, Some(50)), Ok(Some(at(50))));
    assert_eq!(end(Access::default(), None), Ok(None));
    assert!(end(guest, Some(0)).is_err() && end(guest, Some(u32::MAX)).is_err());
}

#[test]
fn a_damaged_exposed_or_linked_key_is_refused_and_left_alone() {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("server-key");
    let complaint = || ServerKey::read_or_create(folder.path()).err().unwrap().to_string();
    for length in [0, 31, 33] {
        private_files::write(&path, &vec![7; length]).unwrap();
        assert!(complaint().contains("is damaged"));
        assert_eq!(fs::read(&path).unwrap().len(), length);
    }
    private_files::write(&path, &[7; 32]).unwrap();
    fs::set_permissions(&path, Permissions::from_mode(0o644)).unwrap();
    assert!(complaint().contains("chmod 600"));
    fs::remove_file(&path).unwrap();
    symlink("elsewhere", &path).unwrap();
    assert!(complaint().contains("is a link"));
}
