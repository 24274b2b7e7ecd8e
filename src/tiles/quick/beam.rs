//! Beam search: breadth-first, but each layer keeps only its best boards.
//!
//! A board's score adds up each tile's straight-line distance to a power near two, so that no tile is left
//! far from home, where it would cost many moves at the end.

use super::Attempt;
use crate::search::{Limit, Meter};

/// Above one, a tile far from home counts for more than several that are nearly there.
const DISTANCE_EXPONENT: f64 = 1.75;
/// Scores are whole numbers, with this many to a tile that is one step from home.
const SCORE_UNIT: f64 = 64.0;
/// How much more a tile of the side being finished counts than the others.
const URGENCY: f64 = 3.0;
/// The beam has stalled after so many layers without a better score.
const PATIENCE: usize = 60;
/// Repeats are looked for among about this many layers' boards.
const REMEMBERED_LAYERS: usize = 16;
/// The nodes held for each board of a layer: its own, and those of its successors.
const NODES_PER_BOARD: usize = 5;
/// Scores are sorted into this many bins, to find the best without comparing them.
const BINS: usize = 1024;

/// What a tile adds to a board by standing on a cell.
#[derive(Clone, Copy, Default)]
struct Share {
    hash: u64,
    score: u32,
    /// One, if it must get home in this stage and is not there.
    astray: u32,
}

#[derive(Clone, Copy)]
struct Node {
    sum: Share,
    /// Its place in the layer before.
    parent: u32,
    blank: u8,
    blank_before: u8,
}

impl Share {
    #[inline]
    fn changed(self, taken: Share, added: Share) -> Share {
        Share {
            hash: self.hash ^ taken.hash ^ added.hash,
            score: self.score + added.score - taken.score,
            astray: self.astray + added.astray - taken.astray,
        }
    }
}

/// How a node was reached: its parent's place in the layer before, and where the blank went.
type Link = (u32, u8);

/// The newest layer, and the way back from it.
struct Beam {
    cells: usize,
    shares: Vec<Share>,
    layer: Vec<Node>,
    /// The board of each node of the layer, one after another.
    boards: Vec<u8>,
    earlier_boards: Vec<u8>,
    history: Vec<Vec<Link>>,
}

/// The node with the lowest score so far.
struct Best {
    score: u32,
    depth: usize,
    index: usize,
}

/// Brings the tiles of some cells home, or as near as it got before the beam stalled. It says which.
pub fn bring_home(
    attempt: &mut Attempt,
    targets: &[usize],
    width: usize,
    meter: &mut Meter,
) -> Result<bool, Limit> {
    let neighbours = attempt.neighbours();
    let mut beam = Beam::new(attempt, targets);
    let seen_len = (REMEMBERED_LAYERS * width).next_power_of_two();
    let bytes_per_board = 2 * beam.cells + NODES_PER_BOARD * size_of::<Node>();
    let fixed_bytes = size_of::<u32>() * seen_len + width * bytes_per_board;
    let bytes_per_layer = size_of::<Link>() * widest_layer(width);
    meter.reserve_memory(fixed_bytes)?;
    // Part of the hash of each board kept lately. A clash only loses a board, and is rare.
    let mut seen = vec![0u32; seen_len];
    let mut children = Vec::new();
    let mut best = Best {
        score: beam.layer[0].sum.score,
        depth: 0,
        index: 0,
    };
    let mut is_home = beam.layer[0].sum.astray == 0;

    while !is_home && !beam.layer.is_empty() && beam.depth() < best.depth + PATIENCE {
        beam.expand(&neighbours, &mut children);
        meter.count(beam.layer.len(), children.len() + beam.layer.len())?;
        meter.reserve_memory(fixed_bytes + bytes_per_layer * beam.depth())?;
        keep_best(&children, width, &mut seen, &mut beam.layer);
        is_home = beam.layer.iter().any(|node| node.sum.astray == 0);
        if is_home {
            // A board that is home beats every earlier one, whatever its score.
            beam.layer.retain(|node| node.sum.astray == 0);
            best.score = u32::MAX;
        }
        beam.make_moves();
        for (index, node) in beam.layer.iter().enumerate() {
            if node.sum.score < best.score {
                best = Best {
                    score: node.sum.score,
                    depth: beam.depth(),
                    index,
                };
            }
        }
    }

    for cell in beam.trail_to(&best) {
        attempt.move_blank(cell.into());
    }
    Ok(is_home)
}

