//! A daemon behind one of the v1 doors, with a client that is in.

use std::{fs, process::Stdio};

use iroh::SecretKey;
use regy::presentation::client;
use serde_json::{Value, json};
use tokio::{
    io::{AsyncRead, AsyncWrite},
    net::TcpListener,
    process::{Child, Command},
};
use tokio_websockets::ServerBuilder;

use super::wire::Wire;
use crate::support::{Client, Daemon, Home, text, within};

pub const TOKEN: &str = "backend-token-7c1e";
const BACKEND_LOG: &str = "outbound.log";

#[derive(Clone, Copy, PartialEq)]
pub enum Door {
    Iroh,
    WebSocket,
}

pub enum Rig {
    Iroh { daemon: Box<Daemon>, key: SecretKey, credential: Value },
    WebSocket(Backend),
}

/// A control backend, and the daemon that dials it.
pub struct Backend {
    pub listener: TcpListener,
    pub agent: Child,
    pub home: Home,
}

impl Backend {
    pub async fn start(home: Home, origin: &str) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
        let url = format!("{origin}:{}/agent?team=7", listener.local_addr().unwrap().port());
        let home = home.env("PC_AGENT_BACKEND_URL", url).env("PC_AGENT_TOKEN", TOKEN);
        let mut command = Command::from(home.command(&["--json"]));
        command.stderr(fs::File::create(home.scratch().join(BACKEND_LOG)).unwrap());
        Self { listener, agent: command.stdout(Stdio::piped()).kill_on_drop(true).spawn().unwrap(), home }
    }

    pub async fn accept(&self) -> (Wire, Value) {
        upgrade(within("the daemon to dial", self.listener.accept()).await.unwrap().0).await
    }
}

/// Also gives the hello.
pub async fn upgrade(stream: impl AsyncRead + AsyncWrite + Unpin + 'static) -> (Wire, Value) {
    let (request, socket) = ServerBuilder::new().accept(stream).await.unwrap();
    assert_eq!(request.uri(), "/agent?team=7");
    assert_eq!(request.headers()["authorization"], format!("Bearer {TOKEN}"));
    let mut wire = Wire::on_socket(socket);
    let hello = wire.next().await;
    assert_eq!(hello["type"], "host.hello");
    (wire, hello)
}

impl Rig {
    pub async fn start(door: Door, home: Home) -> (Self, Wire) {
        if door == Door::WebSocket {
            let backend = Backend::start(home, "ws://127.0.0.1").await;
            let (wire, _) = backend.accept().await;
            return (Self::WebSocket(backend), wire);
        }
        let (daemon, key) = (Box::new(Daemon::start_in(home).await), SecretKey::generate());
        let mut wire = Wire::dial(&daemon.link, &key).await;
        wire.send_frame(json!({ "kind": "client.pair", "code": daemon.link.code, "label": "laptop" })).await;
        let credential = wire.next().await["credential"].take();
        assert_eq!(wire.next().await["kind"], "snapshot");
        (Self::Iroh { daemon, key, credential }, wire)
    }

    pub async fn reconnect(&self, wire: Wire) -> Wire {
        wire.hang_up().await;
        match self {
            Self::WebSocket(backend) => backend.accept().await.0,
            Self::Iroh { daemon, key, credential } => {
                let mut wire = Wire::dial(&daemon.link, key).await;
                wire.send_frame(json!({ "kind": "client.authenticate", "credential": credential })).await;
                assert_eq!(wire.next().await["kind"], "client.authenticated");
                assert_eq!(wire.next().await["kind"], "snapshot");
                wire
            }
        }
    }

    pub fn home(&self) -> &Home {
        match self {
            Self::Iroh { daemon, .. } => &daemon.home,
            Self::WebSocket(backend) => &backend.home,
        }
    }

    pub fn log(&self) -> String {
        match self {
            Self::Iroh { daemon, .. } => daemon.log(),
            Self::WebSocket(backend) => fs::read_to_string(backend.home.scratch().join(BACKEND_LOG)).unwrap(),
        }
    }

    pub fn workspace(&self) -> &str {
        self.home().workspace.to_str().unwrap()
    }

    /// Speaks the requests of `regy/ui/2`.
    pub fn local(&self) -> Client {
        Client(client::Client::local(&self.home().data_dir()))
    }

    pub fn create(&self, session_id: &str, prompt: &str) -> Value {
        json!({ "type": "chat.session.create", "sessionId": session_id, "cwd": self.workspace(), "prompt": prompt })
    }
}

pub fn chat(verb: &str, session_id: &str, mut fields: Value) -> Value {
    (fields["type"], fields["sessionId"]) = (format!("chat.{verb}").into(), session_id.into());
    fields
}

pub async fn conversations(wire: &mut Wire) -> Vec<Value> {
    let listed = wire.ask(json!({ "type": "chat.history.list" })).await;
    let groups = listed["groups"].as_array().unwrap().iter();
    groups.flat_map(|group| group["conversations"].as_array().unwrap().clone()).collect()
}

/// The texts of a page's prompts and answers.
pub fn said(page: &Value) -> Vec<String> {
    let messages = page["messages"].as_array().unwrap().iter().filter(|it| it["role"] != "system");
    let blocks = messages.flat_map(|message| message["content"].as_array().unwrap());
    blocks.filter(|block| block["type"] == "text").map(|block| text(&block["text"]).into()).collect()
}
