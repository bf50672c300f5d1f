use std::{
    collections::BTreeMap,
    time::{Duration, Instant},
};

use proptest::prelude::*;
use regy::{
    domain::{
        protocol::push::{PushKind, PushMessage, PushTarget},
        push::{
            ID_BYTES,
            event::Event,
            ledger::{LIFETIME, Ledger, Next, Now},
            views::{LEASE, View},
        },
    },
    infrastructure::{private_files, push::store::LedgerFile},
};

use crate::support::seeded;

const PHONE: &str = "7b0c2f0e-5d55-4a53-9d0b-0f3a6a3c9e11";

struct Scene {
    ledger: Ledger,
    chats: BTreeMap<String, Option<Event>>,
    now: Now,
}

impl Scene {
    fn new() -> Self {
        let mut ledger = Ledger::default();
        let (endpoint, p256dh, auth) = Default::default();
        ledger.subscribe(PHONE, PushTarget { endpoint, p256dh, auth, takes_silent: true });
        Self {
            ledger,
            chats: BTreeMap::new(),
            now: Now { instant: Instant::now(), epoch_ms: 1_798_000_000_000 },
        }
    }

    fn set(&mut self, chat_id: &str, kind: Option<PushKind>, words: &str) {
        let question_id = (kind == Some(PushKind::NeedsYou)).then(|| words.to_owned());
        let event = kind.map(|kind| Event { kind, question_id, title: words.into(), text: words.into() });
        self.chats.insert(chat_id.into(), event);
        self.ledger.observe(self.chats.clone(), true, self.now);
    }

    fn view(&mut self, device_id: &str, chat_id: &str) {
        let view = View { device_id: device_id.into(), chat_id: chat_id.into(), holds_for_all: true };
        self.ledger.views.renew(1, &view, self.now.instant);
    }

    fn pass(&mut self, time: Duration) {
        self.now =
            Now { instant: self.now.instant + time, epoch_ms: self.now.epoch_ms + time.as_millis() as u64 };
    }

    fn messages(&mut self) -> Vec<PushMessage> {
        let mut sent = Vec::new();
        while let Next::Send(parcel) = self.ledger.next(PHONE, self.now) {
            self.ledger.settle(PHONE, &parcel.message);
            sent.push(parcel.message);
        }
        sent
    }

    fn sent(&mut self) -> Vec<String> {
        self.messages().into_iter().map(|it| it.notice.map_or("withdrawal".into(), |it| it.text)).collect()
    }
}

const NOTHING: [&str; 0] = [];

#[test]
fn a_silent_message_is_sent_only_when_nothing_else_would_withdraw_the_question() {
    let mut scene = Scene::new();
    let mut after_answer = |meanwhile: &dyn Fn(&mut Scene)| {
        scene.set("a", Some(PushKind::NeedsYou), "May I?");
        assert_eq!(scene.sent(), ["May I?"]);
        meanwhile(&mut scene);
        let at_once = scene.sent();
        scene.pass(LEASE);
        [at_once, scene.sent()].concat()
    };
    assert_eq!(after_answer(&|scene| scene.set("a", None, "")), ["withdrawal"]);
    assert_eq!(after_answer(&|scene| scene.set("a", Some(PushKind::NeedsYou), "And this?")), ["And this?"]);
    assert_eq!(after_answer(&|scene| scene.set("a", Some(PushKind::Done), "Over")), ["Over"]);
    let answer_on = |device_id| {
        move |scene: &mut Scene| {
            scene.view(device_id, "a");
            scene.set("a", None, "");
        }
    };
    assert_eq!(after_answer(&answer_on(PHONE)), NOTHING);
    assert_eq!(after_answer(&answer_on("desk")), ["withdrawal"]);
}

#[test]
fn a_view_holds_for_15_seconds_or_3_once_it_is_left_and_an_event_is_owed_for_a_day() {
    let sent_after = |milliseconds, before: fn(&mut Scene)| {
        let mut scene = Scene::new();
        before(&mut scene);
        scene.set("a", Some(PushKind::NeedsYou), "May I?");
        scene.pass(Duration::from_millis(milliseconds));
        scene.sent().len()
    };
    assert_eq!([14_999, 15_000].map(|time| sent_after(time, |scene| scene.view("desk", "a"))), [0, 1]);
    let look_and_leave = |scene: &mut Scene| {
        scene.view("desk", "a");
        scene.ledger.views.leave(1, scene.now.instant);
    };
    assert_eq!([2999, 3000].map(|time| sent_after(time, look_and_leave)), [0, 1]);
    assert_eq!([86_400_000, 86_400_001].map(|time| sent_after(time, |_| {})), [1, 0]);
}

#[test]
fn questions_go_first_and_what_has_ended_or_grown_old_is_never_sent() {
    let mut scene = Scene::new();
    scene.set("old", Some(PushKind::Done), "Old");
    scene.pass(LIFETIME * 2);
    scene.set("a", Some(PushKind::Done), "Over");
    scene.set("b", Some(PushKind::Failed), "Read already");
    scene.set("c", Some(PushKind::NeedsYou), "May I?");
    scene.set("b", None, "");
    assert_eq!(scene.sent(), ["May I?", "Over"]);
    scene.set("a", Some(PushKind::Done), "Renamed");
    assert_eq!(scene.sent(), NOTHING);
}

