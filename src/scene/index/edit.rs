//! Adding entries to the index, removing them, and laying grids out afresh.

use super::block::{Block, Entry, LANES};
use super::frame::Frame;
use super::{Cell, Grid, Index};
use crate::error::Result;
use crate::fallible::check_room;
use crate::geometry::Bounds;

/// A cell is considered for a grid of its own at this many entries, and at each doubling.
const CROWDED: u32 = 64;
/// Fewer entries than this are quicker to test than to look up.
const FEW: usize = 16;
const MAX_DEPTH: u32 = 6;
/// A grid grows towards new entries only while it has no more cells an entry than this.
const MAX_CELLS_PER_ENTRY: u64 = 8;
/// Laying out a grid takes no more memory than this for each entry.
const LAYOUT_BYTES: usize = 512;
/// A pool this small grows as it goes.
const FEW_BLOCKS: usize = 512;

fn blocks_for(count: u32) -> usize {
    if count == 0 { 0 } else { (count as usize).div_ceil(LANES).next_power_of_two() }
}

impl Index {
    /// Makes sure of the memory for about this many more entries.
    pub fn reserve(&mut self, about: usize) -> Result<()> {
        let population = self.grids[0].population + about;
        if self.grids[0].is_outgrown(population) {
            check_room(population, LAYOUT_BYTES)
        } else if self.blocks.items.len() + about > FEW_BLOCKS {
            // One entry can make several full cells double.
            self.blocks.reserve_singles(about + 16 * self.most_blocks)
        } else {
            Ok(())
        }
    }

    /// `about` is the number of entries, near enough to judge whether a fresh layout is due.
    pub fn insert(&mut self, about: usize, entries: impl Iterator<Item = Entry>) {
        let root = &self.grids[0];
        if root.is_outgrown(root.population + about) && check_room(root.population + about, LAYOUT_BYTES).is_ok() {
            let mut everything = self.entries_of(0, about);
            entries.for_each(|entry| everything.push(entry));
            self.refit(0, &everything);
        } else {
            entries.for_each(|entry| self.insert_into(0, &entry));
        }
    }

    /// Each entry must be as it was when inserted.
    pub fn remove(&mut self, entries: impl Iterator<Item = Entry>) {
        entries.for_each(|entry| self.remove_from(0, &entry));
        if self.grids[0].is_deserted() && check_room(self.grids[0].population, LAYOUT_BYTES).is_ok() {
            self.refit(0, &self.entries_of(0, 0));
        }
    }

    /// A fresh layout only makes queries quicker, so it is put off when memory is short.
    fn can_lay_out(&mut self, population: usize) -> bool {
        self.blocks.reserve_singles(population).and_then(|()| check_room(population, LAYOUT_BYTES)).is_ok()
    }

    fn insert_into(&mut self, number: usize, entry: &Entry) {
        let population = self.grids[number].population + 1;
        if self.grids[number].is_outgrown(population) && self.can_lay_out(population) {
            let mut everything = self.entries_of(number, 1);
            everything.push(*entry);
            return self.refit(number, &everything);
        }
        let grid = &mut self.grids[number];
        grid.population += 1;
        let extent = entry.bounds().clamped_to(grid.region);
        if !grid.frame.holds(extent) && !grid.grow_over(extent) {
            grid.stray_count += 1;
        }
        self.for_each_cell(number, entry, |index, cell| {
            if let Some(nested) = index.grids[number].cells[cell].nested_grid() {
                return index.insert_into(nested, entry);
            }
            let count = index.push(number, cell, entry);
            if count >= CROWDED && count.is_power_of_two() {
                index.nest(number, cell);
            }
        });
    }

    fn remove_from(&mut self, number: usize, entry: &Entry) {
        let grid = &mut self.grids[number];
        grid.population -= 1;
        grid.stray_count -= usize::from(!grid.frame.holds(entry.bounds().clamped_to(grid.region)));
        self.for_each_cell(number, entry, |index, cell| {
            let Some(nested) = index.grids[number].cells[cell].nested_grid() else { return index.pull(number, cell, entry.id) };
            index.remove_from(nested, entry);
            if index.grids[nested].population < FEW {
                let entries = index.entries_of(nested, 0);
                index.empty_cell(number, cell);
                entries.iter().for_each(|entry| _ = index.push(number, cell, entry));
            } else if index.grids[nested].is_deserted() && index.can_lay_out(index.grids[nested].population) {
                index.refit(nested, &index.entries_of(nested, 0));
            }
        });
    }

