//! Unpacking what lz-string's `compressToBase64` packs, as f-puzzles links are.
//!
//! A few kilobytes can stand for gigabytes, and the `lz-str` crate has no way to stop, so this is our own
//! reading of Pieroxy's format. A test holds it to that crate.
//!
//! It is LZW on UTF-16 units. Each code is a new unit, the end, or an earlier phrase. Every phrase is
//! the one before it in the output and the unit that follows, so a range of the output is enough to keep.

use std::ops::Range;

#[derive(Debug, PartialEq, Eq)]
pub enum Fault {
    /// The bits ran out before the end.
    Cut,
    Damaged,
    TooLarge,
}

const ALPHABET: &str = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

/// What follows the packed text is ignored.
pub fn unpack(packed: &str, most_units: usize) -> Result<String, Fault> {
    let sextets = packed
        .chars()
        .map_while(|character| ALPHABET.find(character));
    // A character's bits come highest first, and a code's lowest first.
    let mut bits = sextets.flat_map(|sextet| (0..6).rev().map(move |place| sextet >> place & 1));
    let mut take = |width: u32| {
        (0..width).try_fold(0, |code, place| {
            Ok(code | bits.next().ok_or(Fault::Cut)? << place)
        })
    };

    const FIRST_PHRASE: usize = 3;
    let (mut units, mut phrases) = (Vec::<u16>::new(), Vec::<Range<usize>>::new());
    let mut last: Option<Range<usize>> = None;
    loop {
        let start = units.len();
        let extended = last.map(|last| last.start..start + 1);
        match take((FIRST_PHRASE + phrases.len()).ilog2() + 1)? {
            code @ (0 | 1) => {
                units.push(take(8 << code)? as u16);
                phrases.push(start..start + 1);
            }
            2 => return Ok(String::from_utf16_lossy(&units)),
            code => {
                // The newest phrase may be used before it is listed. It then ends with its own first unit.
                let phrase = phrases
                    .iter()
                    .chain(&extended)
                    .nth(code - FIRST_PHRASE)
                    .ok_or(Fault::Damaged)?;
                phrase
                    .clone()
                    .for_each(|position| units.push(units[position]));
            }
        }
        if units.len() > most_units {
            return Err(Fault::TooLarge);
        }
        phrases.extend(extended);
        last = Some(start..units.len());
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::testing::seeded;

    proptest! {
        #![proptest_config(seeded(300))]

        #[test]
        fn what_the_crate_packs_unpacks(text in "[ab]{0,300}|[a-z{}:\",é€😀]{0,900}") {
            let packed = lz_str::compress_to_base64(&text);
            prop_assert_eq!(unpack(&packed, 2000), Ok(text));
            let bare = packed.trim_end_matches('=');
            prop_assert_eq!(unpack(&bare[..bare.len().saturating_sub(4)], 2000), Err(Fault::Cut));
        }
    }

    #[test]
    fn a_bomb_is_stopped() {
        assert_eq!(
            unpack(&lz_str::compress_to_base64(&"a".repeat(100_000)), 99_999),
            Err(Fault::TooLarge)
        );
    }
}
