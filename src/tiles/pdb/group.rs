//! One group of tiles, and where its table has the bit for each placing.

use super::orders::Orders;
use super::zones::Zones;
use std::sync::Arc;

#[derive(Clone)]
pub struct Group {
    /// The cells that its tiles cover in the goal.
    pub home: u32,
    pub zones: Arc<Zones>,
    pub orders: Arc<Orders>,
    /// Even the large tables have fewer than 2^32 bits in all.
    first_bit: u32,
    bits_per_zone: u32,
}

impl Group {
    /// Its table begins so many bytes into those of its partition.
    pub fn new(home: u32, zones: Arc<Zones>, orders: Arc<Orders>, first_byte: usize) -> Group {
        let group = Group {
            home,
            first_bit: 8 * first_byte as u32,
            bits_per_zone: 64 * orders.words() as u32,
            zones,
            orders,
        };
        let end = first_byte + group.bytes();
        assert!(end <= 1 << 29, "the place of a bit must fit 32 bits");
        group
    }

    #[inline(always)]
    pub fn bit(&self, set: u32, blank: u8, order: u16) -> u32 {
        self.first_bit + self.zones.zone_in_set(set, blank) * self.bits_per_zone + u32::from(order)
    }

    pub fn first_byte(&self) -> usize {
        self.first_bit as usize / 8
    }

    pub fn bytes(&self) -> usize {
        self.zones.len() * self.orders.words() * 8
    }
}
