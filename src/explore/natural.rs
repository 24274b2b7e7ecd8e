//! Counts too large for a machine word. They are only added, doubled and printed, so they are kept in
//! decimal. A crate for this would link the system's maths library, whose loading slows the main job.

use std::fmt;

const BASE: u64 = 1_000_000_000;

/// Digits of that base, the lowest first, with no leading zero.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Natural(Vec<u32>);

impl Natural {
    /// From digits that may be too large, by carrying.
    fn carried(digits: &mut dyn Iterator<Item = u128>) -> Natural {
        let (mut number, mut carry) = (Vec::new(), 0);
        while let Some(digit) = digits.next().or((carry > 0).then_some(0)) {
            number.push(((digit + carry) % u128::from(BASE)) as u32);
            carry = (digit + carry) / u128::from(BASE);
        }
        number.truncate(
            number
                .iter()
                .rposition(|&digit| digit != 0)
                .map_or(0, |last| last + 1),
        );
        Natural(number)
    }

    pub fn of(number: u128) -> Natural {
        Natural::carried(&mut [number].into_iter())
    }

    /// By squaring.
    pub fn power_of_two(exponent: usize) -> Natural {
        if exponent < 100 {
            return Natural::of(1 << exponent);
        }
        let Natural(root) = Natural::power_of_two(exponent / 2);
        let column = |place: usize| {
            let digits = &root[(place + 1).saturating_sub(root.len())..root.len().min(place + 1)];
            let products = digits
                .iter()
                .zip(digits.iter().rev())
                .map(|(&a, &b)| u128::from(u64::from(a) * u64::from(b)));
            products.sum::<u128>() << (exponent % 2)
        };
        Natural::carried(&mut (0..2 * root.len() - 1).map(column))
    }

    pub fn add(&mut self, other: &Natural) {
        self.0.resize(self.0.len().max(other.0.len()), 0);
        let mut carry = 0;
        for (place, digit) in self.0.iter_mut().enumerate() {
            let sum =
                u64::from(*digit) + u64::from(other.0.get(place).copied().unwrap_or(0)) + carry;
            (*digit, carry) = ((sum % BASE) as u32, sum / BASE);
        }
        self.0.extend((carry > 0).then_some(carry as u32));
    }

    pub fn bytes(&self) -> usize {
        size_of_val(self.0.as_slice())
    }
}

impl fmt::Display for Natural {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let mut digits = self.0.iter().rev();
        write!(f, "{}", digits.next().unwrap_or(&0))?;
        digits.try_for_each(|digit| write!(f, "{digit:09}"))
    }
}

#[test]
fn sums_and_powers_are_those_of_machine_arithmetic() {
    for exponent in 0..127 {
        let mut sum = Natural::power_of_two(exponent);
        sum.add(&Natural::of(999_999_999_999_999_999));
        assert_eq!(
            sum.to_string(),
            ((1u128 << exponent) + 999_999_999_999_999_999).to_string()
        );
    }
    let power = Natural::power_of_two(1000).to_string();
    assert_eq!(
        (power.len(), &power[..12], &power[290..]),
        (302, "107150860718", "205668069376")
    );
}
