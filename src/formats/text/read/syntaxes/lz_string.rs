//! Unpacking what lz-string's `compressToBase64` packs, as f-puzzles links are.
//!
//! A few kilobytes can stand for gigabytes, and the `lz-str` crate has no way to stop, so this is our
//! own reading of Pieroxy's format. A test holds it to that crate.
//!
//! It is LZW compression on UTF-16 units. Each code is a new unit, the end, or the number of an
//! earlier *phrase*. After each code a phrase is added: what the code before it gave, and one unit
//! more. So every phrase occurs in the output, and it is enough to keep its range there.
//!
//! | code | output so far | phrases added |
//! |---|---|---|
//! | new `a` | `a` | 3 = `a` |
//! | new `b` | `ab` | 4 = `b`, 5 = `ab` |
//! | 5 | `abab` | 6 = `ba` |

use std::ops::Range;

#[derive(Debug, PartialEq, Eq)]
pub enum Fault {
    /// The bits ran out before the end.
    Cut,
    Damaged,
    TooLarge,
}

pub const ALPHABET: &str = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

/// The first codes have fixed meanings, and the rest number the phrases.
const NEW_BYTE: usize = 0;
const NEW_UNIT: usize = 1;
const END: usize = 2;
const FIRST_PHRASE: usize = 3;

/// What follows the packed text is ignored.
pub fn unpack(packed: &str, most_units: usize) -> Result<String, Fault> {
    // Each character stands for six bits, highest first.
    let sextets = packed
        .chars()
        .map_while(|character| ALPHABET.find(character));
    let mut bits = sextets.flat_map(|sextet| (0..6).rev().map(move |place| (sextet >> place) & 1));

    let mut units: Vec<u16> = Vec::new();
    let mut phrases: Vec<Range<usize>> = Vec::new();
    let mut last_start = None;
    loop {
        let start = units.len();
        let next_phrase = last_start.map(|last_start| last_start..start + 1);
        // A code has just enough bits for the largest that could come, which is `next_phrase`'s.
        let width = (FIRST_PHRASE + phrases.len()).ilog2() + 1;
        match read_number(&mut bits, width)? {
            code @ (NEW_BYTE | NEW_UNIT) => {
                let width = if code == NEW_BYTE { 8 } else { 16 };
                units.push(read_number(&mut bits, width)? as u16);
                phrases.push(start..start + 1);
            }
            END => return Ok(String::from_utf16_lossy(&units)),
            code => {
                // The next phrase may be used before it is listed. It then ends with its own first
                // unit, which is why the units are copied one at a time.
                let mut usable = phrases.iter().chain(&next_phrase);
                let phrase = usable.nth(code - FIRST_PHRASE).ok_or(Fault::Damaged)?;
                for position in phrase.clone() {
                    units.push(units[position]);
                }
            }
        }
        if units.len() > most_units {
            return Err(Fault::TooLarge);
        }
        phrases.extend(next_phrase);
        last_start = Some(start);
    }
}

/// Reads a number of `width` bits, lowest first.
fn read_number(bits: &mut impl Iterator<Item = usize>, width: u32) -> Result<usize, Fault> {
    let mut number = 0;
    for place in 0..width {
        number |= bits.next().ok_or(Fault::Cut)? << place;
    }
    Ok(number)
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
