use serde_json::{Value, json};

use super::{
    rig::{Door, Rig, chat, conversations, said},
    wire::{Wire, list},
};
use crate::support::{
    Home,
    chat::{ChatView, bash, scripted},
    eventually, numbered_words, text,
};

through_both_doors!(
    a_snapshot_and_the_events_after_it_add_up_to_the_answer,
    a_chat_is_live_on_both_protocols_whichever_began_it,
    a_commands_dialog_comes_before_its_acceptance_and_outlasts_a_reconnection,
    an_approval_is_a_confirm_dialog,
    an_abort_that_overtakes_its_prompt_cancels_it,
    a_failed_create_is_one_error_and_leaves_nothing,
    a_client_that_falls_far_behind_is_told_to_take_a_snapshot,
    model_and_level_change_between_runs_and_nothing_of_ours_shows,
);

/// The last answer, as a client rebuilds it from a snapshot in mid-run and the events up to the end.
async fn rebuilt_answer(wire: &mut Wire, session_id: &str) -> String {
    let snapshot = wire.snapshot(session_id).await;
    assert_eq!(snapshot["state"]["status"], "streaming");
    let partial = list(&snapshot["transcript"]["messages"]).last().unwrap();
    let mut answer = text(&partial["content"][0]["text"]).to_owned();
    let events = wire.until_status("settled").await;
    assert!(events.iter().filter_map(|it| it["eventSequence"].as_u64()).is_sorted());
    for event in events.iter().filter(|it| it["eventSequence"].as_u64() > snapshot["eventSequence"].as_u64())
    {
        if event["type"] == "chat.message.delta" {
            assert_eq!(event["messageId"], partial["id"]);
            answer.push_str(text(&event["delta"]));
        }
    }
    answer
}

async fn a_snapshot_and_the_events_after_it_add_up_to_the_answer(door: Door) {
    let (rig, mut wire) = Rig::start(door, Home::new()).await;
    let accepted = wire.ask(rig.create("s", &scripted("go", json!([{ "words": 400, "rate": 40 }])))).await;
    let start = wire.until(|it| it["type"] == "chat.message.delta").await;
    let prompt = start.iter().find(|it| it["message"]["role"] == "user").unwrap();
    assert_eq!(prompt["message"]["id"], accepted["userMessageId"]);
    wire.refused(chat("prompt", "s", json!({ "text": "more" })), "INVALID_MESSAGE").await;

    let mut wire = rig.reconnect(wire).await;
    assert_eq!(rebuilt_answer(&mut wire, "s").await, numbered_words(400));
    let snapshot = wire.snapshot("s").await;
    assert_eq!((&snapshot["state"]["status"], said(&snapshot["transcript"]).len()), (&json!("idle"), 2));
}

async fn a_chat_is_live_on_both_protocols_whichever_began_it(door: Door) {
    let (rig, mut wire) = Rig::start(door, Home::new()).await;
    let mut view = ChatView::create(&rig.local(), rig.workspace()).await;
    view.send(&scripted("go", json!([{ "words": 400, "rate": 40 }])), "queue").await;
    view.until(|view| view.rows.iter().any(|row| row.text.starts_with("w0 w1"))).await;
    eventually("the chat to be listed", async || !conversations(&mut wire).await.is_empty()).await;
    let listed = conversations(&mut wire).await;
    let session_id = text(&listed[0]["activeSessionId"]);
    assert_eq!(rebuilt_answer(&mut wire, session_id).await, numbered_words(400));
    wire.ask(chat("prompt", session_id, json!({ "text": "from v1" }))).await;
    view.until(|view| view.has_text("echo: from v1")).await;
    wire.until_status("settled").await;

    wire.ask(rig.create("mine", "hello")).await;
    let started = wire.first("chat.session.started").await;
    wire.until_status("settled").await;
    ChatView::open(&rig.local(), text(&started["started"]["state"]["piSessionId"]))
        .await
        .turn("from the app")
        .await;
    let events = wire.until_status("settled").await;
    assert!(
        events.iter().any(
            |it| it["sessionId"] == "mine" && it["message"]["content"][0]["text"] == "echo: from the app"
        )
    );
}

