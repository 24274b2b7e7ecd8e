//! The successors of many boards at once, with almost no branches.
//!
//! A board has two to five moves, and a loop over them ends at a moment that the processor cannot guess.
//! So the loops are turned inside out: a round takes one move from every board that has any left.

use super::board::{Board, Piece};
use super::moves::{Steps, destinations, movable};
use crate::rules::Metric;
use crate::search::Node;

/// A byte indexes a job, so no index needs checking.
const JOBS: usize = 256;

/// Where each kind's steps lie in a word of steps. The planes overlap only in rows and columns that no
/// step uses.
const VERTICAL_AT: [u32; 4] = [44, 16, 32, 0];
const HORIZONTAL_AT: [u32; 4] = [22, 20, 40, 0];
/// Where each kind's first cells lie in a word of pieces. Only one piece starts on a cell, so the 2x2 is
/// told by being both wide and tall on the board.
const PIECES_AT: [u32; 4] = [40, 20, 40, 0];

/// Where the parts of [`CHANGES`] begin.
const VERTICAL: u8 = 0;
const HORIZONTAL: u8 = 64;
const PLACES: u8 = 128;

/// For each choice, the bits that it flips on a board and on the board's mirror image.
static CHANGES: [[u64; 2]; 256] = {
    const fn change(bits: u64) -> [u64; 2] {
        [bits, Board(bits).mirrored().0]
    }
    let mut changes = [[0; 2]; 256];
    let mut index = 0;
    while index < 4 * 20 {
        let (kind, cell) = (index / 20, index as u32 % 20);
        let piece = Piece::ALL[kind];
        let room = piece.room(super::board::ALL_CELLS) >> cell;
        if room & 1 == 1 {
            changes[PLACES as usize + 32 * kind + cell as usize] = change(piece.at(cell));
            if room >> 4 & 1 == 1 {
                let choice = VERTICAL as u32 + VERTICAL_AT[kind] + cell;
                changes[choice as usize] = change(piece.at(cell) ^ piece.at(cell + 4));
            }
            if room >> 1 & 1 == 1 && cell % 4 < 3 {
                let choice = HORIZONTAL as u32 + HORIZONTAL_AT[kind] + cell;
                changes[choice as usize] = change(piece.at(cell) ^ piece.at(cell + 1));
            }
        }
        index += 1;
    }
    changes
};

/// A board and the changes still to be made to it, one bit for each.
#[derive(Clone, Copy, Default)]
struct Job {
    board: u64,
    mirror: u64,
    choices: u64,
    g: u32,
    /// Where in [`CHANGES`] bit 0 of `choices` points.
    table: u8,
}

impl Job {
    fn for_children_of(node: &Node<Board>, folds: bool) -> Job {
        // With its top bit set, the mirror image is never the smaller twin.
        let mirror = node.state.mirrored().0 | u64::from(!folds) << 63;
        Job { board: node.state.0, mirror, g: node.g + 1, ..Job::default() }
    }

    #[inline(always)]
    fn changed(&self, choice: u8) -> Job {
        let [on_board, on_mirror] = CHANGES[usize::from(self.table.wrapping_add(choice))];
        Job { board: self.board ^ on_board, mirror: self.mirror ^ on_mirror, ..*self }
    }

    #[inline(always)]
    fn child(&self, choice: u8) -> Node<Board> {
        let Job { board, mirror, g, .. } = self.changed(choice);
        Node { state: Board(board.min(mirror)), g }
    }
}

/// Visits every choice of the first `len` jobs.
#[inline(always)]
fn work_off(jobs: &mut [Job; JOBS], len: usize, mut visit: impl FnMut(&Job, u8)) {
    let mut busy = [0u8; JOBS];
    let mut count = 0;
    for (index, job) in jobs[..len].iter().enumerate() {
        busy[count % JOBS] = index as u8;
        count += usize::from(job.choices != 0);
    }
    while count > 0 {
        for turn in 0..std::mem::take(&mut count) {
            let index = busy[turn % JOBS];
            let job = &mut jobs[usize::from(index)];
            let choice = job.choices.trailing_zeros() as u8;
            job.choices &= job.choices - 1;
            busy[count % JOBS] = index;
            count += usize::from(job.choices != 0);
            visit(job, choice);
        }
    }
}

fn word(planes: [u32; 4], at: [u32; 4]) -> u64 {
    (0..4).fold(0, |word, kind| word | u64::from(planes[kind]) << at[kind])
}

/// The successors when a move is one step.
#[inline(always)]
pub fn steps(batch: &[Node<Board>], folds: bool, mut visit: impl FnMut(Node<Board>)) {
    let mut jobs = [Job::default(); JOBS];
    for nodes in batch.chunks(JOBS / 2) {
        for (node, pair) in nodes.iter().zip(jobs.chunks_exact_mut(2)) {
            let job = Job::for_children_of(node, folds);
            let steps = Piece::ALL.map(|piece| Steps::of(node.state, piece));
            pair[0] = Job { table: VERTICAL, choices: word(steps.map(|s| s.vertical), VERTICAL_AT), ..job };
            pair[1] =
                Job { table: HORIZONTAL, choices: word(steps.map(|s| s.horizontal), HORIZONTAL_AT), ..job };
        }
        work_off(&mut jobs, 2 * nodes.len(), |job, choice| visit(job.child(choice)));
    }
}

/// The successors when a move may be longer: lift each piece that can move, then put it down everywhere.
#[inline(always)]
pub fn slides(batch: &[Node<Board>], folds: bool, metric: Metric, mut visit: impl FnMut(Node<Board>)) {
    let (mut boards, mut lifted) = ([Job::default(); JOBS], [Job::default(); JOBS]);
    let mut len = 0;
    for nodes in batch.chunks(JOBS) {
        for (node, job) in nodes.iter().zip(&mut boards) {
            let choices = word(Piece::ALL.map(|piece| movable(node.state, piece)), PIECES_AT);
            *job = Job { choices, ..Job::for_children_of(node, folds) };
        }
        work_off(&mut boards, nodes.len(), |job, choice| {
            let (board, cell) = (Board(job.board), choice % 20);
            let is_big = board.first_cells(Piece::Big) >> cell & 1 == 1;
            let piece = [Piece::Single, Piece::Wide, Piece::Tall, Piece::Big]
                [usize::from(choice / 20 + u8::from(is_big)) % 4];
            let choices = destinations(board.empty(), piece, cell.into(), metric).into();
            lifted[len % JOBS] = Job { table: PLACES + 32 * piece as u8, choices, ..*job }.changed(cell);
            len += 1;
            if len == JOBS {
                work_off(&mut lifted, std::mem::take(&mut len), |job, place| visit(job.child(place)));
            }
        });
    }
    work_off(&mut lifted, len, |job, place| visit(job.child(place)));
}
