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
        HostRequest::RenameDevice { device_id, label } => {
            devices.rename(&device_id, &label).await.map(|()| ok())?
        }
        HostRequest::RevokeDevice { device_id } => {
            // Also first, since a device that revokes itself loses this request with its connection.
            services.providers.cancel_for(&device_id);
            let revoked = devices.revoke(&device_id).await;
            services.providers.cancel_for(&device_id);
            revoked.map(|()| ok())?
        }
        HostRequest::CreatePairing => one(HostReply::Pairing { pairing: host.create_pairing(caller).await? }),
    })
}
