//! Shrinking a set to a *minimal* subset that still has some property.
//!
//! If the property is "these givens have no solution", the result is a *minimal unsatisfiable
//! subset* (MUS). Minimal means that no one item can go, and not that no smaller subset exists.
//!
//! The method is deletion: drop some items, and put them back if the property is lost. We try to
//! drop halves, then quarters, and at last single items, which is quick when few of many matter.
//!
//! # Example
//!
//! Of the items 1 to 8, only 2 and 3 are needed. The half 1–4 cannot go, but 5–8 can. Neither the
//! quarter 1–2 nor 3–4 can go. Of the single items, 1 and 4 can. That makes eight tests in all.

use crate::base::error::Error;

/// Returns a subset of `items` that is still enough, and from which no one item can go. The whole
/// set must be enough, and so must any set that includes one that is.
pub fn shrink<T: Copy>(
    mut items: Vec<T>,
    is_enough: &mut dyn FnMut(&[T]) -> Result<bool, Error>,
) -> Result<Vec<T>, Error> {
    let mut chunk_size = items.len();
    loop {
        chunk_size = chunk_size.div_ceil(2).max(1);
        let mut start = 0;
        while start < items.len() {
            let end = items.len().min(start + chunk_size);
            let without_chunk = [&items[..start], &items[end..]].concat();
            if is_enough(&without_chunk)? {
                items = without_chunk;
            } else {
                start = end;
            }
        }
        if chunk_size == 1 {
            return Ok(items);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::shrink;

    #[test]
    fn only_the_needed_items_are_left() {
        let mut tests = 0;
        let needed = shrink(Vec::from_iter(1..=8), &mut |items| {
            tests += 1;
            Ok(items.contains(&2) && items.contains(&3))
        });
        assert_eq!(needed.unwrap(), [2, 3]);
        assert_eq!(tests, 8);
    }
}
