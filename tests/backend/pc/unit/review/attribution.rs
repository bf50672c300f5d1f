use std::time::Duration;

use regy::{
    domain::protocol::review::{ReviewReply, ReviewScope, StepKind},
    operational::review::{Limits, Recorder},
};

use super::{Project, call, later, open};

#[tokio::test]
async fn a_turn_that_only_reads_makes_no_store() {
    let project = Project::new();
    project.write("a", "1\n");
    assert!(!project.turn("chat", "look").before(&call("read", "a"), false).await);
    assert_eq!(project.log().await, []);
    assert!(!project.scene.settings.data_dir.join("checkpoints").exists());
}

#[tokio::test]
async fn what_the_user_changes_between_calls_is_outside_pi() {
    let project = Project::new();
    let chat = project.turn("chat", "work");
    project.pi_runs(&chat, "echo 1 > a").await;
    project.write("mine", "1\n");
    project.pi_runs(&chat, "echo 1 > b").await;
    let log = project.log().await;
    assert_eq!(log.iter().map(|it| it.kind).collect::<Vec<_>>(), [StepKind::Outside, StepKind::Turn]);
    assert_eq!(project.changed(log[0].id).await, ["mine"]);
    assert_eq!(project.changed(log[1].id).await, ["a", "b"]);
}

#[tokio::test]
async fn what_the_user_changes_while_a_sibling_call_awaits_approval_is_outside_pi() {
    let project = Project::new();
    let chat = project.turn("chat", "work");
    let (first, second) = (open(&chat, "bash", "").await, call("bash", ""));
    chat.expect(&second);
    project.write("mine", "1\n");
    later().await;
    chat.before(&second, false).await;
    project.write("pis", "1\n");
    chat.after(&first).await;
    assert_eq!(project.changed(project.step("work").await).await, ["pis"]);
}

#[tokio::test]
async fn a_command_that_overlaps_another_chat_is_uncertain_and_an_edit_is_not() {
    let project = Project::new();
    let (one, other) = (project.turn("one", "slow"), project.turn("other", "quick"));
    let slow = open(&one, "bash", "").await;
    project.pi_writes(&other, "edited", "1\n").await;
    project.pi_runs(&other, "echo 1 > either").await;
    project.write("late", "1\n");
    one.after(&slow).await;
    project.pi_runs(&one, "echo 1 > alone").await;
    drop((one, other));
    assert_eq!(project.changed(project.step("quick").await).await, ["edited", "either?"]);
    let slow = project.step("slow").await;
    assert_eq!(project.changed(slow).await, ["alone", "either?", "late?"]);
    let doubts: Vec<_> = project.preview(slow).await.files.iter().map(|it| it.is_uncertain).collect();
    assert_eq!(doubts, [false, true, true]);
}

#[tokio::test]
async fn a_chat_in_a_subfolder_overlaps_too() {
    let project = Project::new();
    project.write("sub/a", "1\n");
    let outer = project.turn("outer", "slow");
    let slow = open(&outer, "bash", "").await;
    let inner = Recorder::new(project.review.clone(), "inner", &project.scene.project.join("sub"));
    project.pi_runs(&inner, "echo 2 > sub/a").await;
    outer.after(&slow).await;
    assert_eq!(project.changed(project.step("slow").await).await, ["sub/a?"]);
}

#[tokio::test]
async fn a_workspace_that_is_too_large_says_so_and_still_covers_edits() {
    let project = Project::limited(Limits { entries: 3, ..Limits::default() });
    project.sh("mkdir many; touch many/1 many/2 many/3; echo old > a");
    let chat = project.turn("chat", "work");
    project.pi_runs(&chat, "echo new > many/1").await;
    project.pi_writes(&chat, "a", "new\n").await;
    drop(chat);
    let Ok(ReviewReply::Log { steps, notice }) = project.review.log(project.root(), 9).await else {
        panic!()
    };
    assert!(notice.unwrap().contains("too large"));
    project.undo(steps[0].id).await.unwrap();
    assert_eq!([project.read("a"), project.read("many/1")], ["old\n", "new\n"]);

    project.write(".gitignore", "many\n");
    project.command_turn("echo newer > a").await;
    assert!(matches!(project.review.log(project.root(), 9).await, Ok(ReviewReply::Log { notice: None, .. })));

    let home = project.review.log(project.scene.home.to_str().unwrap(), 9).await.unwrap();
    assert!(matches!(home, ReviewReply::Log { notice: Some(_), .. }));
}

#[tokio::test]
async fn blame_and_a_chats_diff_tell_its_lines_from_the_users() {
    let project = Project::new();
    project.write("a", "old\n-\n-\n");
    project.pi_writes(&project.turn("chat", "first"), "a", "old\none\n-\n-\n").await;
    project.write("a", "old\none\n-\nmine\n-\n");
    project.pi_writes(&project.turn("chat", "second"), "a", "old\none\n-\nmine\n-\ntwo\n").await;
    let chat = ReviewScope::Chat { chat_id: "chat".into() };
    let diff = project.review.diff(project.root(), chat, "a".into()).await.unwrap().unwrap();
    assert_eq!(diff, "@@ -1,4 +1,6 @@\n old\n+one\n -\n mine\n -\n+two\n");

    project.write("a", project.read("a").replace('\n', "\r\n"));
    let Ok(ReviewReply::Blame { runs, .. }) = project.review.blame(project.root(), "a".into()).await else {
        panic!()
    };
    let origins: Vec<_> = runs.iter().map(|run| (run.lines[0].as_str(), run.step)).collect();
    assert_eq!(
        origins,
        [("old", None), ("one", Some(1)), ("-", None), ("mine", Some(2)), ("-", None), ("two", Some(3))]
    );
}

#[tokio::test]
async fn old_steps_go_by_age_and_by_size_with_their_contents() {
    let by_age = Limits { age: Duration::from_millis(1), ..Limits::default() };
    let by_size = Limits { history_bytes: 12, ..Limits::default() };
    for limits in [by_age, by_size] {
        let project = Project::limited(limits);
        for prompt in ["first", "other", "third"] {
            project.pi_writes(&project.turn("chat", prompt), "a", prompt).await;
            project.review.finish().await;
            later().await;
        }
        assert_eq!(project.log().await.iter().map(|it| &it.prompt).collect::<Vec<_>>(), ["third"]);
        let store = walkdir::WalkDir::new(&project.scene.settings.data_dir).min_depth(5);
        assert_eq!(store.into_iter().count(), 2);
        project.undo(project.step("third").await).await.unwrap();
        assert_eq!(project.read("a"), "other");
    }
}
