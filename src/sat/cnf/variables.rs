//! A set of variables, as a user lists them: `1-64,70`.
//!
//! It is kept as ranges, so that `1-2000000000` costs no more memory than `1-2`.

use std::fmt;
use std::ops::Range;
use std::str::FromStr;

use super::{Lit, Var};
use crate::base::names::{NameError, serde_as_text};
use crate::base::wording::quote;

/// A set of variables, such as those that a formula *shows*. It parses from numbers and ranges with
/// commas or spaces between them, and collects from [`Var`]s.
///
/// ```
/// let shown: sudolab::cnf::Variables = "7, 1-3, 4".parse()?;
/// assert_eq!((shown.len(), shown.to_string().as_str()), (5, "1-4,7"));
/// # Ok::<(), sudolab::NameError>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Variables {
    /// Ranges of [`Var::index`]. They rise, none is empty, and no two touch.
    ranges: Vec<Range<usize>>,
}

impl Variables {
    /// The variables numbered from 1 to `count`.
    pub(crate) fn first(count: usize) -> Self {
        Self::of_ranges(Vec::from_iter((count > 0).then_some(0..count)))
    }

    /// Sorts the ranges, and joins those that overlap or touch.
    fn of_ranges(mut unsorted: Vec<Range<usize>>) -> Self {
        unsorted.sort_by_key(|range| range.start);
        let mut ranges: Vec<Range<usize>> = Vec::new();
        for range in unsorted {
            match ranges.last_mut() {
                Some(last) if range.start <= last.end => last.end = last.end.max(range.end),
                _ => ranges.push(range),
            }
        }
        Self { ranges }
    }

    /// The variables that are in any of these sets.
    pub(crate) fn union(sets: impl IntoIterator<Item = Self>) -> Self {
        Self::of_ranges(sets.into_iter().flat_map(|set| set.ranges).collect())
    }

    /// The set without some variables, which must be sorted.
    pub(crate) fn without(&self, removed: &[Var]) -> Self {
        let mut removed = removed.iter().map(|var| var.index()).peekable();
        let mut ranges = Vec::new();
        for range in &self.ranges {
            let mut start = range.start;
            while let Some(index) = removed.next_if(|&index| index < range.end) {
                if index >= start {
                    ranges.push(start..index);
                    start = index + 1;
                }
            }
            ranges.push(start..range.end);
        }
        ranges.retain(|range| !range.is_empty());
        Self { ranges }
    }

    /// How many variables there are.
    pub fn len(&self) -> usize {
        self.ranges.iter().map(Range::len).sum()
    }

    /// Whether there is none.
    pub fn is_empty(&self) -> bool {
        self.ranges.is_empty()
    }

    /// Whether this variable is one of them.
    pub fn contains(&self, var: Var) -> bool {
        let index = var.index();
        let position = self.ranges.partition_point(|range| range.end <= index);
        let range = self.ranges.get(position);
        range.is_some_and(|range| range.contains(&index))
    }

    /// The set as it displays, or only its first few ranges and its size if it has many.
    pub fn in_brief(&self) -> String {
        const MOST_RANGES: usize = 8;
        if self.ranges.len() <= MOST_RANGES {
            return self.to_string();
        }
        let ranges = self.ranges[..MOST_RANGES].to_vec();
        format!("{},… ({} in all)", Self { ranges }, self.len())
    }

    /// The variables, by rising number.
    pub fn iter(&self) -> impl Iterator<Item = Var> {
        self.ranges.iter().cloned().flatten().map(Var::from_index)
    }
}

impl FromIterator<Var> for Variables {
    fn from_iter<I: IntoIterator<Item = Var>>(vars: I) -> Self {
        let ranges = vars.into_iter().map(|var| var.index()..var.index() + 1);
        Self::of_ranges(ranges.collect())
    }
}

impl FromStr for Variables {
    type Err = NameError;

    fn from_str(text: &str) -> Result<Self, NameError> {
        let is_separator = |character: char| character == ',' || character.is_whitespace();
        let mut ranges = Vec::new();
        for word in text.split(is_separator).filter(|word| !word.is_empty()) {
            let Some(range) = parse_range(word) else {
                return Err(NameError(format!(
                    "found {}, expected a variable's number from 1, or a rising range such as 1-64",
                    quote(word)
                )));
            };
            ranges.push(range);
        }
        Ok(Self::of_ranges(ranges))
    }
}

/// Reads `7` or `1-64` as a range of indices.
fn parse_range(word: &str) -> Option<Range<usize>> {
    let index_of = |number: &str| {
        let lit = Lit::from_dimacs(number.parse().ok()?)?;
        lit.is_positive().then_some(lit.var().index())
    };
    let (first, last) = word.split_once('-').unwrap_or((word, word));
    let range = index_of(first)?..index_of(last)? + 1;
    (!range.is_empty()).then_some(range)
}

impl fmt::Display for Variables {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (position, range) in self.ranges.iter().enumerate() {
            let comma = if position == 0 { "" } else { "," };
            write!(f, "{comma}{}", range.start + 1)?;
            if range.len() > 1 {
                write!(f, "-{}", range.end)?;
            }
        }
        Ok(())
    }
}

serde_as_text!(Variables);

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ranges_are_sorted_and_joined() {
        let set: Variables = "9 2-4,3-5, 6,2147483647".parse().unwrap();
        assert_eq!(set.to_string(), "2-6,9,2147483647");
        assert_eq!(set.len(), 7);
        let is_member = |number: &usize| set.contains(Var::from_index(number - 1));
        assert_eq!(
            Vec::from_iter((1..12).filter(is_member)),
            [2, 3, 4, 5, 6, 9]
        );
        assert_eq!(Variables::from_iter(set.iter()), set);
        let removed = [1, 2, 4, 8, 9].map(|number| Var::from_index(number - 1));
        assert_eq!(set.without(&removed).to_string(), "3,5-6,2147483647");
    }

    #[test]
    fn only_variables_and_rising_ranges_parse() {
        for text in ["0", "-3", "5-2", "1-", "1--4", "1..4", "x", "2147483648"] {
            assert!(text.parse::<Variables>().is_err(), "{text}");
        }
    }
}
