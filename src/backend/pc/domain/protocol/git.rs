//! Acting on the user's own repository.

use super::wire;

wire! {
    #[serde(tag = "type", deny_unknown_fields)]
    pub enum GitRequest {
        /// Gives `git.status`.
        #[serde(rename = "git.status")]
        Status { workspace: String },
        /// Commits these files as they are on disk, and nothing else that is staged. Gives `git.committed`.
        #[serde(rename = "git.commit")]
        Commit { workspace: String, paths: Vec<String>, message: String },
        /// A plain `git push`, never forced.
        #[serde(rename = "git.push")]
        Push { workspace: String },
        /// Gives `git.worktree`: a checkout of the last commit on a new branch, for a chat. Safe to repeat.
        #[serde(rename = "git.worktree.add")]
        AddWorktree { workspace: String, chat_id: String },
        /// Fails with `WORKTREE_IN_USE` unless nothing in it would be lost.
        #[serde(rename = "git.worktree.remove")]
        RemoveWorktree { workspace: String },
    }

    #[serde(tag = "type")]
    pub enum GitReply {
        /// Null for a workspace that is in no repository.
        #[serde(rename = "git.status")]
        Status { repository: Option<Repository> },
        #[serde(rename = "git.committed")]
        Committed { commit: String },
        #[serde(rename = "git.worktree")]
        Worktree { workspace: String },
    }

    pub struct Repository {
        /// Null on a detached head.
        pub branch: Option<String>,
        pub has_commits: bool,
        /// Commits that no remote has. Null without a remote.
        pub unpushed: Option<usize>,
        /// It is a worktree that Regy made.
        pub is_own_worktree: bool,
    }
}
