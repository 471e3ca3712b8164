//! Finding the entries near a box or along a swept disk. An entry that spans several cells may be reported once for each.

use super::block::{BoxFilter, Filter, RayFilter, Run, SweepFilter};
use super::frame::CELL_SLACK;
use super::{Cell, Grid, Index};
use crate::geometry::{Bounds, Ray, greater, lesser};
use glam::{DVec2, IVec2};

/// Positions across a sweep are fixed-point numbers of cells, which step and round down in one instruction each.
const FRACTION_BITS: u32 = 32;

#[inline(always)]
fn fixed(cells: f64) -> i64 {
    (cells * (1u64 << FRACTION_BITS) as f64) as i64
}

/// A disk that moves `length` along `ray`.
#[derive(Clone, Copy)]
pub struct Sweep<'a> {
    pub ray: &'a Ray,
    pub radius: f64,
    pub length: f64,
    /// Entries that need not be reported.
    pub skipped: [Run; 2],
}

impl Sweep<'_> {
    #[inline(always)]
    pub(super) fn filter(&self) -> RayFilter {
        RayFilter::new(self.ray, self.radius, self.length, self.skipped)
    }
}

impl Index {
    /// Reports at least every entry that reaches into `bounds`.
    #[inline]
    pub fn visit_box(&self, bounds: Bounds, mut visit: impl FnMut(u32)) {
        self.visit_box_in(&self.grids[0], bounds, &BoxFilter::new(bounds), &mut visit);
    }

    /// Reports at least every entry that holds `point` well within its padding, and none twice.
    #[inline]
    pub fn visit_point(&self, point: DVec2, visit: impl FnMut(u32)) {
        self.visit_box(Bounds::around(point, 0.0), visit);
    }

    #[inline(always)]
    fn visit_box_in<Visit: FnMut(u32) + ?Sized>(&self, grid: &Grid, bounds: Bounds, filter: &BoxFilter, visit: &mut Visit) {
        let mut visit_cell = |cell: Cell| match cell.nested_grid() {
            Some(nested) => self.visit_box_nested(nested, bounds, filter, &mut |id| visit(id)),
            None => self.blocks.items[cell.blocks()].iter().for_each(|block| {
                let mut lanes = filter.select(block);
                while lanes != 0 {
                    visit(block.ids[lanes.trailing_zeros() as usize % block.ids.len()]);
                    lanes &= lanes - 1;
                }
            }),
        };
        let frame = &grid.frame;
        if frame.bounds.overlaps(bounds) {
            let scaled = |point: DVec2| (point - frame.bounds.low) * frame.inverse_size;
            // Entries are padded by far more than this arithmetic rounds, so a point needs only its own cell.
            let (low, high) =
                (scaled(bounds.low).as_ivec2().max(IVec2::ZERO), scaled(bounds.high).as_ivec2().min(frame.size - 1));
            for row in low.y..high.y + 1 {
                for column in low.x..high.x + 1 {
                    visit_cell(grid.cells[(row * frame.size.x + column) as usize]);
                }
            }
        }
        if grid.stray_count > 0 {
            visit_cell(grid.cells[grid.strays()]);
        }
    }

    #[inline(never)]
    fn visit_box_nested(&self, nested: usize, bounds: Bounds, filter: &BoxFilter, visit: &mut dyn FnMut(u32)) {
        self.visit_box_in(&self.grids[nested], bounds, filter, visit);
    }

    /// Reports at least every entry that the disk touches, roughly nearest first.
    /// `visit` may return a shorter length, beyond which nothing more is wanted.
    #[inline(always)]
    pub fn sweep(&self, sweep: Sweep, mut visit: impl FnMut(u32) -> Option<f64>) {
        self.sweep_with(sweep, sweep.filter(), &mut visit);
    }

    #[inline(always)]
    pub(super) fn sweep_with(&self, mut sweep: Sweep, mut filter: impl SweepFilter, visit: &mut impl FnMut(u32) -> Option<f64>) {
        self.sweep_grid(&self.grids[0], &mut sweep, &mut filter, visit);
    }

    /// Returns the length that is left.
    #[inline(never)]
    fn sweep_nested(&self, nested: usize, mut sweep: Sweep, visit: &mut dyn FnMut(u32) -> Option<f64>) -> f64 {
        let mut filter = sweep.filter();
        self.sweep_grid(&self.grids[nested], &mut sweep, &mut filter, visit);
        sweep.length
    }

