//! Who may hold a program back, and for how long. Time is passed in, so nothing here waits.

use std::{sync::Arc, time::Duration};

use regy::{
    domain::protocol::terminal::TerminalView,
    operational::terminal::viewers::{FRAME_BYTES, Pending, ViewerId, Viewers},
};
use tokio::time::Instant;

const FRAMES_IN_QUEUE: usize = 4;

fn viewers<const N: usize>(views: [TerminalView; N]) -> (Viewers, [ViewerId; N]) {
    let mut viewers = Viewers::new(FRAMES_IN_QUEUE * FRAME_BYTES);
    let ids = views.map(|view| viewers.add(view, Arc::default()));
    ids.iter().for_each(|id| drop(drain(&mut viewers, *id)));
    (viewers, ids)
}

fn fill(viewers: &mut Viewers, now: Instant) {
    (0..FRAMES_IN_QUEUE).for_each(|_| viewers.print(&[b'y'; FRAME_BYTES], now));
}

fn drain(viewers: &mut Viewers, id: ViewerId) -> Vec<Pending> {
    std::iter::from_fn(|| viewers.take(id)).collect()
}

#[test]
fn a_viewer_that_keeps_up_holds_the_program_and_loses_nothing() {
    let ((mut viewers, [id]), now) = (viewers([TerminalView::Screen]), Instant::now());
    fill(&mut viewers, now);
    assert!(viewers.held_until(now + Duration::from_secs(4)).is_some());
    assert_eq!(drain(&mut viewers, id).len(), FRAMES_IN_QUEUE);
    assert_eq!(viewers.held_until(now + Duration::from_secs(4)), None);
}

#[test]
fn a_stalled_viewer_holds_a_lone_program_only_for_5_seconds() {
    let ((mut viewers, [id]), now) = (viewers([TerminalView::Screen]), Instant::now());
    fill(&mut viewers, now);
    let deadline = viewers.held_until(now).unwrap();
    assert_eq!(deadline, now + Duration::from_secs(5));
    assert_eq!(viewers.held_until(deadline - Duration::from_nanos(1)), Some(deadline));
    assert_eq!(viewers.held_until(deadline), None);
    assert!(matches!(drain(&mut viewers, id)[..], [Pending::Redraw]));
}

#[test]
fn a_slow_viewer_keeps_another_waiting_once_and_briefly() {
    let ((mut viewers, [slow, quick]), now) = (viewers([TerminalView::Screen; 2]), Instant::now());
    fill(&mut viewers, now);
    drain(&mut viewers, quick);
    let later = now + Duration::from_millis(250);
    assert_eq!(viewers.held_until(now), Some(later));
    for _ in 0..3 {
        assert_eq!(viewers.held_until(later), None);
        assert!(matches!(viewers.take(slow), Some(Pending::Redraw)));
        fill(&mut viewers, later);
        assert_eq!(drain(&mut viewers, quick).len(), FRAMES_IN_QUEUE);
    }
}

#[test]
fn a_plain_viewer_is_told_how_much_it_missed() {
    let ((mut viewers, [id]), now) = (viewers([TerminalView::Plain]), Instant::now());
    fill(&mut viewers, now);
    viewers.held_until(now + Duration::from_secs(5));
    fill(&mut viewers, now);
    viewers.print(b"end", now);
    let missed = 2 * FRAMES_IN_QUEUE * FRAME_BYTES;
    let taken = drain(&mut viewers, id);
    assert!(
        matches!(&taken[..], [Pending::Skipped(n), Pending::Output(end)] if *n == missed && end == "end")
    );
}
