//! Terminals. They belong to the daemon, so they outlive connections and all devices share them.

use std::ops::RangeInclusive;

use super::wire;

/// A wide character needs two columns.
pub const COLUMNS: RangeInclusive<u16> = 2..=1000;
pub const ROWS: RangeInclusive<u16> = 1..=500;

wire! {
    #[serde(tag = "type", deny_unknown_fields)]
    pub enum TerminalRequest {
        /// Answered with `terminal.listed` now and after every change.
        #[serde(rename = "terminal.watch")]
        Watch,
        #[serde(rename = "terminal.create")]
        Create(NewTerminal),
        /// Raw frames from the client are typed; raw frames from the daemon are output.
        #[serde(rename = "terminal.attach")]
        Attach {
            terminal_id: String,
            /// Resizes the terminal first, so that it is drawn only once.
            #[ts(optional)]
            size: Option<TerminalSize>,
            /// `screen` when absent.
            #[ts(optional)]
            view: Option<TerminalView>,
        },
        /// As `terminal.attach` with the `plain` view, for a client that comes back after a cut link.
        /// It ends the earlier stream of the same `followerId`, and starts with `terminal.following`.
        #[serde(rename = "terminal.follow")]
        Follow {
            terminal_id: String,
            follower_id: String,
            /// The offset in the output to go on from. When it is absent or more than 4 MiB back,
            /// output that draws the screen anew comes before `terminal.following`.
            #[ts(optional)]
            received: Option<u64>,
            #[ts(optional)]
            size: Option<TerminalSize>,
            /// Makes the terminal, with this id and size, if there is none.
            #[ts(optional)]
            create: Option<NewTerminal>,
        },
        /// Types the raw frames that follow, without watching.
        #[serde(rename = "terminal.input")]
        Input { terminal_id: String },
        #[serde(rename = "terminal.resize")]
        Resize { terminal_id: String, size: TerminalSize },
        #[serde(rename = "terminal.rename")]
        Rename { terminal_id: String, name: String },
        /// Ends its processes. It stays listed, with its last screen.
        #[serde(rename = "terminal.kill")]
        Kill { terminal_id: String },
        /// Ends its processes and forgets it.
        #[serde(rename = "terminal.close")]
        Close { terminal_id: String },
    }

    #[derive(Default)]
    #[serde(deny_unknown_fields)]
    #[ts(optional_fields)]
    pub struct NewTerminal {
        /// Minted by the daemon when absent. The id of a terminal that has exited may be used again.
        pub terminal_id: Option<String>,
        pub name: Option<String>,
        /// The program and its arguments; the configured shell when absent.
        pub command: Option<Vec<String>>,
        /// The folder that `start` ran in when absent.
        pub cwd: Option<String>,
        /// The chat that it is for. If that is sandboxed, so is the terminal, and it starts in the workspace.
        pub chat_id: Option<String>,
        /// 80 by 24 when absent.
        pub size: Option<TerminalSize>,
        /// Goes on as `terminal.attach` does, from before the program's first byte.
        pub attach: Option<TerminalView>,
    }

    #[derive(Copy, Eq, Default)]
    pub enum TerminalView {
        /// Starts with `terminal.redraw`, and gets another in place of output that it was too slow for.
        #[default]
        Screen,
        /// Only what the program prints from now on. The client answers the program's queries.
        Plain,
    }

    #[serde(tag = "type")]
    pub enum TerminalReply {
        /// Oldest first.
        #[serde(rename = "terminal.listed")]
        Listed { terminals: Vec<TerminalInfo> },
        #[serde(rename = "terminal.created")]
        Created { terminal: TerminalInfo },
        /// Take this size. The output that follows resets the client's terminal and draws it anew. Its first
        /// frame has the screen's text, which is worth showing before the scrollback is read.
        #[serde(rename = "terminal.redraw")]
        Redraw { size: TerminalSize },
        /// The output that follows starts at `offset`, and `typed` bytes of this follower's keys have arrived.
        #[serde(rename = "terminal.following")]
        Following { offset: u64, typed: u64 },
        /// The output that follows was printed at this size.
        #[serde(rename = "terminal.resized")]
        Resized { size: TerminalSize },
        /// A `plain` view was too slow for this much output.
        #[serde(rename = "terminal.skipped")]
        Skipped { bytes: usize },
        /// Follows the last output, and ends the stream.
        #[serde(rename = "terminal.exited")]
        Exited { exit_code: i32 },
    }

    pub struct TerminalInfo {
        pub terminal_id: String,
        pub name: String,
        /// What the program last asked to have as its window title.
        pub title: Option<String>,
        pub command: Vec<String>,
        pub cwd: String,
        /// The chat in whose sandbox it runs.
        pub sandbox_of: Option<String>,
        /// The root of its process tree.
        pub pid: u32,
        pub size: TerminalSize,
        /// Null while it runs; 128 plus the signal's number when a signal ended it.
        pub exit_code: Option<i32>,
        /// Set while it is being recorded.
        pub recording_id: Option<String>,
    }

    #[derive(Copy, Eq)]
    #[serde(deny_unknown_fields)]
    pub struct TerminalSize {
        pub cols: u16,
        pub rows: u16,
    }
}

impl Default for TerminalSize {
    fn default() -> Self {
        Self { cols: 80, rows: 24 }
    }
}
