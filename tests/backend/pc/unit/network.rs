//! What strangers may do with the daemon's sockets.

use futures_util::FutureExt;
use iroh::SecretKey;
use iroh_relay::protos::relay::MAX_PACKET_SIZE;
use regy::infrastructure::network::{
    lobby::{CAPACITY, Lobby},
    relay::may_pass,
};

#[test]
fn a_full_lobby_evicts_its_oldest_stranger_and_never_a_paired_device() {
    let lobby = Lobby::default();
    let (owner, owners_id) = (lobby.enter(), SecretKey::generate().public());
    owner.identify(owners_id);
    let vouch = lobby.vouch(owners_id);
    drop(lobby.vouch(owners_id));
    let strangers: Vec<_> = (0..CAPACITY + 2).map(|_| lobby.enter()).collect();

    let evicted: Vec<_> =
        (0..strangers.len()).filter(|n| strangers[*n].evicted().now_or_never().is_some()).collect();
    assert_eq!(evicted, [0, 1]);
    assert!(owner.evicted().now_or_never().is_none());
    drop(vouch);
    lobby.enter();
    assert!(owner.evicted().now_or_never().is_some());
}

#[test]
fn the_relay_passes_only_datagrams_that_it_can_deliver_to_the_daemon() {
    let [daemon, other] = [1, 2].map(|seed| SecretKey::from_bytes(&[seed; 32]).public());
    // Single datagrams and batches, with the bytes that come before their content.
    for (kind, header) in [(4, 34), (5, 36)] {
        let passes = |to: iroh::EndpointId, length| {
            let mut frame = [&[kind], to.as_bytes().as_slice()].concat();
            frame.resize(length, 1);
            may_pass(&frame, daemon)
        };
        assert!(passes(daemon, header + 1) && passes(daemon, MAX_PACKET_SIZE));
        assert!(!passes(other, header + 1));
        assert!(!passes(daemon, 0) && !passes(daemon, header) && !passes(daemon, MAX_PACKET_SIZE + 1));
    }
}
