//! The two marketplaces behind one interface.

use std::sync::Arc;

use url::Url;

use super::{
    github::GitHub,
    http::Api,
    skills_sh::{self, SkillsSh},
    skillspool::{self, SkillsPool},
};
use crate::domain::{
    error::{Code, Error, Result},
    protocol::skills::{CatalogSkill, SkillProvider},
    settings::SkillSettings,
    skills::package::Package,
};

const MAX_PAGE_SIZE: u32 = 100;
const MAX_QUERY_BYTES: usize = 512;
const MAX_ID_BYTES: usize = 512;

pub struct Catalog {
    default_provider: String,
    skillspool: SkillsPool,
    /// Absent without a token.
    skills_sh: Option<SkillsSh>,
}

#[derive(Debug, Clone, Copy)]
pub struct Search<'a> {
    /// Trimmed. Empty browses.
    pub query: &'a str,
    pub limit: u32,
    pub offset: u32,
}

pub struct Page {
    pub items: Vec<CatalogSkill>,
    pub has_more: bool,
}

impl Catalog {
    pub fn new(settings: &SkillSettings) -> Self {
        let base = |provider: &str, usual: &str| match &settings.api_base_url {
            Some(url) if settings.provider == provider => url.clone(),
            _ => Url::parse(usual).expect("a constant URL"),
        };
        let pool = Api::new(skillspool::NAME, base(skillspool::ID, skillspool::BASE_URL), None);
        let skills_sh = settings.api_token.clone().map(|token| {
            SkillsSh(Api::new(skills_sh::NAME, base(skills_sh::ID, skills_sh::BASE_URL), Some(token)))
        });
        Self {
            default_provider: settings.provider.clone(),
            skillspool: SkillsPool { api: pool, github: GitHub::new(settings.github_api_url.clone()) },
            skills_sh,
        }
    }

    pub fn default_provider(&self) -> &str {
        &self.default_provider
    }

    pub fn providers(&self) -> Vec<SkillProvider> {
        let mut providers = [
            (skillspool::ID, skillspool::NAME, true),
            (skills_sh::ID, skills_sh::NAME, self.skills_sh.is_some()),
        ]
        .map(|(id, name, configured)| SkillProvider { id: id.into(), name: name.into(), configured });
        providers.sort_by_key(|it| it.id != self.default_provider);
        providers.into()
    }

    pub async fn search(&self, provider: &str, search: Search<'_>) -> Result<Page> {
        if !(1..=MAX_PAGE_SIZE).contains(&search.limit) {
            return Err(Error::invalid(format!("`limit` must be from 1 to {MAX_PAGE_SIZE}.")));
        }
        if search.query.len() > MAX_QUERY_BYTES {
            return Err(Error::invalid(format!("The search is longer than {MAX_QUERY_BYTES} bytes."))
                .hint("Search for a few words."));
        }
        match provider {
            skillspool::ID => self.skillspool.search(search).await,
            other => self.skills_sh(other)?.search(search).await,
        }
    }

    /// `held` is an earlier download of this skill, which is the answer if its commit is still the latest.
    pub async fn download(
        &self,
        provider: &str,
        skill_id: &str,
        held: Option<Arc<Package>>,
    ) -> Result<Arc<Package>> {
        let leaves_its_place = |part: &str| matches!(part.trim(), "" | "." | "..");
        if skill_id.len() > MAX_ID_BYTES
            || skill_id.contains(char::is_control)
            || skill_id.split('/').any(leaves_its_place)
        {
            return Err(Error::invalid(format!("`{skill_id:.80}` is not a skill's id."))
                .hint("Use an id from the search results."));
        }
        match provider {
            skillspool::ID => self.skillspool.download(skill_id, held).await,
            other => self.skills_sh(other)?.download(skill_id).await.map(Arc::new),
        }
    }

    fn skills_sh(&self, provider: &str) -> Result<&SkillsSh> {
        if provider != skills_sh::ID {
            let message = format!("There is no skill provider called `{provider:.80}`.");
            return Err(
                Error::new(Code::CatalogNotConfigured, message).hint("Use `skillspool` or `skills_sh`.")
            );
        }
        self.skills_sh.as_ref().ok_or_else(|| {
            Error::new(Code::CatalogNotConfigured, "skills.sh needs a token.")
                .hint("Set `PC_AGENT_SKILLS_API_TOKEN` on the computer, then restart Regy.")
        })
    }
}
