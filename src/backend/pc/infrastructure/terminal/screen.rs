//! What a terminal shows, kept by an emulator so that it can be drawn for a viewer who comes late.

use std::{sync::mpsc, time::Duration};

use alacritty_terminal::{
    Term,
    event::{Event, EventListener},
    grid::Dimensions,
    index::Point,
    term::{Config, Osc52, TermMode},
    vte::ansi::{Processor, Timeout},
};

use super::{
    backlog::{Backlog, is_text},
    redraw, reflow,
    unfinished::Unfinished,
};
use crate::domain::protocol::terminal::TerminalSize;

/// The app keeps as many.
pub const SCROLLBACK_LINES: usize = 5000;
const TITLE_CHARS: usize = 200;

pub struct Screen {
    term: Term<Events>,
    parser: Processor<NeverWaits>,
    events: mpsc::Receiver<Event>,
    backlog: Backlog,
    unfinished: Unfinished,
    title: Option<String>,
}

impl Screen {
    pub fn new(size: TerminalSize) -> Self {
        let (sender, events) = mpsc::channel();
        let config =
            Config { scrolling_history: SCROLLBACK_LINES, osc52: Osc52::Disabled, ..Config::default() };
        Self {
            term: Term::new(config, &size, Events(sender)),
            parser: Processor::new(),
            events,
            backlog: Backlog::default(),
            unfinished: Unfinished::default(),
            title: None,
        }
    }

    pub fn title(&self) -> Option<&str> {
        self.title.as_deref()
    }

    /// Takes the program's output. Returns the answers to its queries, such as where the cursor is.
    pub fn print(&mut self, output: &[u8]) -> Vec<u8> {
        let was_in_sequence = self.unfinished.is_in_sequence();
        let was_overlong = self.unfinished.is_overlong();
        self.unfinished.advance(output);

        // The parser would collect a sequence that never ends for ever.
        if was_overlong && self.unfinished.is_overlong() && !output.contains(&0x1b) {
            return Vec::new();
        }
        if !was_in_sequence && is_text(output) && (!self.backlog.is_empty() || self.scrolls_whole()) {
            // One screen to get the cursor to the bottom, and one to push off what it passed.
            let keep_lines = SCROLLBACK_LINES + 2 * self.term.screen_lines();
            self.backlog.push(output, keep_lines, |style| self.parser.advance(&mut self.term, style));
            while self.backlog.is_over_limit() && self.read_oldest() {}
            return Vec::new();
        }
        self.catch_up();
        self.parser.advance(&mut self.term, output);
        self.take_events()
    }

    pub fn resize(&mut self, size: TerminalSize) {
        self.catch_up();
        reflow::resize(&mut self.term, size);
        if self.term.mode().contains(TermMode::ALT_SCREEN) {
            // The reflow moved the cursor that the shell gets back, but not its saved copy.
            redraw::behind_alternate_screen(&mut self.term, |_| {});
        }
    }

    /// Output that brings any terminal of this size to this state, ready for what is printed next.
    pub fn redraw(&mut self) -> Vec<u8> {
        self.catch_up();
        let mut output = redraw::everything(&mut self.term).into_bytes();
        output.extend_from_slice(self.unfinished.bytes());
        output
    }

    /// As `redraw`, but only what can be seen now.
    pub fn redraw_visible(&mut self) -> Vec<u8> {
        self.catch_up();
        [redraw::visible(&mut self.term).as_bytes(), self.unfinished.bytes()].concat()
    }

    /// What can be seen now, with each wrapped line as one.
    pub fn text(&mut self) -> String {
        self.catch_up();
        let end = Point::new(self.term.bottommost_line(), self.term.last_column());
        let text = self.term.bounds_to_string(Point::default(), end);
        text.trim_end().lines().flat_map(|line| [line.trim_end(), "\n"]).collect()
    }

    fn scrolls_whole(&mut self) -> bool {
        redraw::margins(&mut self.term) == (0, self.term.bottommost_line().0)
    }

    fn catch_up(&mut self) {
        while self.read_oldest() {}
    }

    fn read_oldest(&mut self) -> bool {
        self.backlog.pop().map(|text| self.parser.advance(&mut self.term, &text)).is_some()
    }

    fn take_events(&mut self) -> Vec<u8> {
        let mut answers = Vec::new();
        for event in self.events.try_iter() {
            match event {
                Event::PtyWrite(answer) => answers.extend_from_slice(answer.as_bytes()),
                Event::Title(title) => self.title = Some(title.chars().take(TITLE_CHARS).collect()),
                Event::ResetTitle => self.title = None,
                _ => {}
            }
        }
        answers
    }
}

struct Events(mpsc::Sender<Event>);

impl EventListener for Events {
    fn send_event(&self, event: Event) {
        // The receiver lives as long as the emulator does.
        let _ = self.0.send(event);
    }
}

/// Synchronised updates hold output back against flicker. Nobody watches this screen being drawn.
#[derive(Default)]
struct NeverWaits;

impl Timeout for NeverWaits {
    fn set_timeout(&mut self, _: Duration) {}

    fn clear_timeout(&mut self) {}

    fn pending_timeout(&self) -> bool {
        false
    }
}

impl Dimensions for TerminalSize {
    fn total_lines(&self) -> usize {
        self.screen_lines()
    }

    fn screen_lines(&self) -> usize {
        self.rows.into()
    }

    fn columns(&self) -> usize {
        self.cols.into()
    }
}
