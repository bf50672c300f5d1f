//! The requests that no other part times.

use std::time::{Duration, Instant};

use serde_json::{Value, json};

use super::{Scene, print_growth};
use crate::{
    report::{Goal, Samples, alone},
    rig::{network::FAR, rest},
    size,
    support::{Client, Device, Reply, chat::new_id},
};

/// A request needs one. The rest is room for a reply that outgrows QUIC's window.
const ROUND_TRIPS: Goal = Goal::Under(2.5);

/// The requests of one walk through a scene, each with its time.
struct Walk<'a> {
    client: &'a Client,
    times: Vec<(String, Duration)>,
}

pub async fn run(scenes: &[Scene; 2]) {
    let mut clients = Vec::new();
    for Scene { app, .. } in scenes {
        let mut link = app.daemon().new_link().await;
        link.relay = app.network.origin.parse().unwrap();
        clients.push(Device::pair(&link, "Benchmark").await);
    }
    // The first walk starts what is started once, such as the Pi that lists providers.
    for (scene, device) in scenes.iter().zip(&clients) {
        walk(scene, &device.client).await;
    }
    let mut near: Vec<[Samples; 2]> = Vec::new();
    for _ in 0..size(3, 1) {
        for (side, (scene, device)) in scenes.iter().zip(&clients).enumerate() {
            let times = walk(scene, &device.client).await;
            near.resize_with(times.len(), Default::default);
            near.iter_mut().zip(times).for_each(|(samples, (_, time))| samples[side].add(time));
        }
    }
    // On a new connection, whose window has yet to open.
    scenes[1].app.network.set_round_trip(FAR);
    let far = walk(&scenes[1], &clients[1].connect().await).await;

    for ((work, _), times) in far.iter().zip(&near) {
        print_growth(work, times);
    }
    // The jitter of a slow request would pass for round trips.
    let is_quick = |near: &Samples| near.median() < FAR.as_millis() as f64 / 2.0;
    for ((work, time), [_, near]) in far.iter().zip(&near).filter(|(_, [_, near])| is_quick(near)) {
        let trips = (time.as_secs_f64() - near.median() / 1000.0) / FAR.as_secs_f64();
        // Bulk is bound by the window, and takes as many round trips as it fills windows.
        let goal =
            if ["`file.read`", "`file.write`"].contains(&work.as_str()) { Goal::None } else { ROUND_TRIPS };
        alone(&format!("{work} at {} ms", FAR.as_millis()), "round trips", trips, goal);
    }
}

impl Walk<'_> {
    /// Times a request to its first reply.
    async fn ask(&mut self, r#type: &str, fields: Value) -> Value {
        self.until(r#type, fields, &[], |_| true).await
    }

    /// Times a request that may have input to the first reply that is `wanted`.
    async fn until(
        &mut self,
        r#type: &str,
        mut fields: Value,
        input: &[u8],
        wanted: fn(&Reply) -> bool,
    ) -> Value {
        fields["type"] = r#type.into();
        let start = Instant::now();
        let mut call = self.client.open(fields).await;
        for piece in input.chunks(64 << 10) {
            call.send(piece).await;
        }
        call.finish();
        loop {
            let reply = call.next().await.unwrap_or_else(|| panic!("{type} ended early"));
            assert!(!is_a(&reply, "error"), "{type}: {reply:?}");
            if wanted(&reply) {
                self.times.push((format!("`{type}`"), start.elapsed()));
                return if let Reply::Json(message) = reply { message } else { Value::Null };
            }
        }
    }
}

