//! A relation between the values of two variables, and the union that it gives for a whole domain.
//!
//! That union is wanted after nearly every removal, and a loop over the domain's values would be
//! slow, as the processor cannot predict its length. So it is looked up, six values at a time: one
//! table has the union for each subset of the values 0 to 5, the next for 6 to 11, and so on.

use crate::backtrack::cp::Domain;

/// For each value of one variable, a set of values of another.
#[derive(Clone)]
pub struct Supports<D> {
    by_value: Vec<D>,
    /// The first two tables are all that a 9×9 needs, so they are kept apart.
    first: [[D; 64]; 2],
    further: Vec<[D; 64]>,
}

impl<D: Domain> Supports<D> {
    pub fn new(by_value: Vec<D>) -> Self {
        let mut tables = by_value.chunks(6).map(unions_of_subsets);
        let first = [(); 2].map(|()| tables.next().unwrap_or([D::EMPTY; 64]));
        let further = tables.collect();
        Self {
            by_value,
            first,
            further,
        }
    }

    /// The set of each value.
    #[inline(always)]
    pub fn by_value(&self) -> &[D] {
        &self.by_value
    }

    /// The union of the sets of these values.
    #[inline(always)]
    pub fn of(&self, values: D) -> D {
        let mut union = self.first[0][values.sextet(0) % 64] | self.first[1][values.sextet(1) % 64];
        for index in 0..self.further.len() {
            union = union | self.further[index][values.sextet(index + 2) % 64];
        }
        union
    }

    /// The same relation, seen from the other variable, which has `count` values.
    pub fn reversed(&self, count: usize) -> Self {
        let mut reversed = vec![D::EMPTY; count];
        for (value, supports) in self.by_value.iter().enumerate() {
            for support in supports.values() {
                reversed[support] = reversed[support] | D::single(value);
            }
        }
        Self::new(reversed)
    }
}

/// Bit i of an index says whether the union takes in the set at position i.
fn unions_of_subsets<D: Domain>(sets: &[D]) -> [D; 64] {
    let mut unions = [D::EMPTY; 64];
    for (position, &set) in sets.iter().enumerate() {
        let bit = 1 << position;
        for earlier in 0..bit {
            unions[bit + earlier] = unions[earlier] | set;
        }
    }
    unions
}
