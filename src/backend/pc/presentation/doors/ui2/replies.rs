//! Sends a request's replies: large ones deflated, and bulk behind everything else.

use std::{io, time::Instant};

use bytes::Bytes;
use iroh::endpoint::SendStream;

use crate::{
    operational::blocking::blocking,
    presentation::{doors::exchange::Replies, frame::Frame},
};

/// Below this, a browser loses more time on inflating than the link saves.
const DEFLATE_FROM: usize = 4 << 10;
/// From here on, deflating takes milliseconds and leaves the runtime's threads.
const OFFLOAD_FROM: usize = 256 << 10;
/// Enough of a stream's raw bytes for a source file or a terminal's scrollback. Larger files are often
/// compressed already, and a window full of a deflated terminal flood would take minutes to draw.
const RAW_BYTES_DEFLATED: usize = 1 << 20;

/// A stream is bulk while it has sent this much more than `TALK_RATE` allows.
const BULK_FROM: f64 = 32_768.0;
/// Bytes a second; more than any model writes or any user types.
const TALK_RATE: f64 = 65_536.0;

pub struct PacedReplies {
    stream: SendStream,
    raw_bytes: usize,
    excess_bytes: f64,
    last_sent: Instant,
}

impl PacedReplies {
    pub fn new(stream: SendStream) -> Self {
        Self { stream, raw_bytes: 0, excess_bytes: 0.0, last_sent: Instant::now() }
    }
}

async fn encode(frame: Frame, may_deflate: bool) -> Bytes {
    let length = frame.payload().len();
    let deflated = if length < DEFLATE_FROM || !may_deflate {
        None
    } else if length < OFFLOAD_FROM {
        frame.encode_deflated()
    } else {
        let frame = frame.clone();
        blocking(move || frame.encode_deflated()).await
    };
    deflated.unwrap_or_else(|| frame.encode())
}

impl Replies for PacedReplies {
    async fn send(&mut self, frame: Frame) -> io::Result<()> {
        let may_deflate = match &frame {
            Frame::Json(_) => true,
            Frame::Raw(bytes) => {
                self.raw_bytes = self.raw_bytes.saturating_add(bytes.len());
                self.raw_bytes <= RAW_BYTES_DEFLATED
            }
        };
        let encoded = encode(frame, may_deflate).await;
        // Capped, so that a terminal is quick again a second after its flood.
        let earlier = self.excess_bytes.min(TALK_RATE) - self.last_sent.elapsed().as_secs_f64() * TALK_RATE;
        self.excess_bytes = earlier.max(0.0) + encoded.len() as f64;
        self.stream.set_priority(if self.excess_bytes < BULK_FROM { 0 } else { -1 })?;
        self.stream.write_chunk(encoded).await?;
        self.last_sent = Instant::now();
        Ok(())
    }
}
