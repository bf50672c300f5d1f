//! The frames of `regy/ui/2` and the control socket: the payload's length in four big-endian bytes,
//! one byte for its kind, then the payload.

use std::io::{self, Read, Write};

use bytes::{Buf, Bytes, BytesMut};
use flate2::{Compression, bufread::DeflateDecoder, write::DeflateEncoder};
use serde::Serialize;
use tokio_util::codec::Decoder;

use crate::domain::error::{Code, Error};

pub const HELLO_LIMIT: usize = 4 << 10;
/// Holds for a payload both as it is sent and once it is inflated.
pub const FRAME_LIMIT: usize = 16 << 20;

const HEADER_BYTES: usize = 5;
const JSON: u8 = 0;
const RAW: u8 = 1;
const DEFLATED: u8 = 0x80;

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Frame {
    Json(Bytes),
    Raw(Bytes),
}

#[derive(Debug, thiserror::Error)]
pub enum FrameError {
    #[error("A frame is over the limit of {0} bytes.")]
    TooLarge(usize),
    #[error("A frame has the unknown kind {0}.")]
    UnknownKind(u8),
    #[error("A frame is marked as deflated but cannot be inflated.")]
    BadDeflate,
    #[error("The stream ended inside a frame.")]
    Truncated,
    #[error("The stream broke off: {0}.")]
    Broken(#[from] io::Error),
}

impl From<FrameError> for Error {
    fn from(error: FrameError) -> Self {
        match error {
            FrameError::TooLarge(_) => {
                Error::new(Code::LimitExceeded, error.to_string()).hint("Send less at once.")
            }
            _ => Error::invalid(error.to_string()).hint("Try again; if it goes on, reload the app."),
        }
    }
}

impl Frame {
    pub fn json(message: &impl Serialize) -> Self {
        Self::Json(serde_json::to_vec(message).expect("messages have only text keys").into())
    }

    pub fn payload(&self) -> &Bytes {
        let (Self::Json(payload) | Self::Raw(payload)) = self;
        payload
    }

    pub fn encode(&self) -> Bytes {
        let mut encoded = Vec::with_capacity(HEADER_BYTES + self.payload().len());
        encoded.extend(header(self.payload().len(), self.kind()));
        encoded.extend_from_slice(self.payload());
        encoded.into()
    }

    /// `None` when deflating saves less than a tenth.
    pub fn encode_deflated(&self) -> Option<Bytes> {
        let mut encoder = DeflateEncoder::new(vec![0; HEADER_BYTES], Compression::new(2));
        encoder.write_all(self.payload()).ok()?;
        let mut encoded = encoder.finish().ok()?;
        let length = encoded.len() - HEADER_BYTES;
        encoded[..HEADER_BYTES].copy_from_slice(&header(length, self.kind() | DEFLATED));
        (length < self.payload().len() / 10 * 9).then(|| encoded.into())
    }

    fn kind(&self) -> u8 {
        match self {
            Self::Json(_) => JSON,
            Self::Raw(_) => RAW,
        }
    }
}

fn header(length: usize, kind: u8) -> [u8; HEADER_BYTES] {
    let [a, b, c, d] = u32::try_from(length).unwrap_or(u32::MAX).to_be_bytes();
    [a, b, c, d, kind]
}

/// Refuses a frame by its header, and takes memory only as the payload arrives.
#[derive(Debug, Clone, Copy)]
pub struct FrameDecoder {
    pub limit: usize,
}

impl Decoder for FrameDecoder {
    type Item = Frame;
    type Error = FrameError;

    fn decode(&mut self, buffer: &mut BytesMut) -> Result<Option<Frame>, FrameError> {
        let Some(&[a, b, c, d, kind]) = buffer.first_chunk() else { return Ok(None) };
        let length = u32::from_be_bytes([a, b, c, d]) as usize;
        if length > self.limit {
            return Err(FrameError::TooLarge(self.limit));
        }
        let frame = match kind & !DEFLATED {
            JSON => Frame::Json,
            RAW => Frame::Raw,
            _ => return Err(FrameError::UnknownKind(kind)),
        };
        if buffer.len() < HEADER_BYTES + length {
            return Ok(None);
        }
        buffer.advance(HEADER_BYTES);
        let payload = buffer.split_to(length).freeze();
        Ok(Some(frame(if kind & DEFLATED == 0 { payload } else { inflate(&payload, self.limit)? })))
    }

    fn decode_eof(&mut self, buffer: &mut BytesMut) -> Result<Option<Frame>, FrameError> {
        match self.decode(buffer)? {
            None if !buffer.is_empty() => Err(FrameError::Truncated),
            frame => Ok(frame),
        }
    }
}

fn inflate(payload: &[u8], limit: usize) -> Result<Bytes, FrameError> {
    let mut inflated = Vec::new();
    let mut decoder = DeflateDecoder::new(payload).take(limit as u64 + 1);
    decoder.read_to_end(&mut inflated).map_err(|_| FrameError::BadDeflate)?;
    if inflated.len() > limit { Err(FrameError::TooLarge(limit)) } else { Ok(inflated.into()) }
}
