//! What the app's terminal, xterm.js, displays for some output.

use std::{
    io::Write,
    process::{Command, Stdio},
};

use base64::{Engine, prelude::BASE64_STANDARD};
use regy::domain::protocol::terminal::TerminalSize;
use serde_json::{Value, json};

#[derive(Debug, PartialEq, serde::Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Display {
    pub is_alternate: bool,
    /// Colours and attributes are marked as `«Fg1,Bold»`.
    pub scrollback: Vec<String>,
    pub lines: Vec<String>,
    /// The lines that continue the one above.
    pub continued: Vec<usize>,
    pub cursor: (u16, u16),
    pub modes: Value,
}

pub fn display<const N: usize>(size: TerminalSize, outputs: [&[u8]; N]) -> [Display; N] {
    display_all(size, outputs).try_into().unwrap()
}

pub fn display_all(size: TerminalSize, outputs: impl IntoIterator<Item = impl AsRef<[u8]>>) -> Vec<Display> {
    let describe = |output| json!({"cols": size.cols, "rows": size.rows, "output": output});
    let terminals: Value = outputs.into_iter().map(|it| describe(BASE64_STANDARD.encode(it))).collect();
    let mut node = Command::new("node")
        .arg(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/support/xterm-screens.mjs"))
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .expect("this test needs Node; `ops/dev test` gets it");
    let _ = node.stdin.take().unwrap().write_all(terminals.to_string().as_bytes());
    let printed = node.wait_with_output().unwrap();
    assert!(printed.status.success(), "this test needs `@xterm/headless`; run `pnpm install`");
    serde_json::from_slice(&printed.stdout).unwrap()
}
