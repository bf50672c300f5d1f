//! The embedded Iroh relay. It carries traffic to and from this daemon only.

use std::{
    pin::Pin,
    sync::Arc,
    task::{Context, Poll, ready},
    time::Duration,
};

use bytes::Bytes;
use futures_util::{Sink, SinkExt, Stream, StreamExt};
use iroh::EndpointId;
use iroh_relay::{
    ExportKeyingMaterial, KeyCache,
    http::ProtocolVersion,
    protos::{handshake, relay::MAX_PACKET_SIZE, streams::StreamError},
    server::{Access, Metrics, OnDisconnectGuard, client::Config, clients::Clients, streams::RelayedStream},
};
use tokio::{
    io::{AsyncRead, AsyncWrite},
    sync::Notify,
};
use tokio_util::sync::WaitForCancellationFutureOwned;
use tokio_websockets::{Limits, Message, ServerBuilder, WebSocketStream};

use super::lobby::Seat;

const HANDSHAKE_DEADLINE: Duration = Duration::from_secs(10);
/// The library's two seconds would drop a phone on a slow link in the middle of a download.
const WRITE_DEADLINE: Duration = Duration::from_secs(30);

// Frame types of the relay protocol, from `iroh_relay::protos::common::FrameType`.
const DATAGRAM: u8 = 4;
const DATAGRAM_BATCH: u8 = 5;
const PING: u8 = 9;
const PONG: u8 = 10;

pub struct Relay {
    daemon: EndpointId,
    clients: Clients,
    keys: KeyCache,
    metrics: Arc<Metrics>,
    daemon_joined: Notify,
}

impl Relay {
    pub fn new(daemon: EndpointId) -> Self {
        Self {
            daemon,
            clients: Clients::default(),
            keys: KeyCache::new(256),
            metrics: Arc::default(),
            daemon_joined: Notify::new(),
        }
    }

    pub async fn daemon_joined(&self) {
        self.daemon_joined.notified().await;
    }

    /// Takes over a connection that was upgraded to a WebSocket.
    pub async fn admit<Io>(&self, io: Io, version: ProtocolVersion, seat: Seat)
    where
        Io: AsyncRead + AsyncWrite + Unpin + Send + 'static,
    {
        let limits = Limits::default().max_payload_len(Some(MAX_PACKET_SIZE + 1));
        let mut socket = Socket {
            frames: ServerBuilder::new().limits(limits).serve(io),
            only_to: None,
            evicted: Box::pin(seat.evicted()),
            seat,
        };
        let greet = async {
            handshake::serverside(&mut socket, None).await?.authorize_if(Access::Allow, &mut socket).await
        };
        let Ok(Ok(client)) = tokio::time::timeout(HANDSHAKE_DEADLINE, greet).await else { return };
        socket.seat.identify(client);
        socket.only_to = (client != self.daemon).then_some(self.daemon);
        let stream = RelayedStream::new(socket, self.keys.clone());
        let mut config = Config::new(OnDisconnectGuard::empty(client), stream, version);
        config.write_timeout = WRITE_DEADLINE;
        self.clients.register(config, self.metrics.clone());
        if client == self.daemon {
            self.daemon_joined.notify_one();
        }
    }

    pub async fn shut_down(&self) {
        self.clients.shutdown().await;
    }
}

/// Whether a frame from anyone but the daemon goes on. The library would disconnect the
/// *recipient* of an empty or oversized datagram, so those stop here too.
pub fn may_pass(frame: &[u8], daemon: EndpointId) -> bool {
    let carries_data_to_daemon = |rest: &[u8], header_bytes| {
        let datagram = rest.strip_prefix(daemon.as_bytes().as_slice());
        datagram.is_some_and(|it| it.len() > header_bytes) && frame.len() <= MAX_PACKET_SIZE
    };
    match frame {
        [PING | PONG, ..] => true,
        [DATAGRAM, rest @ ..] => carries_data_to_daemon(rest, 1),
        [DATAGRAM_BATCH, rest @ ..] => carries_data_to_daemon(rest, 3),
        _ => false,
    }
}

/// A WebSocket as the relay library wants it, with the filter and eviction built in.
struct Socket<Io> {
    frames: WebSocketStream<Io>,
    only_to: Option<EndpointId>,
    evicted: Pin<Box<WaitForCancellationFutureOwned>>,
    seat: Seat,
}

impl<Io: AsyncRead + AsyncWrite + Unpin> Stream for Socket<Io> {
    type Item = Result<Bytes, StreamError>;

    fn poll_next(mut self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<Option<Self::Item>> {
        if self.evicted.as_mut().poll(context).is_ready() {
            return Poll::Ready(None);
        }
        while let Some(message) = ready!(self.frames.poll_next_unpin(context)) {
            let message = message.map_err(StreamError::from_std)?;
            if message.is_binary() && self.only_to.is_none_or(|daemon| may_pass(message.as_payload(), daemon))
            {
                return Poll::Ready(Some(Ok(message.into_payload().into())));
            }
        }
        Poll::Ready(None)
    }
}

impl<Io: AsyncRead + AsyncWrite + Unpin> Sink<Bytes> for Socket<Io> {
    type Error = StreamError;

    fn poll_ready(mut self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<Result<(), StreamError>> {
        self.frames.poll_ready_unpin(context).map_err(StreamError::from_std)
    }

    fn start_send(mut self: Pin<&mut Self>, frame: Bytes) -> Result<(), StreamError> {
        self.frames.start_send_unpin(Message::binary(frame)).map_err(StreamError::from_std)
    }

    fn poll_flush(mut self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<Result<(), StreamError>> {
        // The library flushes without a deadline, so a peer that reads nothing is stuck here.
        if self.evicted.as_mut().poll(context).is_ready() {
            return Poll::Ready(Err("evicted".into()));
        }
        self.frames.poll_flush_unpin(context).map_err(StreamError::from_std)
    }

    fn poll_close(mut self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<Result<(), StreamError>> {
        self.frames.poll_close_unpin(context).map_err(StreamError::from_std)
    }
}

/// TLS ends at the user's proxy, if anywhere, so clients always answer a challenge.
impl<Io> ExportKeyingMaterial for Socket<Io> {
    fn export_keying_material<T: AsMut<[u8]>>(&self, _: T, _: &[u8], _: Option<&[u8]>) -> Option<T> {
        None
    }
}
