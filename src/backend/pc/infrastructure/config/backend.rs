//! The control backend of outbound mode, which only variables can name.

use std::time::Duration;

use secrecy::SecretString;
use url::Url;

use super::{
    ConfigError, MAX_SECONDS, Variables,
    rules::{self, Ruling},
};

const URL: &str = "PC_AGENT_BACKEND_URL";
const TOKEN: &str = "PC_AGENT_TOKEN";

/// Has no `Debug`: the URL may hold a secret too.
pub struct Backend {
    pub url: Url,
    pub token: SecretString,
    pub host_id: String,
    pub heartbeat: Duration,
    /// Between two attempts to connect.
    pub longest_pause: Duration,
}

impl Backend {
    pub fn load(variables: &Variables) -> Result<Option<Self>, ConfigError> {
        let alone = |set, unset| Err(ConfigError(format!("`{set}` needs `{unset}`; set both, or neither")));
        let (url, token) = match (variables.value(URL, socket_url)?, variables.value(TOKEN, bearer_token)?) {
            (Some(url), Some(token)) => (url, token),
            (None, None) => return Ok(None),
            (Some(_), None) => return alone(URL, TOKEN),
            (None, Some(_)) => return alone(TOKEN, URL),
        };
        let host_id = variables.value("PC_AGENT_HOST_ID", |id| Ok(id.to_owned()))?;
        let heartbeat = variables.value("PC_AGENT_HEARTBEAT_SECONDS", rules::count(MAX_SECONDS))?;
        let ceiling = |text: &str| if text == "0" { Ok(1) } else { rules::count(MAX_SECONDS)(text) };
        let longest_pause = variables.value("PC_AGENT_RECONNECT_MAX_SECONDS", ceiling)?;
        Ok(Some(Self {
            url,
            token,
            host_id: host_id.unwrap_or_else(|| format!("host_{}", uuid::Uuid::new_v4())),
            heartbeat: Duration::from_secs(heartbeat.unwrap_or(15)),
            longest_pause: Duration::from_secs(longest_pause.unwrap_or(30)),
        }))
    }
}

fn socket_url(text: &str) -> Ruling<Url> {
    match Url::parse(text).ok().filter(|url| matches!(url.scheme(), "ws" | "wss")) {
        None => Err("must be a URL that starts with `wss://` or `ws://`".into()),
        Some(url) if !url.username().is_empty() || url.password().is_some() => {
            Err(format!("cannot hold a name or password; put the secret in `{TOKEN}`"))
        }
        Some(url) => Ok(url),
    }
}

fn bearer_token(text: &str) -> Ruling<SecretString> {
    if text.bytes().all(|byte| byte.is_ascii_graphic() || byte == b' ') {
        return Ok(text.into());
    }
    Err("has a character that an HTTP header cannot carry; set it to the token alone".into())
}
