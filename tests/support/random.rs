//! Seeded random inputs, so that a property test fails the same way every time.

pub struct Random(u64);

/// One generator for each case. `CASES=100000 cargo test …` searches for longer.
pub fn cases(usual: u64) -> impl Iterator<Item = Random> {
    let count = std::env::var("CASES").map_or(usual, |count| count.parse().unwrap());
    (0..count).map(Random)
}

impl Random {
    pub fn below(&mut self, limit: usize) -> usize {
        self.0 = self.0.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
        ((self.0 ^ (self.0 >> 29)).wrapping_mul(0xbf58476d1ce4e5b9) >> 33) as usize % limit
    }

    pub fn pick<T: Copy>(&mut self, items: &[T]) -> T {
        items[self.below(items.len())]
    }

    /// Up to `most` of the pieces, joined.
    pub fn text(&mut self, pieces: &[&str], most: usize) -> String {
        (0..self.below(most + 1)).map(|_| self.pick(pieces)).collect()
    }
}
