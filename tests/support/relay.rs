//! A stock Iroh relay for the browser tests: `relay PORT` serves on loopback and prints its URL.

use std::net::Ipv4Addr;

use anyhow::{Context, Result};
use iroh_relay::server::{RelayConfig, Server, ServerConfig};

#[tokio::main]
async fn main() -> Result<()> {
    let port: u16 = std::env::args().nth(1).context("usage: relay PORT")?.parse()?;
    let mut config = ServerConfig::default();
    config.relay = Some(RelayConfig::new((Ipv4Addr::LOCALHOST, port)));
    let mut server = Server::spawn(config).await?;
    println!("http://{}", server.http_addr().context("the relay has no address")?);
    Ok(server.join().await??)
}
