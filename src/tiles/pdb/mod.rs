//! Additive pattern databases.
//!
//! The tiles are split into *groups*. A group's table knows, for every placing of its tiles and the blank,
//! how many moves *of those tiles* bring them home. No move counts in two tables, so they add up.
//!
//! A placing is a *zone* (the cells that the group covers, and the region of the other cells that the
//! blank is in) and an *order* (which of its tiles is on which of those cells). One move changes a table's
//! value by exactly one, up or down, so a single bit for each placing is enough to tell which.
//!
//! A *split* is one way to put all the tiles into groups, and a *partition* is the splits that one file of tables
//! serves. An *outlook* names a split and a way to turn the board; a *view* is an outlook made ready for lookups. The
//! estimate is the largest sum in any view.

mod batch;
mod build;
mod carrying;
mod choosing;
mod distances;
mod group;
mod lookup;
mod on_demand;
mod orders;
mod partition;
mod placing;
mod solvers;
#[cfg(test)]
mod tests;
mod view;
mod zones;

pub use on_demand::TablesOnDemand;
pub use partition::{MAX_CELLS, Partition, Scale};

use super::TileRules;
use crate::search::{Lease, Limit, Limits};
use crate::solver::TableStore;
use anyhow::Result;
use group::Group;
use memmap2::MmapMut;
use orders::Orders;
use zones::Zones;

/// Below this many cells the tables cost more than the search they save.
const PAYS_FROM_CELLS: usize = 12;
/// Below this many they are built about as fast as they are read.
pub const STORED_FROM_CELLS: usize = 16;

/// On a larger board, numbering the placings takes up to this much memory.
const MOST_CELLS_NUMBERED_CHEAPLY: usize = 20;
const NUMBERING_BYTES: usize = 24 << 20;
/// Building this much takes seconds, so the user is told.
const ANNOUNCED_FROM_BYTES: usize = 32 << 20;
const HUGE_PAGE_BYTES: usize = 2 << 20;

pub fn pays(rules: &TileRules) -> bool {
    !rules.wraps && (PAYS_FROM_CELLS..=MAX_CELLS).contains(&rules.size.cells())
}

/// About how many states linear conflict expands in a small part of the time that the tables take to get.
fn worth_in_expansions(rules: &TileRules, store: &dyn TableStore) -> Result<u64> {
    let is_stored = store.contains(&Partition::new(rules, Scale::Standard)?.name())
        || has_large_tables(rules, store) == Some(true);
    Ok(match (rules.size.cells(), is_stored) {
        (..STORED_FROM_CELLS, _) => 0,
        (..=16, true) => 100_000,
        (..=16, false) => 300_000,
        (_, true) => 1_000_000,
        (_, false) => 20_000_000,
    })
}

/// `None` if the puzzle has no large tables to build.
fn has_large_tables(rules: &TileRules, store: &dyn TableStore) -> Option<bool> {
    Partition::new(rules, Scale::Large)
        .ok()
        .map(|large| store.contains(&large.name()))
}

/// The tables of one partition.
pub struct Tables {
    partition: Partition,
    groups: Vec<Group>,
    /// For each placing, bit 1 of its distance.
    bits: MmapMut,
    _lease: Lease,
}

impl Tables {
    /// The large tables if they are wanted, the store has them and memory allows, or else the standard ones.
    fn obtain(
        rules: &TileRules,
        largest: Scale,
        limits: Limits,
        store: &dyn TableStore,
    ) -> Result<Tables> {
        if largest == Scale::Large && has_large_tables(rules, store) == Some(true) {
            match Self::load_or_build(Partition::new(rules, Scale::Large)?, limits, store) {
                Err(error)
                    if error
                        .downcast_ref()
                        .is_some_and(|&limit: &Limit| limit.is_memory()) => {}
                result => return result,
            }
        }
        Self::load_or_build(Partition::new(rules, Scale::Standard)?, limits, store)
    }

    pub fn load_or_build(
        partition: Partition,
        limits: Limits,
        store: &dyn TableStore,
    ) -> Result<Tables> {
        // Numbering the placings takes memory of its own, before their number is known.
        let mut lease = Lease::default();
        if partition.size.cells() > MOST_CELLS_NUMBERED_CHEAPLY {
            lease.resize(NUMBERING_BYTES, &limits)?;
        }
        let mut groups: Vec<Group> = Vec::new();
        for &home in &partition.groups {
            limits.check()?;
            let tiles = home.count_ones() as usize;
            let (zones, orders) = match groups.iter().find(|group| group.orders.tiles() == tiles) {
                Some(group) => (group.zones.clone(), group.orders.clone()),
                None => (
                    Zones::new(partition.size, tiles).into(),
                    Orders::new(tiles, partition.size.columns).into(),
                ),
            };
            let first_byte = groups.iter().map(Group::bytes).sum();
            groups.push(Group::new(home, zones, orders, first_byte));
        }
        let bytes = groups.iter().map(Group::bytes).sum();
        lease.resize(bytes + groups[0].zones.bytes(), &limits)?;

        let name = partition.name();
        let recipe = partition.recipe();
        let is_stored = partition.size.cells() >= STORED_FROM_CELLS;
        let mut bits = allocate(bytes)?;
        if !(is_stored && store.load(&name, &recipe, &mut bits[..bytes], limits.threads())) {
            if bytes >= ANNOUNCED_FROM_BYTES {
                let megabytes = (bytes as f64 / 1e6).round();
                limits.host.note(&format!("building the tables {name} ({megabytes} MB); that takes some seconds, and they are kept"));
            }
            bits = allocate(bytes)?;
            for group in &groups {
                build::fill(
                    group,
                    partition.blank,
                    &mut bits[group.first_byte()..][..group.bytes()],
                    limits,
                )?;
            }
            if is_stored {
                store.save(&name, &recipe, &bits[..bytes]);
            }
        }
        Ok(Tables {
            partition,
            groups,
            bits,
            _lease: lease,
        })
    }

    /// A deeper automaton prunes more but takes longer to set up, which only the longest searches repay. On a large
    /// board that takes much memory for a moment, so `lease` is made to cover it, and the depth is what memory allows.
    fn automaton_depth(&self, lease: &mut Lease, limits: &Limits) -> usize {
        const SHALLOW: usize = 8;
        const DEPTHS_AND_BYTES: [(usize, usize); 2] = [(12, 290 << 20), (10, 60 << 20)];
        match self.partition.size.cells() {
            ..16 => SHALLOW,
            16 => 10,
            _ => DEPTHS_AND_BYTES
                .into_iter()
                .find(|&(_, bytes)| lease.resize(bytes, limits).is_ok())
                .map_or(SHALLOW, |(depth, _)| depth),
        }
    }
}

/// Zeroed memory, in huge pages where there are any: lookups land all over it, and with small pages each
/// would miss the processor's page cache as well.
fn allocate(bytes: usize) -> Result<MmapMut, Limit> {
    let memory =
        MmapMut::map_anon(bytes.next_multiple_of(HUGE_PAGE_BYTES)).map_err(|_| Limit::Memory)?;
    #[cfg(target_os = "linux")]
    let _ = memory.advise(memmap2::Advice::HugePage);
    Ok(memory)
}
