//! Who gets in, and who does not.

use serde_json::json;

use crate::support::{Daemon, Device, Home};

#[tokio::test]
async fn the_printed_link_pairs_a_device_that_stays_paired_across_a_restart() {
    let mut daemon = Daemon::start_in(Home::new()).await;
    let device = Device::pair(&daemon.link, "Phone").await;
    let info = device.client.ask(json!({ "type": "host.info" })).await;
    assert_eq!(info["host"]["serverId"], daemon.link.server_id);

    daemon.restart().await;
    let client = device.connect().await;
    assert_eq!(client.ask(json!({ "type": "host.info" })).await, info);
    assert_eq!(daemon.local().ask(json!({ "type": "host.info" })).await, info);
}
