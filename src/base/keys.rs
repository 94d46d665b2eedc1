//! The keys of an engine, as in `mrv:hidden=false,seed=7`.
//!
//! Each type of options has a table with one line for each key: its name, the field that holds its
//! value, and its help. Parsing, printing and `--help` all read that table, as CaDiCaL's do. A
//! key's default is the value that its field has in `Default::default()`.

use std::fmt::Display;
use std::str::FromStr;

use super::names::{NameError, unknown};

/// One line of a table of keys.
pub struct Key<Options> {
    pub name: &'static str,
    pub field: fn(&mut Options) -> &mut dyn Value,
    pub help: &'static str,
}

impl<Options> Key<Options> {
    pub const fn new(
        name: &'static str,
        field: fn(&mut Options) -> &mut dyn Value,
        help: &'static str,
    ) -> Self {
        Self { name, field, help }
    }
}

/// One `key=value`, as it was typed.
#[derive(Clone, Copy)]
pub struct Assignment<'a> {
    pub key: &'a str,
    pub value: &'a str,
}

impl<'a> Assignment<'a> {
    /// Reads a list such as `hidden=false,seed=7`.
    pub fn read_list(text: &'a str) -> Result<Vec<Self>, NameError> {
        let mut list: Vec<Self> = Vec::new();
        for item in text.split(',').map(str::trim) {
            if item.is_empty() {
                continue;
            }
            let Some((key, value)) = item.split_once('=') else {
                return Err(NameError(format!("found {item:?}, expected key=value")));
            };
            let key = key.trim();
            if list.iter().any(|earlier| earlier.key == key) {
                return Err(NameError(format!("the key {key:?} is given twice")));
            }
            let value = value.trim();
            list.push(Self { key, value });
        }
        Ok(list)
    }

    /// The error for a value that the key cannot take.
    pub fn expected(self, expected: &str) -> NameError {
        let Self { key, value } = self;
        NameError(format!("found {key}={value}, expected {expected}"))
    }
}

/// A key with its present value. A value that is not set is the empty text.
pub struct KeyValue {
    pub name: &'static str,
    pub value: String,
    pub default: String,
    #[cfg_attr(not(feature = "cli"), allow(dead_code))]
    pub help: &'static str,
}

/// Options that can be set and shown by key.
pub trait Keyed: Clone + Default + 'static {
    const KEYS: &'static [Key<Self>];

    /// Lists every key, in the table's order.
    fn key_values(&self) -> Vec<KeyValue> {
        // The table reaches a field only through `&mut`, so this reads from a copy.
        let mut present = self.clone();
        let mut defaults = Self::default();
        let describe = |key: &Key<Self>| KeyValue {
            name: key.name,
            value: (key.field)(&mut present).text(),
            default: (key.field)(&mut defaults).text(),
            help: key.help,
        };
        Self::KEYS.iter().map(describe).collect()
    }

    /// The field that a key names, or `None` if there is no such key.
    fn field(&mut self, name: &str) -> Option<&mut dyn Value> {
        let key = Self::KEYS.iter().find(|key| key.name == name)?;
        Some((key.field)(self))
    }
}

/// The error for a key that an engine does not have.
pub fn unknown_key(engine: &str, key: &str, known: &[KeyValue]) -> NameError {
    if known.is_empty() {
        return NameError(format!("{engine} takes no keys, but was given {key:?}"));
    }
    let names: Vec<&str> = known.iter().map(|key| key.name).collect();
    unknown(&format!("key of {engine}"), key, &names)
}

/// What a key can hold.
pub trait Value {
    /// The value as it would be typed, or the empty text if it is not set.
    fn text(&self) -> String;

    fn read(&mut self, assignment: Assignment) -> Result<(), NameError>;
}

impl Value for bool {
    fn text(&self) -> String {
        self.to_string()
    }

    fn read(&mut self, assignment: Assignment) -> Result<(), NameError> {
        let parsed = assignment.value.parse();
        *self = parsed.map_err(|_| assignment.expected("true or false"))?;
        Ok(())
    }
}

impl Value for Option<u64> {
    fn text(&self) -> String {
        self.map(|number| number.to_string()).unwrap_or_default()
    }

    fn read(&mut self, assignment: Assignment) -> Result<(), NameError> {
        let parsed = assignment.value.parse();
        *self = Some(parsed.map_err(|_| assignment.expected("a whole number"))?);
        Ok(())
    }
}

/// Marks a type whose values have names, such as an enum. A key can hold any such type.
pub trait Named: Display + FromStr<Err = NameError> {}

impl<T: Named> Value for T {
    fn text(&self) -> String {
        self.to_string()
    }

    fn read(&mut self, assignment: Assignment) -> Result<(), NameError> {
        *self = assignment.value.parse()?;
        Ok(())
    }
}

impl<T: Named> Value for Option<T> {
    fn text(&self) -> String {
        self.as_ref().map(T::to_string).unwrap_or_default()
    }

    fn read(&mut self, assignment: Assignment) -> Result<(), NameError> {
        *self = Some(assignment.value.parse()?);
        Ok(())
    }
}