    #[inline]
    fn for_each_cell(&mut self, number: usize, entry: &Entry, mut visit: impl FnMut(&mut Index, usize)) {
        let Grid { frame, region, .. } = self.grids[number];
        frame.for_each_home(entry, region, |cell| visit(self, cell));
    }

    /// Adds to a cell that is not nested, and returns its new count.
    #[inline]
    fn push(&mut self, number: usize, cell: usize, entry: &Entry) -> u32 {
        let place = self.grids[number].cells[cell].count as usize;
        let first = self.resize(number, cell, place as u32 + 1);
        self.blocks.items[first + place / LANES].set(place % LANES, entry);
        place as u32 + 1
    }

    fn pull(&mut self, number: usize, cell: usize, id: u32) {
        let stored = self.grids[number].cells[cell];
        let (blocks, last) = (&mut self.blocks.items[stored.blocks()], stored.count as usize - 1);
        let block = blocks.iter().rposition(|block| block.ids.contains(&id)).expect("the entry was inserted");
        let place = block * LANES + blocks[block].ids.iter().take_while(|&&other| other != id).count();
        let moved = blocks[last / LANES].get(last % LANES);
        blocks[place / LANES].set(place % LANES, &moved);
        blocks[last / LANES].vacate(last % LANES);
        self.resize(number, cell, last as u32);
    }

    /// Changes a cell's count, moving its entries if it needs another number of blocks. Returns its first block.
    #[inline]
    fn resize(&mut self, number: usize, cell: usize, count: u32) -> usize {
        let cell = &mut self.grids[number].cells[cell];
        let (had, needs, old_first) = (blocks_for(cell.count), blocks_for(count), cell.first as usize);
        if needs != had && needs > 0 {
            (cell.first, self.most_blocks) = (self.blocks.take(needs), self.most_blocks.max(needs));
            let (first, kept) = (cell.first as usize, had.min(needs));
            self.blocks.items.copy_within(old_first..old_first + kept, first);
        }
        if needs != had && had > 0 {
            self.blocks.release(old_first as u32, had);
        }
        *cell = Cell { first: if needs > 0 { cell.first } else { 0 }, count };
        cell.first as usize
    }

    fn empty_cell(&mut self, number: usize, cell: usize) {
        if let Some(nested) = self.grids[number].cells[cell].nested_grid() {
            (0..self.grids[nested].cells.len()).for_each(|inner| self.empty_cell(nested, inner));
            self.grids[nested].cells = Vec::new();
            self.vacant_grids.push(nested as u32);
            self.grids[number].cells[cell] = Cell::default();
        } else {
            self.resize(number, cell, 0);
        }
    }

    /// Visits what a cell holds: an entry that spans several cells of a nested grid, once for each.
    fn for_each_stored(&self, cell: Cell, visit: &mut impl FnMut(&Block, usize)) {
        if let Some(nested) = cell.nested_grid() {
            return self.grids[nested]
                .cells
                .iter()
                .filter(|inner| inner.count > 0)
                .for_each(|&inner| self.for_each_stored(inner, visit));
        }
        let blocks = &self.blocks.items[cell.blocks()];
        (0..cell.count as usize).for_each(|place| visit(&blocks[place / LANES], place % LANES));
    }

    /// With room for `more`.
    fn entries_of(&self, number: usize, more: usize) -> Vec<Entry> {
        let (mut entries, mut seen) = (Vec::with_capacity(self.grids[number].population + more), Vec::<u64>::new());
        self.for_each_stored(Cell { first: number as u32, count: Cell::NESTED }, &mut |block, lane| {
            let (word, bit) = (block.ids[lane] as usize / 64, 1 << (block.ids[lane] % 64));
            if word >= seen.len() {
                seen.resize(word + 1, 0);
            }
            if seen[word] & bit == 0 {
                seen[word] |= bit;
                entries.push(block.get(lane));
            }
        });
        entries
    }

