//! A device names the URL that the daemon posts to, so it must not lead into the computer's own network.

use std::net::{IpAddr, Ipv4Addr, Ipv6Addr};

use url::{Host, Origin, Url};

use crate::domain::error::{Code, Error, Result};

const URL_BYTES: usize = 2048;
pub const ALLOW_IT: &str =
    "If the push service is your own, name its origin in `PC_AGENT_PUSH_ALLOWED_ORIGINS`.";

/// From IANA's registry of special-purpose addresses, with multicast and all above it.
const RESERVED_V4: [([u8; 4], u32); 14] = [
    ([0, 0, 0, 0], 8),
    ([10, 0, 0, 0], 8),
    ([100, 64, 0, 0], 10),
    ([127, 0, 0, 0], 8),
    ([169, 254, 0, 0], 16),
    ([172, 16, 0, 0], 12),
    ([192, 0, 0, 0], 24),
    ([192, 0, 2, 0], 24),
    ([192, 88, 99, 0], 24),
    ([192, 168, 0, 0], 16),
    ([198, 18, 0, 0], 15),
    ([198, 51, 100, 0], 24),
    ([203, 0, 113, 0], 24),
    ([224, 0, 0, 0], 3),
];

pub struct Endpoint {
    pub url: Url,
    /// The user has named its origin, so any address will do.
    pub is_trusted: bool,
}

impl Endpoint {
    /// A name passes here. What it resolves to is for `is_public` to judge, at each dial.
    pub fn parse(text: &str, trusted: &[Origin]) -> Result<Self> {
        let malformed =
            |cause| Error::invalid(format!("The push endpoint {cause}.")).hint("Subscribe again.");
        let denied =
            |cause| Error::new(Code::PushDenied, format!("The push endpoint {cause}.")).hint(ALLOW_IT);
        if text.len() > URL_BYTES {
            return Err(malformed("is longer than 2 KiB"));
        }
        let url = Url::parse(text).map_err(|_| malformed("is not a URL"))?;
        let is_trusted = trusted.contains(&url.origin());
        let address: Option<IpAddr> = match url.host() {
            Some(Host::Ipv4(address)) => Some(address.into()),
            Some(Host::Ipv6(address)) => Some(address.into()),
            _ => None,
        };
        if !url.username().is_empty() || url.password().is_some() {
            Err(malformed("holds a user name or password"))
        } else if !is_trusted && url.scheme() != "https" {
            Err(denied("is not HTTPS"))
        } else if !is_trusted && !address.is_none_or(is_public) {
            Err(denied("is not on a public address"))
        } else {
            Ok(Self { url, is_trusted })
        }
    }
}

/// An entry of `PC_AGENT_PUSH_ALLOWED_ORIGINS`.
pub fn trusted_origin(text: &str) -> Result<Origin, String> {
    let url = Url::parse(text).ok().filter(|url| matches!(url.scheme(), "https" | "http"));
    let url = url.ok_or("must list origins, such as `https://push.example`")?;
    let origin = url.origin().ascii_serialization();
    if url.as_str() == format!("{origin}/") {
        Ok(url.origin())
    } else {
        Err(format!("must list origins and no more; write `{origin}`"))
    }
}

pub fn is_public(address: IpAddr) -> bool {
    match address.to_canonical() {
        IpAddr::V4(address) => RESERVED_V4
            .iter()
            .all(|&(network, bits)| (address.to_bits() ^ u32::from_be_bytes(network)).leading_zeros() < bits),
        IpAddr::V6(address) => is_public_v6(address),
    }
}

fn is_public_v6(address: Ipv6Addr) -> bool {
    match address.segments() {
        // NAT64, by which a network with no IPv4 reaches the address in the last 32 bits.
        [0x64, 0xff9b, 0, 0, 0, 0, ..] => is_public(Ipv4Addr::from_bits(address.to_bits() as u32).into()),
        // Protocol assignments with Teredo, documentation, and 6to4.
        [0x2001, ..0x200 | 0xdb8, ..] | [0x3fff, ..0x1000, ..] | [0x2002, ..] => false,
        [first, ..] => (0x2000..0x4000).contains(&first),
    }
}
