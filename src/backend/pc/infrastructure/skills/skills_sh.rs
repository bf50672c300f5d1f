//! skills.sh: needs a token, and sends a skill's files inline.

use serde::Deserialize;
use url::Url;

use super::{
    catalog::{Page, Search},
    github::repository_url,
    http::{Api, Get},
};
use crate::domain::{
    error::Result,
    merge::Blob,
    protocol::skills::CatalogSkill,
    skills::package::{Package, SkillFiles, invalid},
};

pub(super) const ID: &str = "skills_sh";
pub(super) const NAME: &str = "skills.sh";
pub(super) const BASE_URL: &str = "https://skills.sh";

pub(super) struct SkillsSh(pub Api);

#[derive(Deserialize)]
struct Answer {
    data: Vec<Entry>,
    pagination: Option<Pagination>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Pagination {
    has_more: bool,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Entry {
    id: String,
    name: String,
    source: String,
    source_type: String,
    url: String,
    installs: Option<u64>,
    install_url: Option<String>,
}

#[derive(Deserialize)]
struct Detail {
    source: String,
    hash: Option<String>,
    files: Option<Vec<InlineFile>>,
}

#[derive(Deserialize)]
struct InlineFile {
    path: String,
    contents: String,
}

impl SkillsSh {
    pub(super) async fn search(&self, search: Search<'_>) -> Result<Page> {
        let limit = search.limit.to_string();
        let (entries, has_more) = if search.query.is_empty() {
            let page = (search.offset / search.limit).to_string();
            let query = [("view", "all-time"), ("page", &page), ("per_page", &limit)];
            let answer: Answer = self.0.json(Get::new(&["api", "v1", "skills"], &query)).await?;
            (answer.data, answer.pagination.is_some_and(|it| it.has_more))
        } else if search.offset == 0 {
            let query = [("q", search.query), ("limit", &limit)];
            let answer: Answer = self.0.json(Get::new(&["api", "v1", "skills", "search"], &query)).await?;
            (answer.data, false)
        } else {
            // Its search has one page only.
            (Vec::new(), false)
        };
        Ok(Page { items: entries.into_iter().map(Entry::into_item).collect(), has_more })
    }

    pub(super) async fn download(&self, id: &str) -> Result<Package> {
        let path: Vec<&str> = ["api", "v1", "skills"].into_iter().chain(id.split('/')).collect();
        let detail: Detail = self.0.json(Get::new(&path, &[])).await?;
        let mut files = SkillFiles::default();
        for file in detail.files.ok_or_else(|| invalid("skills.sh has none of its files"))? {
            files.add(&file.path, Blob::plain(file.contents))?;
        }
        let source = repository_of_source(&detail.source).unwrap_or(detail.source);
        Package::new(ID, id, source, detail.hash, files)
    }
}

impl Entry {
    fn into_item(self) -> CatalogSkill {
        let repository_url = match self.source_type.as_str() {
            "well-known" => None,
            _ => (self.install_url.as_deref().and_then(repository_of_url))
                .or_else(|| repository_of_source(&self.source)),
        };
        CatalogSkill {
            author: self.source.split('/').next().filter(|it| !it.is_empty()).map(str::to_owned),
            id: self.id,
            name: self.name,
            description: String::new(),
            source_url: self.url,
            repository_url,
            popularity: self.installs,
            updated_at: None,
        }
    }
}

fn repository_of_url(url: &str) -> Option<String> {
    let url = Url::parse(url).ok().filter(|it| it.host_str() == Some("github.com"))?;
    let mut segments = url.path_segments()?;
    let (owner, repository) = (segments.next()?, segments.next()?);
    repository_url(owner, repository.strip_suffix(".git").unwrap_or(repository))
}

fn repository_of_source(source: &str) -> Option<String> {
    let (owner, repository) = source.split_once('/')?;
    repository_url(owner, repository)
}
