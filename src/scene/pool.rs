//! Runs of items in one flat array, addressed by 32-bit offsets and reused after release.

use crate::error::Result;
use crate::fallible::Grow;

#[derive(Clone, Default)]
pub struct Pool<T> {
    pub items: Vec<T>,
    /// The offsets of released runs, by size class.
    released: Vec<Vec<u32>>,
}

/// The class of a run and the items it takes up. Rounding to four significant bits wastes an eighth at most.
fn size_class(count: usize) -> (usize, usize) {
    let shift = count.max(8).ilog2() - 3;
    let units = count.div_ceil(1 << shift);
    (8 * shift as usize + units, units << shift)
}

impl<T: Copy + Default> Pool<T> {
    /// Makes sure that taking `count` items needs no more memory.
    pub fn reserve(&mut self, count: usize) -> Result<()> {
        let (class, size) = size_class(count);
        if self.released.get(class).is_none_or(Vec::is_empty) {
            self.reserve_singles(size)?;
        }
        Ok(())
    }

    /// The same for taking runs of `count` items in all, with none reused.
    pub fn reserve_singles(&mut self, count: usize) -> Result<()> {
        let growth = self.growth_for(count);
        if growth > 0 && self.items.is_empty() {
            // Growing would copy the whole of the old array, used or not.
            let mut larger = Vec::new();
            larger.try_reserve_exact(growth)?;
            self.items = larger;
        }
        Ok(self.items.try_reserve_exact(growth)?)
    }

    /// These arrays are most of a world's memory, so they grow by a half instead of doubling.
    fn growth_for(&self, size: usize) -> usize {
        if self.items.capacity() - self.items.len() >= size { 0 } else { size + (self.items.len() + size) / 2 }
    }

    /// Returns the offset of `count` items of the default value.
    #[inline]
    pub fn take(&mut self, count: usize) -> u32 {
        let (class, size) = size_class(count);
        if let Some(offset) = self.released.get_mut(class).and_then(Vec::pop) {
            self.items[offset as usize..][..size].fill(T::default());
            return offset;
        }
        let offset = self.items.len();
        self.items.reserve_exact(self.growth_for(size));
        self.items.resize(offset + size, T::default());
        offset as u32
    }

    pub fn release(&mut self, offset: u32, count: usize) {
        let (class, _) = size_class(count);
        if self.released.len() <= class {
            self.released.resize(class + 1, Vec::new());
        }
        // With no memory to note it in, the run is never used again.
        _ = self.released[class].try_push(offset);
    }

    pub fn clear(&mut self) {
        self.items.clear();
        self.released.iter_mut().for_each(Vec::clear);
    }
}
