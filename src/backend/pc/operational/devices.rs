//! Pairing, admitting and revoking devices, for every door.

use std::{
    collections::HashMap,
    io,
    path::Path,
    sync::{Arc, Mutex, PoisonError},
};

use jiff::{SignedDuration, Timestamp};
use subtle::ConstantTimeEq;
use tokio::sync::watch;
use uuid::Uuid;

use crate::{
    domain::{
        error::{Code, Error, Result},
        pairing::{self, ASK_FOR_A_LINK, DeviceKey, PairingCode, PairingDesk, Refusal},
        protocol::host::Device,
    },
    infrastructure::devices::{
        keys::ServerKey,
        store::{Binding, ClientStore, MAX_CLIENTS, StoredClient},
    },
    operational::{blocking::blocking, caller::Caller},
};

/// Spares the disk a write for each connection.
const LAST_USE_PRECISION: SignedDuration = SignedDuration::from_hours(1);

#[derive(Clone)]
pub struct Devices {
    server_id: String,
    /// One lock over the store and the live devices, so that no hello slips past a revocation.
    state: Arc<Mutex<State>>,
}

struct State {
    key: ServerKey,
    store: ClientStore,
    desk: PairingDesk,
    /// The device that asked for the code on the desk; `None` for the command line.
    sponsor: Option<Uuid>,
    /// Turns true on revocation. Each `Admission` holds a receiver.
    live: HashMap<Uuid, watch::Sender<bool>>,
}

/// One connection's right to be here. A revocation waits until the door has dropped it.
pub struct Admission {
    pub caller: Caller,
    revoked: watch::Receiver<bool>,
}

impl Admission {
    pub async fn revoked(&mut self) {
        self.revoked.wait_for(|revoked| *revoked).await.ok();
    }
}

impl Devices {
    pub fn open(data_dir: &Path) -> Result<Self> {
        let key = ServerKey::read_or_create(data_dir).map_err(storage_failed)?;
        let server_id = key.server_id();
        let store = ClientStore::new(data_dir);
        let state = State { key, store, desk: PairingDesk::default(), sponsor: None, live: HashMap::new() };
        Ok(Self { server_id, state: Arc::new(Mutex::new(state)) })
    }

    pub fn server_id(&self) -> &str {
        &self.server_id
    }

    /// The code before it stops working.
    pub async fn issue_code(&self, caller: &Caller) -> PairingCode {
        let code = PairingCode::new(rand::random(), whole_seconds_now());
        let (offered, sponsor) = (code.clone(), caller.device_id.parse().ok());
        self.with(move |state| {
            state.desk.offer(offered);
            state.sponsor = sponsor;
        })
        .await;
        code
    }

    pub async fn is_offering(&self, code: String) -> bool {
        self.with(move |state| state.desk.is_offering(&code, Timestamp::now())).await
    }

    /// Checks a code without using it up. As in `pair` and `authenticate`, the door has checked
    /// that the other end holds `device`.
    pub async fn preview(&self, device: DeviceKey, code: String) -> Result<(), Refusal> {
        self.with(move |state| state.check_code(device, &code)).await
    }

    /// Also gives the new credential. A device that pairs again keeps its id and loses its old credential.
    pub async fn pair(
        &self,
        device: DeviceKey,
        code: String,
        label: String,
    ) -> Result<(Admission, String), Refusal> {
        self.with(move |state| {
            state.check_code(device, &code)?;
            let (credential, credential_hmac) = state.key.mint_credential();
            let now = whole_seconds_now();
            let newcomer = StoredClient {
                id: Uuid::new_v4(),
                label: pairing::device_label(&label)?,
                credential_hmac,
                binding: binding(device),
                created_at: now,
                last_used_at: now,
            };
            let id = state.store.update(|clients| enrol(clients, newcomer)).map_err(hidden_failure)??;
            state.desk.use_up();
            Ok((state.admit(id), credential))
        })
        .await
    }

    /// No cooldown applies: a credential cannot be guessed, and a revoked device must learn that it is.
    pub async fn authenticate(&self, device: DeviceKey, credential: String) -> Result<Admission, Refusal> {
        self.with(move |state| {
            let digest = state.key.credential_digest(&credential);
            let is_this = |client: &StoredClient| {
                let stored = client.credential_hmac.as_bytes();
                digest.as_ref().is_some_and(|it| it.as_bytes().ct_eq(stored).into())
                    && client.binding == binding(device)
            };
            let client =
                state.store.read().map_err(hidden_failure)?.into_iter().find(is_this).ok_or_else(|| {
                    Error::new(Code::InvalidCredentials, "This device is not paired, or was revoked.")
                        .hint(ASK_FOR_A_LINK)
                })?;
            let now = whole_seconds_now();
            if now.duration_since(client.last_used_at).abs() >= LAST_USE_PRECISION {
                let touch = |clients: &mut Vec<StoredClient>| {
                    clients.iter_mut().filter(|it| it.id == client.id).for_each(|it| it.last_used_at = now);
                };
                // A full disk must not lock the owner out.
                state
                    .store
                    .update(touch)
                    .unwrap_or_else(|error| tracing::error!(%error, "last use not saved"));
            }
            Ok(state.admit(client.id))
        })
        .await
    }

