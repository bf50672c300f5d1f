//! SkillsPool: an open index of skills that live in GitHub repositories.

use std::sync::Arc;

use serde::Deserialize;

use super::{
    catalog::{Page, Search},
    github::{GitHub, TreeUrl},
    http::{Api, Get},
};
use crate::domain::{error::Result, protocol::skills::CatalogSkill, skills::package::Package};

pub(super) const ID: &str = "skillspool";
pub(super) const NAME: &str = "SkillsPool";
pub(super) const BASE_URL: &str = "https://skillspool.org";

pub(super) struct SkillsPool {
    pub api: Api,
    pub github: GitHub,
}

#[derive(Deserialize)]
struct Answer<T> {
    data: T,
    total: Option<u64>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Entry {
    slug: String,
    name: String,
    description: Option<String>,
    author: Option<String>,
    stars: Option<u64>,
    date_modified: Option<String>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Detail {
    code_repository: String,
}

impl SkillsPool {
    pub(super) async fn search(&self, search: Search<'_>) -> Result<Page> {
        let (limit, offset) = (search.limit.to_string(), search.offset.to_string());
        let query = [("q", search.query), ("limit", &limit), ("offset", &offset)];
        let get = match search.query {
            "" => Get::new(&["api", "v1", "skills"], &query[1..]),
            _ => Get::new(&["api", "v1", "skills", "search"], &query),
        };
        let Answer::<Vec<Entry>> { data, total } = self.api.json(get).await?;
        let count = data.len() as u64;
        let has_more = match total {
            Some(total) => u64::from(search.offset) + count < total,
            None => count >= u64::from(search.limit),
        };
        Ok(Page { items: data.into_iter().map(|entry| self.item(entry)).collect(), has_more })
    }

    pub(super) async fn download(&self, slug: &str, held: Option<Arc<Package>>) -> Result<Arc<Package>> {
        let answer: Answer<Detail> = self.api.json(Get::new(&["api", "v1", "skills", slug], &[])).await?;
        let source = answer.data.code_repository;
        let mut tree = TreeUrl::parse(&source)
            .ok_or_else(|| self.api.bad_answer("does not name a folder of a GitHub repository"))?;
        let commit = self.github.resolve(&mut tree).await?;
        if let Some(held) = held.filter(|it| it.revision == commit && it.source == source) {
            return Ok(held);
        }
        let files = self.github.files(tree, &commit).await?;
        Package::new(ID, slug, source, Some(commit), files).map(Arc::new)
    }

    fn item(&self, entry: Entry) -> CatalogSkill {
        let mut source_url = self.api.url(&["api", "v1", "skills", &entry.slug]);
        // A private mirror's base URL may hold a password.
        let _ = (source_url.set_username(""), source_url.set_password(None));
        CatalogSkill {
            id: entry.slug,
            name: entry.name,
            description: entry.description.unwrap_or_default(),
            author: entry.author,
            source_url: source_url.into(),
            repository_url: None,
            popularity: entry.stars,
            updated_at: entry.date_modified,
        }
    }
}
