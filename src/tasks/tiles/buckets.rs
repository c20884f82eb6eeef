//! Grouping numbered things by a small key, with a counting sort. It takes four bytes for each
//! thing, and four for each key.

pub struct Buckets {
    /// Bucket `key` is `things[starts[key]..starts[key + 1]]`.
    starts: Vec<u32>,
    things: Vec<u32>,
}

impl Buckets {
    /// `key_of` gives each of the numbers below `things` a number below `keys`.
    pub fn new(things: usize, keys: usize, key_of: impl Fn(usize) -> usize) -> Self {
        let mut ends = vec![0; keys + 1];
        for thing in 0..things {
            ends[key_of(thing)] += 1;
        }
        for key in 1..=keys {
            ends[key] += ends[key - 1];
        }
        // Each bucket fills from its end, which thereby moves to its start.
        let mut sorted = vec![0; things];
        for thing in (0..things).rev() {
            let end = &mut ends[key_of(thing)];
            *end -= 1;
            sorted[*end as usize] = thing as u32;
        }
        Self { starts: ends, things: sorted }
    }

    /// The things that have this key, from the lowest number up.
    pub fn get(&self, key: usize) -> &[u32] {
        &self.things[self.starts[key] as usize..self.starts[key + 1] as usize]
    }
}