#[test]
fn an_unread_answer_is_not_told_again_after_a_dialog_but_the_same_words_from_another_turn_are() {
    let mut scene = Scene::new();
    let mut step = |kind, words| {
        scene.set("a", kind, words);
        scene.sent()
    };
    assert_eq!(step(Some(PushKind::Done), "Over"), ["Over"]);
    assert_eq!(step(Some(PushKind::NeedsYou), "Which?"), ["Which?"]);
    assert_eq!(step(Some(PushKind::NeedsYou), "Sure?"), ["Sure?"]);
    assert_eq!(step(Some(PushKind::Done), "Over"), NOTHING);
    assert_eq!(step(None, ""), NOTHING);
    assert_eq!(step(Some(PushKind::Done), "Over"), ["Over"]);
}

#[test]
fn a_notice_has_one_plain_line() {
    let detail =
        format!("\x1b[1;31mNo\x1b[0m \x1b]8;;https://a.example\x07model\x1b]8;;\x07 {}", "é".repeat(999));
    let chat = serde_json::from_value(serde_json::json!({
        "chatId": "a", "workspace": "/", "updatedAt": 1, "inTerminal": false,
        "title": "Fix\r\nit\u{7}", "attention": "failed", "detail": detail,
    }))
    .unwrap();
    let Event { title, text, .. } = Event::of(&chat).unwrap();
    assert_eq!(title, "Fix it");
    assert!(text.starts_with("No model éé") && text.len() < 210, "{text}");
}

#[test]
fn the_largest_message_fits_in_what_every_push_service_takes() {
    let mut scene = Scene::new();
    for number in 0..150 {
        let chat_id = format!("{number:\u{1}<ID_BYTES$}");
        scene.set(&chat_id, Some(PushKind::NeedsYou), &regy::domain::chat::text::preview(&"\"".repeat(999)));
    }
    let longest = scene.messages().iter().map(|it| serde_json::to_vec(it).unwrap().len()).max().unwrap();
    // RFC 8291, section 4.
    assert!(longest <= 3993, "{longest}");
}

#[test]
fn format_1_opens_and_sends_what_it_owes_once_its_chat_is_back() {
    let folder = tempfile::tempdir().unwrap();
    let sample = include_bytes!("../../../../fixtures/formats/push-1.json");
    private_files::write(&folder.path().join("push.json"), sample).unwrap();
    let mut scene = Scene { ledger: LedgerFile::open(folder.path()).unwrap().1, ..Scene::new() };
    assert_eq!(scene.ledger.subscriptions()[PHONE].endpoint, "https://push.example/send/abc");
    assert_eq!(scene.sent(), NOTHING);
    scene.set("told", Some(PushKind::Done), "Told");
    scene.set("owed", Some(PushKind::Failed), "Owed");
    let notices: Vec<_> = scene.messages().into_iter().map(|it| it.notice.unwrap().id).collect();
    assert_eq!(notices, ["1797999999000"]);
}

proptest! {
    #![proptest_config(seeded(1, 64))]

    #[test]
    fn whatever_happens_no_event_is_sent_twice_or_in_view_and_none_that_stands_is_lost(
        steps in prop::collection::vec((0..8, 0..3_usize), 0..60),
    ) {
        let (mut scene, mut heard) = (Scene::new(), Vec::new());
        for (number, (step, chat)) in steps.into_iter().enumerate() {
            let chat_id = ["a", "b", "c"][chat];
            match step {
                0..3 => {
                    scene.set(chat_id, None, "");
                    let kind = [PushKind::NeedsYou, PushKind::Done, PushKind::Failed][step as usize];
                    scene.set(chat_id, Some(kind), &number.to_string());
                }
                3 => scene.set(chat_id, None, ""),
                4 => scene.view("desk", chat_id),
                5 => scene.pass(LEASE / 2),
                6 => {
                    scene.ledger = serde_json::from_slice(&LedgerFile::content(&scene.ledger)).unwrap();
                    scene.ledger.observe(BTreeMap::new(), true, scene.now);
                    scene.ledger.observe(scene.chats.clone(), true, scene.now);
                }
                _ => for notice in scene.messages().into_iter().filter_map(|it| it.notice) {
                    prop_assert!(!scene.ledger.views.is_viewing("desk", &notice.chat_id.unwrap(), scene.now.instant));
                    heard.push(notice.text);
                },
            }
        }
        scene.pass(LEASE);
        heard.extend(scene.messages().into_iter().filter_map(|it| Some(it.notice?.text)));
        let times = |text: &String| heard.iter().filter(|it| *it == text).count();
        prop_assert!(heard.iter().chain(scene.chats.values().flatten().map(|it| &it.text)).all(|it| times(it) == 1));
    }
}
