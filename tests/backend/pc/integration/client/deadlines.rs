//! How long commands wait. Only the test moves the clock.

use std::{future::ready, io::Write, os::fd::AsFd, time::Duration};

use futures_util::{StreamExt, poll, stream};
use regy::{
    infrastructure::hosts::{HostStore, Hosts},
    presentation::cli::{Link, end_daemon, has_input, link_in_time, unpair_in_time, until_stop_is_overdue},
};
use rustix::process::Signal;
use tokio::sync::watch;

use crate::{
    clock::{Clock, TICK, at_deadline},
    support::{Daemon, Home},
};

async fn paired() -> (Daemon, Hosts) {
    let (daemon, laptop) = (Daemon::start_in(Home::without_model()).await, Home::without_model());
    laptop.run_json(&["connect", &daemon.link.to_url()]).await;
    let hosts = HostStore::new(&laptop.data_dir()).read().unwrap();
    (daemon, hosts)
}

#[tokio::test]
async fn stop_waits_10_seconds() {
    let mut daemon = Daemon::start_in(Home::without_model()).await;
    daemon.signal(Signal::STOP);
    let error = at_deadline(10, end_daemon(&daemon.home.data_dir()), ready(())).await.unwrap_err();
    assert!(error.to_string().contains(&format!("10 seconds; `kill -9 {}`", daemon.pid())), "{error}");
    daemon.kill().await;
}

#[tokio::test]
async fn a_detached_start_waits_15_seconds_for_its_link() {
    let home = Home::without_model();
    let error = at_deadline(15, link_in_time(&home.data_dir()), ready(())).await.unwrap_err();
    assert!(error.to_string().contains("no link came in 15 seconds"), "{error}");
}

#[tokio::test]
async fn a_computer_that_is_forgotten_has_5_seconds_to_answer() {
    let (mut daemon, hosts) = paired().await;
    daemon.signal(Signal::STOP);
    assert!(!at_deadline(5, unpair_in_time(&hosts, &hosts.hosts[0]), ready(())).await);
    daemon.kill().await;
}

#[tokio::test]
async fn a_cut_link_is_dialled_for_15_minutes() {
    let (mut daemon, hosts) = paired().await;
    let link = Link::open(hosts.hosts[0].clone(), hosts.device_key()).await.unwrap();
    daemon.signal(Signal::STOP);
    link.close().await;
    let error = at_deadline(15 * 60, link.remote(), ready(())).await.err().unwrap();
    assert!(error.to_string().contains("no answer in 15 minutes"), "{error}");
    daemon.kill().await;
}

#[tokio::test]
async fn a_pipe_has_3_seconds_for_its_first_byte() {
    let (reader, mut writer) = std::io::pipe().unwrap();
    assert!(!at_deadline(3, has_input(reader.as_fd()), ready(())).await);

    let (clock, mut waiting) = (Clock::stop(), Box::pin(has_input(reader.as_fd())));
    assert!(poll!(&mut waiting).is_pending());
    clock.pass(Duration::from_secs(3) - TICK).await;
    writer.write_all(b"x").unwrap();
    assert!(waiting.await);
}

#[tokio::test]
async fn an_interrupted_run_waits_10_seconds_for_the_stop() {
    let (first, mut told) = watch::channel(None);
    let one_signal = stream::iter([130]).chain(stream::pending());
    assert_eq!(at_deadline(10, until_stop_is_overdue(one_signal, first), told.changed()).await, Some(130));
}
