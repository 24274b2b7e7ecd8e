//! Numbering the zones: each set of cells that a group can cover, with each region left for the blank.

use super::partition::MAX_CELLS;
use crate::rules::Size;

/// A set's number is looked up in two halves, split at this bit.
const LOW_BITS: usize = 13;
const HIGH_BITS: usize = MAX_CELLS - LOW_BITS;

/// The number of a set's first zone, and for each cell a nibble: which of its regions the cell is in.
#[derive(Clone, Copy)]
#[repr(align(16))]
struct Regions([u8; 16]);

impl Regions {
    const FIRST_ZONE_AT: u32 = 100;

    #[inline(always)]
    fn zone(&self, blank: u8) -> u32 {
        let [.., a, b, c, d] = self.0;
        let first_zone = u32::from_le_bytes([a, b, c, d]) >> (Self::FIRST_ZONE_AT % 32);
        let nibble = (self.0[usize::from(blank / 2) % 16] >> (4 * (blank % 2))) % 16;
        first_zone + u32::from(nibble)
    }
}

pub struct Zones {
    size: Size,
    left_column: u32,
    /// Sets are numbered in ascending order: those with lower high halves, then by the low half.
    sets_before: [u32; 1 << HIGH_BITS],
    rank_of_low: [u16; 1 << LOW_BITS],
    regions: Vec<Regions>,
    /// For each zone, the cells covered and the blank's region.
    zones: Vec<(u32, u32)>,
}

impl Zones {
    pub fn new(size: Size, tiles: usize) -> Self {
        let mut lows_by_count = vec![Vec::new(); 32];
        let mut rank_of_low = [0; 1 << LOW_BITS];
        for low in 0..1u32 << LOW_BITS.min(size.cells()) {
            let peers = &mut lows_by_count[low.count_ones() as usize];
            rank_of_low[low as usize] = peers.len() as u16;
            peers.push(low);
        }
        let left_column = (0..size.rows).map(|row| 1 << (row * size.columns)).sum();
        let mut zones = Zones {
            size,
            left_column,
            sets_before: [0; 1 << HIGH_BITS],
            rank_of_low,
            regions: Vec::new(),
            zones: Vec::new(),
        };
        for high in 0..1u32 << size.cells().saturating_sub(LOW_BITS) {
            zones.sets_before[high as usize] = zones.regions.len() as u32;
            if let Some(missing) = tiles.checked_sub(high.count_ones() as usize) {
                for low in &lows_by_count[missing] {
                    zones.add((high << LOW_BITS) | low);
                }
            }
        }
        zones
    }

    fn add(&mut self, cells: u32) {
        let first_zone = self.zones.len();
        let mut packed = (first_zone as u128) << Regions::FIRST_ZONE_AT;
        let mut free = !cells & ((1 << self.size.cells()) - 1);
        while free != 0 {
            let mut region = free & free.wrapping_neg();
            while self.around(region) & free & !region != 0 {
                region |= self.around(region) & free;
            }
            if self.zones.len() > first_zone {
                for cell in each(region) {
                    packed |= ((self.zones.len() - first_zone) as u128) << (4 * cell);
                }
            }
            self.zones.push((cells, region));
            free ^= region;
        }
        self.regions.push(Regions(packed.to_le_bytes()));
    }

    fn around(&self, cells: u32) -> u32 {
        (cells << self.size.columns)
            | (cells >> self.size.columns)
            | ((cells << 1) & !self.left_column)
            | ((cells & !self.left_column) >> 1)
    }

    pub fn len(&self) -> usize {
        self.zones.len()
    }

    pub fn bytes(&self) -> usize {
        size_of_val(self.regions.as_slice()) + size_of_val(self.zones.as_slice())
    }

    #[inline(always)]
    pub fn set_number(&self, cells: u32) -> u32 {
        let high = (cells as usize >> LOW_BITS) % (1 << HIGH_BITS);
        let low = cells as usize % (1 << LOW_BITS);
        self.sets_before[high] + u32::from(self.rank_of_low[low])
    }

    /// For asking the processor to fetch it early.
    #[inline(always)]
    pub fn address_of_set(&self, set: u32) -> *const u8 {
        self.regions.as_ptr().wrapping_add(set as usize).cast()
    }

    #[inline(always)]
    pub fn zone_in_set(&self, set: u32, blank: u8) -> u32 {
        self.regions[set as usize].zone(blank)
    }

    #[inline(always)]
    pub fn zone(&self, cells: u32, blank: u8) -> usize {
        self.zone_in_set(self.set_number(cells), blank) as usize
    }

    pub fn cells(&self, zone: usize) -> u32 {
        self.zones[zone].0
    }

    /// Each way that one of the group's tiles can slide into the blank's region: from where, and to where.
    pub fn slides(&self, zone: usize) -> impl Iterator<Item = (u8, u8)> {
        let (cells, region) = self.zones[zone];
        each(cells & self.around(region))
            .flat_map(move |from| each(self.around(1 << from) & region).map(move |to| (from, to)))
    }

    /// Changes with every slide, so it is the parity of the distance between two sets.
    pub fn parity(&self, cells: u32) -> usize {
        each(cells)
            .map(|cell| self.size.row_and_column(cell.into()))
            .map(|(row, column)| row + column)
            .sum::<usize>()
            % 2
    }
}

fn each(mut cells: u32) -> impl Iterator<Item = u8> {
    std::iter::from_fn(move || {
        let cell = (cells != 0).then(|| cells.trailing_zeros() as u8);
        cells &= cells.wrapping_sub(1);
        cell
    })
}
