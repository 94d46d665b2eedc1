//! "Two cells hold one of these pairs of digits", written in three ways.
//!
//! The cells are x and y. A digit's *partners* are the digits that it allows in the other cell.
//! `direct` lists what is forbidden, `support` lists what is allowed, and `order` forbids many pairs
//! with one clause. Each file works through the same example, x < y with the digits 1 to 3.

mod direct;
mod order;
mod support;

use super::writer::Writer;
use crate::encode::options::PairEncoding;
use crate::encode::sink::Stopped;
use crate::puzzle::Pair;

pub fn write(pair: &Pair, encoding: PairEncoding, out: &mut Writer) -> Result<(), Stopped> {
    match encoding {
        PairEncoding::Direct => direct::write(pair, out),
        PairEncoding::Support => support::write(pair, out),
        PairEncoding::Order => order::write(pair, out),
    }
}
