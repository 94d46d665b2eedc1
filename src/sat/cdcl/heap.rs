//! A *binary max-heap* of variables, ordered by activity.
//!
//! The standard library's heap cannot find an element whose key has risen. This one can, because it
//! also records where each variable is.
//!
//! **Invariant.** The children of position i are at 2i + 1 and 2i + 2, and neither has a higher
//! activity than their parent.
//!
//! ```text
//!        c:9
//!       ╱   ╲           vars        [c, a, d, b]
//!     a:5   d:7
//!     ╱                              a  b  c  d
//!   b:2                 positions   [1, 3, 0, 2]
//! ```

use crate::sat::cnf::Var;

/// The position of a variable that is not in the heap.
const ABSENT: u32 = u32::MAX;

pub struct VarHeap {
    vars: Vec<Var>,
    /// For each variable, its position in `vars`.
    positions: Vec<u32>,
}

impl VarHeap {
    /// Makes a heap of all the variables.
    pub fn of_all(activities: &[f32]) -> Self {
        let mut heap = Self {
            vars: Vec::with_capacity(activities.len()),
            positions: vec![ABSENT; activities.len()],
        };
        for index in 0..activities.len() {
            heap.insert(Var::from_index(index), activities);
        }
        heap
    }

    /// Makes room for more variables, but does not insert them.
    pub fn grow(&mut self, var_count: usize) {
        self.positions.resize(var_count, ABSENT);
    }

    #[inline]
    pub fn contains(&self, var: Var) -> bool {
        self.positions[var.index()] != ABSENT
    }

    #[inline]
    pub fn top(&self) -> Option<Var> {
        self.vars.first().copied()
    }

    /// The variable at a position, if the heap is that large.
    #[inline]
    pub fn at(&self, position: usize) -> Option<Var> {
        self.vars.get(position).copied()
    }

    /// Inserts a variable that is not in the heap.
    #[inline]
    pub fn insert(&mut self, var: Var, activities: &[f32]) {
        self.positions[var.index()] = self.vars.len() as u32;
        self.vars.push(var);
        self.sift_up(var, activities);
    }

    /// Moves a variable up past every ancestor that has a lower activity.
    #[inline]
    pub fn sift_up(&mut self, var: Var, activities: &[f32]) {
        let activity = activities[var.index()];
        let mut position = self.positions[var.index()] as usize;
        while position > 0 {
            let parent_position = (position - 1) / 2;
            let parent = self.vars[parent_position];
            if activities[parent.index()] >= activity {
                break;
            }
            self.place(parent, position);
            position = parent_position;
        }
        self.place(var, position);
    }

    /// Removes the top variable. The last one takes its place, and sinks to where it belongs.
    pub fn remove_top(&mut self, activities: &[f32]) {
        let removed = self.vars.swap_remove(0);
        self.positions[removed.index()] = ABSENT;
        let Some(sinking) = self.top() else {
            return;
        };
        let activity = activities[sinking.index()];
        let mut position = 0;
        while let Some(child_position) = self.more_active_child(position, activities) {
            let child = self.vars[child_position];
            if activities[child.index()] <= activity {
                break;
            }
            self.place(child, position);
            position = child_position;
        }
        self.place(sinking, position);
    }

    /// Returns the position of the child with the higher activity, or `None` for a leaf.
    #[inline]
    fn more_active_child(&self, position: usize, activities: &[f32]) -> Option<usize> {
        let left_position = 2 * position + 1;
        let left = self.vars.get(left_position)?;
        let Some(right) = self.vars.get(left_position + 1) else {
            return Some(left_position);
        };
        let is_right_higher = activities[right.index()] > activities[left.index()];
        Some(left_position + usize::from(is_right_higher))
    }

    #[inline]
    fn place(&mut self, var: Var, position: usize) {
        self.vars[position] = var;
        self.positions[var.index()] = position as u32;
    }
}
