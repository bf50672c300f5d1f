//! Writes an emulator's state as the output that would produce it.

use std::fmt::{Arguments, Write};

use alacritty_terminal::{
    Grid, Term,
    event::EventListener,
    grid::{Cursor, Dimensions},
    index::{Column, Line},
    term::{
        TermMode,
        cell::{Cell, Flags},
    },
    vte::ansi::{CharsetIndex, Color, CursorShape, CursorStyle, Handler, NamedPrivateMode, StandardCharset},
};
use memchr::memmem;

const RESET: &str = "\x1bc";
const BEGIN_UPDATE: &str = "\x1b[?2026h";
const END_UPDATE: &str = "\x1b[?2026l";

/// Each mode, and how to set it. A reset leaves them all off.
const MODES: [(TermMode, &str); 11] = [
    (TermMode::APP_CURSOR, "\x1b[?1h"),
    (TermMode::APP_KEYPAD, "\x1b="),
    (TermMode::MOUSE_REPORT_CLICK, "\x1b[?1000h"),
    (TermMode::MOUSE_DRAG, "\x1b[?1002h"),
    (TermMode::MOUSE_MOTION, "\x1b[?1003h"),
    (TermMode::FOCUS_IN_OUT, "\x1b[?1004h"),
    (TermMode::UTF8_MOUSE, "\x1b[?1005h"),
    (TermMode::SGR_MOUSE, "\x1b[?1006h"),
    (TermMode::BRACKETED_PASTE, "\x1b[?2004h"),
    (TermMode::INSERT, "\x1b[4h"),
    (TermMode::LINE_FEED_NEW_LINE, "\x1b[20h"),
];

const ATTRIBUTES: [(Flags, &str); 11] = [
    (Flags::BOLD, ";1"),
    (Flags::DIM, ";2"),
    (Flags::ITALIC, ";3"),
    (Flags::UNDERLINE, ";4"),
    (Flags::DOUBLE_UNDERLINE, ";4:2"),
    (Flags::UNDERCURL, ";4:3"),
    (Flags::DOTTED_UNDERLINE, ";4:4"),
    (Flags::DASHED_UNDERLINE, ";4:5"),
    (Flags::INVERSE, ";7"),
    (Flags::HIDDEN, ";8"),
    (Flags::STRIKEOUT, ";9"),
];

/// The flags that say where a cell stands rather than how it looks.
const LAYOUT: Flags = Flags::WRAPLINE
    .union(Flags::WIDE_CHAR)
    .union(Flags::WIDE_CHAR_SPACER)
    .union(Flags::LEADING_WIDE_CHAR_SPACER);

/// Leaves the emulator as it was; it is borrowed mutably to reach what has no getter.
pub fn everything(term: &mut Term<impl EventListener>) -> String {
    // The scrollback has to be printed before the screen, and takes long. So the screen's text also goes first,
    // and stays in view during the synchronised update that replaces it.
    let mut first = Painter::new();
    first.lines(term.grid(), Line(0));
    format!("{RESET}{}{BEGIN_UPDATE}\x1b[H\x1b[J{}{END_UPDATE}", first.output, paint(term, true))
}

/// How much of `everything` is the first look at the screen.
pub fn first_look(drawing: &[u8]) -> usize {
    memmem::find(drawing, BEGIN_UPDATE.as_bytes()).unwrap_or(0)
}

/// Without the scrollback, and without what a full-screen program covers.
pub fn visible(term: &mut Term<impl EventListener>) -> String {
    format!("{RESET}{}", paint(term, false))
}

