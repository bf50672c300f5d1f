//! `pair`: a new link from the running daemon.

use std::io::{IsTerminal, stderr};

use anyhow::Result;
use qrcode::{EcLevel, QrCode, render::unicode::Dense1x2};
use serde_json::json;

use super::{Options, ask, data_dir, output, unexpected};
use crate::{
    domain::protocol::{
        Reply,
        host::{HostReply, HostRequest, Pairing},
    },
    presentation::client::Client,
};

pub async fn run(options: &Options) -> Result<()> {
    let reply = ask(&Client::local(&data_dir()?), HostRequest::CreatePairing).await?;
    let Reply::Host(HostReply::Pairing { pairing }) = reply else { return Err(unexpected()) };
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
