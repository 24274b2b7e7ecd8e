//! Filling a table by breadth-first search from the goal, on one bit set of orders for each zone.
//!
//! A slide does the same to every order of a zone. A sideways slide is then an OR of two bit sets, and a
//! vertical one makes a carry first, for many zones at once. Each zone gathers from its neighbours, so threads
//! share nothing that they write.

use super::allocate;
use super::carrying::{Matrix, ROWS, WordMoves};
use super::group::Group;
use super::orders::Orders;
use crate::search::{Bits, Limit, Limits, parallel};
use memmap2::MmapMut;
use std::collections::BTreeMap;

/// The zones that a thread takes at a time. They must be enough to fill some matrices for each carry.
const TASK_ZONES: usize = 2048;
/// Carrying one order by itself costs as much as this many words of a matrix.
const WORDS_PER_LONE_ORDER: usize = 2;

/// Each is as large as the table: the newest orders, and those seen.
const BIT_SETS: usize = 2;
/// A zone's arrivals, and its entries in the lists of a half.
const BYTES_PER_ZONE: usize = 160;

/// A slide into a zone: the table of the carry that it makes, and the place in its half of the zone it comes from.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Arrival {
    carry: u32,
    source: u32,
}

/// How many of a zone's orders were found at the latest distance, and at any.
#[derive(Clone, Copy, Default)]
struct Tally {
    newest: usize,
    seen: usize,
}

/// The zones at even distances from the goal, or those at odd ones. Every slide crosses between the two.
struct Half<'t> {
    arrivals: Vec<Box<[Arrival]>>,
    /// The orders found at the latest distance, and at any.
    newest: MmapMut,
    seen: MmapMut,
    tallies: Vec<Tally>,
    /// Each zone's part of the table.
    marked: Vec<&'t mut [u8]>,
}

/// Sets, for each placing, bit 1 of its distance from the goal.
pub fn fill(group: &Group, blank: usize, table: &mut [u8], limits: Limits) -> Result<(), Limit> {
    let zones = &group.zones;
    let words = group.orders.words();
    let _lease = limits.lease(BIT_SETS * table.len() + BYTES_PER_ZONE * zones.len())?;
    let (mut halves, places) = halves(group, table)?;
    let mut carries = BTreeMap::new();
    for arrival in halves
        .iter()
        .flat_map(|half| half.arrivals.iter().flatten())
    {
        if arrival.carry != 0 {
            carries
                .entry(arrival.carry)
                .or_insert_with(|| WordMoves::of(&group.orders, arrival.carry));
        }
    }
    let goal = places[zones.zone(group.home, blank as u8)] as usize;
    let [even, _] = &mut halves;
    words_of(&mut even.newest)[goal * words] = 1;
    words_of(&mut even.seen)[goal * words] = 1;
    even.tallies[goal] = Tally { newest: 1, seen: 1 };

    for distance in 1u64.. {
        let [even, odd] = &mut halves;
        let (near, far) = if distance % 2 == 1 {
            (even, odd)
        } else {
            (odd, even)
        };
        let layer = Layer {
            newest: bytemuck::cast_slice(&near.newest),
            tallies: &near.tallies,
            orders: &group.orders,
            carries: &carries,
            words,
            is_marked: distance & 2 != 0,
        };
        advance(&layer, far, limits);
        limits.tick(distance, "layers of a table built")?;
        if far.tallies.iter().all(|tally| tally.newest == 0) {
            break;
        }
    }
    Ok(())
}

