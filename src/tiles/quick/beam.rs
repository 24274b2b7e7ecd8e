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

/// Brings the tiles of some cells home, or as near as it got before the beam stalled. It says which.
pub fn bring_home(
    attempt: &mut Attempt,
    targets: &[usize],
    width: usize,
    meter: &mut Meter,
) -> Result<bool, Limit> {
    let cells = attempt.size.cells();
    let neighbours = attempt.neighbours();
    let shares = shares(attempt, targets);
    let mut boards: Vec<u8> = attempt.board.iter().map(|&tile| tile as u8).collect();
    let sum = (0..cells).fold(Share::default(), |sum, cell| {
        sum.changed(
            Share::default(),
            shares[usize::from(boards[cell]) * cells + cell],
        )
    });
    let mut layer = vec![Node {
        sum,
        parent: 0,
        blank: attempt.blank() as u8,
        blank_before: u8::MAX,
    }];
    let seen_len = (REMEMBERED_LAYERS * width).next_power_of_two();
    let fixed_bytes =
        size_of::<u32>() * seen_len + width * (2 * cells + NODES_PER_BOARD * size_of::<Node>());
    meter.reserve_memory(fixed_bytes)?;
    // Part of the hash of each board kept lately. A clash only loses a board, and is rare.
    let mut seen = vec![0u32; seen_len];
    let mut children = Vec::new();
    let mut next_boards = Vec::new();
    let mut history = Vec::<Vec<(u32, u8)>>::new();
    let mut best_score = sum.score;
    let mut best_depth = 0;
    let mut best_index = 0;
    let mut is_home = sum.astray == 0;

    while !is_home && !layer.is_empty() && history.len() < best_depth + PATIENCE {
        children.clear();
        for (parent, node) in layer.iter().enumerate() {
            let board = &boards[parent * cells..][..cells];
            let parent = parent as u32;
            for &from in neighbours[usize::from(node.blank)]
                .iter()
                .filter(|&&from| from as u8 != node.blank_before)
            {
                let tile = &shares[usize::from(board[from]) * cells..];
                let sum = node.sum.changed(tile[from], tile[usize::from(node.blank)]);
                children.push(Node {
                    sum,
                    parent,
                    blank: from as u8,
                    blank_before: node.blank,
                });
            }
        }
        meter.count(layer.len(), children.len() + layer.len())?;
        meter.reserve_memory(
            fixed_bytes + size_of::<(u32, u8)>() * (width + width / 4) * history.len(),
        )?;
        keep_best(&children, width, &mut seen, &mut layer);
        is_home = layer.iter().any(|node| node.sum.astray == 0);
        if is_home {
            // A board that is home beats every earlier one, whatever its score.
            layer.retain(|node| node.sum.astray == 0);
            best_score = u32::MAX;
        }
        next_boards.resize(layer.len() * cells, 0);
        for (index, node) in layer.iter().enumerate() {
            let board = &mut next_boards[index * cells..][..cells];
            board.copy_from_slice(&boards[node.parent as usize * cells..][..cells]);
            board.swap(node.blank.into(), node.blank_before.into());
            if node.sum.score < best_score {
                best_score = node.sum.score;
                best_depth = history.len() + 1;
                best_index = index;
            }
        }
        std::mem::swap(&mut boards, &mut next_boards);
        history.push(layer.iter().map(|node| (node.parent, node.blank)).collect());
    }

    let mut index = best_index;
    let mut trail = Vec::new();
    for layer in history[..best_depth].iter().rev() {
        trail.push(layer[index].1);
        index = layer[index].0 as usize;
    }
    for cell in trail.into_iter().rev() {
        attempt.move_blank(cell.into());
    }
    Ok(is_home)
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
        if std::mem::replace(&mut seen[slot], tag) != tag && layer.len() < width + width / 4 {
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
