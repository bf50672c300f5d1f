//! One request and its replies, on a stream of their own.

use std::{future::pending, io};

use bytes::Bytes;
use futures_util::{Stream, StreamExt, stream};
use tokio::sync::mpsc;

use crate::{
    domain::{
        error::{Code, Error, Result},
        protocol::{Reply, Request},
    },
    operational::caller::Caller,
    presentation::{
        frame::{FRAME_LIMIT, Frame, FrameError},
        router::{Inputs, Output, Outputs, Router},
    },
};

/// The half of a stream that leads to the client.
pub trait Replies: Send {
    /// Returns once the transport has room for more.
    fn send(&mut self, frame: Frame) -> impl Future<Output = io::Result<()>> + Send;
}

/// Returns when the request is answered or the client's half breaks off. Dropping it cancels the request.
pub async fn serve(
    router: &Router,
    caller: Caller,
    mut frames: impl Stream<Item = Result<Frame, FrameError>> + Unpin,
    replies: &mut impl Replies,
) {
    let request = match frames.next().await {
        Some(Ok(Frame::Json(json))) => Request::parse(&json),
        Some(Ok(Frame::Raw(_))) => {
            Err(Error::invalid("A stream must start with a JSON request, not raw bytes."))
        }
        Some(Err(error)) => Err(error.into()),
        None => return,
    };
    let sent = match request {
        Ok(request) => {
            let (feed, inputs) = input_channel();
            tokio::select! {
                biased;
                sent = send_all(router.call(caller, request, inputs), replies) => sent,
                _ = when_woken(pass_inputs(frames, feed)) => Ok(()),
            }
        }
        Err(error) => replies.send(refusal(error)).await,
    };
    sent.unwrap_or_else(|error| tracing::debug!(%error, "the client left a request"));
}

/// Keeps `future` from being polled with every reply, as each look at a QUIC stream takes the connection's lock.
pub async fn when_woken<F: Future>(future: F) -> Option<F::Output> {
    stream::FuturesUnordered::from_iter([future]).next().await
}

async fn send_all(mut outputs: Outputs, replies: &mut impl Replies) -> io::Result<()> {
    while let Some(output) = outputs.next().await {
        let frame = match output {
            Output::Message(reply) => Frame::json(&reply),
            Output::Bytes(bytes) => Frame::Raw(bytes),
        };
        if frame.payload().len() > FRAME_LIMIT {
            let message = format!("The reply is over the limit of {FRAME_LIMIT} bytes.");
            return replies
                .send(refusal(Error::new(Code::LimitExceeded, message).hint("Ask for less at once.")))
                .await;
        }
        replies.send(frame).await?;
        // A source that is always ready, and a transport with room, would never let other streams run.
        tokio::task::consume_budget().await;
    }
    Ok(())
}

fn refusal(error: Error) -> Frame {
    Frame::json(&Reply::from(error))
}

/// `None` marks the clean end, so that a cut upload never looks whole.
type Feed = mpsc::Sender<Option<Result<Bytes>>>;

fn input_channel() -> (Feed, Inputs) {
    let (feed, fed) = mpsc::channel(1);
    let inputs = stream::unfold(Some(fed), async |fed: Option<mpsc::Receiver<Option<Result<Bytes>>>>| {
        let mut fed = fed?;
        let input = fed.recv().await.unwrap_or_else(|| Some(Err(Error::invalid("The client broke off."))))?;
        let rest = input.is_ok().then_some(fed);
        Some((input, rest))
    });
    (feed, inputs.fuse().boxed())
}

/// Returns only when the client's half breaks off. A request that takes no input ignores it.
async fn pass_inputs(mut frames: impl Stream<Item = Result<Frame, FrameError>> + Unpin, feed: Feed) {
    let last = loop {
        match frames.next().await {
            Some(Ok(Frame::Raw(bytes))) => drop(feed.send(Some(Ok(bytes))).await),
            Some(Ok(Frame::Json(_))) => {
                break Some(Err(Error::invalid("Each request needs a stream of its own.")));
            }
            Some(Err(FrameError::Broken(_))) => return,
            Some(Err(error)) => break Some(Err(error.into())),
            None => break None,
        }
    };
    feed.send(last).await.ok();
    pending().await
}
