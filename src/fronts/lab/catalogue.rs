//! The choices in the page's menus.

use serde_json::{Value, json};
use strum::VariantArray;

use super::limits::{MOST_FILE_BYTES, too_large};
use crate::encode::{Encoding, PairEncoding, Reduce, SumEncoding};
use crate::formats::text::Format;
use crate::puzzle::Variant;
use crate::sat::cnf::Amo;
use crate::solve::engines::{Descriptor, ENGINES, engine_names};
use crate::solve::grade::Grade;
use crate::solve::sets;
use crate::teach::course::Lesson;

fn names<T: VariantArray + ToString>() -> Vec<String> {
    T::VARIANTS.iter().map(T::to_string).collect()
}

pub fn catalogue() -> Value {
    let race_buttons = ENGINES.iter().flat_map(|engine| engine.race_buttons);
    json!({
        "menus": {
            "puzzles": Vec::from_iter(sets::puzzle_names()),
            "sets": Vec::from_iter(sets::SETS.iter().map(|set| set.name)),
            "format": names::<Format>(),
            "grade": names::<Grade>(),
            "encoding": names::<Encoding>(),
            "amo": names::<Amo>(),
            "reduce": names::<Reduce>(),
            "pair": names::<PairEncoding>(),
            "sum": names::<SumEncoding>(),
            "variants": names::<Variant>(),
            "engines": Vec::from_iter(race_buttons),
            "watched": engine_names(Descriptor::can_be_traced),
        },
        "lessons": Vec::from_iter(Lesson::all().iter().map(Lesson::title)),
        "most_file_bytes": MOST_FILE_BYTES,
        "too_large": too_large().to_string(),
    })
}
