//! `regy/ui/2`: a hello on the first stream, then one stream for each request.

mod hello;
mod replies;

use std::sync::Arc;

use iroh::endpoint::{Connection, RecvStream, SendStream, VarInt};
use tokio::task::JoinSet;
use tokio_util::codec::FramedRead;

use self::replies::PacedReplies;
use super::exchange;
use crate::{
    domain::protocol::hello::{CLOSED, EXPIRED, REVOKED},
    infrastructure::network::lobby::{Lobby, Seat},
    operational::{Services, caller::Caller, devices::Ending},
    presentation::{
        frame::{FRAME_LIMIT, FrameDecoder},
        router::Router,
    },
};

pub async fn serve(connection: Connection, services: Arc<Services>, lobby: Lobby, seat: Seat) {
    let admission = tokio::select! {
        admission = hello::answer(&connection, &services) => admission,
        () = seat.evicted() => None,
    };
    let Some(mut admission) = admission else { return connection.close(CLOSED.into(), b"closed") };
    let _vouch = lobby.vouch(connection.remote_id());
    drop(seat);
    // Each stream keeps its own window, so input that nobody reads holds up no other request.
    connection.set_receive_window(VarInt::from_u32(u32::MAX));

    let (router, caller) = (Router::new(services), admission.caller.clone());
    let mut requests = JoinSet::new();
    loop {
        tokio::select! {
            biased;
            ending = admission.ended() => break match ending {
                Ending::Revoked => connection.close(REVOKED.into(), b"revoked"),
                Ending::Expired => connection.close(EXPIRED.into(), b"expired"),
                Ending::Replaced => connection.close(CLOSED.into(), b"paired again"),
            },
            Some(_) = requests.join_next() => {}
            stream = connection.accept_bi() => match stream {
                Ok((send, receive)) => drop(requests.spawn(answer(router.clone(), caller.clone(), send, receive))),
                Err(_) => break,
            },
        }
    }
    // A revocation returns when the admission is dropped: by then nothing of the device's may run.
    requests.shutdown().await;
    drop(admission);
}

async fn answer(router: Router, caller: Caller, send: SendStream, receive: RecvStream) {
    let stopped = send.stopped();
    let frames = FramedRead::new(receive, FrameDecoder { limit: FRAME_LIMIT });
    let mut replies = PacedReplies::new(send);
    tokio::select! {
        biased;
        () = exchange::serve(&router, caller, frames, &mut replies) => {}
        _ = exchange::when_woken(stopped) => {}
    }
}
