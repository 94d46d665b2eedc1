//! Checks and repairs of JSON that must be made while it is still text, before it is parsed into values.

use std::collections::HashSet;

use serde::Deserializer;
use serde::de::{IgnoredAny, MapAccess, Visitor};
use serde_json::Value;

use crate::base::wording::quote;
use crate::formats::text::ReadError;

/// More than the largest grid takes, however it is indented.
pub const MAX_PUZZLE_BYTES: usize = 4 << 20;

/// A string without its quotes, or any other value as JSON.
pub fn as_text(value: &Value) -> String {
    match value {
        Value::String(text) => text.clone(),
        other => other.to_string(),
    }
}

/// The first fault of a text that should be a series of JSON values.
pub fn first_fault(text: &str) -> Option<serde_json::Error> {
    let values = serde_json::Deserializer::from_str(text).into_iter::<IgnoredAny>();
    values.filter_map(Result::err).next()
}

/// JSON allows no comma after the last item of a list or an object, but people type one. Each becomes a
/// space, so that nothing else moves.
pub fn without_trailing_commas(text: &str) -> String {
    let mut bytes = text.as_bytes().to_vec();
    let mut is_in_string = false;
    let mut is_escaped = false;
    let mut last_comma = None;
    for (position, byte) in text.bytes().enumerate() {
        if byte.is_ascii_whitespace() {
            continue;
        }
        if let (b']' | b'}', Some(comma)) = (byte, last_comma) {
            bytes[comma] = b' ';
        }
        last_comma = (byte == b',' && !is_in_string).then_some(position);
        if byte == b'"' && !is_escaped {
            is_in_string = !is_in_string;
        }
        is_escaped = byte == b'\\' && !is_escaped;
    }
    String::from_utf8(bytes).expect("only commas were replaced")
}

/// Refuses an object that has a key twice. A parser would keep only the last, and so could lose a rule.
pub fn refuse_repeated_keys(object: &str) -> Result<(), ReadError> {
    struct FirstRepeat;
    impl<'de> Visitor<'de> for FirstRepeat {
        type Value = Option<String>;

        fn expecting(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
            f.write_str("an object")
        }

        fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Self::Value, A::Error> {
            let mut seen = HashSet::new();
            let mut repeat = None;
            while let Some((key, IgnoredAny)) = map.next_entry::<String, _>()? {
                let earlier = seen.replace(key);
                repeat = repeat.or(earlier);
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
