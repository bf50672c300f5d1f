//! The wizard's last stage: how devices reach this computer, and who serves the app.

use anyhow::Result;
use dialoguer::Select;

use super::wizard::{ask, each, say};
use crate::{
    domain::address::{self, DEFAULT_FRONTEND_ORIGIN, DEFAULT_LISTEN},
    infrastructure::config::ConfigFile,
};

/// Those that win over what this stage saves.
pub const VARIABLES: [&str; 3] =
    ["PC_AGENT_IROH_RELAY_URLS", "PC_AGENT_FRONTEND_ORIGIN", "PC_AGENT_SELF_HOST_ADDRESS"];

#[derive(Clone, Copy, PartialEq)]
enum Way {
    Public,
    OwnRelay,
    SelfHosted,
}

const WAYS: [(Way, &str, &str); 3] = [
    (
        Way::Public,
        "Public relays",
        "Run by n0, Iroh's makers, for development and hobby use: rate-limited, with\n\
         no promise of uptime. n0 sees addresses, times and volumes, and advises\n\
         against using them for sensitive data.",
    ),
    (Way::OwnRelay, "My own relay", "An `iroh-relay` that you or your team run behind HTTPS."),
    (
        Way::SelfHosted,
        "Self-hosted",
        "Regy serves the app and a relay on one port, and needs no other host.\n\
         A phone reaches it only through an HTTPS proxy or tunnel of yours.",
    ),
];

pub fn choose(file: &mut ConfigFile) -> Result<()> {
    say("Browsers reach this computer through a relay, which cannot read the traffic.");
    for (_, title, meaning) in WAYS {
        say(&format!("\n{title}\n  {}", meaning.replace('\n', "\n  ")));
    }
    say("\n");
    let saved = file.values.clone();
    let before = match (saved.self_host_address, saved.relay_urls.is_empty()) {
        (Some(_), _) => Way::SelfHosted,
        (None, false) => Way::OwnRelay,
        (None, true) => Way::Public,
    };
    let menu = Select::new().with_prompt("    Connect through").items(WAYS.map(|(_, title, _)| title));
    let (way, ..) = WAYS[menu.default(before as usize).interact()?];
    // The origin names a proxy when self-hosted, and a static host otherwise.
    let origin = saved.frontend_origin.filter(|_| (way == Way::SelfHosted) == (before == Way::SelfHosted));

    let mut relays = Vec::new();
    if way == Way::OwnRelay {
        let known: Vec<_> = saved.relay_urls.iter().map(ToString::to_string).collect();
        let relay = |text: &str| address::service_url(text).map(String::from);
        relays = ask("Relay URLs, with commas between", &known.join(", "), |text| each(text, relay))?;
    }
    let (listen, origin) = if way == Way::SelfHosted {
        let suggestion = saved.self_host_address.unwrap_or(DEFAULT_LISTEN).to_string();
        let listen = ask("Listen on", &suggestion, address::listen_address)?;
        let proxy = |text: &str| match text {
            "" if listen.ip().is_loopback() => Ok(None),
            "" => Err("is needed, as that address reaches beyond this computer".into()),
            text => address::frontend_origin(text).map(Some),
        };
        (Some(listen.to_string()), ask("Your proxy's origin, if any", &origin.unwrap_or_default(), proxy)?)
    } else {
        say(&format!(
            "Whoever serves the app can do all that a paired device can. {DEFAULT_FRONTEND_ORIGIN}\n\
             serves whichever app its owner deployed, which may lack this build's screens.\n\
             `regy-pc-agent frontend export` writes this build's app for a host of yours."
        ));
        let suggestion = origin.as_deref().unwrap_or(DEFAULT_FRONTEND_ORIGIN);
        let origin = ask("The app's origin", suggestion, address::frontend_origin)?;
        (None, Some(origin).filter(|origin| origin != DEFAULT_FRONTEND_ORIGIN))
    };
    file.set_list("server.iroh_relay_urls", &relays);
    file.set_text("server.self_host_address", listen.as_deref());
    file.set_text("frontend_origin", origin.as_deref());
    Ok(())
}
