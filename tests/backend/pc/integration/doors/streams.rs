//! One stream per request, alike on both doors.

use std::fs;

use regy::presentation::frame::{FRAME_LIMIT, Frame};
use serde_json::json;
use tokio::io::AsyncReadExt;

use crate::support::{Call, Client, Daemon, Home, eventually};

async fn both_doors() -> (Daemon, [Client; 2]) {
    let daemon = Daemon::start_in(Home::without_model()).await;
    let clients = [daemon.local(), daemon.pair().await.client];
    (daemon, clients)
}

#[tokio::test]
async fn a_bad_frame_gets_its_reason_and_harms_no_other_request() {
    let (_daemon, clients) = both_doors().await;
    let bomb = Frame::Json(vec![b' '; FRAME_LIMIT + 1].into()).encode_deflated().unwrap();
    let cases: [(&[u8], &str, &str); 9] = [
        (b"\xff\xff\xff\xff\0", "LIMIT_EXCEEDED", "16777216 bytes"),
        (&bomb, "LIMIT_EXCEEDED", "16777216 bytes"),
        (b"\0\0\0\x01\x07x", "INVALID_MESSAGE", "unknown kind 7"),
        (b"\0\0\0\x01\x80\xff", "INVALID_MESSAGE", "cannot be inflated"),
        (b"\0\0\0\x09\0{", "INVALID_MESSAGE", "ended inside a frame"),
        (b"\0\0\0\x01\x01x", "INVALID_MESSAGE", "must start with a JSON request"),
        (b"\0\0\0\0\0", "INVALID_MESSAGE", "malformed"),
        (&Frame::json(&json!({ "type": "teleport" })).encode(), "INVALID_MESSAGE", "`teleport`"),
        (&Frame::json(&json!({ "type": "device.revoke" })).encode(), "INVALID_MESSAGE", "deviceId"),
    ];
    for client in clients {
        for (wire, code, words) in cases {
            let mut call = Call(client.0.open_stream().await.unwrap());
            call.0.write(wire).await.unwrap();
            call.finish();
            let reply = call.json().await;
            assert!(reply["code"] == code && reply["message"].as_str().unwrap().contains(words), "{reply}");
        }
        client
            .refused(json!({ "type": "host.ping", "pad": "x".repeat(FRAME_LIMIT) }), "LIMIT_EXCEEDED")
            .await;
        assert_eq!(client.ask(json!({ "type": "host.ping" })).await["type"], "ok");
    }
}

#[tokio::test]
async fn a_download_that_nobody_reads_holds_up_nothing_and_loses_nothing() {
    let (daemon, clients) = both_doors().await;
    let content: Vec<u8> = (0..1_000_000_u32).flat_map(u32::to_le_bytes).collect();
    let path = daemon.home.write("project/large", &content);
    for client in clients {
        let mut download = client.open(json!({ "type": "file.read", "path": path })).await;
        download.finish();
        assert_eq!(download.json().await["type"], "file.opened");
        for _ in 0..20 {
            client.ask(json!({ "type": "host.ping" })).await;
        }
        let (messages, bytes) = download.rest().await;
        assert_eq!(messages, [json!({ "type": "ok" })]);
        assert!(bytes == content);
    }
}

#[tokio::test]
async fn dropping_a_call_cancels_it_but_finishing_its_input_does_not() {
    let (daemon, clients) = both_doors().await;
    let entries = || fs::read_dir(&daemon.home.workspace).unwrap().count();
    for client in clients {
        let path = daemon.home.workspace.join("upload");
        let mut upload = client.open(json!({ "type": "file.write", "path": path, "size": 4 })).await;
        upload.send("ab").await;
        upload.json().await;
        drop(upload);
        eventually("the cut upload to vanish", async || entries() == 0).await;

        let mut upload = client.open(json!({ "type": "file.write", "path": path, "size": 4 })).await;
        upload.send("abcd").await;
        upload.finish();
        upload.until(|reply| reply["type"] == "file.written").await;
        assert_eq!(fs::read_to_string(&path).unwrap(), "abcd");
        fs::remove_file(path).unwrap();
    }
}

#[cfg(target_os = "linux")]
#[tokio::test]
async fn silent_watches_that_were_dropped_give_their_streams_back() {
    let (daemon, clients) = both_doors().await;
    let open_files = || fs::read_dir(format!("/proc/{}/fd", daemon.pid())).unwrap().count();
    let before = open_files();
    for client in clients {
        // More than a connection may have open at once.
        for _ in 0..300 {
            let mut watch = client.open(json!({ "type": "inbox.watch" })).await;
            watch.finish();
            watch.json().await;
        }
    }
    eventually("the sockets to be closed", async || open_files() < before + 50).await;
}

#[tokio::test]
async fn json_is_deflated_only_when_large() {
    let (daemon, [_, client]) = both_doors().await;
    for number in 0..200 {
        daemon.home.write(format!("project/file-{number}"), "");
    }
    let list = json!({ "type": "file.list", "path": daemon.workspace() });
    for (request, kind) in [(json!({ "type": "host.info" }), 0), (list.clone(), 0x80)] {
        let (mut send, mut receive) = client.remote().connection.open_bi().await.unwrap();
        send.write_all(&Frame::json(&request).encode()).await.unwrap();
        receive.read_u32().await.unwrap();
        assert_eq!(receive.read_u8().await.unwrap(), kind);
    }
    assert_eq!(client.ask(list).await["entries"].as_array().unwrap().len(), 200);
}

#[tokio::test]
async fn raw_bytes_are_deflated_only_in_a_streams_first_mebibyte() {
    let (daemon, [_, client]) = both_doors().await;
    let path = daemon.home.write("project/log", "one more line\n".repeat(200_000));
    let (mut send, mut receive) = client.remote().connection.open_bi().await.unwrap();
    send.write_all(&Frame::json(&json!({ "type": "file.read", "path": path })).encode()).await.unwrap();
    let (mut kinds, mut plain_bytes) = (Vec::new(), 0);
    while let Ok(length) = receive.read_u32().await {
        let kind = receive.read_u8().await.unwrap();
        receive.read_exact(&mut vec![0; length as usize]).await.unwrap();
        kinds.push(kind);
        plain_bytes += if kind == 1 { length } else { 0 };
    }
    kinds.dedup();
    assert_eq!((kinds, plain_bytes), (vec![0, 0x81, 1, 0], 14 * 200_000 - (1 << 20)));
}