fn paint(term: &mut Term<impl EventListener>, with_hidden: bool) -> String {
    let mut painter = Painter::new();
    let mode = *term.mode();
    if mode.contains(TermMode::ALT_SCREEN) {
        if with_hidden {
            behind_alternate_screen(term, |normal| {
                painter.lines(normal, normal.topmost_line());
                painter.cursor(normal, &normal.cursor, 0);
            });
        }
        painter.output.push_str("\x1b[?1049h");
        painter.reset_pen();
        painter.output.push_str("\x1b[2J\x1b[H");
    }
    painter.lines(term.grid(), if with_hidden { term.topmost_line() } else { Line(0) });
    painter.cursor(term.grid(), &term.grid().saved_cursor, 0);
    painter.output.push_str("\x1b7");
    painter.reset_pen();

    let (top, bottom) = margins(term);
    painter.write(format_args!("\x1b[{};{}r", top + 1, bottom + 1));
    let is_relative = mode.contains(TermMode::ORIGIN);
    if is_relative {
        painter.output.push_str("\x1b[?6h");
    }
    painter.cursor(term.grid(), &term.grid().cursor, if is_relative { top } else { 0 });
    painter.modes(mode, term.cursor_style());
    painter.output
}

/// Looks at the normal screen, and saves its cursor again, as switching away from it does.
pub fn behind_alternate_screen(term: &mut Term<impl EventListener>, look: impl FnOnce(&Grid<Cell>)) {
    // Switching back clears the alternate screen.
    let alternate = term.grid().clone();
    term.swap_alt();
    look(term.grid());
    term.swap_alt();
    *term.grid_mut() = alternate;
}

/// The first and last line of the scrolling region, which is where origin mode stops the cursor.
pub fn margins(term: &mut Term<impl EventListener>) -> (i32, i32) {
    let cursor = term.grid().cursor.clone();
    let was_relative = term.mode().contains(TermMode::ORIGIN);
    term.set_private_mode(NamedPrivateMode::Origin.into());
    let top = term.grid().cursor.point.line.0;
    term.goto(term.bottommost_line().0, 0);
    let bottom = term.grid().cursor.point.line.0;
    if !was_relative {
        term.unset_private_mode(NamedPrivateMode::Origin.into());
    }
    term.grid_mut().cursor = cursor;
    (top, bottom)
}

#[derive(PartialEq, Clone, Copy)]
struct Pen {
    foreground: Color,
    background: Color,
    attributes: Flags,
}

impl Pen {
    fn of(cell: &Cell) -> Self {
        Self { foreground: cell.fg, background: cell.bg, attributes: cell.flags - LAYOUT }
    }
}

struct Painter {
    output: String,
    pen: Pen,
}

impl Painter {
    fn new() -> Self {
        Self { output: String::new(), pen: Pen::of(&Cell::default()) }
    }

    fn write(&mut self, text: Arguments) {
        // Writing to a `String` cannot fail.
        let _ = self.output.write_fmt(text);
    }

    /// Prints the scrollback and the screen from `top`, letting wrapped lines wrap, so that the
    /// viewer can reflow and copy them as one.
    fn lines(&mut self, grid: &Grid<Cell>, top: Line) {
        let plain = Pen::of(&Cell::default());
        let mut is_continued = false;
        for line in (top.0..=grid.bottommost_line().0).map(Line) {
            let cells = &grid[line][..];
            let wraps = grid[line][grid.last_column()].flags.contains(Flags::WRAPLINE)
                && line != grid.bottommost_line();
            let is_inked = |cell: &Cell| cell.c != ' ' || cell.extra.is_some() || Pen::of(cell) != plain;
            let inked = cells.iter().rposition(is_inked).map_or(0, |last| last + 1);
            // The wrap of the line above happens only when something is printed.
            let length = if wraps { cells.len() } else { inked.max(is_continued.into()) };
            let mut column = 0;
            while column < length {
                column += self.cell(grid, line, column);
            }
            if !wraps {
                self.take_pen(plain);
                // A wrap that scrolls fills the new line with the pen's background.
                if is_continued && column < cells.len() {
                    self.output.push_str("\x1b[K");
                }
                if line != grid.bottommost_line() {
                    self.output.push_str("\r\n");
                }
            }
            is_continued = wraps;
        }
    }

