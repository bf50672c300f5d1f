//! Requests about the computer, its devices and pairing.

use super::{Outputs, ok, one};
use crate::{
    domain::{
        error::Result,
        protocol::host::{HostReply, HostRequest},
    },
    operational::{Services, caller::Caller},
};

pub(super) async fn route(services: &Services, caller: &Caller, request: HostRequest) -> Result<Outputs> {
    let Services { host, devices, board, .. } = services;
    Ok(match request {
        HostRequest::Ping => ok(),
        HostRequest::Info => one(HostReply::Info { host: host.info.clone() }),
        HostRequest::Status => one(HostReply::Status { status: host.status(board) }),
        HostRequest::ListDevices => one(HostReply::Devices { devices: devices.list().await? }),
        HostRequest::RevokeDevice { device_id } => devices.revoke(&device_id).await.map(|()| ok())?,
        HostRequest::CreatePairing => one(HostReply::Pairing { pairing: host.create_pairing(caller).await? }),
    })
}
