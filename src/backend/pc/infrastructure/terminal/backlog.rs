//! Plain text that the emulator has not read yet. Most of a flood scrolls out of the scrollback
//! before anyone looks, so it is dropped here unread.

use std::collections::VecDeque;

const BLOCK_BYTES: usize = 16 * 1024;
/// Beyond this the lines are too long, or too few, for dropping to pay.
const LIMIT_BYTES: usize = 2 * 1024 * 1024;

#[derive(Default)]
pub struct Backlog {
    blocks: VecDeque<Block>,
    bytes: usize,
    lines: usize,
}

#[derive(Default)]
struct Block {
    text: Vec<u8>,
    lines: usize,
}

/// Whether output can only print and move the cursor on: it has no ESC, shift-out or shift-in.
pub fn is_plain(output: &[u8]) -> bool {
    memchr::memchr3(0x1b, 0x0e, 0x0f, output).is_none()
}

impl Backlog {
    pub fn is_empty(&self) -> bool {
        self.blocks.is_empty()
    }

    pub fn is_over_limit(&self) -> bool {
        self.bytes > LIMIT_BYTES
    }

    /// Adds text, and drops what is followed by at least `keep_lines` whole lines.
    pub fn push(&mut self, text: &[u8], keep_lines: usize) {
        // Only CR LF counts: a bare LF keeps the column, which the dropped text would have set.
        let lines = text.iter().zip(text.iter().skip(1)).filter(|pair| *pair == (&b'\r', &b'\n')).count();
        match self.blocks.back_mut().filter(|block| block.text.len() < BLOCK_BYTES) {
            Some(block) => {
                block.text.extend_from_slice(text);
                block.lines += lines;
            }
            None => self.blocks.push_back(Block { text: text.to_vec(), lines }),
        }
        self.bytes += text.len();
        self.lines += lines;
        while self.blocks.front().is_some_and(|block| self.lines - block.lines >= keep_lines) {
            self.pop();
        }
    }

    pub fn pop(&mut self) -> Option<Vec<u8>> {
        let block = self.blocks.pop_front()?;
        self.bytes -= block.text.len();
        self.lines -= block.lines;
        Some(block.text)
    }
}
