//! Filling a table by breadth-first search from the goal, on one bit set of orders for each zone.
//!
//! A slide does the same to every order of a zone. A sideways slide is then an OR of two bit sets, and a
//! vertical one sends each bit through a small table. Each zone gathers from its neighbours, so threads
//! share nothing that they write.

use super::group::Group;
use crate::search::{Limit, Limits, parallel};

/// The words of each bit set that a thread takes at a time.
const TASK_WORDS: usize = 1 << 14;

/// Each is as large as the table: the newest orders, those seen and those marked.
const BIT_SETS: usize = 3;
/// A zone's arrivals, and its entries in the lists of a half.
const BYTES_PER_ZONE: usize = 160;

/// A slide into a zone: the table of the carry that it makes, and the place in its half of the zone it comes from.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Arrival {
    carry: u32,
    source: u32,
}

/// The zones at even distances from the goal, or those at odd ones. Every slide crosses between the two.
struct Half {
    zones: Vec<usize>,
    arrivals: Vec<Box<[Arrival]>>,
    /// The orders found at the latest distance, and whether each zone has any.
    newest: Vec<u64>,
    has_newest: Vec<bool>,
    seen: Vec<u64>,
    /// The orders whose distance has bit 1 set.
    marked: Vec<u64>,
}

/// Sets, for each placing, bit 1 of its distance from the goal.
pub fn fill(group: &Group, blank: usize, table: &mut [u8], limits: Limits) -> Result<(), Limit> {
    let zones = &group.zones;
    let words = group.orders.words();
    let _lease = limits.lease(BIT_SETS * table.len() + BYTES_PER_ZONE * zones.len())?;
    let (mut halves, places) = halves(group);
    let goal = places[zones.zone(group.home, blank as u8)] as usize;
    (
        halves[0].newest[goal * words],
        halves[0].seen[goal * words],
        halves[0].has_newest[goal],
    ) = (1, 1, true);

    for distance in 1u64.. {
        let [even, odd] = &mut halves;
        let (near, far) = if distance % 2 == 1 {
            (even, odd)
        } else {
            (odd, even)
        };
        advance(group, near, far, distance & 2 != 0, limits);
        limits.tick(distance, "layers of a table built")?;
        if !far.has_newest.contains(&true) {
            break;
        }
    }
    for half in halves {
        for (zone, marked) in half.zones.iter().zip(half.marked.chunks(words)) {
            let bytes = table[zone * words * 8..].chunks_exact_mut(8);
            for (word, bytes) in marked.iter().zip(bytes) {
                bytes.copy_from_slice(&word.to_le_bytes());
            }
        }
    }
    Ok(())
}

/// The even half and the odd one, and each zone's place in its own.
fn halves(group: &Group) -> ([Half; 2], Vec<u32>) {
    let Group { zones, orders, .. } = group;
    let mut members = [Vec::new(), Vec::new()];
    let mut places = Vec::with_capacity(zones.len());
    let home_parity = zones.parity(group.home);
    for zone in 0..zones.len() {
        let half = &mut members[zones.parity(zones.cells(zone)) ^ home_parity];
        places.push(half.len() as u32);
        half.push(zone);
    }
    // Every slide can be undone, so the slides into a zone are its own slides, backwards.
    let arrivals_at = |&zone: &usize| {
        let undone = |(from, to): (u8, u8)| {
            let cells = zones.cells(zone) ^ (1 << from) ^ (1 << to);
            Arrival {
                carry: orders.carry(cells, to, from).table,
                source: places[zones.zone(cells, from)],
            }
        };
        let mut arrivals: Box<[_]> = zones.slides(zone).map(undone).collect();
        arrivals.sort_unstable();
        arrivals
    };
    let half = |zones: Vec<usize>| {
        let bit_set = || vec![0; zones.len() * orders.words()];
        let arrivals = zones.iter().map(arrivals_at).collect();
        let has_newest = vec![false; zones.len()];
        Half {
            arrivals,
            has_newest,
            newest: bit_set(),
            seen: bit_set(),
            marked: bit_set(),
            zones,
        }
    };
    (members.map(half), places)
}

/// Finds the orders of `far` that are one slide from the newest of `near`, and new.
fn advance(group: &Group, near: &Half, far: &mut Half, marks: bool, limits: Limits) {
    let words = group.orders.words();
    let share = TASK_WORDS.div_ceil(words);
    let bit_sets = far
        .newest
        .chunks_mut(share * words)
        .zip(far.seen.chunks_mut(share * words));
    let mut tasks: Vec<_> = bit_sets
        .zip(far.marked.chunks_mut(share * words))
        .zip(
            far.has_newest
                .chunks_mut(share)
                .zip(far.arrivals.chunks(share)),
        )
        .collect();
    parallel::for_each_mut(limits.threads(), &mut tasks, &|_, task| {
        let (((newest, seen), marked), (has_newest, arrivals)) = task;
        if limits.check().is_err() {
            return;
        }
        let mut found = vec![0; words];
        let mut carried = vec![0; words];
        for (zone, arrivals) in arrivals.iter().enumerate() {
            has_newest[zone] = gather(group, near, arrivals, &mut found, &mut carried);
            if !has_newest[zone] {
                continue;
            }
            let own = zone * words..(zone + 1) * words;
            let newest = &mut newest[own.clone()];
            let seen = &mut seen[own.clone()];
            for (word, found) in found[..words].iter_mut().enumerate() {
                newest[word] = std::mem::take(found) & !seen[word];
                seen[word] |= newest[word];
            }
            has_newest[zone] = newest.iter().any(|&word| word != 0);
            if marks {
                merge(&mut marked[own], newest);
            }
        }
    });
}

/// Adds to `found` what the arrivals bring, and says whether any brought something.
fn gather(
    group: &Group,
    near: &Half,
    arrivals: &[Arrival],
    found: &mut [u64],
    carried: &mut [u64],
) -> bool {
    let words = found.len();
    let mut is_reached = false;
    for alike in arrivals.chunk_by(|a, b| a.carry == b.carry) {
        let carry = alike[0].carry;
        let mut is_live = false;
        for source in alike
            .iter()
            .map(|arrival| arrival.source as usize)
            .filter(|&source| near.has_newest[source])
        {
            merge(
                if carry == 0 { found } else { carried },
                &near.newest[source * words..][..words],
            );
            is_live = true;
        }
        is_reached |= is_live;
        if carry == 0 || !is_live {
            continue;
        }
        let after = group.orders.table(carry);
        for (index, word) in carried.iter_mut().enumerate() {
            let mut orders = std::mem::take(word);
            while orders != 0 {
                let order = usize::from(after[64 * index + orders.trailing_zeros() as usize]);
                found[order / 64] |= 1 << (order % 64);
                orders &= orders - 1;
            }
        }
    }
    is_reached
}

fn merge(into: &mut [u64], from: &[u64]) {
    let from = &from[..into.len()];
    for (index, word) in into.iter_mut().enumerate() {
        *word |= from[index];
    }
}
