//! Knuth's linear congruential generator. A step of the walk draws dozens of numbers, and this
//! makes each with one multiplication and one addition.

const MULTIPLIER: u64 = 6_364_136_223_846_793_005;
const INCREMENT: u64 = 1_442_695_040_888_963_407;

pub struct Random {
    state: u64,
}

impl Random {
    pub fn new(seed: u64) -> Self {
        Self { state: seed }
    }

    /// Returns a number from 0 up to, but not including, `bound`.
    #[inline]
    pub fn below(&mut self, bound: usize) -> usize {
        self.state = self.state.wrapping_mul(MULTIPLIER).wrapping_add(INCREMENT);
        // The low bits repeat too soon to use. The high 32 are read as a fraction from 0 to 1.
        let fraction = self.state >> 32;
        ((fraction * bound as u64) >> 32) as usize
    }
}
