//! Owners for the C interface's handles, for tests that must go through it.
#![allow(clippy::undocumented_unsafe_blocks)]

use super::solid::Solid;
use glam::Vec2;
use raypath::ffi::*;
use std::ptr::{null, null_mut};

/// An option or output struct, zeroed but for its size and the fields given.
#[macro_export]
macro_rules! sized {
    ($name:ident { $($field:ident: $value:expr),* $(,)? }) => {{
        let plain = $name { struct_size: size_of::<$name>() as u32, ..Default::default() };
        $name { $($field: $value,)* ..plain }
    }};
}

pub struct CWorld(pub *mut rp_world);
pub struct CPath(pub *mut rp_path);

unsafe impl Sync for CWorld {}

impl CWorld {
    pub fn of(solids: &[Solid]) -> CWorld {
        let mut world = CWorld(null_mut());
        assert_eq!(unsafe { rp_world_create(null(), &mut world.0) }, RP_OK);
        solids.iter().for_each(|solid| _ = world.add(solid));
        world
    }

    pub fn add(&self, solid: &Solid) -> rp_obstacle_id {
        let (mut id, options) = (0, null());
        let status = match solid {
            Solid::Rings(rings) => {
                let (points, sizes): (_, Vec<u32>) = (rings.concat(), rings.iter().map(|ring| ring.len() as u32).collect());
                let (point_count, ring_count) = (points.len() as u32, sizes.len() as u32);
                unsafe {
                    rp_world_add_rings(self.0, points.as_ptr().cast(), point_count, sizes.as_ptr(), ring_count, options, &mut id)
                }
            }
            Solid::Circle(center, radius) => unsafe {
                rp_world_add_circle(self.0, center.x, center.y, *radius, options, &mut id)
            },
            Solid::Wall(points, thickness) => unsafe {
                rp_world_add_wall(self.0, points.as_ptr().cast(), points.len() as u32, *thickness, options, &mut id)
            },
        };
        assert_eq!(status, RP_OK);
        id
    }

    pub fn remove(&self, id: rp_obstacle_id) -> rp_status {
        unsafe { rp_world_remove_obstacle(self.0, id) }
    }

    pub fn find(&self, start: Vec2, goal: Vec2, radius: f32, path: &CPath) -> rp_status {
        self.find_with(start, goal, radius, None, path)
    }

    pub fn find_with(&self, start: Vec2, goal: Vec2, radius: f32, options: Option<&rp_path_options>, path: &CPath) -> rp_status {
        unsafe {
            rp_find_path(self.0, start.x, start.y, goal.x, goal.y, radius, options.map_or(null(), |options| options), path.0)
        }
    }
}

impl Drop for CWorld {
    fn drop(&mut self) {
        unsafe { rp_world_destroy(self.0) }
    }
}

impl CPath {
    pub fn new() -> CPath {
        let mut path = CPath(null_mut());
        assert_eq!(unsafe { rp_path_create(&mut path.0) }, RP_OK);
        path
    }

    pub fn points(&self) -> Vec<Vec2> {
        let (mut points, mut count) = (null(), 0);
        assert_eq!(unsafe { rp_path_get_points(self.0, &mut points, &mut count) }, RP_OK);
        unsafe { std::slice::from_raw_parts(points.cast(), count as usize) }.to_vec()
    }

    pub fn end(&self) -> Vec2 {
        *self.points().last().unwrap()
    }

    pub fn info(&self) -> rp_path_info {
        let mut info = sized!(rp_path_info {});
        assert_eq!(unsafe { rp_path_get_info(self.0, &mut info) }, RP_OK);
        info
    }
}

impl Drop for CPath {
    fn drop(&mut self) {
        unsafe { rp_path_destroy(self.0) }
    }
}