async fn a_commands_dialog_comes_before_its_acceptance_and_outlasts_a_reconnection(door: Door) {
    let home = Home::new();
    let extension = r#"export default (pi) => pi.registerCommand("ask", { handler: async (_, { ui }) =>
        ui.notify(`got ${await ui.input("Name?", "you", { timeout: 600000 })}`) });"#;
    home.write(".pi/agent/extensions/ask.js", extension);
    let (rig, mut wire) = Rig::start(door, home).await;
    let mut create = rig.create("s", "/ask");
    create["requestId"] = "first".into();
    wire.send(create).await;
    assert_eq!(wire.next().await["type"], "chat.session.started");
    let dialog = wire.next().await;
    assert_eq!(dialog["payload"], json!({ "title": "Name?", "placeholder": "you", "timeout": 600_000 }));

    let mut wire = rig.reconnect(wire).await;
    let pending = wire.snapshot("s").await["extension"]["pendingRequests"][0].take();
    assert_eq!(pending["id"], dialog["id"]);
    assert!(pending["payload"]["timeout"].as_u64().unwrap() < 600_000);
    let respond = |id: &Value| {
        chat("extension.respond", "s", json!({ "extensionRequestId": id, "response": { "value": "Ada" } }))
    };
    wire.ask(respond(&dialog["id"])).await;
    let events = wire.until_status("settled").await;
    assert_eq!(events[0]["payload"]["message"], "got Ada");
    assert_eq!(
        (&events[1]["type"], &events[1]["requestId"]),
        (&json!("chat.prompt.accepted"), &json!("first"))
    );
    wire.refused(respond(&dialog["id"]), "INVALID_MESSAGE").await;
    wire.ask(respond(&json!("never-asked"))).await;
}

async fn an_approval_is_a_confirm_dialog(door: Door) {
    let (rig, mut wire) = Rig::start(door, Home::new()).await;
    let script = json!([bash("echo no > ../first"), bash("echo yes > ../second"), { "text": "done" }]);
    wire.ask(rig.create("s", &scripted("go", script))).await;
    let mut endings = Vec::new();
    for (file, confirmed) in [("first", false), ("second", true)] {
        let dialog = wire.first("chat.extension.request").await;
        assert_eq!(dialog["method"], "confirm");
        assert_eq!(dialog["payload"]["title"], "Run this command?");
        let message = text(&dialog["payload"]["message"]);
        assert!(message.contains(&format!("> ../{file}")) && message.contains("outside-write"), "{message}");
        let pending = wire.snapshot("s").await["extension"]["pendingRequests"][0].take();
        assert_eq!((&pending["id"], &pending["payload"]), (&dialog["id"], &dialog["payload"]));
        let answer = json!({ "extensionRequestId": dialog["id"], "response": { "confirmed": confirmed } });
        wire.ask(chat("extension.respond", "s", answer)).await;
        let end = wire.first("chat.tool.end").await;
        endings.push(end.to_string().contains("Denied by the user"));
    }
    assert_eq!(endings, [true, false]);
}

async fn an_abort_that_overtakes_its_prompt_cancels_it(door: Door) {
    let (rig, mut wire) = Rig::start(door, Home::new()).await;
    let abort = chat("abort", "s", json!({ "requestId": "stop", "promptRequestId": "first" }));
    let mut create = rig.create("s", &scripted("go", json!([{ "wait": 60_000 }])));
    create["requestId"] = "first".into();
    wire.send(abort.clone()).await;
    wire.send(create).await;
    let events = wire.until(|it| it["requestId"] == "stop").await;
    let types: Vec<_> = events.iter().map(|it| text(&it["type"])).collect();
    let expected = [
        "chat.session.started",
        "chat.prompt.accepted",
        "chat.prompt.canceled",
        "chat.status",
        "chat.abort.accepted",
    ];
    assert_eq!(types, expected);
    assert_eq!(wire.snapshot("s").await["transcript"]["messages"][0]["errorMessage"], "Canceled");
    wire.refused(abort, "INVALID_MESSAGE").await;

    let accepted =
        wire.ask(chat("prompt", "s", json!({ "text": scripted("go", json!([bash("sleep 600")])) }))).await;
    wire.first("chat.tool.start").await;
    assert_eq!(wire.snapshot("s").await["transcript"]["tools"][0]["status"], "running");
    wire.ask(chat("abort", "s", json!({ "promptRequestId": accepted["requestId"] }))).await;
    wire.ask(chat("prompt", "s", json!({ "text": "again" }))).await;
    wire.until(|it| it["message"]["content"][0]["text"] == "echo: again").await;
}

