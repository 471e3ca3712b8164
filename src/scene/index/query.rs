//! Finding the entries near a box or along a swept disk. An entry that spans several cells may be reported once for each.

use super::block::{BoxFilter, Filter, RayFilter};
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

struct Sweep<'a> {
    ray: &'a Ray,
    radius: f64,
    length: f64,
    filter: RayFilter,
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

    /// Reports at least every entry that a disk touches as it moves `length` along `ray`, roughly nearest first.
    /// `visit` may return a shorter length, beyond which nothing more is wanted.
    #[inline]
    pub fn sweep(&self, ray: &Ray, radius: f64, length: f64, mut visit: impl FnMut(u32) -> Option<f64>) {
        let mut sweep = Sweep { ray, radius, length, filter: RayFilter::new(ray, radius, length) };
        self.sweep_grid(&self.grids[0], &mut sweep, &mut visit);
    }

    #[inline(never)]
    fn sweep_nested(&self, nested: usize, sweep: &mut Sweep, visit: &mut dyn FnMut(u32) -> Option<f64>) {
        self.sweep_grid(&self.grids[nested], sweep, visit);
    }

    #[inline(always)]
    fn sweep_cell<Visit: FnMut(u32) -> Option<f64> + ?Sized>(&self, cell: Cell, sweep: &mut Sweep, visit: &mut Visit) {
        if let Some(nested) = cell.nested_grid() {
            return self.sweep_nested(nested, sweep, &mut |id| visit(id));
        }
        for block in &self.blocks.items[cell.blocks()] {
            let mut lanes = sweep.filter.select(block);
            while lanes != 0 {
                if let Some(length) = visit(block.ids[lanes.trailing_zeros() as usize % block.ids.len()]) {
                    sweep.length = length;
                    sweep.filter.shorten(length);
                }
                lanes &= lanes - 1;
            }
        }
    }

    /// Steps through the grid one slice at a time along the ray's major axis, taking in each slice the cells that the disk covers.
    #[inline(always)]
    fn sweep_grid<Visit: FnMut(u32) -> Option<f64> + ?Sized>(&self, grid: &Grid, sweep: &mut Sweep, visit: &mut Visit) {
        if grid.stray_count > 0 {
            self.sweep_cell(grid.cells[grid.strays()], sweep, visit);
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
        if major.origin - reach >= slices || minor.origin - reach >= lanes {
            return;
        }
        let mut slice = lesser(greater(major.origin - reach, 0.0), slices) as i32;
        // Beyond these limits the strip lies wholly outside the grid or wholly covers it, and fixed point would overflow.
        let limited = |cells: f64| fixed(lesser(greater(cells, -2.0 * slices - 2.0), lanes + 1.0));
        let entry = minor.origin + slope * (f64::from(slice) - major.origin);
        let (mut low, mut high, step) = (limited(entry - half_width), limited(entry + slope + half_width), fixed(slope));
        let first_lane = (limited(minor.origin - reach) >> FRACTION_BITS).max(0) as i32;
        let (corner, scale) = (major.corner + minor.corner, frame.inverse_size);
        loop {
            let last_lane = lesser(minor.origin + reach + sweep.length * scale * minor.speed, lanes - 0.5) as i32;
            let from = ((low >> FRACTION_BITS) as i32).max(first_lane);
            if slice >= major.cells
                || from > last_lane
                || f64::from(slice) > major.origin + reach + sweep.length * scale * major.speed
            {
                return;
            }
            for lane in from..((high >> FRACTION_BITS) as i32).min(last_lane) + 1 {
                let cell = grid.cells[(corner + slice * major.stride + lane * minor.stride) as usize];
                if cell.count != 0 {
                    self.sweep_cell(cell, sweep, visit);
                }
            }
            (slice, low, high) = (slice + 1, low + step, high + step);
        }
    }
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
