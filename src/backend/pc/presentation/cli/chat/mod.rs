//! `run` and `attach`: a chat in the terminal.

mod answer;
pub mod attach;
mod follower;
mod printer;
pub mod prompt;
mod questions;
pub mod run;
mod tty;

use std::{io::ErrorKind, pin::pin, process::ExitCode};

use anyhow::{Context, Result};
use futures_util::{FutureExt, Stream, StreamExt, TryStreamExt, stream::FuturesUnordered};

use self::{printer::Printer, questions::Asker};
use super::{computer::Computer, output, signals::BROKEN_PIPE};
use crate::{
    domain::{
        chat::{narration::Event, turn::Verdict},
        error::Code,
        protocol::chat::{ChatRequest, ChatState},
    },
    presentation::client::ClientError,
};

/// What has happened since the last one, of what the user follows.
#[derive(Default)]
struct News {
    events: Vec<Event>,
    /// Set when it has changed.
    state: Option<ChatState>,
    /// What the user's prompt waits for.
    hold_up: Option<&'static str>,
    /// The end of a turn.
    verdict: Option<Verdict>,
}

/// Prints news and asks questions until the stream ends. Gives the verdict that it ended with.
async fn present(
    computer: &Computer,
    chat_id: &str,
    news: impl Stream<Item = Result<News>>,
    printer: &mut Printer,
    mut asker: Asker,
) -> Result<Option<Verdict>> {
    // An answer may have to wait for the link, which the news must be free to dial meanwhile.
    let (mut news, mut answers, mut verdict) = (pin!(news), FuturesUnordered::new(), None);
    loop {
        tokio::select! {
            next = news.try_next() => {
                let Some(next) = next? else { return Ok(verdict) };
                next.state.iter().for_each(|state| asker.update(&state.questions));
                printer.show(&next, asker.is_asking()).context("the answer cannot be written")?;
                verdict = next.verdict;
            }
            (question_id, answer) = asker.answer() => {
                let request = ChatRequest::Answer { chat_id: chat_id.into(), question_id: question_id.clone(), answer };
                answers.push(computer.ask(request).map(|sent| (question_id, sent)));
            }
            Some((question_id, sent)) = answers.next() => match sent {
                Ok(_) => {}
                Err(ClientError::Refused(it)) if it.code == Code::QuestionClosed => asker.was_too_late(),
                Err(ClientError::Refused(it)) if asker.is_asking() => {
                    output::report(&it.into());
                    asker.ask_again(&question_id);
                }
                Err(error) => return Err(error.into()),
            },
        }
    }
}

/// The chat belongs to the daemon, so whatever ends us early leaves it running.
fn leave(computer: &Computer, chat_id: &str, error: anyhow::Error) -> ExitCode {
    let is_pipe = error.downcast_ref::<std::io::Error>().is_some_and(|it| it.kind() == ErrorKind::BrokenPipe);
    if !is_pipe {
        output::report(&error);
    }
    if !matches!(error.downcast_ref(), Some(ClientError::Refused(_))) {
        output::remark(way_back(computer, chat_id));
    }
    if is_pipe { BROKEN_PIPE.into() } else { ExitCode::FAILURE }
}

fn way_back(computer: &Computer, chat_id: &str) -> String {
    let attach = computer.command(&format!("attach {}", super::computer::short_id(chat_id)));
    output::inert(&format!("{attach} follows the chat."))
}
