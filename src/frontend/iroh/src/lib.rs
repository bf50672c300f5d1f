//! A byte pipe over Iroh for the browser. It knows no message.

mod connection;
mod keys;
mod stream;
