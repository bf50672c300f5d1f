//! Everything around the router: the command line, pairing, streams, relays and self-hosting.

mod cli;
mod pairing;
mod relays;
mod self_host;
mod streams;
mod tools;
