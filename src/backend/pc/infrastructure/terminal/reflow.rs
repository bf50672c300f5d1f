//! Resizing as xterm.js does it, where lines that wrap anew first take the empty rows under the cursor.
//! The emulator alone would push as many rows off the top, also of a screen that is mostly empty.

use alacritty_terminal::{
    Term,
    grid::Dimensions,
    index::Line,
    term::{TermMode, cell::Flags},
};

use crate::domain::protocol::terminal::TerminalSize;

pub fn resize<Events>(term: &mut Term<Events>, size: TerminalSize) {
    if usize::from(size.cols) >= term.columns() || term.mode().contains(TermMode::ALT_SCREEN) {
        return term.resize(size);
    }
    term.resize(TerminalSize { cols: term.columns() as u16, ..size });
    let shown = line_starts(term).take_while(|&row| row >= 0).count();
    term.resize(size);

    let top = line_starts(term).take(shown).last().unwrap_or(0);
    let empty = (term.grid().cursor.point.line.0 + 1..i32::from(size.rows))
        .rev()
        .take_while(|&row| term.grid()[Line(row)].is_clear());
    let pulled = empty.take(top.min(0).unsigned_abs() as usize).count() as u16;
    // Shrinking drops rows at the bottom, and growing brings back those above the top.
    term.resize(TerminalSize { rows: size.rows - pulled, ..size });
    term.resize(size);
}

/// The rows that do not continue another, from the bottom up. Those of the scrollback are negative.
fn line_starts<Events>(term: &Term<Events>) -> impl Iterator<Item = i32> {
    let (first, last) = (term.topmost_line().0, term.bottommost_line().0);
    let wraps = |row: i32| term.grid()[Line(row)][term.last_column()].flags.contains(Flags::WRAPLINE);
    (first..=last).rev().filter(move |&row| row == first || !wraps(row - 1))
}
