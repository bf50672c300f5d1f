//! A bidirectional stream. A read and a write may wait at the same time.

use iroh::endpoint::{RecvStream, SendStream};
use tokio::sync::Mutex;
use tokio_util::sync::CancellationToken;
use wasm_bindgen::prelude::*;

const READ_BYTES: usize = 64 * 1024;

#[wasm_bindgen]
pub struct Stream {
    send: Mutex<SendStream>,
    receive: Mutex<RecvStream>,
    cancelled: CancellationToken,
}

impl Stream {
    pub(crate) fn new(send: SendStream, receive: RecvStream) -> Self {
        Self { send: send.into(), receive: receive.into(), cancelled: CancellationToken::new() }
    }

    async fn unless_cancelled<T>(&self, work: impl Future<Output = T>) -> Result<T, JsError> {
        self.cancelled.run_until_cancelled(work).await.ok_or_else(|| JsError::new("cancelled"))
    }
}

#[wasm_bindgen]
impl Stream {
    /// What has arrived, or `undefined` at the end. The sender waits while nobody reads.
    pub async fn read(&self) -> Result<Option<Vec<u8>>, JsError> {
        let mut receive = self.receive.lock().await;
        let mut bytes = vec![0; READ_BYTES];
        let length = self.unless_cancelled(receive.read(&mut bytes)).await??;
        Ok(length.map(|length| bytes[..length].to_vec()))
    }

    /// Waits while the other end's window is full.
    pub async fn write(&self, bytes: Vec<u8>) -> Result<(), JsError> {
        let mut send = self.send.lock().await;
        Ok(self.unless_cancelled(send.write_chunk(bytes.into())).await??)
    }

    pub async fn finish(&self) -> Result<(), JsError> {
        Ok(self.send.lock().await.finish()?)
    }

    /// Ends both directions, and any read or write that waits.
    pub async fn cancel(&self) {
        self.cancelled.cancel();
        // Either fails only when its direction has already ended.
        self.send.lock().await.reset(0u8.into()).ok();
        self.receive.lock().await.stop(0u8.into()).ok();
    }
}
