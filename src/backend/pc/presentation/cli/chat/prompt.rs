//! The prompt of `run`: its words, then what is piped in.

use std::{
    io::{IsTerminal, Read, stdin},
    os::fd::{AsFd, BorrowedFd},
    time::Duration,
};

use anyhow::{Context, Result, bail};
use rustix::fs::FileType;
use tokio::{net::unix::pipe, time::timeout};

use crate::{domain::chat::journal::PROMPT_BYTES, presentation::cli::output};

/// A caller may hold a pipe open that it never writes to.
const PIPE_PATIENCE: Duration = Duration::from_secs(3);

pub async fn read(words: &[String]) -> Result<String> {
    let (words, names_stdin) = match words {
        [words @ .., last] if last == "-" => (words, true),
        _ => (words, words.is_empty()),
    };
    let piped = if names_stdin || has_input(stdin().as_fd()).await { read_stdin()? } else { String::new() };
    let prompt = [words.join(" "), piped].map(|part| part.trim_start_matches('\n').trim_end().to_owned());
    let prompt: Vec<_> = prompt.into_iter().filter(|part| !part.is_empty()).collect();
    if prompt.is_empty() {
        bail!("the prompt is empty; give it after `run`, or on stdin");
    }
    Ok(prompt.join("\n\n"))
}

pub async fn has_input(input: BorrowedFd<'_>) -> bool {
    match rustix::fs::fstat(input).map(|it| FileType::from_raw_mode(it.st_mode)) {
        Ok(FileType::RegularFile) => true,
        Ok(FileType::Fifo | FileType::Socket) => {
            // Unchecked, it stays blocking for the read that follows, and may be a socket.
            let pipe = input.try_clone_to_owned().and_then(pipe::Receiver::from_owned_fd_unchecked);
            let Ok(pipe) = pipe else { return true };
            let is_ready = timeout(PIPE_PATIENCE, pipe.readable()).await.is_ok();
            if !is_ready {
                output::remark(
                    "note: stdin stayed silent for 3 seconds and is left out; add `-` to wait for it, or `</dev/null`",
                );
            }
            is_ready
        }
        _ => false,
    }
}

fn read_stdin() -> Result<String> {
    if stdin().is_terminal() {
        output::remark("Type the prompt, and end it with Ctrl-D on a new line:");
    }
    let mut bytes = Vec::new();
    stdin().take(PROMPT_BYTES as u64 + 1).read_to_end(&mut bytes).context("stdin cannot be read")?;
    if bytes.len() > PROMPT_BYTES {
        bail!("stdin holds more than {} MiB; put the text in a file, and name that file", PROMPT_BYTES >> 20);
    }
    let text = String::from_utf8(bytes).ok().context("stdin is not UTF-8 text; save it in that encoding")?;
    Ok(text.trim_start_matches('\u{feff}').replace("\r\n", "\n"))
}
