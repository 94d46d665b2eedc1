//! The lanes of a batch, and sets of them.
//!
//! A set has the same bits as a plane, but in plain words, so that a loop can visit its members.
//! Lane *k* is bit `k % 64` of word `k / 64`: the set of lanes 0, 2 and 65 is `[0b101, 0b10, 0, ..]`.
//! `a & b` is the intersection of two sets, and `a - b` their difference.

use std::ops::{BitAnd, Sub};

use fearless_simd::prelude::*;

use super::plane::Plane;

/// The number of lanes in the widest plane.
pub const MOST_LANES: usize = 512;

#[derive(Clone, Copy)]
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
    /// Returns the lanes in which a plane is set.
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

/// The lanes of a set, from the lowest.
pub struct Members {
    set: LaneSet,
    word: usize,
    /// The members in that word that have not been visited.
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
        // This clears the lowest set bit.
        self.bits &= self.bits - 1;
        Some(Lane((64 * self.word + bit) as u16))
    }
}
