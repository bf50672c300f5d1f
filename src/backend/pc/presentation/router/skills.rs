//! Routes `skills.*`.

use std::sync::Arc;

use futures_util::{StreamExt, stream};

use super::{Outputs, many, ok, one};
use crate::{
    domain::{
        error::Result,
        protocol::skills::{SkillsReply as Reply, SkillsRequest as Request},
    },
    operational::skills::{Install, Skills},
};

pub(super) async fn route(skills: &Arc<Skills>, request: Request) -> Result<Outputs> {
    Ok(match request {
        Request::Providers => one(Reply::Providers { providers: skills.providers() }),
        Request::Search { provider, query, limit, offset } => {
            one(skills.search(provider, &query.unwrap_or_default(), limit, offset).await?)
        }
        Request::Preview { provider, skill_id } => {
            one(Reply::Previewed(skills.preview(&provider, &skill_id).await?))
        }
        Request::PreviewFile { provider, skill_id, content_hash, path } => {
            let text = skills.preview_file(&provider, &skill_id, &content_hash, &path).await?;
            one(Reply::PreviewedFile { path, text })
        }
        Request::List { workspace, include_all, workspaces, folders_only } => {
            let others = if include_all { workspaces } else { Vec::new() };
            let listings = skills.list(workspace, others).await?;
            many(listings.take(if folders_only { 1 } else { 2 }).map(Reply::Listed))
        }
        Request::Install { provider, skill_id, scope, workspace, confirm_update, content_hash } => {
            let install = Install { provider, skill_id, scope, workspace, confirm_update, content_hash };
            one(Reply::Installed { item: skills.install(install).await? })
        }
        Request::PlanUpdate { installation_id } => {
            let (plan, files) = skills.plan_update(&installation_id).await?;
            let files = files.into_iter().map(|file| Reply::PlannedFile { file });
            many(stream::iter([Reply::Planned(plan)].into_iter().chain(files)))
        }
        Request::Update { installation_id, plan_id, resolutions } => {
            one(Reply::Installed { item: skills.update(&installation_id, plan_id, resolutions).await? })
        }
        Request::Uninstall { installation_id } => {
            let kept_at = skills.uninstall(&installation_id).await?;
            one(Reply::Uninstalled { installation_id, kept_at })
        }
        Request::Trust { workspace } => {
            skills.trust(&workspace).await?;
            ok()
        }
    })
}