    /// Prints one cell, and returns how many columns that covers.
    fn cell(&mut self, grid: &Grid<Cell>, line: Line, column: usize) -> usize {
        let cell = &grid[line][Column(column)];
        let is_wide = cell.flags.contains(Flags::WIDE_CHAR);
        let is_last = column + 1 == grid.columns();
        // The gap before a wide character that did not fit: printing that character leaves it again.
        if cell.flags.contains(Flags::LEADING_WIDE_CHAR_SPACER | Flags::WRAPLINE)
            && line < grid.bottommost_line()
            && grid[Line(line.0 + 1)][Column(0)].flags.contains(Flags::WIDE_CHAR)
        {
            return 1;
        }
        self.take_pen(Pen::of(cell));
        if cell.c == '\t' || (is_wide && is_last) {
            self.output.push(' ');
            return 1;
        }
        self.output.push(cell.c);
        self.output.extend(cell.zerowidth().unwrap_or_default());
        1 + usize::from(is_wide)
    }

    fn cursor(&mut self, grid: &Grid<Cell>, cursor: &Cursor<Cell>, origin: i32) {
        let (line, mut column) = (cursor.point.line, cursor.point.column.0);
        // Only printing into the last column leaves a cursor waiting to wrap.
        let waits = cursor.input_needs_wrap && line.0 >= origin && column + 1 == grid.columns();
        if waits && grid[line][Column(column - 1)].flags.contains(Flags::WIDE_CHAR) {
            column -= 1;
        }
        self.write(format_args!("\x1b[{};{}H", (line.0 - origin).max(0) + 1, column + 1));
        if waits {
            self.cell(grid, line, column);
        }
        self.take_pen(Pen::of(&cursor.template));
        if cursor.charsets[CharsetIndex::G0] == StandardCharset::SpecialCharacterAndLineDrawing {
            self.output.push_str("\x1b(0");
        }
        if cursor.charsets[CharsetIndex::G1] == StandardCharset::SpecialCharacterAndLineDrawing {
            self.output.push_str("\x1b)0");
        }
    }

    fn modes(&mut self, mode: TermMode, cursor: CursorStyle) {
        self.output.extend(MODES.iter().filter(|(it, _)| mode.contains(*it)).map(|(_, set)| *set));
        if !mode.contains(TermMode::LINE_WRAP) {
            self.output.push_str("\x1b[?7l");
        }
        // xterm.js keeps the cursor's visibility and shape over a reset, so both are always stated.
        self.output.push_str(if mode.contains(TermMode::SHOW_CURSOR) { "\x1b[?25h" } else { "\x1b[?25l" });
        let shape = match cursor.shape {
            _ if cursor == CursorStyle::default() => 0,
            CursorShape::Underline => 4,
            CursorShape::Beam => 6,
            _ => 2,
        };
        self.write(format_args!("\x1b[{} q", shape - u8::from(cursor.blinking)));
    }

    fn reset_pen(&mut self) {
        self.take_pen(Pen::of(&Cell::default()));
        self.output.push_str("\x1b(B\x1b)B");
    }

    fn take_pen(&mut self, pen: Pen) {
        if pen == self.pen {
            return;
        }
        self.pen = pen;
        self.output.push_str("\x1b[0");
        let set = ATTRIBUTES.iter().filter(|(flag, _)| pen.attributes.contains(*flag));
        self.output.extend(set.map(|(_, parameter)| *parameter));
        self.colour(pen.foreground, 30);
        self.colour(pen.background, 40);
        self.output.push('m');
    }

    /// `base` is the parameter for black: 30 as a foreground, 40 as a background.
    fn colour(&mut self, colour: Color, base: usize) {
        match colour {
            Color::Named(name) => match name as usize {
                normal @ 0..8 => self.write(format_args!(";{}", base + normal)),
                bright @ 8..16 => self.write(format_args!(";{}", base + 52 + bright)),
                _default => {}
            },
            Color::Indexed(index) => self.write(format_args!(";{};5;{index}", base + 8)),
            Color::Spec(rgb) => self.write(format_args!(";{};2;{};{};{}", base + 8, rgb.r, rgb.g, rgb.b)),
        }
    }
}
