//! Pairing codes, device labels, and the cooldowns that follow wrong codes.

use std::collections::HashMap;

use jiff::{SignedDuration, Timestamp};
use subtle::ConstantTimeEq;

use crate::domain::error::{Code, Error, Result};

/// An Ed25519 public key: a device's own on `regy/ui/2`, its EndpointId on `regy/ui/1`.
pub type DeviceKey = [u8; 32];

const ALPHABET: &[u8; 32] = b"0123456789ABCDEFGHJKMNPQRSTVWXYZ";
const CODE_LENGTH: usize = 12;
const CODE_LIFETIME: SignedDuration = SignedDuration::from_mins(10);
const MAX_LABEL_CHARS: usize = 80;

const FAILURE_WINDOW: SignedDuration = SignedDuration::from_mins(10);
const FAILURES_PER_DEVICE: usize = 5;
const DEVICE_COOLDOWN: SignedDuration = SignedDuration::from_mins(10);
const FAILURES_IN_ALL: usize = 30;
const SHARED_COOLDOWN: SignedDuration = SignedDuration::from_mins(5);

/// Why a device was not let in.
#[derive(Debug, Clone, PartialEq)]
pub struct Refusal {
    pub error: Error,
    pub retry_after_seconds: Option<u32>,
}

impl From<Error> for Refusal {
    fn from(error: Error) -> Self {
        Self { error, retry_after_seconds: None }
    }
}

/// Has no `Debug`, so that it cannot slip into a log.
#[derive(Clone)]
pub struct PairingCode {
    pub text: String,
    /// By the wall clock, which also runs while the computer sleeps.
    pub expires_at: Timestamp,
}

impl PairingCode {
    pub fn new(random: [u8; CODE_LENGTH], now: Timestamp) -> Self {
        let text = random.iter().map(|byte| char::from(ALPHABET[usize::from(byte % 32)])).collect();
        Self { text, expires_at: now + CODE_LIFETIME }
    }

    fn matches(&self, typed: &str) -> bool {
        let normal: String = typed
            .chars()
            .filter(|it| !it.is_whitespace() && *it != '-')
            .map(|it| match it.to_ascii_uppercase() {
                'O' => '0',
                'I' | 'L' => '1',
                other => other,
            })
            .collect();
        normal.as_bytes().ct_eq(self.text.as_bytes()).into()
    }
}

/// Holds the one valid code and judges attempts at it.
///
/// The shared cooldown never turns the right code away: keys cost nothing to make, so strangers could
/// otherwise keep the owner from pairing for ever. The code's 60 bits are what stops guessing.
#[derive(Default)]
pub struct PairingDesk {
    code: Option<PairingCode>,
    /// Bounded, because nothing is added during the shared cooldown.
    failures: Vec<(DeviceKey, Timestamp)>,
    device_waits: HashMap<DeviceKey, Timestamp>,
    shared_wait: Option<Timestamp>,
}

impl PairingDesk {
    pub fn offer(&mut self, code: PairingCode) {
        self.code = Some(code);
    }

    pub fn use_up(&mut self) {
        self.code = None;
    }

    pub fn is_offering(&self, code: &str, now: Timestamp) -> bool {
        self.code.as_ref().is_some_and(|it| it.matches(code) && now < it.expires_at)
    }

    /// The device must have proved that it holds `device`, or anyone could start its cooldown.
    pub fn check(&mut self, device: DeviceKey, typed: &str, now: Timestamp) -> Result<(), Refusal> {
        self.device_waits.retain(|_, until| now < *until);
        if let Some(until) = self.device_waits.get(&device) {
            return Err(cooling_down(now.duration_until(*until)));
        }
        if self.is_offering(typed, now) {
            return Ok(());
        }
        if let Some(until) = self.shared_wait.filter(|until| now < *until) {
            return Err(cooling_down(now.duration_until(until)));
        }
        self.count_failure(device, now);
        let cause = if self.code.as_ref().is_some_and(|code| code.matches(typed)) {
            "This pairing link has expired."
        } else {
            "This pairing code is wrong, was used already, or was replaced by a newer one."
        };
        Err(Error::new(Code::InvalidCredentials, cause).hint(ASK_FOR_A_LINK).into())
    }

    fn count_failure(&mut self, device: DeviceKey, now: Timestamp) {
        self.failures.retain(|(_, at)| now.duration_since(*at) < FAILURE_WINDOW);
        self.failures.push((device, now));
        if self.failures.iter().filter(|(key, _)| *key == device).count() >= FAILURES_PER_DEVICE {
            self.device_waits.insert(device, now + DEVICE_COOLDOWN);
        }
        if self.failures.len() >= FAILURES_IN_ALL {
            self.shared_wait = Some(now + SHARED_COOLDOWN);
        }
    }
}

pub const ASK_FOR_A_LINK: &str = "Run `regy-pc-agent pair` on the computer for a new link.";

fn cooling_down(left: SignedDuration) -> Refusal {
    let seconds = left.as_secs_f64().ceil() as u32;
    let error = Error::new(Code::RateLimited, "Too many wrong pairing codes were tried.")
        .hint(format!("Wait {seconds} seconds. {ASK_FOR_A_LINK}"));
    Refusal { error, retry_after_seconds: Some(seconds) }
}

/// The label as it is stored. It is printed in terminals, so it holds no control characters.
pub fn device_label(typed: &str) -> Result<String> {
    let label = typed.trim();
    if label.is_empty() || label.chars().count() > MAX_LABEL_CHARS || label.chars().any(char::is_control) {
        let message = format!("A device's name must be one line of 1 to {MAX_LABEL_CHARS} characters.");
        return Err(Error::invalid(message).hint("Change the name; the pairing code is still valid."));
    }
    Ok(label.to_owned())
}
