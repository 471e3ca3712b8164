//! A snapshot of actors' signals, sorted into grids so that each can find its neighbours.
//!
//! The grids wrap round, so they need no bounds. Actors of very different sizes go into different grids.

use crate::steering::Signal;
use glam::DVec2;

/// The width of the finest cells, in the scales of a typical actor.
const CELL_SCALES: f64 = 7.0;
/// Each level has cells this many times as wide as the one before.
const LEVEL_STEP: f64 = 4.0;
/// An actor looks at no more than this many others in one row of cells, so that a heap on one point costs linear time.
const MAX_IN_ROW: usize = 192;

#[derive(Clone, Copy, Default)]
pub struct Member {
    pub signal: Signal,
    pub groups: u32,
    pub ignored_groups: u32,
    pub scale: f32,
    /// For a sleeper: it has woken or been removed since.
    pub is_gone: bool,
}

impl Member {
    #[inline]
    pub fn heeds(&self, other: &Member) -> bool {
        other.signal.id != self.signal.id && (self.ignored_groups & other.groups) | (self.groups & other.ignored_groups) == 0
    }
}

#[derive(Default)]
struct Level {
    inverse_cell: f64,
    largest_radius: f64,
    /// Columns and rows, a power of two, less one.
    mask: i64,
    count: usize,
    first_cell: usize,
}

impl Level {
    #[inline]
    fn coordinate(&self, value: f64) -> i64 {
        // Truncation makes the cells at zero twice as wide, which does no harm.
        (value * self.inverse_cell) as i64
    }

    #[inline]
    fn cell_of(&self, position: DVec2) -> usize {
        self.first_cell
            + ((self.coordinate(position.y) & self.mask) * (self.mask + 1) + (self.coordinate(position.x) & self.mask)) as usize
    }
}

#[derive(Default)]
pub struct Neighbourhood {
    levels: [Level; 8],
    level_count: usize,
    /// Where each cell's members begin.
    starts: Vec<u32>,
    /// The members' positions and numbers, cell by cell.
    sorted: Vec<(DVec2, u32)>,
    /// For each actor given, its level and then its cell.
    places: Vec<u32>,
    pub members: Vec<Member>,
}

impl Neighbourhood {
    /// Sorts the members into their cells.
    pub fn sort(&mut self) {
        // Floats' bits are close to their logarithms, so this is about the geometric mean, which a few giants do not sway.
        let bits: u64 = self.members.iter().map(|member| u64::from(member.scale.max(1e-6).to_bits())).sum();
        let reach = CELL_SCALES * f64::from(f32::from_bits((bits / self.members.len().max(1) as u64) as u32)).max(1e-6);
        let last = self.levels.len() - 1;
        let level_of = |member: &Member| {
            let wider = std::iter::successors(Some(reach), |cell| Some(cell * LEVEL_STEP));
            wider.take(last).take_while(|&cell| f64::from(member.signal.radius) > cell / 2.0).count()
        };
        (self.levels, self.level_count) = Default::default();
        self.places.clear();
        for member in &self.members {
            self.places.push(level_of(member) as u32);
            let level = &mut self.levels[self.places[self.places.len() - 1] as usize];
            (level.count, level.largest_radius) = (level.count + 1, level.largest_radius.max(member.signal.radius.into()));
        }
        let (mut cell_count, mut cell) = (0, reach);
        for (number, level) in self.levels.iter_mut().enumerate() {
            let side = (3 * level.count).isqrt().next_power_of_two();
            (level.inverse_cell, level.mask, level.first_cell) = (1.0 / cell, side as i64 - 1, cell_count);
            (cell_count, cell) = (cell_count + side * side, cell * LEVEL_STEP);
            self.level_count = if level.count > 0 { number + 1 } else { self.level_count };
        }

        self.starts.clear();
        self.starts.resize(cell_count + 2, 0);
        for (member, place) in self.members.iter().zip(&mut self.places) {
            *place = self.levels[*place as usize].cell_of(member.signal.position) as u32;
            self.starts[*place as usize + 2] += 1;
        }
        (2..self.starts.len()).for_each(|cell| self.starts[cell] += self.starts[cell - 1]);
        self.sorted.resize(self.members.len(), (DVec2::ZERO, 0));
        for (number, (member, &cell)) in self.members.iter().zip(&self.places).enumerate() {
            let next = &mut self.starts[cell as usize + 1];
            self.sorted[*next as usize] = (member.signal.position, number as u32);
            *next += 1;
        }
    }

    /// Visits the members whose disks may come within `reach` of `point`. In a heap, `lot` picks which of them.
    #[inline]
    pub fn for_each_near<'a>(&'a self, point: DVec2, reach: f64, lot: Option<u32>, mut visit: impl FnMut(&'a Member)) {
        for level in self.levels[..self.level_count].iter().filter(|level| level.count > 0) {
            let reach = reach + level.largest_radius;
            let span = |value: f64| {
                let first = level.coordinate(value - reach);
                (first & level.mask, level.coordinate(value + reach).saturating_sub(first).min(level.mask) + 1)
            };
            let ((column, columns), (first_row, rows), side) = (span(point.x), span(point.y), level.mask + 1);
            for row in first_row..first_row + rows {
                let start_of =
                    |column: i64| self.starts[level.first_cell + ((row & level.mask) * side + column) as usize] as usize;
                let mut visit_run = |mut run: std::ops::Range<usize>| {
                    if let Some(lot) = lot.filter(|_| run.len() > MAX_IN_ROW) {
                        run.start += lot as usize % (run.len() - MAX_IN_ROW + 1);
                        run.end = run.start + MAX_IN_ROW;
                    }
                    let near = self.sorted[run].iter().filter(|(position, _)| position.distance_squared(point) < reach * reach);
                    near.map(|&(_, number)| &self.members[number as usize]).filter(|member| !member.is_gone).for_each(&mut visit);
                };
                visit_run(start_of(column)..start_of(side.min(column + columns)));
                if column + columns > side {
                    visit_run(start_of(0)..start_of(column + columns - side));
                }
            }
        }
    }
}