async fn a_failed_create_is_one_error_and_leaves_nothing(door: Door) {
    let (rig, mut wire) = Rig::start(door, Home::new()).await;
    let mut create = rig.create("s", "hello");
    create["provider"] = "scripted".into();
    wire.refused(create.clone(), "INVALID_MESSAGE").await;
    create["modelId"] = "no-such".into();
    assert!(text(&wire.refused(create, "INVALID_MESSAGE").await["message"]).contains("no-such"));
    wire.refused(rig.create("s", " "), "INVALID_MESSAGE").await;
    wire.refused(chat("session.snapshot", "s", json!({})), "SESSION_NOT_FOUND").await;
    let inbox = rig.local().ask(json!({ "type": "inbox.watch" })).await;
    assert_eq!(inbox["chats"], json!([]), "{inbox}");

    wire.ask(rig.create("s", "hello")).await;
    assert_eq!(wire.next().await["type"], "chat.session.started");
    wire.refused(rig.create("s", "hello"), "SESSION_ALREADY_EXISTS").await;
}

async fn model_and_level_change_between_runs_and_nothing_of_ours_shows(door: Door) {
    let (rig, mut wire) = Rig::start(door, Home::new()).await;
    wire.ask(rig.create("s", &scripted("go", json!([bash("echo hi")])))).await;
    let mut seen = wire.until_status("settled").await;
    assert!(seen.iter().any(|it| it["outputIsAccumulated"] == true));
    wire.refused(
        chat("model.set", "s", json!({ "provider": "scripted", "modelId": "none" })),
        "INVALID_MESSAGE",
    )
    .await;
    wire.ask(chat("model.set", "s", json!({ "provider": "scripted", "modelId": "thinker" }))).await;
    let reply = wire.ask(chat("thinking.set", "s", json!({ "level": "high" }))).await;
    let state = &reply["snapshot"]["state"];
    assert_eq!(
        (&state["model"]["value"]["id"], &state["thinkingLevel"]),
        (&json!("thinker"), &json!("high"))
    );
    assert_eq!(reply["snapshot"]["transcript"]["tools"][0]["output"][0]["text"], "hi\n");

    seen.extend([reply, wire.ask(chat("commands.list", "s", json!({}))).await]);
    let all = json!(seen).to_string();
    assert!(["\"regy\"", "regy:", "regy-internal"].iter().all(|ours| !all.contains(ours)), "{all}");
    wire.ask(chat("session.close", "s", json!({}))).await;
    assert!(conversations(&mut wire).await[0].get("activeSessionId").is_none());
}

async fn a_client_that_falls_far_behind_is_told_to_take_a_snapshot(door: Door) {
    // A client that does not read answers no ping, and a snapshot waits only so long for the flood's end.
    let home = Home::new()
        .env("PC_AGENT_HEARTBEAT_SECONDS", "600")
        .env("PC_AGENT_PI_RPC_TIMEOUT_SECONDS", "600")
        .env("RUST_LOG", "regy=info");
    let extension = r#"export default (pi) => pi.registerCommand("flood", { handler: async (_, { ui }) => {
        for (let n = 0; n < 50; n++) ui.notify(`${n} `.padEnd(1 << 20, "x"));
        ui.notify("last");
    } });"#;
    home.write(".pi/agent/extensions/flood.js", extension);
    let (rig, mut wire) = Rig::start(door, home).await;
    wire.ask(rig.create("s", "hello")).await;
    wire.until_status("settled").await;
    let mut view =
        ChatView::open(&rig.local(), text(&wire.snapshot("s").await["state"]["piSessionId"])).await;
    wire.send(chat("prompt", "s", json!({ "requestId": "flood", "text": "/flood" }))).await;
    // Each MiB has a deadline of its own.
    let number = |message: &str| message.split_once(' ').map_or(u32::MAX, |it| it.0.parse().unwrap());
    for n in 0..=50 {
        view.until(|view| view.state.notifications.last().is_some_and(|it| number(&it.message) >= n)).await;
    }
    // This door may lag behind the other. A client that began to read now might then keep up with it.
    crate::support::eventually("the backlog to fill", async || rig.log().contains("far behind")).await;

    wire.first("chat.resync-required").await;
    let snapshot = wire.snapshot("s").await;
    assert_eq!(list(&snapshot["extension"]["notifications"]).last().unwrap()["payload"]["message"], "last");
}
