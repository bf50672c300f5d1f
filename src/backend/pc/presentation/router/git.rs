//! Routes `git.*`.

use super::{Outputs, ok, one};
use crate::{
    domain::{
        error::Result,
        protocol::git::{GitReply as Reply, GitRequest as Request},
    },
    operational::review::repository::Repositories,
};

pub(super) async fn route(repositories: &Repositories, request: Request) -> Result<Outputs> {
    Ok(match request {
        Request::Status { workspace } => {
            one(Reply::Status { repository: repositories.status(&workspace).await? })
        }
        Request::Commit { workspace, paths, message } => {
            one(Reply::Committed { commit: repositories.commit(&workspace, paths, message).await? })
        }
        Request::Push { workspace } => repositories.push(&workspace).await.map(|()| ok())?,
        Request::AddWorktree { workspace, chat_id } => {
            one(Reply::Worktree { workspace: repositories.add_worktree(&workspace, &chat_id).await? })
        }
        Request::RemoveWorktree { workspace } => {
            repositories.remove_worktree(&workspace).await.map(|()| ok())?
        }
    })
}
