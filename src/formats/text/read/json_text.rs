//! What is done to JSON while it is still text.

use std::collections::HashSet;

use serde::Deserializer;
use serde::de::{IgnoredAny, MapAccess, Visitor};

use crate::base::wording::quote;
use crate::formats::text::ReadError;

/// More than the largest grid takes, however it is indented.
pub const MAX_PUZZLE_BYTES: usize = 4 << 20;

/// JSON allows no comma after the last item of a list or an object, but people type one. Each becomes a
/// space, so that nothing else moves.
pub fn without_trailing_commas(text: &str) -> String {
    let mut bytes = text.as_bytes().to_vec();
    let mut is_in_string = false;
    let mut is_escaped = false;
    let mut last_comma = None;
    for (position, byte) in text
        .bytes()
        .enumerate()
        .filter(|(_, byte)| !byte.is_ascii_whitespace())
    {
        if let (b']' | b'}', Some(comma)) = (byte, last_comma) {
            bytes[comma] = b' ';
        }
        last_comma = (byte == b',' && !is_in_string).then_some(position);
        is_in_string ^= byte == b'"' && !is_escaped;
        is_escaped = byte == b'\\' && !is_escaped;
    }
    String::from_utf8(bytes).expect("only commas were replaced")
}

/// Of two equal keys in an object, a parser keeps only the last.
pub fn refuse_repeated_keys(object: &str) -> Result<(), ReadError> {
    struct FirstRepeat;
    impl<'de> Visitor<'de> for FirstRepeat {
        type Value = Option<String>;

        fn expecting(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
            f.write_str("an object")
        }

        fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Self::Value, A::Error> {
            let (mut seen, mut repeat) = (HashSet::new(), None);
            while let Some((key, IgnoredAny)) = map.next_entry::<String, _>()? {
                repeat = repeat.or(seen.replace(key));
            }
            Ok(repeat)
        }
    }
    match serde_json::Deserializer::from_str(object).deserialize_map(FirstRepeat) {
        Ok(Some(key)) => Err(ReadError::new(format!(
            "found the key {} twice; join the two",
            quote(&key)
        ))),
        _ => Ok(()),
    }
}
