//! Path queries and their results.

use super::boundary::{Answer, boundary};
use super::handle::{self, Guarded, Opaque};
use super::memory::{Extensible, Out, SizedOut, Strided, check_flags, read_options};
use super::status::*;
use super::world::{rp_vec2, rp_world};
use crate::{Path, PathOptions, Reason};
use glam::Vec2;

/// The most work that one query does, whatever its options say.
pub const RP_MAX_WORK: u32 = 16777216;

const _: () = assert!(RP_MAX_WORK == crate::MAX_WORK);

/// A flag of rp_path_options: keep the rays cast, for rp_path_get_rays.
pub const RP_PATH_RECORD_RAYS: u32 = 1;

/// The path ends at the goal.
pub const RP_REASON_COMPLETE: u32 = 0;
/// The disk does not fit at the goal.
pub const RP_REASON_GOAL_BLOCKED: u32 = 1;
/// The disk fits at the goal, but no way leads there.
pub const RP_REASON_WALLED_OFF: u32 = 2;
/// The work ran out, and the path leads to the nearest point seen so far. The goal may well be reachable.
pub const RP_REASON_OUT_OF_BUDGET: u32 = 3;
/// The disk overlaps obstacles at the start and has nowhere to step out to. The path is the start alone.
pub const RP_REASON_START_BLOCKED: u32 = 4;

/// The result of a query, and the memory that queries work in: reuse one, and they allocate nothing once it is
/// warm. Give each thread its own; overlapping use is refused with RP_ERROR_BUSY.
pub struct rp_path(());

impl Opaque for rp_path {
    type Inner = Guarded<Path>;
    const TAG: [u8; 8] = *b"rp_path\0";
}

/// Options for rp_find_path.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct rp_path_options {
    pub struct_size: u32,
    /// RP_PATH_ flags.
    pub flags: u32,
    /// Stops the search after about this much work, one unit of which is a ray or a node. Default: RP_MAX_WORK.
    pub max_work: u32,
}

// SAFETY: 32-bit numbers only.
unsafe impl Extensible for rp_path_options {}

impl rp_path_options {
    fn checked(self) -> Answer<PathOptions> {
        let flags = check_flags(self.flags, RP_PATH_RECORD_RAYS)?;
        Ok(PathOptions { max_work: self.max_work, record_rays: flags & RP_PATH_RECORD_RAYS != 0 })
    }
}

/// What the last query found and spent.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct rp_path_info {
    pub struct_size: u32,
    /// Why the path ends where it does: an RP_REASON_ value.
    pub reason: u32,
    /// 1 if the start overlapped an obstacle, so that the first leg steps out of it; else 0.
    pub start_moved: u32,
    /// The length of the polyline.
    pub length: f32,
    pub point_count: u32,
    /// Rays cast.
    pub ray_count: u32,
    /// Corners searched onwards from.
    pub node_count: u32,
    /// All the work, in the units of max_work.
    pub work: u32,
}

// SAFETY: 32-bit numbers only.
unsafe impl Extensible for rp_path_info {}

/// A line for a debug overlay.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct rp_segment {
    pub from: rp_vec2,
    pub to: rp_vec2,
}

/// Makes an empty path, which serves any world. Release it with rp_path_destroy.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rp_path_create(out_path: *mut *mut rp_path) -> rp_status {
    // SAFETY: the header's pointer rules.
    unsafe { handle::create(out_path, || Ok(Guarded::default())) }
}

/// Releases a path and its points.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rp_path_destroy(path: *mut rp_path) {
    // SAFETY: the header's pointer rules.
    unsafe { handle::destroy(path) }
}

/// Finds the shortest path for a disk, whose radius may be 0, and writes it into path.
///
/// Where the path bends, its points go round the outside of the arc, so walking straight from each to the next
/// touches nothing. A start that overlaps an obstacle steps out by the shortest way, on its own side of any wall.
///
/// Returns RP_OK if the path ends at the goal. Returns RP_PARTIAL if not: the path is then the shortest to the
/// nearest point that can be reached, and rp_path_get_info gives the reason.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rp_find_path(
    world: *const rp_world,
    start_x: f32,
    start_y: f32,
    goal_x: f32,
    goal_y: f32,
    radius: f32,
    options: *const rp_path_options,
    path: *mut rp_path,
) -> rp_status {
    boundary(|| {
        // SAFETY: the header's pointer rules.
        let (world, path, options) =
            unsafe { (handle::borrow(world)?, handle::borrow(path)?, read_options(options)?.checked()?) };
        let (start, goal) = (Vec2::new(start_x, start_y), Vec2::new(goal_x, goal_y));
        let reason = path.edit_unless_busy(|path| Ok(world.read()?.find_path(start, goal, radius, &options, path)?))?;
        Ok(if reason == Reason::Complete { RP_OK } else { RP_PARTIAL })
    })
}

/// Gives the path's points, the start first; none before the first query. They belong to the path, and last until
/// it is next written or destroyed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rp_path_get_points(
    path: *const rp_path,
    out_points: *mut *const rp_vec2,
    out_count: *mut u32,
) -> rp_status {
    boundary(|| {
        // SAFETY: the header's pointer rules.
        let (path, out_points, out_count) =
            unsafe { (handle::borrow(path)?, Out::required(out_points)?, Out::required(out_count)?) };
        let path = path.read_unless_busy()?;
        out_points.set(path.points().as_ptr().cast());
        out_count.set(path.points().len() as u32);
        Ok(RP_OK)
    })
}

/// Gives the path's length, why it ends where it does, and what the query spent.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rp_path_get_info(path: *const rp_path, out_info: *mut rp_path_info) -> rp_status {
    boundary(|| {
        // SAFETY: the header's pointer rules.
        let (path, out_info) = unsafe { (handle::borrow(path)?, SizedOut::required(out_info)?) };
        let path = path.read_unless_busy()?;
        out_info.set(rp_path_info {
            struct_size: 0,
            reason: match path.reason() {
                Reason::Complete => RP_REASON_COMPLETE,
                Reason::GoalBlocked => RP_REASON_GOAL_BLOCKED,
                Reason::WalledOff => RP_REASON_WALLED_OFF,
                Reason::OutOfBudget => RP_REASON_OUT_OF_BUDGET,
                Reason::StartBlocked => RP_REASON_START_BLOCKED,
            },
            start_moved: path.is_start_moved().into(),
            length: path.length() as f32,
            point_count: path.points().len() as u32,
            ray_count: path.ray_count() as u32,
            node_count: path.node_count() as u32,
            work: path.work() as u32,
        });
        Ok(RP_OK)
    })
}

/// Copies the rays of the last query, in the order cast, if it had the flag RP_PATH_RECORD_RAYS. A ray that hit
/// nothing is cut short.
///
/// out_rays: room for capacity rays; may be NULL if that is 0. out_count: how many there are, even above capacity.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rp_path_get_rays(
    path: *const rp_path,
    out_rays: *mut rp_segment,
    capacity: u32,
    stride: u32,
    out_count: *mut u32,
) -> rp_status {
    boundary(|| {
        // SAFETY: the header's pointer rules.
        let (path, out_rays, out_count) =
            unsafe { (handle::borrow(path)?, Strided::new(out_rays, capacity, stride)?, Out::required(out_count)?) };
        let path = path.read_unless_busy()?;
        out_rays.fill(path.rays().iter().map(|ray| rp_segment { from: ray.from.into(), to: ray.to.into() }));
        out_count.set(path.rays().len() as u32);
        Ok(RP_OK)
    })
}
