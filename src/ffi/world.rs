//! Worlds and their obstacles.

use super::boundary::{Answer, boundary};
use super::handle::{self, Guarded, Opaque};
use super::memory::{self, Extensible, Out, read_options};
use super::status::*;
use crate::{ObstacleId, Shape, World};
use glam::Vec2;
use std::sync::Arc;

/// The largest magnitude of any coordinate or length.
pub const RP_MAX_COORDINATE: f32 = 1e8;
/// The most points in one world, over all its obstacles.
pub const RP_MAX_POINTS: u32 = 16777216;
/// The most obstacles in one world.
pub const RP_MAX_OBSTACLES: u32 = 4194304;

const _: () = assert!(
    RP_MAX_COORDINATE == crate::MAX_COORDINATE && RP_MAX_POINTS == crate::MAX_POINTS && RP_MAX_OBSTACLES == crate::MAX_OBSTACLES
);

/// A set of obstacles on an unbounded plane. They may overlap, touch and repeat. One world serves every radius.
pub struct rp_world(());

impl Opaque for rp_world {
    type Inner = Arc<Guarded<World>>;
    const TAG: [u8; 8] = *b"rp_world";
}

/// Names an obstacle within its world.
pub type rp_obstacle_id = u64;

/// A point or a vector.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct rp_vec2 {
    pub x: f32,
    pub y: f32,
}

const _: () = assert!(size_of::<rp_vec2>() == size_of::<Vec2>() && align_of::<rp_vec2>() == align_of::<Vec2>());

impl From<Vec2> for rp_vec2 {
    fn from(Vec2 { x, y }: Vec2) -> rp_vec2 {
        rp_vec2 { x, y }
    }
}

impl From<rp_vec2> for Vec2 {
    fn from(rp_vec2 { x, y }: rp_vec2) -> Vec2 {
        Vec2::new(x, y)
    }
}

/// Options for rp_world_create. This version has none.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct rp_world_options {
    pub struct_size: u32,
}

// SAFETY: one integer.
unsafe impl Extensible for rp_world_options {}

/// Options for a new obstacle. This version has none.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct rp_obstacle_options {
    pub struct_size: u32,
}

// SAFETY: one integer.
unsafe impl Extensible for rp_obstacle_options {}

/// Makes an empty world. Release it with rp_world_destroy.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rp_world_create(options: *const rp_world_options, out_world: *mut *mut rp_world) -> rp_status {
    // SAFETY: the header's pointer rules.
    unsafe { handle::create(out_world, || read_options(options).map(|_| Arc::default())) }
}

/// Releases a world. Paths found in it stay readable, and its crowds and steering handles keep it alive.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rp_world_destroy(world: *mut rp_world) {
    // SAFETY: the header's pointer rules.
    unsafe { handle::destroy(world) }
}

/// The shape is checked before the world is locked, so that bad input cannot leave half an edit.
///
/// # Safety
/// The header's pointer rules.
unsafe fn add(
    world: *mut rp_world,
    options: *const rp_obstacle_options,
    out_id: *mut rp_obstacle_id,
    make_shape: impl FnOnce() -> Answer<Shape>,
) -> rp_status {
    boundary(|| {
        // SAFETY: passed on from the caller.
        let (out_id, world, _) = unsafe { (Out::id(out_id), handle::borrow(world)?, read_options(options)?) };
        let shape = make_shape()?;
        out_id.set(world.edit(|world| Ok(world.add(&shape)?))?.0);
        Ok(RP_OK)
    })
}

/// Adds one solid made of closed rings, filled even-odd. Rings may be concave, cross themselves, lie within each
/// other to make holes, and wind either way. Repeated and collinear points are fine, and so is repeating the first
/// point at the end. The next query goes round it.
///
/// points: the rings back to back. ring_sizes: the points in each, none 0, adding up to point_count.
/// out_id: may be NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rp_world_add_rings(
    world: *mut rp_world,
    points: *const rp_vec2,
    point_count: u32,
    ring_sizes: *const u32,
    ring_count: u32,
    options: *const rp_obstacle_options,
    out_id: *mut rp_obstacle_id,
) -> rp_status {
    // SAFETY: the header's pointer rules.
    unsafe {
        add(world, options, out_id, || {
            let points = memory::slice(points.cast(), point_count, RP_MAX_POINTS)?;
            Ok(Shape::rings(points, memory::slice(ring_sizes, ring_count, RP_MAX_POINTS)?)?)
        })
    }
}

/// Adds a solid disk, whose radius may be 0. The next query goes round it.
///
/// out_id: may be NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rp_world_add_circle(
    world: *mut rp_world,
    x: f32,
    y: f32,
    radius: f32,
    options: *const rp_obstacle_options,
    out_id: *mut rp_obstacle_id,
) -> rp_status {
    // SAFETY: the header's pointer rules.
    unsafe { add(world, options, out_id, || Ok(Shape::circle(Vec2::new(x, y), radius)?)) }
}

/// Adds everything within thickness / 2 of an open polyline, so its ends and bends are round. A thickness of 0
/// blocks too. The next query goes round it.
///
/// out_id: may be NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rp_world_add_wall(
    world: *mut rp_world,
    points: *const rp_vec2,
    point_count: u32,
    thickness: f32,
    options: *const rp_obstacle_options,
    out_id: *mut rp_obstacle_id,
) -> rp_status {
    // SAFETY: the header's pointer rules.
    unsafe {
        add(world, options, out_id, || Ok(Shape::wall(memory::slice(points.cast(), point_count, RP_MAX_POINTS)?, thickness)?))
    }
}

/// Removes an obstacle, leaving whole any that it overlapped. The next query may go through its place.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rp_world_remove_obstacle(world: *mut rp_world, id: rp_obstacle_id) -> rp_status {
    // SAFETY: the header's pointer rules.
    boundary(|| unsafe { handle::borrow(world) }?.edit(|world| Ok(world.remove(ObstacleId(id))?)).map(|()| RP_OK))
}
