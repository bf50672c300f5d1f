//! The versions that Regy accepts and installs. The container image gets them through `setup`.

use semver::Version;

pub const OLDEST_NODE: Version = Version::new(22, 19, 0);
pub const OLDEST_PI: Version = Version::new(0, 99, 0);
pub const PINNED_NODE: Version = Version::new(22, 19, 0);
pub const PINNED_PI: Version = Version::new(1, 11, 0);
pub const PI_PACKAGE: &str = "@earendil-works/pi-coding-agent";
pub const NODE_DOWNLOADS: &str = "https://nodejs.org/dist";

/// Node's name for this platform, and the SHA-256 of its official archive.
pub fn node_platform() -> Option<(&'static str, &'static str)> {
    Some(match (std::env::consts::OS, std::env::consts::ARCH) {
        ("linux", "x86_64") => {
            ("linux-x64", "d36e56998220085782c0ca965f9d51b7726335aed2f5fc7321c6c0ad233aa96d")
        }
        ("linux", "aarch64") => {
            ("linux-arm64", "d32817b937219b8f131a28546035183d79e7fd17a86e38ccb8772901a7cd9009")
        }
        ("macos", "x86_64") => {
            ("darwin-x64", "3cfed4795cd97277559763c5f56e711852d2cc2420bda1cea30c8aa9ac77ce0c")
        }
        ("macos", "aarch64") => {
            ("darwin-arm64", "c59006db713c770d6ec63ae16cb3edc11f49ee093b5c415d667bb4f436c6526d")
        }
        _ => return None,
    })
}
