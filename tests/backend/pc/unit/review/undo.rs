use regy::domain::{
    error::Code,
    protocol::{merge::MergeChoice, review::ReviewScope},
};

use super::{Project, all_of, scope};

#[tokio::test]
async fn a_conflict_changes_nothing_until_it_is_settled() {
    let project = Project::new();
    project.write("a", "old\n");
    let step = project.command_turn("echo pi > a; echo pi > b; echo pi > c").await;
    project.sh("echo mine > a; echo mine >> b");
    let before = project.picture();
    assert_eq!(project.undo(step).await.unwrap_err().code, Code::UndoConflict);
    assert_eq!(project.picture(), before);

    let mut chosen = all_of(project.preview(step).await);
    (chosen[0].choices, chosen[1].choices) = (vec![MergeChoice::Both], vec![MergeChoice::Theirs]);
    let undo = project.review.undo(project.root(), scope(step), None, chosen).await.unwrap();
    assert_eq!((project.read("a"), project.picture().len()), ("mine\nold\n".into(), 1));
    assert_eq!(project.log().await.last().unwrap().undone_by, Some(undo));
    project.undo(undo).await.unwrap();
    assert_eq!(project.picture(), before);
    assert_eq!(project.log().await.last().unwrap().undone_by, None);
}

#[tokio::test]
async fn a_file_that_changed_after_the_preview_stops_the_whole_undo() {
    let project = Project::new();
    let step = project.command_turn("echo pi > a; echo pi > b").await;
    let chosen = all_of(project.preview(step).await);
    project.write("b", "mine\n");
    let refused = project.review.undo(project.root(), scope(step), None, chosen).await;
    assert_eq!(refused.unwrap_err().code, Code::FileChanged);
    assert_eq!([project.read("a"), project.read("b")], ["pi\n", "mine\n"]);
}

#[tokio::test]
async fn what_could_not_be_kept_or_stands_in_the_way_is_left_alone() {
    let project = Project::new();
    project.sh("mkdir dir ../elsewhere; echo 1 > dir/a; echo 1 > file; echo 1 > grows");
    let step = project.command_turn("rm -r dir file; echo 2 > grows; echo 2 > plain").await;
    project.sh("ln -s ../elsewhere dir; mkdir file; echo mine > file/mine; truncate -s 33M grows");
    let skipped: Vec<_> = project.preview(step).await.skipped.into_iter().map(|it| it.path).collect();
    assert_eq!(skipped, ["dir/a", "file", "grows"]);
    project.undo(step).await.unwrap();
    project.sh("test ! -e plain; test ! -e ../elsewhere/a; test -f file/mine; test $(wc -c < grows) -gt 99");
}

#[tokio::test]
async fn a_damaged_store_writes_nothing() {
    let project = Project::new();
    project.write("a", "old\n");
    let step = project.command_turn("echo new > a").await;
    let chosen = all_of(project.preview(step).await);
    project.sh("for object in $STORES/*/objects/*/*; do echo junk > $object; done");
    assert!(project.review.undo(project.root(), scope(step), None, chosen).await.is_err());
    assert_eq!(project.read("a"), "new\n");
}

#[tokio::test]
async fn a_running_turn_cannot_be_undone() {
    let project = Project::new();
    let chat = project.turn("chat", "work");
    project.pi_writes(&chat, "a", "1\n").await;
    let refused = project.review.preview(project.root(), scope(project.step("work").await), None).await;
    assert_eq!(refused.unwrap_err().code, Code::SessionBusy);
}

#[tokio::test]
async fn reverting_to_the_last_commit_can_be_undone() {
    let project = Project::new();
    project.sh("git init -q .; echo '*.txt eol=crlf' > .gitattributes; echo key > .gitignore; printf 'old\\r\\n' > a.txt
        git add .; git -c user.name=T -c user.email=t@example.test commit -qm first
        echo mine > a.txt; chmod 600 a.txt; echo mine > '*'; echo secret > key");
    let (before, root, tree) = (project.picture(), project.root(), || ReviewScope::WorkingTree);
    let diff = async |path: &str| project.review.diff(root, tree(), path.into()).await.unwrap().unwrap();
    assert_eq!(diff("a.txt").await, "@@ -1 +1 @@\n-old\n+mine\n");
    assert_eq!(diff("*").await, "@@ -0,0 +1 @@\n+mine\n");
    assert_eq!(diff("key").await, "");
    for (path, code) in
        [("key", Code::FileNotFound), ("../x", Code::PathDenied), (".git/HEAD", Code::PathDenied)]
    {
        assert_eq!(project.review.preview(root, tree(), Some(path.into())).await.unwrap_err().code, code);
    }
    let mut steps = Vec::new();
    for path in ["a.txt", "*"] {
        let preview = project.review.preview(root, tree(), Some(path.into())).await.unwrap();
        steps.push(project.review.undo(root, tree(), Some(path.into()), all_of(preview)).await.unwrap());
    }
    assert_eq!(project.read("a.txt"), "old\r\n");
    project.sh("test ! -e '*'; ls -l a.txt | grep -q '^-rw-------'");
    for step in steps {
        project.undo(step).await.unwrap();
    }
    assert_eq!(project.picture(), before);
}
