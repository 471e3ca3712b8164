//! The safe Rust API of a world.

use crate::error::Result;
use crate::planner::{Path, PathOptions, Reason};
use crate::scene::{ObstacleId, Scene, Shape};
use glam::Vec2;
use std::sync::Arc;

/// A set of obstacles on an unbounded plane. One world serves actors of every radius.
#[derive(Clone, Default)]
pub struct World {
    /// Shared with work that spans several calls, which goes on seeing the scene as it was: an edit then makes a copy.
    pub(crate) scene: Arc<Scene>,
}

impl World {
    /// Adds an obstacle, which the next query goes round.
    pub fn add(&mut self, shape: &Shape) -> Result<ObstacleId> {
        Arc::make_mut(&mut self.scene).add(shape)
    }

    /// Removes an obstacle. Its id is stale from then on.
    pub fn remove(&mut self, id: ObstacleId) -> Result<()> {
        Arc::make_mut(&mut self.scene).remove(id)
    }

    /// Writes the shortest path for a disk into `path`, or else the shortest to the nearest point that it can reach.
    pub fn find_path(&self, start: Vec2, goal: Vec2, radius: f32, options: &PathOptions, path: &mut Path) -> Result<Reason> {
        path.find(&self.scene, start, goal, radius, options)
    }
}
