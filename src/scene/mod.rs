//! The obstacles, their edits, and what a disk of some radius meets among them.
//!
//! Nothing is merged, offset or oriented. Every edge is a two-sided capsule, and a [`Space`] reads each as fatter by its radius.

mod disks;
mod exposure;
mod fill;
mod history;
mod index;
mod nearest;
mod placement;
mod pool;
mod shape;
mod slots;
mod space;
mod twins;
mod vertex;

pub use disks::Disks;
pub use history::Moment;
pub use index::Run;
pub use nearest::{FreePoint, NearestFree};
pub use placement::{Placement, add_distinct};
pub use shape::{MAX_POINTS, Shape};
pub use slots::Slots;
pub use space::{Hit, Space};

use crate::error::{Result, check_count};
use crate::geometry::{Bounds, tolerance};
use fill::Fills;
use history::History;
use index::Index;
use pool::Pool;
use shape::Kind;
use std::collections::BTreeMap;
use twins::Twins;
use vertex::{Owner, Vertex, chains, edge_entries};

/// The most obstacles that one world can hold.
pub const MAX_OBSTACLES: u32 = 1 << 22;

/// Names an obstacle in its world. It is never 0, stays under 2^53, and is never used again.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ObstacleId(pub u64);

#[derive(Clone)]
struct Obstacle {
    kind: Kind,
    first_vertex: u32,
    vertex_count: u32,
}

impl Obstacle {
    fn vertices(&self) -> std::ops::Range<usize> {
        self.first_vertex as usize..(self.first_vertex + self.vertex_count) as usize
    }
}

#[derive(Clone, Default)]
pub struct Scene {
    obstacles: Slots<Obstacle, 1>,
    vertices: Pool<Vertex>,
    vertex_count: usize,
    edges: Index,
    fills: Fills,
    twins: Twins,
    /// How many chains have each rounding, by its bits, so that the largest is known again after a removal.
    roundings: BTreeMap<u32, u32>,
    largest_rounding: f32,
    pub history: History,
}

impl Scene {
    pub fn add(&mut self, shape: &Shape) -> Result<ObstacleId> {
        let count = shape.points.len();
        check_count(self.vertex_count + count, MAX_POINTS)?;
        let slot = self.obstacles.reserve(MAX_OBSTACLES)?;
        self.vertices.reserve(count)?;

        let first_vertex = self.vertices.take(count);
        let (mut first, mut points) = (first_vertex, &shape.points[..]);
        for &size in &shape.chain_sizes {
            let (chain, rest) = points.split_at(size as usize);
            let last = first + size - 1;
            let (before_first, after_last) = if shape.kind == Kind::Wall { (first, last) } else { (last, first) };
            let magnitude = Bounds::of(chain.iter().map(|point| point.as_dvec2())).magnitude() + f64::from(shape.radius);
            let owner = Owner::new(slot, tolerance::rounding(magnitude));
            for (number, &position) in (first..).zip(chain) {
                let previous = if number == first { before_first } else { number - 1 };
                let next = if number == last { after_last } else { number + 1 };
                self.vertices.items[number as usize] =
                    Vertex { position, radius: shape.radius, previous, next, chain: first, twin: number, owner };
            }
            (first, points) = (last + 1, rest);
        }
        self.vertex_count += count;
        let id = self.obstacles.insert(Obstacle { kind: shape.kind, first_vertex, vertex_count: count as u32 });
        self.enter(slot);
        Ok(ObstacleId(id))
    }

    pub fn remove(&mut self, id: ObstacleId) -> Result<()> {
        let slot = self.obstacles.index_of(id.0)?;
        self.withdraw(slot);
        let obstacle = self.obstacles.remove(slot);
        self.vertices.release(obstacle.first_vertex, obstacle.vertex_count as usize);
        self.vertex_count -= obstacle.vertex_count as usize;
        Ok(())
    }

    /// Makes an obstacle visible to queries.
    fn enter(&mut self, slot: u32) {
        let obstacle = &self.obstacles[slot];
        let vertices = &self.vertices.items[obstacle.vertices()];
        self.edges.insert(vertices.len(), chains(vertices).flat_map(edge_entries));
        for chain in chains(vertices) {
            *self.roundings.entry(chain[0].rounding().to_bits()).or_default() += 1;
            if obstacle.kind != Kind::Wall {
                self.fills.insert(chain);
            }
        }
        self.for_each_chain(slot, Twins::link);
        self.note_edit();
    }

    /// Undoes [`Scene::enter`].
    fn withdraw(&mut self, slot: u32) {
        let obstacle = &self.obstacles[slot];
        let vertices = &self.vertices.items[obstacle.vertices()];
        self.edges.remove(chains(vertices).flat_map(edge_entries));
        for chain in chains(vertices) {
            self.roundings.entry(chain[0].rounding().to_bits()).and_modify(|count| *count -= 1);
            if obstacle.kind != Kind::Wall {
                self.fills.remove(chain);
            }
        }
        let bounds = Bounds::of(vertices.iter().map(|vertex| vertex.position.as_dvec2()));
        self.history.note_opening(bounds.grown(vertices[0].radius.into()));
        self.for_each_chain(slot, Twins::unlink);
        self.note_edit();
    }

    fn for_each_chain(&mut self, slot: u32, change: fn(&mut Twins, &mut [Vertex], std::ops::Range<u32>)) {
        let mut rest = self.obstacles[slot].vertices();
        while !rest.is_empty() {
            let length = chains(&self.vertices.items[rest.clone()]).next().map_or(0, <[Vertex]>::len);
            change(&mut self.twins, &mut self.vertices.items, rest.start as u32..(rest.start + length) as u32);
            rest.start += length;
        }
    }

    fn note_edit(&mut self) {
        self.history.revision += 1;
        self.largest_rounding =
            self.roundings.iter().rfind(|(_, count)| **count > 0).map_or(0.0, |(bits, _)| f32::from_bits(*bits));
    }
}
