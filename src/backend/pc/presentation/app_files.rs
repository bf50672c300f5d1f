//! The built app inside the binary, and the headers that belong to it wherever it is served.

pub const PAGE: &str = "index.html";
/// The bundler puts a hash of the content into every name under here.
pub const HASHED_FOLDER: &str = "assets/";
pub const IMMUTABLE: &str = "public, max-age=31536000, immutable";

#[derive(rust_embed::Embed)]
#[folder = "src/frontend/dist"]
#[allow_missing = true]
pub struct Dist;

/// Script in the page equals a shell on this computer, so only our own files run. Inline styles are
/// for the highlighter and the terminal. `connect_sources` are those beside the page's own origin.
pub fn security_headers(connect_sources: &[String]) -> [(&'static str, String); 3] {
    let others: String = connect_sources.iter().flat_map(|source| [" ", source.as_str()]).collect();
    let policy = format!(
        "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; worker-src 'self'; \
         connect-src 'self'{others}; style-src 'self' 'unsafe-inline'; img-src 'self' blob: data: https:; \
         media-src 'self' blob: data:; font-src 'self' data:; manifest-src 'self'; base-uri 'none'; \
         form-action 'none'; frame-ancestors 'none'"
    );
    [
        ("content-security-policy", policy),
        ("x-content-type-options", "nosniff".into()),
        ("referrer-policy", "no-referrer".into()),
    ]
}
