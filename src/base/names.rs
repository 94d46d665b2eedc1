//! Looking up a name that a person typed.

use std::fmt::Display;

/// A name that is not among the known ones. The message suggests the nearest, and lists them all.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct NameError(pub(crate) String);

/// The value that displays as `name`, in any case. `kind` says what it is, for the message.
pub(crate) fn look_up<T: Display + Clone>(
    kind: &str,
    name: &str,
    known: &[T],
) -> Result<T, NameError> {
    let found = known
        .iter()
        .find(|value| value.to_string().eq_ignore_ascii_case(name.trim()));
    found.cloned().ok_or_else(|| unknown(kind, name, known))
}

pub(crate) fn unknown(kind: &str, name: &str, known: &[impl Display]) -> NameError {
    let known: Vec<String> = known.iter().map(ToString::to_string).collect();
    let hint = nearest(name, &known)
        .map(|nearest| format!(" (did you mean {nearest:?}?)"))
        .unwrap_or_default();
    NameError(format!(
        "unknown {kind} {name:?}{hint}; expected one of: {}",
        known.join(", ")
    ))
}

pub(crate) fn nearest<'a>(name: &str, known: &'a [String]) -> Option<&'a String> {
    let likeness = |known: &String| strsim::jaro(&name.to_lowercase(), known);
    known
        .iter()
        .filter(|known| likeness(known) > 0.7)
        .max_by(|a, b| likeness(a).total_cmp(&likeness(b)))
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
