//! Numbering the orders in which a group's tiles can stand, read row by row.
//!
//! A sideways move keeps the order. A vertical one carries a tile past the few that stand between.

const MAX_TILES: usize = 8;

pub struct Orders {
    tiles: usize,
    count: usize,
    words: usize,
    /// Tables from an order to the order after a carry, end to end. The first changes nothing.
    carries: Vec<u16>,
    /// Where the table begins for carrying the tile at one place in the order to another.
    starts: [[u32; MAX_TILES]; MAX_TILES],
}

impl Orders {
    pub fn new(tiles: usize, columns: usize) -> Self {
        let count = factorial(tiles);
        let mut carries: Vec<u16> = (0..count as u16).collect();
        let mut starts = [[0; MAX_TILES]; MAX_TILES];
        for near in 0..tiles - 1 {
            let start = carries.len() as u32;
            (starts[near][near + 1], starts[near + 1][near]) = (start, start);
            carries.extend(exchanges(tiles, near));
        }
        // A longer carry is a shorter one and then an exchange of neighbours.
        for distance in 2..columns.min(tiles) {
            for (low, high) in (0..tiles - distance).map(|low| (low, low + distance)) {
                for (from, via, to) in [(low, high - 1, high), (high, low + 1, low)] {
                    let first = starts[from][via] as usize;
                    let then = starts[via][to] as usize;
                    starts[from][to] = carries.len() as u32;
                    let table: Vec<u16> = carries[first..][..count]
                        .iter()
                        .map(|&order| carries[then + usize::from(order)])
                        .collect();
                    carries.extend(table);
                }
            }
        }
        Orders {
            tiles,
            count,
            words: count.div_ceil(64),
            carries,
            starts,
        }
    }

    pub fn tiles(&self) -> usize {
        self.tiles
    }

    /// The words that hold a bit for each order.
    #[inline(always)]
    pub fn words(&self) -> usize {
        self.words
    }

    /// The carry that moving a tile between two cells makes, given the cells covered before. Zero is none.
    #[inline(always)]
    pub fn carry(&self, cells: u32, from: u8, to: u8) -> u32 {
        let others = cells ^ (1 << from);
        let before = |cell: u8| u64::from(others & ((1 << cell) - 1));
        // Counts the bits of both halves at once. Baseline x86-64 has no instruction for it.
        let bits = (before(from) << 32) | before(to);
        let pairs = bits - ((bits >> 1) & 0x5555_5555_5555_5555);
        let nibbles = (pairs & 0x3333_3333_3333_3333) + ((pairs >> 2) & 0x3333_3333_3333_3333);
        let sums = nibbles.wrapping_mul(0x1111_1111);
        self.starts[(sums >> 60) as usize % MAX_TILES][(sums >> 28) as usize % MAX_TILES]
    }

    #[inline(always)]
    pub fn after(&self, carry: u32, order: u32) -> u32 {
        self.carries[(carry + order) as usize].into()
    }

    pub fn table(&self, carry: u32) -> &[u16] {
        &self.carries[carry as usize..][..self.count]
    }
}

fn factorial(n: usize) -> usize {
    (1..=n).product()
}

/// An order's number has a digit for each place: how many later tiles are smaller. Ascending order is 0.
pub fn number(tiles: &[u8]) -> u32 {
    let digit = |place: usize| {
        tiles[place..]
            .iter()
            .filter(|&&later| later < tiles[place])
            .count()
    };
    (0..tiles.len())
        .map(|place| digit(place) * factorial(tiles.len() - 1 - place))
        .sum::<usize>() as u32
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
