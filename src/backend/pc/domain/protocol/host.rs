//! The computer itself: its state, its devices and pairing.

use super::wire;

wire! {
    #[serde(tag = "type", deny_unknown_fields)]
    pub enum HostRequest {
        /// Answered with `ok` at once, to tell a live link from a dead one.
        #[serde(rename = "host.ping")]
        Ping,
        #[serde(rename = "host.info")]
        Info,
    }

    #[serde(tag = "type")]
    pub enum HostReply {
        #[serde(rename = "host.info")]
        Info { host: HostInfo },
    }

    pub struct HostInfo {
        pub server_id: String,
        pub agent_version: String,
        pub hostname: String,
        pub username: String,
        pub os: String,
        pub home_dir: String,
    }
}
