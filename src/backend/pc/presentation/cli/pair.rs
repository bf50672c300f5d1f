//! `pair`: a new link from the running daemon.

use std::{
    io::{IsTerminal, stderr},
    path::Path,
};

use anyhow::Result;
use qrcode::{EcLevel, QrCode, render::unicode::Dense1x2};
use serde_json::json;

use super::{Options, ask, data_dir, output};
use crate::{
    domain::protocol::{
        Reply,
        host::{HostReply, HostRequest, Pairing},
    },
    presentation::client::{Client, ClientError},
};

pub async fn run(options: &Options) -> Result<()> {
    let pairing = create(&data_dir()?).await?;
    if options.json {
        let Pairing { link, code, expires_at } = pairing;
        output::print(
            json!({ "frontend_deep_link": link, "pairing_code": code, "pairing_expires_at": expires_at }),
        );
    } else {
        show(&pairing);
    }
    Ok(())
}

pub async fn create(data_dir: &Path) -> Result<Pairing, ClientError> {
    match ask(&Client::local(data_dir), HostRequest::CreatePairing).await? {
        Reply::Host(HostReply::Pairing { pairing }) => Ok(pairing),
        _ => Err(ClientError::Unexpected("a reply of another type".into())),
    }
}

/// Only the link goes to stdout, so that it can be piped.
pub fn show(pairing: &Pairing) {
    if let Ok(code) = QrCode::with_error_correction_level(&pairing.link, EcLevel::L) {
        // Scanners want dark on light, whatever the terminal's theme is.
        let (on, off) = if stderr().is_terminal() { ("\x1b[30;107m", "\x1b[0m") } else { ("", "") };
        for line in code.render::<Dense1x2>().build().lines() {
            output::remark(format_args!("{on}{line}{off}"));
        }
    }
    output::remark("Open this link to pair a browser. It works once, for ten minutes:");
    output::print(&pairing.link);
    if pairing.link.starts_with("http://") {
        output::remark(
            "It leads to this computer only. For a phone, name an HTTPS proxy in `PC_AGENT_FRONTEND_ORIGIN`.",
        );
    }
}
