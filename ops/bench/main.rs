//! `ops/dev bench [PART...]`: the release binary beside a baseline, turn and turn about in one run.
//! `docs/performance.md` has the method and the current figures.

mod chat;
mod direct;
mod history;
mod providers;
mod report;
mod review;
mod skills;
#[path = "../../tests/backend/pc/integration/support/mod.rs"]
mod support;
mod terminal;

#[tokio::main]
async fn main() {
    let chosen: Vec<_> = std::env::args().skip(1).filter(|argument| !argument.starts_with('-')).collect();
    let wants = |part: &str| chosen.is_empty() || chosen.iter().any(|it| it == part);
    report::heading();
    if wants("chat") {
        chat::run().await;
    }
    if wants("providers") {
        providers::run().await;
    }
    if wants("review") {
        review::run().await;
    }
    if wants("skills") {
        skills::run().await;
    }
    if wants("terminal") {
        terminal::run().await;
    }
    if wants("history") {
        history::run().await;
    }
}
