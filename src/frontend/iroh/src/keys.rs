//! Keys and tickets. Signing is done here because pages on plain HTTP have no `crypto.subtle`.

use iroh::SecretKey;
use iroh_tickets::endpoint::EndpointTicket;
use wasm_bindgen::prelude::*;

/// The Ed25519 public key of a 32-byte secret.
#[wasm_bindgen(js_name = publicKey)]
pub fn public_key(secret: &[u8]) -> Result<Vec<u8>, JsError> {
    Ok(SecretKey::from_bytes(secret.try_into()?).public().as_bytes().to_vec())
}

#[wasm_bindgen]
pub fn sign(secret: &[u8], message: &[u8]) -> Result<Vec<u8>, JsError> {
    Ok(SecretKey::from_bytes(secret.try_into()?).sign(message).to_bytes().to_vec())
}

/// The relay that a ticket names.
#[wasm_bindgen(js_name = ticketRelay)]
pub fn ticket_relay(ticket: &str) -> Result<Option<String>, JsError> {
    let ticket: EndpointTicket = ticket.parse()?;
    Ok(ticket.endpoint_addr().relay_urls().next().map(ToString::to_string))
}
