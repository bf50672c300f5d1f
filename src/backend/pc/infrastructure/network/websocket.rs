//! Dials a WebSocket server, with TLS under the system's certificate authorities for `wss`.

use std::{io, sync::Arc, time::Duration};

use hyper::header::{AUTHORIZATION, HeaderValue};
use rustls::{ClientConfig, pki_types::ServerName};
use rustls_platform_verifier::ConfigVerifierExt;
use secrecy::{ExposeSecret, SecretString};
use tokio::net::TcpStream;
use tokio_rustls::{TlsConnector, client::TlsStream};
use tokio_util::either::Either;
use tokio_websockets::{ClientBuilder, Limits, WebSocketStream};
use url::Url;

const DIAL_DEADLINE: Duration = Duration::from_secs(15);

pub type Socket = WebSocketStream<Either<TcpStream, TlsStream<TcpStream>>>;

/// A message over `message_limit` bytes ends the connection. Redirects are not followed, so the
/// token goes to this host alone.
pub async fn dial(url: &Url, token: &SecretString, message_limit: usize) -> io::Result<Socket> {
    let dialling = async {
        let host = url.host_str().unwrap_or_default().trim_matches(['[', ']']);
        let tcp = TcpStream::connect((host, url.port_or_known_default().unwrap_or_default())).await?;
        tcp.set_nodelay(true)?;
        let stream = if url.scheme() == "wss" {
            let config = ClientConfig::with_platform_verifier().map_err(io::Error::other)?;
            let name = ServerName::try_from(host.to_owned()).map_err(io::Error::other)?;
            Either::Right(TlsConnector::from(Arc::new(config)).connect(name, tcp).await?)
        } else {
            Either::Left(tcp)
        };
        let bearer =
            HeaderValue::from_str(&format!("Bearer {}", token.expose_secret())).map_err(io::Error::other)?;
        let client = ClientBuilder::from_uri(url.as_str().parse().map_err(io::Error::other)?)
            .limits(Limits::default().max_payload_len(Some(message_limit)))
            .add_header(AUTHORIZATION, bearer)
            .map_err(io::Error::other)?;
        Ok(client.connect_on(stream).await.map_err(io::Error::other)?.0)
    };
    tokio::time::timeout(DIAL_DEADLINE, dialling).await.map_err(|_| io::Error::other("it does not answer"))?
}
