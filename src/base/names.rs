//! Looking up a name that a person typed.

use std::fmt::Display;

/// A name that is not among the known ones. The message suggests the nearest, and lists them all.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct NameError(pub(crate) String);

/// A known name is suggested only if its Jaro similarity to the typed one is above this. The measure
/// runs from 0, for nothing in common, to 1, for equal.
const LEAST_SIMILARITY: f64 = 0.7;

/// Finds the known value that displays as `name`, ignoring case. `kind` says in the error what was
/// looked for, such as "engine".
pub(crate) fn look_up<T: Display + Clone>(
    kind: &str,
    name: &str,
    known: &[T],
) -> Result<T, NameError> {
    let has_the_name = |value: &&T| value.to_string().eq_ignore_ascii_case(name.trim());
    match known.iter().find(has_the_name) {
        Some(value) => Ok(value.clone()),
        None => Err(unknown(kind, name, known)),
    }
}

/// The error for a name that is none of the known ones.
pub(crate) fn unknown(kind: &str, name: &str, known: &[impl Display]) -> NameError {
    let known: Vec<String> = known.iter().map(ToString::to_string).collect();
    unknown_among(kind, name, &known)
}

fn unknown_among(kind: &str, name: &str, known: &[String]) -> NameError {
    let hint = match nearest(name, known) {
        Some(nearest) => format!(" (did you mean {nearest:?}?)"),
        None => String::new(),
    };
    let choices = known.join(", ");
    NameError(format!(
        "unknown {kind} {name:?}{hint}; expected one of: {choices}"
    ))
}

/// The known name of which `name` is most likely a misspelling, if any is close enough.
pub(crate) fn nearest<'a>(name: &str, known: &'a [String]) -> Option<&'a String> {
    let similarity = |known: &String| strsim::jaro(&name.to_lowercase(), known);
    known
        .iter()
        .filter(|known| similarity(known) > LEAST_SIMILARITY)
        .max_by(|a, b| similarity(a).total_cmp(&similarity(b)))
}

/// Lets serde write a type as the text that it displays as, and read it back by `FromStr`.
macro_rules! serde_as_text {
    ($type:ty) => {
        impl serde::Serialize for $type {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.collect_str(self)
            }
        }

        impl<'de> serde::Deserialize<'de> for $type {
            fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                <String as serde::Deserialize>::deserialize(deserializer)?
                    .parse()
                    .map_err(serde::de::Error::custom)
            }
        }
    };
}
pub(crate) use serde_as_text;

/// Lets a fieldless enum be parsed, and go through serde, by the names that it displays as.
macro_rules! parse_by_name {
    ($type:ty, $kind:literal) => {
        impl std::str::FromStr for $type {
            type Err = $crate::base::names::NameError;

            fn from_str(name: &str) -> Result<Self, Self::Err> {
                $crate::base::names::look_up($kind, name, <Self as strum::VariantArray>::VARIANTS)
            }
        }

        $crate::base::names::serde_as_text!($type);
    };
}
pub(crate) use parse_by_name;