    /// Gives a crowded cell a grid of its own, unless its entries are too large for finer cells to part them.
    fn nest(&mut self, number: usize, cell: usize) {
        if self.grids[number].depth == MAX_DEPTH || !self.can_lay_out(self.grids[number].cells[cell].count as usize) {
            return;
        }
        let grid = &self.grids[number];
        let mut entries = Vec::new();
        self.for_each_stored(grid.cells[cell], &mut |block, lane| entries.push(block.get(lane)));
        let is_strays = cell == grid.strays();
        let region = if is_strays { grid.region } else { grid.frame.cell_bounds(cell) };
        if !is_strays && Frame::fitted(&entries, region).cell_size > 0.4 * grid.frame.cell_size {
            return;
        }
        let child = Grid::empty(region, grid.depth + 1);
        self.empty_cell(number, cell);
        let nested = self.vacant_grids.pop().unwrap_or(self.grids.len() as u32);
        match self.grids.get_mut(nested as usize) {
            Some(vacant) => *vacant = child,
            None => self.grids.push(child),
        }
        self.grids[number].cells[cell] = Cell { first: nested, count: Cell::NESTED };
        self.refit(nested as usize, &entries);
    }

    /// Lays a grid out afresh, to hold exactly `entries`.
    fn refit(&mut self, number: usize, entries: &[Entry]) {
        self.lay_out(number, entries, entries.len() < FEW);
    }

    /// With `is_flat`, they all go into one cell.
    fn lay_out(&mut self, number: usize, entries: &[Entry], is_flat: bool) {
        if number == 0 {
            self.grids.truncate(1);
            self.vacant_grids.clear();
            self.blocks.clear();
            self.most_blocks = 0;
        } else {
            (0..self.grids[number].cells.len()).for_each(|cell| self.empty_cell(number, cell));
        }
        let grid = &mut self.grids[number];
        grid.frame = if is_flat { Frame::EMPTY } else { Frame::fitted(entries, grid.region) };
        grid.cells = vec![Cell::default(); grid.frame.cell_count() as usize + 1];
        (grid.population, grid.fitted_for) = (entries.len(), entries.len());
        grid.stray_count = if is_flat { entries.len() } else { 0 };
        // Counting first lets each cell take its blocks once, and lays neighbouring cells side by side in memory.
        let (frame, region, cells) = (grid.frame, grid.region, &mut grid.cells[..]);
        let mut placements = Vec::with_capacity(entries.len() * 2);
        for (place, entry) in (0u32..).zip(entries) {
            frame.for_each_home(entry, region, |cell| {
                cells[cell].count += 1;
                placements.push((place, cell as u32));
            });
        }
        if self.blocks.reserve_singles(cells.iter().map(|cell| blocks_for(cell.count)).sum()).is_err() && !is_flat {
            cells.fill(Cell::default());
            return self.lay_out(number, entries, true);
        }
        for cell in cells.iter_mut().filter(|cell| cell.count > 0) {
            self.most_blocks = self.most_blocks.max(blocks_for(cell.count));
            *cell = Cell { first: self.blocks.take(blocks_for(cell.count)), count: 0 };
        }
        for (place, cell) in placements {
            let Cell { first, count } = &mut cells[cell as usize];
            self.blocks.items[(*first + *count / LANES as u32) as usize].set(*count as usize % LANES, &entries[place as usize]);
            *count += 1;
        }
        for cell in 0..self.grids[number].strays() {
            if self.grids[number].cells[cell].count >= CROWDED {
                self.nest(number, cell);
            }
        }
    }
}

impl Grid {
    fn is_outgrown(&self, population: usize) -> bool {
        population >= FEW && (population > 2 * self.fitted_for || 2 * self.stray_count > population)
    }

    fn is_deserted(&self) -> bool {
        self.fitted_for >= FEW && 4 * self.population < self.fitted_for
    }

    /// Adds cells until the frame holds `extent`, if that is cheap. It is not done past strays, which would then belong in cells.
    fn grow_over(&mut self, extent: Bounds) -> bool {
        if self.stray_count > 0 || self.frame.cell_count() == 0 {
            return false;
        }
        let larger = self.frame.grown_over(extent);
        if larger.cell_count() > MAX_CELLS_PER_ENTRY * (self.population + FEW) as u64
            || !larger.holds(extent)
            || check_room(larger.cell_count() as usize, size_of::<Cell>()).is_err()
        {
            return false;
        }
        let mut cells = vec![Cell::default(); larger.cell_count() as usize + 1];
        for (row, old) in self.cells[..self.strays()].chunks_exact(self.frame.size.x as usize).enumerate() {
            cells[self.frame.row_within(&larger, row as i32)..][..old.len()].copy_from_slice(old);
        }
        (self.frame, self.cells) = (larger, cells);
        true
    }
}
