//! Gathering values under keys, so that one sentence can name all the sets that had one outcome.

/// Unlike a map, it keeps its keys in the order in which they first came.
pub struct Groups<Key, Value>(pub Vec<(Key, Vec<Value>)>);

impl<Key: PartialEq, Value> Groups<Key, Value> {
    pub fn new() -> Self {
        Self(Vec::new())
    }

    pub fn add(&mut self, key: Key, value: Value) {
        for (known_key, values) in &mut self.0 {
            if *known_key == key {
                values.push(value);
                return;
            }
        }
        self.0.push((key, vec![value]));
    }
}
