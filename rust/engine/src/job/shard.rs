//! The order in which chunks are played, and each shard's share of them. Both are frozen.

use crate::error::{Result, ensure};

/// Part `index` of `count`: every `count`-th chunk of the scrambled list.
#[derive(Clone, Copy, Debug)]
pub struct Shard {
    index: u64,
    count: u64,
}

impl Shard {
    pub const WHOLE: Self = Self { index: 0, count: 1 };

    pub fn new(index: u64, count: u64) -> Result<Self> {
        ensure!(index < count, "there is no shard {index} of {count}");
        Ok(Self { index, count })
    }

    /// How many of a job's `all` chunks are in this shard.
    pub(super) fn chunks(self, all: u64) -> u64 {
        all.saturating_sub(self.index).div_ceil(self.count)
    }

    /// The number in the job of the chunk that has this number in the shard.
    pub(super) fn chunk(self, number: u64, all: u64) -> u64 {
        scramble(self.index + number * self.count, all)
    }
}

/// A fixed permutation of `0..count`: mix the bits of the next power of two until the result fits.
fn scramble(mut number: u64, count: u64) -> u64 {
    let bits = count.next_power_of_two().trailing_zeros().max(1);
    loop {
        for odd in [0x9E37_79B9_7F4A_7C15, 0xBF58_476D_1CE4_E5B9, 0x94D0_49BB_1331_11EB] {
            number = (number + 1).wrapping_mul(odd) % (1 << bits);
            number ^= number >> bits.div_ceil(2);
        }
        if number < count {
            return number;
        }
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn scrambling_loses_no_chunk() {
        for count in 1..300 {
            let mut chunks: Vec<_> =
                (0..count).map(|place| super::scramble(place, count)).collect();
            chunks.sort_unstable();
            assert!(chunks.into_iter().eq(0..count));
        }
    }
}