impl Beam {
    fn new(attempt: &Attempt, targets: &[usize]) -> Beam {
        let cells = attempt.size.cells();
        let shares = shares(attempt, targets);
        let board: Vec<u8> = attempt.board.iter().map(|&tile| tile as u8).collect();
        let mut sum = Share::default();
        for (cell, &tile) in board.iter().enumerate() {
            sum = sum.changed(Share::default(), shares[usize::from(tile) * cells + cell]);
        }
        let start = Node {
            sum,
            parent: 0,
            blank: attempt.blank() as u8,
            blank_before: u8::MAX,
        };
        Beam {
            cells,
            shares,
            layer: vec![start],
            boards: board,
            earlier_boards: Vec::new(),
            history: Vec::new(),
        }
    }

    fn depth(&self) -> usize {
        self.history.len()
    }

    /// Replaces `children` with the layer's successors. Their boards are made only if they are kept.
    fn expand(&self, neighbours: &[Vec<usize>], children: &mut Vec<Node>) {
        children.clear();
        for (parent, node) in self.layer.iter().enumerate() {
            let board = &self.boards[parent * self.cells..][..self.cells];
            let blank = usize::from(node.blank);
            for &from in &neighbours[blank] {
                if from as u8 == node.blank_before {
                    continue;
                }
                let tile = &self.shares[usize::from(board[from]) * self.cells..];
                children.push(Node {
                    sum: node.sum.changed(tile[from], tile[blank]),
                    parent: parent as u32,
                    blank: from as u8,
                    blank_before: node.blank,
                });
            }
        }
    }

    /// Makes the boards of a new layer from those of the one before.
    fn make_moves(&mut self) {
        let cells = self.cells;
        std::mem::swap(&mut self.boards, &mut self.earlier_boards);
        self.boards.resize(self.layer.len() * cells, 0);
        for (node, board) in self.layer.iter().zip(self.boards.chunks_exact_mut(cells)) {
            board.copy_from_slice(&self.earlier_boards[node.parent as usize * cells..][..cells]);
            board.swap(node.blank.into(), node.blank_before.into());
        }
        let links = self.layer.iter().map(|node| (node.parent, node.blank));
        self.history.push(links.collect());
    }

    /// The cells that the blank goes to, from the start to the best node.
    fn trail_to(&self, best: &Best) -> Vec<u8> {
        let mut index = best.index;
        let mut trail = Vec::new();
        for layer in self.history[..best.depth].iter().rev() {
            let (parent, blank) = layer[index];
            trail.push(blank);
            index = parent as usize;
        }
        trail.reverse();
        trail
    }
}

/// Boards whose scores are nearly tied are kept together, up to a quarter more than were asked for.
fn widest_layer(width: usize) -> usize {
    width + width / 4
}

/// Fills `layer` with about `width` of the best children that are new.
fn keep_best(children: &[Node], width: usize, seen: &mut [u32], layer: &mut Vec<Node>) {
    let (lowest, highest) = children.iter().fold((u32::MAX, 0), |(low, high), child| {
        (low.min(child.sum.score), high.max(child.sum.score))
    });
    let shift = (highest.saturating_sub(lowest) as usize / BINS + 1)
        .next_power_of_two()
        .ilog2();
    let bin = |child: &Node| ((child.sum.score - lowest) >> shift) as usize % BINS;
    let mut counts = [0; BINS];
    for child in children {
        counts[bin(child)] += 1;
    }
    let mut total = 0;
    let last_bin = counts.iter().position(|count| {
        total += count;
        total >= width
    });
    layer.clear();
    for child in children
        .iter()
        .filter(|child| last_bin.is_none_or(|last| bin(child) <= last) || child.sum.astray == 0)
    {
        let slot = child.sum.hash as usize & (seen.len() - 1);
        let tag = (child.sum.hash >> 32) as u32;
        if std::mem::replace(&mut seen[slot], tag) != tag && layer.len() < widest_layer(width) {
            layer.push(*child);
        }
    }
}

/// By tile, and then by cell. The blank adds nothing.
fn shares(attempt: &Attempt, targets: &[usize]) -> Vec<Share> {
    let size = attempt.size;
    let mut rng = fastrand::Rng::with_seed(1);
    let mut shares = vec![Share::default(); size.cells()];
    for &home in &attempt.homes[1..] {
        let is_target = targets.contains(&home);
        let (home_row, home_column) = size.row_and_column(home);
        for cell in 0..size.cells() {
            let (row, column) = size.row_and_column(cell);
            let distance = ((row.abs_diff(home_row).pow(2) + column.abs_diff(home_column).pow(2))
                as f64)
                .sqrt();
            let urgency = if is_target { URGENCY } else { 1.0 };
            let score = distance.powf(DISTANCE_EXPONENT) * urgency;
            shares.push(Share {
                hash: rng.u64(..),
                score: (SCORE_UNIT * score) as u32,
                astray: (is_target && cell != home).into(),
            });
        }
    }
    shares
}
