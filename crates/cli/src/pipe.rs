//! Standard input from a script that may think for a long time between its patterns.

use std::io::{self, BufRead, Cursor, Read};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;

use crate::interrupt::{self, GLANCE, Interrupted};

/// It is read on a thread, so that a signal ends the wait for more.
struct Pipe {
    pieces: Receiver<io::Result<Vec<u8>>>,
    piece: Cursor<Vec<u8>>,
    /// Whether the text so far ends in the `!` of a pattern.
    is_between_patterns: bool,
}

/// Standard input, which ends at a signal: with an error, if that may have cut a pattern short.
pub(crate) fn patterns_until_signal() -> Box<dyn Read> {
    let (sender, pieces) = mpsc::sync_channel(4);
    let forward = move || {
        let mut stdin = io::stdin().lock();
        loop {
            let piece = stdin.fill_buf().map(<[u8]>::to_vec);
            let length = piece.as_ref().map_or(0, Vec::len);
            stdin.consume(length);
            if sender.send(piece).is_err() || length == 0 {
                return;
            }
        }
    };
    match thread::Builder::new().spawn(forward) {
        Ok(_) => Box::new(Pipe { pieces, piece: Cursor::default(), is_between_patterns: true }),
        Err(_) => Box::new(io::stdin()),
    }
}

impl Read for Pipe {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while self.piece.fill_buf()?.is_empty() {
            match self.pieces.recv_timeout(GLANCE) {
                Ok(piece) => self.piece = Cursor::new(piece?),
                Err(_) if interrupt::pressed() && self.is_between_patterns => break,
                Err(_) if interrupt::pressed() => return Err(io::Error::other(Interrupted)),
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => break,
            }
            if let Some(last) = self.piece.get_ref().trim_ascii_end().last() {
                self.is_between_patterns = *last == b'!';
            }
        }
        self.piece.read(buffer)
    }
}