/// The even half and the odd one, and each zone's place in its own.
fn halves<'t>(group: &Group, table: &'t mut [u8]) -> Result<([Half<'t>; 2], Vec<u32>), Limit> {
    let Group { zones, orders, .. } = group;
    let mut members = [Vec::new(), Vec::new()];
    let mut places = Vec::with_capacity(zones.len());
    let home_parity = zones.parity(group.home);
    let zone_bytes = orders.words() * size_of::<u64>();
    for (zone, marked) in table.chunks_mut(zone_bytes).enumerate() {
        let half = &mut members[zones.parity(zones.cells(zone)) ^ home_parity];
        places.push(half.len() as u32);
        half.push((zone, marked));
    }
    // Every slide can be undone, so the slides into a zone are its own slides, backwards.
    let arrivals_at = |zone: usize| {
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
    let half = |members: Vec<(usize, &'t mut [u8])>| {
        Ok(Half {
            arrivals: members.iter().map(|&(zone, _)| arrivals_at(zone)).collect(),
            tallies: vec![Tally::default(); members.len()],
            newest: allocate(members.len() * zone_bytes)?,
            seen: allocate(members.len() * zone_bytes)?,
            marked: members.into_iter().map(|(_, marked)| marked).collect(),
        })
    };
    let [even, odd] = members;
    Ok(([half(even)?, half(odd)?], places))
}

fn words_of(bit_set: &mut MmapMut) -> &mut [u64] {
    bytemuck::cast_slice_mut(bit_set)
}

/// What finding the orders at one distance needs.
struct Layer<'a> {
    /// Those of the near half.
    newest: &'a [u64],
    tallies: &'a [Tally],
    orders: &'a Orders,
    carries: &'a BTreeMap<u32, WordMoves>,
    /// The words in a zone's bit set.
    words: usize,
    is_marked: bool,
}

/// Some zones of a half.
struct Task<'a, 't> {
    arrivals: &'a [Box<[Arrival]>],
    newest: &'a mut [u64],
    tallies: &'a mut [Tally],
    seen: &'a mut [u64],
    marked: &'a mut [&'t mut [u8]],
}

/// Finds the orders of `far` that are one slide from the newest of the near half, and new.
fn advance(layer: &Layer, far: &mut Half, limits: Limits) {
    let task_words = TASK_ZONES * layer.words;
    let mut newest = words_of(&mut far.newest).chunks_mut(task_words);
    let mut seen = words_of(&mut far.seen).chunks_mut(task_words);
    let mut marked = far.marked.chunks_mut(TASK_ZONES);
    let mut tasks = Vec::new();
    for (arrivals, tallies) in far
        .arrivals
        .chunks(TASK_ZONES)
        .zip(far.tallies.chunks_mut(TASK_ZONES))
    {
        tasks.push(Task {
            arrivals,
            tallies,
            newest: newest.next().expect("each zone has a bit set"),
            seen: seen.next().expect("each zone has a bit set"),
            marked: marked.next().expect("each zone has a bit set"),
        });
    }
    parallel::for_each_mut(limits.threads(), &mut tasks, &|_, task| {
        if limits.check().is_ok() {
            // Newer processors get a copy that works on four words at a time.
            pulp::Arch::new().dispatch(
                #[inline(always)]
                || task.run(layer),
            );
        }
    });
}

impl Layer<'_> {
    /// How many orders some arrivals bring.
    #[inline(always)]
    fn count(&self, arrivals: &[Arrival]) -> usize {
        let counts = arrivals
            .iter()
            .map(|arrival| self.tallies[arrival.source as usize].newest);
        counts.sum()
    }

    /// The bit sets of those of their sources that have any newest orders.
    #[inline(always)]
    fn sources(&self, arrivals: &[Arrival]) -> impl Iterator<Item = &[u64]> {
        let zones = arrivals.iter().map(|arrival| arrival.source as usize);
        zones
            .filter(|&zone| self.tallies[zone].newest > 0)
            .map(|zone| &self.newest[zone * self.words..][..self.words])
    }

    #[inline(always)]
    fn gather(&self, arrivals: &[Arrival], into: &mut [u64]) {
        for source in self.sources(arrivals) {
            merge(into, source);
        }
    }

    /// For arrivals that make one carry, and bring too few orders to be worth a row of a matrix.
    #[inline(always)]
    fn carry_one_by_one(&self, arrivals: &[Arrival], into: &mut [u64]) {
        let after = self.orders.table(arrivals[0].carry);
        for source in self.sources(arrivals) {
            for (index, &word) in source.iter().enumerate() {
                for bit in Bits([word]).iter() {
                    let order = usize::from(after[64 * index + bit]);
                    into[order / 64] |= 1 << (order % 64);
                }
            }
        }
    }

    #[inline(always)]
    fn is_worth_a_row(&self, arrivals: &[Arrival]) -> bool {
        arrivals[0].carry != 0 && WORDS_PER_LONE_ORDER * self.count(arrivals) > self.words
    }
}

