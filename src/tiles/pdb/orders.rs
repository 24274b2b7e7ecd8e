//! Numbering the orders in which a group's tiles can stand, read row by row.
//!
//! A sideways move keeps the order. A vertical one carries a tile past the few that stand between.

const MAX_TILES: usize = 8;
/// Room for the changes of all the carries of 8 tiles in 4 columns, which have the most.
const CHANGE_SLOTS: usize = 1 << 13;

/// Taking the tile at one place in the order to another.
///
/// That changes only the digits of the order's number from the one place to the other, and by an amount that depends
/// on those digits alone. So a search needs only a small table of such changes, which stays in the processor's cache.
#[derive(Clone, Copy, Default)]
pub struct Carry {
    /// Where its table of whole orders begins. It is zero for the carry that changes nothing.
    pub table: u32,
    /// 2^32 divided by the weight of the digit before those that change, rounded up.
    reciprocal: u32,
    /// How many values those digits have together, and where the change for each is.
    values: u32,
    first_change: u32,
}

pub struct Orders {
    tiles: usize,
    count: usize,
    words: usize,
    /// For building: each carry's table from an order to the order after it, end to end.
    tables: Vec<u16>,
    /// By the two places.
    carries: [[Carry; MAX_TILES]; MAX_TILES],
    changes: [u16; CHANGE_SLOTS],
}

impl Orders {
    pub fn new(tiles: usize, columns: usize) -> Self {
        let count = factorial(tiles);
        let mut tables: Vec<u16> = (0..count as u16).collect();
        let mut starts = [[0; MAX_TILES]; MAX_TILES];
        for near in 0..tiles - 1 {
            let start = tables.len() as u32;
            (starts[near][near + 1], starts[near + 1][near]) = (start, start);
            tables.extend(exchanges(tiles, near));
        }
        // A longer carry is a shorter one and then an exchange of neighbours.
        for distance in 2..columns.min(tiles) {
            for (low, high) in (0..tiles - distance).map(|low| (low, low + distance)) {
                for (from, via, to) in [(low, high - 1, high), (high, low + 1, low)] {
                    let first = starts[from][via] as usize;
                    let then = starts[via][to] as usize;
                    starts[from][to] = tables.len() as u32;
                    let table: Vec<u16> = tables[first..][..count]
                        .iter()
                        .map(|&order| tables[then + usize::from(order)])
                        .collect();
                    tables.extend(table);
                }
            }
        }
        let mut orders = Orders {
            tiles,
            count,
            words: count.div_ceil(64),
            tables,
            carries: Default::default(),
            changes: [0; CHANGE_SLOTS],
        };
        orders.add_carries(&starts);
        orders
    }

    /// Reads each carry's changes off its table. The first change is zero, for the carry that changes nothing.
    fn add_carries(&mut self, starts: &[[u32; MAX_TILES]; MAX_TILES]) {
        let mut next_change = 1;
        for (from, starts) in starts.iter().enumerate() {
            for (to, &table) in starts.iter().enumerate().filter(|&(_, &table)| table != 0) {
                let outer_weight = factorial(self.tiles - from.min(to));
                let inner_weight = factorial(self.tiles - 1 - from.max(to));
                self.carries[from][to] = Carry {
                    table,
                    reciprocal: (1u64 << 32).div_ceil(outer_weight as u64) as u32,
                    values: (outer_weight / inner_weight) as u32,
                    first_change: next_change as u32,
                };
                for order in (0..outer_weight).step_by(inner_weight) {
                    self.changes[next_change] =
                        self.tables[table as usize + order].wrapping_sub(order as u16);
                    next_change += 1;
                }
            }
        }
    }

    pub fn tiles(&self) -> usize {
        self.tiles
    }

    pub fn count(&self) -> usize {
        self.count
    }

    /// The words that hold a bit for each order.
    #[inline(always)]
    pub fn words(&self) -> usize {
        self.words
    }

    /// The carry that moving a tile between two cells makes, given the cells covered before.
    #[inline(always)]
    pub fn carry(&self, cells: u32, from: u8, to: u8) -> &Carry {
        let others = cells ^ (1 << from);
        let place = |cell: u8| (others & ((1 << cell) - 1)).count_ones() as usize % MAX_TILES;
        &self.carries[place(from)][place(to)]
    }

    /// The two multiplications pick the digits out, as `order % outer_weight / inner_weight` would more slowly.
    #[inline(always)]
    pub fn after(&self, carry: &Carry, order: u16) -> u16 {
        let fraction = u32::from(order).wrapping_mul(carry.reciprocal);
        let digits = (u64::from(fraction) * u64::from(carry.values)) >> 32;
        order.wrapping_add(
            self.changes[(carry.first_change as usize + digits as usize) % CHANGE_SLOTS],
        )
    }

    pub fn table(&self, start: u32) -> &[u16] {
        &self.tables[start as usize..][..self.count]
    }
}

fn factorial(n: usize) -> usize {
    (1..=n).product()
}

/// An order's number has a digit for each place: how many later tiles are smaller. Ascending order is 0.
pub fn number(tiles: &[u8]) -> u16 {
    let digit = |place: usize| {
        tiles[place..]
            .iter()
            .filter(|&&later| later < tiles[place])
            .count()
    };
    (0..tiles.len())
        .map(|place| digit(place) * factorial(tiles.len() - 1 - place))
        .sum::<usize>() as u16
}

/// Each order with the tiles at `place` and the next exchanged, which changes only their two digits.
fn exchanges(tiles: usize, place: usize) -> Vec<u16> {
    let choices = tiles - place;
    let low_weight = factorial(tiles - 2 - place);
    let mut table = Vec::with_capacity(factorial(tiles));
    for base in (0..factorial(tiles)).step_by(factorial(choices)) {
        for (first, second) in
            (0..choices).flat_map(|first| (0..choices - 1).map(move |second| (first, second)))
        {
            let (first, second) = if first > second {
                (second, first - 1)
            } else {
                (second + 1, first)
            };
            let start = base + (first * (choices - 1) + second) * low_weight;
            table.extend(start as u16..(start + low_weight) as u16);
        }
    }
    table
}

#[test]
fn a_carry_gives_the_number_of_the_order_with_that_tile_moved() {
    let mut rng = fastrand::Rng::with_seed(1);
    for (tiles, columns) in [(8, 4), (7, 4), (6, 5), (6, 2), (3, 4)] {
        let orders = Orders::new(tiles, columns);
        let mut order: Vec<u8> = (0..tiles as u8).collect();
        for _ in 0..20_000 {
            rng.shuffle(&mut order);
            let from = rng.usize(..tiles);
            let to = rng.usize(from.saturating_sub(columns - 1)..tiles.min(from + columns));
            let before = number(&order);
            let tile = order.remove(from);
            order.insert(to, tile);
            assert_eq!(
                orders.after(&orders.carries[from][to], before),
                number(&order)
            );
        }
    }
}
