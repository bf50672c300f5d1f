//! The sockets that clients arrive by.

pub mod control_socket;
pub mod endpoint;
pub mod lobby;
pub mod relay;
pub mod websocket;
