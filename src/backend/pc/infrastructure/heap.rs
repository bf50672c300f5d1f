//! glibc gives each thread a heap of its own and keeps what is freed there, so a closed terminal's scrollback
//! would stay resident once for every thread. Other allocators give memory back by themselves.

#![allow(unsafe_code, reason = "no library wraps these two calls, which take no pointer")]

use std::{io, time::Duration};

use nix::libc;
use tokio::runtime::Runtime;

const GIVING_BACK_EVERY: Duration = Duration::from_secs(5);

/// A runtime whose threads share the first heap, the only one that can be shrunk on request.
/// Call it before any thread starts.
pub fn frugal_runtime() -> io::Result<Runtime> {
    unsafe { libc::mallopt(libc::M_ARENA_MAX, 1) };
    let runtime = Runtime::new()?;
    runtime.spawn(async {
        loop {
            tokio::time::sleep(GIVING_BACK_EVERY).await;
            unsafe { libc::malloc_trim(0) };
        }
    });
    Ok(runtime)
}
