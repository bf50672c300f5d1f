//! Who is asking.

/// An authenticated client, whichever door it came through.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Caller {
    /// The paired client's id, or `local` on the control socket.
    pub device_id: String,
}

impl Caller {
    /// The user at the computer itself.
    pub fn local() -> Self {
        Self { device_id: "local".to_owned() }
    }
}
