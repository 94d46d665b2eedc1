//! The lanes of a batch, and sets of them.

use std::ops::{BitAnd, Sub};

use fearless_simd::prelude::*;

use super::plane::Plane;

/// As many as the widest plane has.
pub const MOST_LANES: usize = 512;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Lane(u16);

impl Lane {
    #[inline(always)]
    pub fn index(self) -> usize {
        // The remainder changes nothing, and saves a bounds check at each use.
        usize::from(self.0) % MOST_LANES
    }
}

const WORDS: usize = MOST_LANES / 64;

#[derive(Clone, Copy, Default)]
pub struct LaneSet([u64; WORDS]);

impl LaneSet {
    #[inline(always)]
    pub fn of<P: Plane>(plane: P) -> Self {
        let mut words = [0; WORDS];
        P::Words::from_bytes(plane).store_slice(&mut words[..P::Words::LEN]);
        Self(words)
    }

    #[inline(always)]
    pub fn len(self) -> usize {
        let mut count = 0;
        for word in 0..WORDS {
            count += self.0[word].count_ones();
        }
        count as usize
    }

    #[inline(always)]
    pub fn insert(&mut self, lane: Lane) {
        self.0[lane.index() / 64] |= 1 << (lane.index() % 64);
    }

    #[inline(always)]
    pub fn remove(&mut self, lane: Lane) {
        self.0[lane.index() / 64] &= !(1 << (lane.index() % 64));
    }
}

impl BitAnd for LaneSet {
    type Output = Self;

    #[inline(always)]
    fn bitand(mut self, other: Self) -> Self {
        for word in 0..WORDS {
            self.0[word] &= other.0[word];
        }
        self
    }
}

impl Sub for LaneSet {
    type Output = Self;

    #[inline(always)]
    fn sub(mut self, other: Self) -> Self {
        for word in 0..WORDS {
            self.0[word] &= !other.0[word];
        }
        self
    }
}

impl IntoIterator for LaneSet {
    type Item = Lane;
    type IntoIter = Members;

    #[inline(always)]
    fn into_iter(self) -> Members {
        Members {
            set: self,
            word: 0,
            bits: self.0[0],
        }
    }
}

pub struct Members {
    set: LaneSet,
    word: usize,
    /// What is left of that word.
    bits: u64,
}

impl Iterator for Members {
    type Item = Lane;

    #[inline(always)]
    fn next(&mut self) -> Option<Lane> {
        while self.bits == 0 {
            self.bits = *self.set.0.get(self.word + 1)?;
            self.word += 1;
        }
        let bit = self.bits.trailing_zeros() as usize;
        self.bits &= self.bits - 1;
        Some(Lane((64 * self.word + bit) as u16))
    }
}
