//! `logs`: the log of a detached daemon or a service.

use std::{
    io::{Write, stdout},
    time::Duration,
};

use anyhow::Result;
use clap::Args;

use super::{locations, output};
use crate::infrastructure::log_file::Reader;

const POLL_PAUSE: Duration = Duration::from_millis(100);

#[derive(Args)]
pub struct Arguments {
    /// Keep printing what is added
    #[arg(short, long)]
    follow: bool,
}

pub async fn run(arguments: Arguments) -> Result<()> {
    let mut log = Reader::new(&locations()?.cache_dir);
    let mut text = [log.older()?, log.news()?].concat();
    if text.is_empty() {
        output::remark("Nothing is logged yet. `start -d` and the service write this log.");
    }
    while stdout().write_all(&text).is_ok() && arguments.follow {
        tokio::time::sleep(POLL_PAUSE).await;
        text = log.news()?;
    }
    Ok(())
}
