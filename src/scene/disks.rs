//! Disks that count as obstacles for one query alone.

use super::vertex::{Owner, Vertex};
use crate::geometry::tolerance;
use glam::Vec2;

/// Disks are numbered like vertices, from here on.
pub const FIRST_DISK: u32 = 1 << 29;

#[derive(Clone, Default)]
pub struct Disks {
    pub(super) vertices: Vec<Vertex>,
    pub(super) largest_rounding: f32,
}

impl Disks {
    pub fn clear(&mut self) {
        self.vertices.clear();
        self.largest_rounding = 0.0;
    }

    pub fn push(&mut self, position: Vec2, radius: f32) {
        let number = FIRST_DISK + self.vertices.len() as u32;
        let rounding = tolerance::rounding((position.abs().max_element() + radius).into());
        let owner = Owner::new(super::MAX_OBSTACLES, rounding);
        self.vertices.push(Vertex { position, radius, previous: number, next: number, chain: number, twin: number, owner });
        self.largest_rounding = self.largest_rounding.max(rounding);
    }

    /// Unlike a clone, this keeps the memory.
    pub fn copy_from(&mut self, other: &Disks) {
        self.vertices.clone_from(&other.vertices);
        self.largest_rounding = other.largest_rounding;
    }

    pub fn len(&self) -> usize {
        self.vertices.len()
    }
}