fn is_a(reply: &Reply, r#type: &str) -> bool {
    matches!(reply, Reply::Json(message) if message["type"] == r#type)
}

async fn walk(scene: &Scene, client: &Client) -> Vec<(String, Duration)> {
    let mut walk = Walk { client, times: Vec::new() };
    chats(&mut walk, scene).await;
    files(&mut walk, scene).await;
    changes(&mut walk, scene).await;
    for plain in ["provider.list", "host.status", "device.list", "pairing.create", "terminal.watch"] {
        walk.ask(plain, json!({})).await;
    }
    walk.ask("skills.installed.list", json!({ "foldersOnly": true })).await;
    let ends_the_screen = |reply: &Reply| matches!(reply, Reply::Raw(bytes) if memchr::memmem::find(bytes, b"Printed.").is_some());
    walk.until("terminal.attach", json!({ "terminalId": "log" }), &[], ends_the_screen).await;
    walk.times
}

async fn chats(walk: &mut Walk<'_>, scene: &Scene) {
    let (long, live, fork) = (&scene.long_chats[0].0, &scene.live_chat, new_id());
    let inbox = walk.ask("inbox.watch", json!({})).await;
    let snapshot = walk.ask("chat.watch", json!({ "chatId": long })).await;
    walk.ask("inbox.page", json!({ "cursor": inbox["olderCursor"] })).await;
    walk.ask("chat.page", json!({ "chatId": long, "cursor": snapshot["page"]["olderCursor"] })).await;
    let outline = walk.ask("chat.outline", json!({ "chatId": long })).await;
    walk.ask("chat.around", json!({ "chatId": long, "rowId": outline["turns"][0]["rowId"] })).await;
    walk.ask("history.search", json!({ "chatId": long, "query": "cache" })).await;
    walk.ask("chat.fork", json!({ "chatId": long, "newChatId": fork })).await;
    // A deletion waits until the index has read the chat, and `history` times that reading.
    rest().await;
    let deleted = walk.ask("history.delete", json!({ "chatId": fork })).await;
    walk.ask("history.deleted.list", json!({})).await;
    walk.ask("history.restore", json!({ "deletionId": deleted["chat"]["deletionId"] })).await;
    walk.ask("chat.read", json!({ "chatId": live })).await;
    walk.ask("chat.rename", json!({ "chatId": live, "name": fork })).await;
    walk.ask("chat.thinking.set", json!({ "chatId": live, "level": "off" })).await;
    walk.ask("chat.approvals.set", json!({ "chatId": live, "mode": "auto" })).await;
    walk.ask("chat.commands.list", json!({ "chatId": live })).await;
}

async fn files(walk: &mut Walk<'_>, scene: &Scene) {
    let workspace = &scene.app.home().workspace;
    let (large, folder) = (workspace.join("large.rs"), scene.app.home().path.join(new_id()));
    walk.ask("workspace.list", json!({})).await;
    walk.ask("directory.list", json!({ "path": workspace.join("src") })).await;
    walk.ask("workspace.find", json!({ "workspace": workspace, "query": "unit12" })).await;
    walk.ask("file.list", json!({ "path": workspace.join("src") })).await;
    walk.until("file.read", json!({ "path": large }), &[], |reply| is_a(reply, "ok")).await;
    walk.ask("file.makeFolder", json!({ "path": folder })).await;
    let content = fs_err::read(large).unwrap();
    let upload = json!({ "path": folder.join("copy"), "size": content.len() });
    walk.until("file.write", upload, &content, |reply| is_a(reply, "file.written")).await;
}

async fn changes(walk: &mut Walk<'_>, scene: &Scene) {
    let (workspace, chat) = (&scene.app.home().workspace, &scene.live_chat);
    let (scope, path) = (json!({ "of": "chat", "chatId": chat }), "edited/0.rs");
    walk.ask("review.watch", json!({ "workspace": workspace, "chatId": chat })).await;
    walk.ask("review.log", json!({ "workspace": workspace, "limit": 50 })).await;
    walk.ask("review.changes", json!({ "workspace": workspace, "scope": scope })).await;
    walk.ask("review.diff", json!({ "workspace": workspace, "scope": scope, "path": path })).await;
    walk.ask("review.blame", json!({ "workspace": workspace, "path": path })).await;
    walk.ask("review.preview", json!({ "workspace": workspace, "scope": scope })).await;
    walk.ask("git.status", json!({ "workspace": workspace })).await;
    scene.app.home().write("project/note", new_id());
    walk.ask("git.commit", json!({ "workspace": workspace, "message": "Note", "paths": ["note"] })).await;
    let added = walk.ask("git.worktree.add", json!({ "workspace": workspace, "chatId": new_id() })).await;
    walk.ask("git.worktree.remove", json!({ "workspace": added["workspace"] })).await;
}
