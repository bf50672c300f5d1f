//! GET requests to a marketplace or to GitHub, with their limits and their errors.

use std::{io::Write, sync::OnceLock, time::Duration};

use reqwest::{Client, Response, StatusCode, redirect};
use secrecy::{ExposeSecret, SecretString};
use serde::de::DeserializeOwned;
use url::Url;

use crate::{
    domain::error::{Code, Error, Result},
    infrastructure::network::http,
};

/// For a whole JSON answer, and for any silence during a download.
const TIMEOUT: Duration = Duration::from_secs(15);
const MAX_REDIRECTS: usize = 5;
pub(super) const MAX_JSON_BYTES: usize = 2 << 20;

/// One service. The token is bound to the base URL here, and no method takes another URL.
pub(super) struct Api {
    name: &'static str,
    base: Url,
    token: Option<SecretString>,
    /// How it says that it has no such thing, besides 404.
    missing: Option<StatusCode>,
    /// Made on first use: loading the system's certificates would slow the daemon's start.
    client: OnceLock<reqwest::Result<Client>>,
}

#[derive(Clone, Copy)]
pub(super) struct Get<'a> {
    pub path: &'a [&'a str],
    pub query: &'a [(&'a str, &'a str)],
    pub max_bytes: usize,
}

impl<'a> Get<'a> {
    pub(super) fn new(path: &'a [&'a str], query: &'a [(&'a str, &'a str)]) -> Self {
        Self { path, query, max_bytes: MAX_JSON_BYTES }
    }
}

impl Api {
    pub(super) fn new(name: &'static str, base: Url, token: Option<SecretString>) -> Self {
        Self { name, base, token, missing: None, client: OnceLock::new() }
    }

    pub(super) fn also_missing_on(self, status: StatusCode) -> Self {
        Self { missing: Some(status), ..self }
    }

    /// Each part of `path` becomes exactly one segment.
    pub(super) fn url(&self, path: &[&str]) -> Url {
        let mut url = self.base.clone();
        if let Ok(mut segments) = url.path_segments_mut() {
            segments.pop_if_empty().extend(path);
        }
        url
    }

    pub(super) async fn json<T: DeserializeOwned>(&self, get: Get<'_>) -> Result<T> {
        let mut body = Vec::new();
        self.fetch(get, Some(TIMEOUT), &mut body).await?;
        // Serde's own message may quote the body, and a body may quote the token.
        serde_json::from_slice(&body).map_err(|error| {
            let cause = if error.is_data() { "has an unexpected shape" } else { "is not JSON" };
            self.bad_answer(cause)
        })
    }

    pub(super) async fn fetch(
        &self,
        get: Get<'_>,
        timeout: Option<Duration>,
        sink: &mut impl Write,
    ) -> Result<()> {
        let mut response = self.send(get, timeout).await?;
        let too_large = || self.bad_answer(&format!("is larger than {} MiB", get.max_bytes >> 20));
        if response.content_length().is_some_and(|it| it > get.max_bytes as u64) {
            return Err(too_large());
        }
        let mut room = get.max_bytes;
        while let Some(chunk) = response.chunk().await.map_err(|it| self.unreachable(&it))? {
            room = room.checked_sub(chunk.len()).ok_or_else(too_large)?;
            sink.write_all(&chunk).map_err(super::folder::failed)?;
        }
        Ok(())
    }

    async fn send(&self, get: Get<'_>, timeout: Option<Duration>) -> Result<Response> {
        let mut url = self.url(get.path);
        if !get.query.is_empty() {
            url.query_pairs_mut().extend_pairs(get.query);
        }
        let client = self.client.get_or_init(client).as_ref().map_err(|it| self.unreachable(it))?;
        let mut request = client.get(url);
        if let Some(timeout) = timeout {
            request = request.timeout(timeout);
        }
        if let Some(token) = &self.token {
            request = request.bearer_auth(token.expose_secret());
        }
        let response = request.send().await.map_err(|it| self.unreachable(&it))?;
        if response.status().is_success() { Ok(response) } else { Err(self.refusal(response.status())) }
    }

    fn refusal(&self, status: StatusCode) -> Error {
        let (code, what, hint) = match status.as_u16() {
            401 | 403 if self.token.is_some() => (
                Code::CatalogAuthenticationFailed,
                "refused the token",
                "Check `PC_AGENT_SKILLS_API_TOKEN` on the computer, then restart Regy.",
            ),
            401 | 403 => (
                Code::CatalogAuthenticationFailed,
                "refused the request",
                "It may be limiting requests from this address. Try again later.",
            ),
            _ if status == StatusCode::NOT_FOUND || Some(status) == self.missing => {
                (Code::SkillNotFound, "has no such skill", "It may have been moved. Search for it again.")
            }
            429 => (Code::CatalogRateLimited, "is getting too many requests", "Try again in a minute."),
            _ => (Code::CatalogUnavailable, "could not answer", "Try again later."),
        };
        Error::new(code, format!("{} {what} (HTTP {}).", self.name, status.as_u16())).hint(hint)
    }

    fn unreachable(&self, error: &reqwest::Error) -> Error {
        let cause = http::cause_in_words(error);
        Error::new(Code::CatalogUnavailable, format!("{} cannot be reached: {cause}.", self.name))
            .hint("Check the computer's connection, then try again.")
    }

    pub(super) fn bad_answer(&self, cause: &str) -> Error {
        Error::new(Code::CatalogResponseInvalid, format!("The answer from {} {cause}.", self.name))
            .hint("Try again later, or choose another skill.")
    }
}

/// On a redirect to another origin, reqwest drops the `Authorization` header.
fn client() -> reqwest::Result<Client> {
    Client::builder()
        .user_agent(http::USER_AGENT)
        .redirect(redirect::Policy::limited(MAX_REDIRECTS))
        .referer(false)
        .connect_timeout(TIMEOUT)
        .read_timeout(TIMEOUT)
        .build()
}