fn by_carry(arrivals: &[Arrival]) -> impl Iterator<Item = &[Arrival]> {
    arrivals.chunk_by(|one, other| one.carry == other.carry)
}

/// A zone's bit set of newest orders still holds those of two layers ago. They have been seen, so they need no clearing.
impl Task<'_, '_> {
    #[inline(always)]
    fn run(&mut self, layer: &Layer) {
        let mut open_zones = Vec::new();
        for (zone, tally) in self.tallies.iter_mut().enumerate() {
            tally.newest = 0;
            if tally.seen < layer.orders.count() && layer.count(&self.arrivals[zone]) > 0 {
                open_zones.push(zone);
            }
        }
        self.carry_in_matrices(layer, &open_zones);
        for zone in open_zones {
            self.finish_zone(layer, zone);
        }
    }

    #[inline(always)]
    fn carry_in_matrices(&mut self, layer: &Layer, zones: &[usize]) {
        let words = layer.words;
        let mut rows_of_carries: BTreeMap<u32, Vec<(usize, &[Arrival])>> = BTreeMap::new();
        for &zone in zones {
            for alike in by_carry(&self.arrivals[zone]).filter(|alike| layer.is_worth_a_row(alike))
            {
                rows_of_carries
                    .entry(alike[0].carry)
                    .or_default()
                    .push((zone, alike));
            }
        }
        if rows_of_carries.is_empty() {
            return;
        }
        let mut matrix = Matrix::new(words);
        for (carry, rows) in &rows_of_carries {
            for batch in rows.chunks(ROWS) {
                for (row, &(_, arrivals)) in batch.iter().enumerate() {
                    matrix.row(row).fill(0);
                    layer.gather(arrivals, matrix.row(row));
                }
                matrix.carry(&layer.carries[carry]);
                for (row, &(zone, _)) in batch.iter().enumerate() {
                    merge(&mut self.newest[zone * words..][..words], matrix.row(row));
                }
            }
        }
    }

    /// Adds what the other arrivals bring, and keeps the orders that are new.
    #[inline(always)]
    fn finish_zone(&mut self, layer: &Layer, zone: usize) {
        let words = layer.words;
        let newest = &mut self.newest[zone * words..][..words];
        for alike in by_carry(&self.arrivals[zone]) {
            if alike[0].carry == 0 {
                layer.gather(alike, newest);
            } else if !layer.is_worth_a_row(alike) {
                layer.carry_one_by_one(alike, newest);
            }
        }
        let mut count = 0;
        for (newest, seen) in newest.iter_mut().zip(&mut self.seen[zone * words..]) {
            *newest &= !*seen;
            *seen |= *newest;
            count += newest.count_ones() as usize;
        }
        self.tallies[zone].newest = count;
        self.tallies[zone].seen += count;
        if layer.is_marked && count > 0 {
            for (bytes, word) in self.marked[zone].as_chunks_mut().0.iter_mut().zip(&*newest) {
                *bytes = (u64::from_le_bytes(*bytes) | word).to_le_bytes();
            }
        }
    }
}

#[inline(always)]
fn merge(into: &mut [u64], from: &[u64]) {
    let from = &from[..into.len()];
    for (index, word) in into.iter_mut().enumerate() {
        *word |= from[index];
    }
}
