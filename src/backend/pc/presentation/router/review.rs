//! Routes `review.*`.

use std::sync::Arc;

use futures_util::StreamExt;

use super::{Outputs, many, one};
use crate::{
    domain::{
        error::Result,
        protocol::{
            self,
            review::{ReviewReply as Reply, ReviewRequest as Request},
        },
    },
    operational::review::Review,
};

pub async fn route(review: &Arc<Review>, request: Request) -> Result<Outputs> {
    Ok(one(match request {
        Request::Watch { workspace, chat_id } => {
            let replies = review.watch(&workspace, chat_id)?;
            return Ok(many(replies.map(|it| it.map_or_else(protocol::Reply::from, protocol::Reply::from))));
        }
        Request::Locate { folder } => Reply::Located { workspace: review.locate(&folder)? },
        Request::Log { workspace, limit } => review.log(&workspace, limit).await?,
        Request::Changes { workspace, scope } => Reply::Changes(review.changes(&workspace, scope).await?),
        Request::Diff { workspace, scope, path } => {
            Reply::Diff { diff: review.diff(&workspace, scope, path).await? }
        }
        Request::Blame { workspace, path } => review.blame(&workspace, path).await?,
        Request::Preview { workspace, scope, path } => {
            Reply::Preview(review.preview(&workspace, scope, path).await?)
        }
        Request::Undo { workspace, scope, path, files } => {
            Reply::Undone { step: review.undo(&workspace, scope, path, files).await? }
        }
    }))
}
