//! Requests that belong to no session: history, models, directories and skills.

use std::collections::HashSet;

use serde_json::{Value, json};

use super::{
    Door, conversations,
    failure::{Failure, Outcome},
    pick,
    request::Query,
};
use crate::{
    domain::{
        error::{Code, Error},
        protocol::{Request, model::ModelRequest, workspace::WorkspaceRequest},
    },
    operational::caller::Caller,
};

const CATALOG_SKILL: [&str; 9] = [
    "id",
    "name",
    "description",
    "author",
    "sourceUrl",
    "repositoryUrl",
    "popularity",
    // Always null: neither provider gives one.
    "securityStatus",
    "updatedAt",
];
const INSTALLED_SKILL: [&str; 12] = [
    "installationId",
    "name",
    "description",
    "scope",
    "workspace",
    "managed",
    "origin",
    "provider",
    "skillId",
    "source",
    "contentHash",
    "installedAt",
];
const LISTED_SKILLS: usize = 512;

pub async fn answer(door: &Door, caller: &Caller, query: Query) -> Outcome {
    // The router's skill requests are v1's, and its replies are v1's with more fields.
    let skills = async |query: &Query| -> Outcome {
        Ok(json!(door.ask(caller, Request::parse(json!(query).to_string().as_bytes())?).await?))
    };
    match &query {
        Query::History {} => conversations::list(door, caller).await,
        Query::Delete { conversation_id } => conversations::delete(door, caller, conversation_id).await,
        Query::Models {} => models(door, caller).await,
        Query::Directory { path } => directory(door, caller, path).await,
        Query::SearchSkills { .. } => {
            let found = skills(&query).await?;
            let mut reply = pick(&found, &["type", "provider", "query", "nextOffset"]);
            reply["items"] = pick_each(&found["items"], &CATALOG_SKILL).into();
            Ok(reply)
        }
        Query::ListSkills { .. } => {
            let items = one_per_name(pick_each(&skills(&query).await?["items"], &INSTALLED_SKILL));
            Ok(json!({ "type": "skills.installed.listed", "items": items }))
        }
        Query::InstallSkill { .. } => Ok(
            json!({ "type": "skills.installed", "item": pick(&skills(&query).await?["item"], &INSTALLED_SKILL) }),
        ),
        Query::UninstallSkill { .. } => Ok(pick(&skills(&query).await?, &["type", "installationId"])),
    }
}

async fn models(door: &Door, caller: &Caller) -> Outcome {
    let listed = json!(door.ask(caller, ModelRequest::List { profiles: Vec::new() }).await?);
    let models = pick_each(&listed["models"], &["provider", "id", "name", "thinkingLevels"]);
    if models.is_empty() {
        let error = Error::new(Code::CatalogAuthenticationFailed, "Pi has no model with credentials.");
        return Err(error.hint("Run `pi` on the computer and type `/login`.").into());
    }
    Ok(json!({ "type": "models.listed", "models": models }))
}

async fn directory(door: &Door, caller: &Caller, path: &str) -> Outcome {
    let listed = door.ask(caller, WorkspaceRequest::Directory { path: path.into() }).await;
    let listed = listed.map_err(|error| match error.code {
        code @ (Code::DirectoryNotFound | Code::NotADirectory) => Failure::with_code(code, error),
        _ => Failure::with_code(Code::PathDenied, error),
    })?;
    let mut entries = pick_each(&json!(listed)["entries"], &["name", "path", "hasChildren"]);
    entries.iter_mut().for_each(|entry| entry["isDir"] = true.into());
    Ok(json!({ "type": "directory.listed", "path": path, "entries": entries }))
}

fn pick_each(list: &Value, fields: &[&str]) -> Vec<Value> {
    list.as_array().into_iter().flatten().map(|item| pick(item, fields)).collect()
}

/// Of several with one name, the first managed one stays, else the first.
fn one_per_name(mut skills: Vec<Value>) -> Vec<Value> {
    let name = |skill: &Value| skill["name"].to_string();
    let managed: HashSet<_> = skills.iter().filter(|skill| skill["managed"] == true).map(name).collect();
    let mut seen = HashSet::new();
    skills.retain(|skill| {
        (skill["managed"] == true || !managed.contains(&name(skill))) && seen.insert(name(skill))
    });
    skills.truncate(LISTED_SKILLS);
    skills
}