    pub async fn list(&self) -> Result<Vec<Device>> {
        self.with(|state| {
            let is_connected = |id| state.live.get(&id).is_some_and(|live| !live.is_closed());
            let clients = state.store.read().map_err(storage_failed)?;
            Ok(clients.iter().map(|client| describe(client, is_connected(client.id))).collect())
        })
        .await
    }

    pub async fn rename(&self, device_id: &str, label: &str) -> Result<()> {
        let id = Uuid::parse_str(device_id).map_err(|_| not_found(device_id))?;
        let label = pairing::device_label(label).map_err(|error| error.hint("Choose another."))?;
        let rename = move |clients: &mut Vec<StoredClient>| {
            clients.iter_mut().find(|client| client.id == id).map(|client| client.label = label)
        };
        let renamed = self.with(move |state| state.store.update(rename)).await;
        renamed.map_err(storage_failed)?.ok_or_else(|| not_found(device_id))
    }

    /// Returns once the device's connections are closed. They are closed even if the store no
    /// longer lists the device, which is how the CLI finishes a revocation of its own.
    pub async fn revoke(&self, device_id: &str) -> Result<()> {
        let id = Uuid::parse_str(device_id).map_err(|_| not_found(device_id))?;
        let (removed, live) = self
            .with(move |state| {
                let removed = state.store.remove(id);
                let live = state.live.remove(&id).inspect(|live| live.send_modify(|revoked| *revoked = true));
                (removed, live)
            })
            .await;
        if let Some(live) = live {
            live.closed().await;
        }
        if removed.map_err(storage_failed)? { Ok(()) } else { Err(not_found(device_id)) }
    }

    /// Runs to its end even when the caller goes away.
    async fn with<T: Send + 'static>(&self, work: impl FnOnce(&mut State) -> T + Send + 'static) -> T {
        let state = self.state.clone();
        blocking(move || work(&mut state.lock().unwrap_or_else(PoisonError::into_inner))).await
    }
}

impl State {
    fn check_code(&mut self, device: DeviceKey, code: &str) -> Result<(), Refusal> {
        // Otherwise a revoked device could come back by a code that it made just before.
        if let Some(sponsor) = self.sponsor
            && !self.store.read().map_err(hidden_failure)?.iter().any(|client| client.id == sponsor)
        {
            self.desk.use_up();
        }
        self.desk.check(device, code, Timestamp::now())
    }

    fn admit(&mut self, id: Uuid) -> Admission {
        let revoked = self.live.entry(id).or_insert_with(|| watch::Sender::new(false)).subscribe();
        Admission { caller: Caller { device_id: id.to_string() }, revoked }
    }
}

fn enrol(clients: &mut Vec<StoredClient>, newcomer: StoredClient) -> Result<Uuid> {
    if let Some(known) = clients.iter_mut().find(|client| client.binding == newcomer.binding) {
        *known = StoredClient { id: known.id, created_at: known.created_at, ..newcomer };
        return Ok(known.id);
    }
    if clients.len() >= MAX_CLIENTS {
        return Err(Error::new(
            Code::LimitExceeded,
            format!("This computer already has {MAX_CLIENTS} devices."),
        )
        .hint("Remove one with `regy-pc-agent configure clients revoke`."));
    }
    let id = newcomer.id;
    clients.push(newcomer);
    Ok(id)
}

pub fn describe(client: &StoredClient, connected: bool) -> Device {
    Device {
        id: client.id.to_string(),
        label: client.label.clone(),
        created_at: client.created_at.to_string(),
        last_used_at: client.last_used_at.to_string(),
        connected,
    }
}

pub fn not_found(device_id: &str) -> Error {
    Error::new(Code::DeviceNotFound, format!("No device has the id `{device_id:.80}`."))
        .hint("Use a whole id from `regy-pc-agent configure clients list`.")
}

fn binding(device: DeviceKey) -> Binding {
    Binding::IrohEndpoint { endpoint_id: hex::encode(device) }
}

pub(super) fn whole_seconds_now() -> Timestamp {
    Timestamp::from_second(Timestamp::now().as_second()).unwrap_or_default()
}

fn storage_failed(error: io::Error) -> Error {
    Error::new(Code::StorageFailed, format!("{error}."))
}

/// For those who have not been let in, and so may not learn our paths.
fn hidden_failure(error: io::Error) -> Error {
    tracing::error!(%error, "the list of devices is unusable");
    Error::new(Code::StorageFailed, "The computer cannot use its list of paired devices.")
        .hint("Run `regy-pc-agent status` there to see why.")
}
