//! Clients that speak plain JSON, so that tests see what a browser sees. Every wait has a deadline.

use bytes::Bytes;
use iroh::{EndpointAddr, SecretKey};
use regy::{
    domain::{
        address::PairingLink,
        protocol::hello::{Auth, HelloReply},
    },
    presentation::{
        client::{self, Exchange, Remote},
        frame::Frame,
    },
};
use serde_json::Value;

use super::within;

#[derive(Clone)]
pub struct Client(pub client::Client);

#[derive(Debug, Clone, PartialEq)]
pub enum Reply {
    Json(Value),
    Raw(Bytes),
}

impl Client {
    /// Starts a request. Dropping the call cancels it.
    pub async fn open(&self, request: Value) -> Call {
        Call(within("a stream", self.0.open(&request)).await.unwrap())
    }

    /// The first reply, whatever it is.
    pub async fn call(&self, request: Value) -> Value {
        self.open(request).await.json().await
    }

    /// The first reply, which must not be an error.
    pub async fn ask(&self, request: Value) -> Value {
        let reply = self.call(request.clone()).await;
        assert_ne!(reply["type"], "error", "{:.300} was refused: {reply}", request.to_string());
        reply
    }

    /// The first reply, which must be an error with this code.
    pub async fn refused(&self, request: Value, code: &str) -> Value {
        let reply = self.call(request).await;
        assert!(reply["type"] == "error" && reply["code"] == code, "expected {code}, got {reply}");
        reply
    }

    /// Panics on the control socket.
    pub fn remote(&self) -> &Remote {
        let client::Client::Remote(remote) = &self.0 else { panic!("not a `regy/ui/2` client") };
        remote
    }
}

pub struct Call(pub Exchange);

impl Call {
    /// `None` once the daemon has finished the stream.
    pub async fn next(&mut self) -> Option<Reply> {
        Some(match within("a reply", self.0.replies.next()).await.unwrap()? {
            Frame::Json(json) => Reply::Json(serde_json::from_slice(&json).unwrap()),
            Frame::Raw(bytes) => Reply::Raw(bytes),
        })
    }

    /// The next reply, which must be JSON.
    pub async fn json(&mut self) -> Value {
        match self.next().await {
            Some(Reply::Json(message)) => message,
            other => panic!("expected a message, got {other:?}"),
        }
    }

    /// Skips replies up to the first message that is `wanted`.
    pub async fn until(&mut self, mut wanted: impl FnMut(&Value) -> bool) -> Value {
        let mut last = Value::Null;
        let search = async {
            while let Some(reply) = self.next().await {
                match reply {
                    Reply::Json(message) if wanted(&message) => return Some(message),
                    Reply::Json(message) => last = message,
                    Reply::Raw(_) => {}
                }
            }
            None
        };
        let found = tokio::time::timeout(super::DEADLINE, search).await.ok().flatten();
        found.unwrap_or_else(|| panic!("the wanted message never came; the last was {last}"))
    }

    /// All that is left: the messages, and the raw frames joined.
    pub async fn rest(&mut self) -> (Vec<Value>, Vec<u8>) {
        let (mut messages, mut bytes) = (Vec::new(), Vec::new());
        while let Some(reply) = self.next().await {
            match reply {
                Reply::Json(message) => messages.push(message),
                Reply::Raw(more) => bytes.extend_from_slice(&more),
            }
        }
        (messages, bytes)
    }

    /// Sends one raw frame.
    pub async fn send(&mut self, bytes: impl AsRef<[u8]>) {
        within("room to send", self.0.input.send(Bytes::copy_from_slice(bytes.as_ref()))).await.unwrap();
    }

    /// Ends the input; the request goes on.
    pub fn finish(&mut self) {
        self.0.input.finish();
    }
}

pub struct Device {
    pub id: String,
    pub key: SecretKey,
    pub credential: String,
    pub address: EndpointAddr,
    /// The connection on which it paired.
    pub client: Client,
}

impl Device {
    /// Dials and says hello, whatever comes of it.
    pub async fn hello(address: &EndpointAddr, key: &SecretKey, auth: Auth) -> (HelloReply, Client) {
        let remote = within("a connection", Remote::dial(address.clone())).await.unwrap();
        let reply = within("the hello's reply", remote.hello(key, auth)).await.unwrap();
        (reply, Client(client::Client::Remote(remote)))
    }

    pub async fn pair(link: &PairingLink, label: &str) -> Self {
        let (key, address) = (SecretKey::generate(), link.address());
        match Self::hello(&address, &key, Auth::Pair { code: link.code.clone(), label: label.into() }).await {
            (HelloReply::Welcome { device_id: id, credential: Some(credential), .. }, client) => {
                Self { id, key, credential, address, client }
            }
            (other, _) => panic!("pairing failed: {other:?}"),
        }
    }

    pub async fn try_connect(&self) -> (HelloReply, Client) {
        Self::hello(&self.address, &self.key, Auth::Credential { credential: self.credential.clone() }).await
    }

    /// Another connection, as from a second tab or after a restart.
    pub async fn connect(&self) -> Client {
        let (reply, client) = self.try_connect().await;
        assert!(matches!(reply, HelloReply::Welcome { .. }), "not admitted: {reply:?}");
        client
    }
}