    #[inline(always)]
    fn sweep_cell<Visit>(&self, cell: Cell, sweep: &mut Sweep, filter: &mut impl SweepFilter, visit: &mut Visit)
    where
        Visit: FnMut(u32) -> Option<f64> + ?Sized,
    {
        if let Some(nested) = cell.nested_grid() {
            sweep.length = self.sweep_nested(nested, *sweep, &mut |id| visit(id));
            return;
        }
        for block in &self.blocks.items[cell.blocks()] {
            let mut lanes = filter.select(block);
            while lanes != 0 {
                let id = block.ids[lanes.trailing_zeros() as usize % block.ids.len()];
                lanes &= lanes - 1;
                if let Some(length) = visit(id) {
                    sweep.length = length;
                    filter.set_front((sweep.ray.direction.dot(sweep.ray.origin) + sweep.radius + length) as f32);
                    lanes &= filter.select(block);
                }
            }
        }
    }

    /// Steps through the grid one slice at a time along the ray's major axis, taking in each slice the cells that the disk covers.
    #[inline(always)]
    fn sweep_grid<Visit>(&self, grid: &Grid, sweep: &mut Sweep, filter: &mut impl SweepFilter, visit: &mut Visit)
    where
        Visit: FnMut(u32) -> Option<f64> + ?Sized,
    {
        if grid.stray_count > 0 {
            sweep.length = self.sweep_strays(grid, *sweep, &mut |id| visit(id));
        }
        let frame = &grid.frame;
        let (origin, direction) = ((sweep.ray.origin - frame.bounds.low) * frame.inverse_size, sweep.ray.direction);
        let columns = Axis::new(origin.x, direction.x, frame.size.x, 1);
        let rows = Axis::new(origin.y, direction.y, frame.size.y, frame.size.x);
        let (major, minor) = if columns.speed >= rows.speed { (columns, rows) } else { (rows, columns) };
        let reach = sweep.radius * frame.inverse_size + CELL_SLACK;
        let inverse_speed = 1.0 / major.speed;
        let (slope, half_width) = (minor.speed * inverse_speed, reach * inverse_speed);
        let (slices, lanes) = (f64::from(major.cells), f64::from(minor.cells));
        let (rear, flank) = (major.origin - reach, minor.origin - reach);
        if rear >= slices || flank >= lanes || major.cells == 0 {
            return;
        }
        let mut slice = whole(rear, slices);
        // Beyond these limits the strip lies wholly outside the grid or wholly covers it, and fixed point would overflow.
        let limited = |cells: f64| fixed(lesser(greater(cells, -2.0 * slices - 2.0), lanes + 1.0));
        let entry = minor.origin + slope * (f64::from(slice) - major.origin);
        let (mut low, mut high, step) = (limited(entry - half_width), limited(entry + slope + half_width), fixed(slope));
        let (first_lane, corner) = (whole(flank, lanes), major.corner + minor.corner);
        loop {
            let length = sweep.length;
            let last =
                |axis: &Axis, cells: f64| whole(axis.origin + reach + length * frame.inverse_size * axis.speed, cells - 0.5);
            let (last_slice, last_lane) = (last(&major, slices), last(&minor, lanes));
            while length == sweep.length {
                let from = ((low >> FRACTION_BITS) as i32).max(first_lane);
                if slice > last_slice || from > last_lane {
                    return;
                }
                for lane in from..((high >> FRACTION_BITS) as i32).min(last_lane) + 1 {
                    let cell = grid.cells[(corner + slice * major.stride + lane * minor.stride) as usize];
                    if cell.count != 0 {
                        self.sweep_cell(cell, sweep, filter, visit);
                    }
                }
                (slice, low, high) = (slice + 1, low + step, high + step);
            }
        }
    }

    /// Returns the length that is left.
    #[inline(never)]
    fn sweep_strays(&self, grid: &Grid, mut sweep: Sweep, visit: &mut dyn FnMut(u32) -> Option<f64>) -> f64 {
        let mut filter = sweep.filter();
        self.sweep_cell(grid.cells[grid.strays()], &mut sweep, &mut filter, visit);
        sweep.length
    }
}

/// The cell that holds `coordinate`, from 0 up to `limit`.
#[inline(always)]
fn whole(coordinate: f64, limit: f64) -> i32 {
    lesser(greater(coordinate, 0.0), limit) as i32
}

/// One axis of a grid, mirrored if need be so that the ray never runs backwards along it.
#[derive(Clone, Copy)]
struct Axis {
    origin: f64,
    speed: f64,
    cells: i32,
    stride: i32,
    /// This axis's share in the offset of the cell that is first after mirroring.
    corner: i32,
}

impl Axis {
    #[inline(always)]
    fn new(origin: f64, direction: f64, cells: i32, stride: i32) -> Axis {
        let is_mirrored = direction < 0.0;
        let pick = |mirrored: i32, plain: i32| std::hint::select_unpredictable(is_mirrored, mirrored, plain);
        Axis {
            origin: std::hint::select_unpredictable(is_mirrored, f64::from(cells) - origin, origin),
            speed: direction.abs(),
            cells,
            stride: pick(-stride, stride),
            corner: pick((cells - 1) * stride, 0),
        }
    }
}
