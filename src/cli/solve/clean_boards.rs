//! A short cut for long lists of 4x5 boards.
//!
//! Clean boards with the same pieces differ only in their start. So the first of them is read in full, and
//! the others take over its rules, its settings and its solver.

use super::request::Job;
use crate::huarong::board::{Board, Piece, cells};
use crate::huarong::text;
use crate::reader::Source;

/// Five rows of four, and a `/` between each two.
const LINE_LEN: usize = 24;

/// How many there are of each piece.
type PieceCounts = [u32; 4];

#[derive(Clone, Copy)]
pub struct CleanBoard(Board);

impl CleanBoard {
    pub fn of(source: &Source) -> Option<CleanBoard> {
        let Source::Text(line) = source else {
            return None;
        };
        let mut rows: [u8; LINE_LEN] = line.as_bytes().try_into().ok()?;
        for separator in rows.iter_mut().skip(4).step_by(5) {
            if *separator != b'/' {
                return None;
            }
            *separator = b'\n';
        }
        text::read(&rows).map(CleanBoard)
    }

    fn piece_counts(self) -> PieceCounts {
        Piece::ALL.map(|piece| piece.on(self.0).count_ones())
    }
}

/// A finished job for each set of pieces seen.
#[derive(Default)]
pub struct SpareJobs(Vec<(PieceCounts, Box<Job>)>);

impl SpareJobs {
    pub fn take_for(&mut self, board: CleanBoard) -> Option<Box<Job>> {
        let counts = board.piece_counts();
        let index = self.0.iter().position(|(spare, _)| *spare == counts)?;
        let (_, mut job) = self.0.swap_remove(index);
        let start = &mut job.problem.start;
        start.clear();
        for piece in Piece::ALL {
            start.extend(cells(piece.on(board.0)).map(|cell| cell as u16));
        }
        Some(job)
    }

    pub fn keep(&mut self, board: CleanBoard, job: Box<Job>) {
        self.0.push((board.piece_counts(), job));
    }
}
