//! The corners of every obstacle. Edge `n` runs from vertex `n` to the next one.

use super::index::Entry;
use glam::Vec2;

/// The vertices of a chain, one ring or wall, lie in order at consecutive numbers.
#[derive(Clone, Copy, Debug, Default)]
pub struct Vertex {
    pub position: Vec2,
    /// The same along a chain.
    pub radius: f32,
    /// The spacing of floats at the chain's largest coordinate. A far-off obstacle thus coarsens only itself.
    pub rounding: f32,
    /// The vertex's own number where the chain ends.
    pub previous: u32,
    pub next: u32,
    /// The number of the chain's first vertex.
    pub chain: u32,
    /// The slot of the obstacle.
    pub obstacle: u32,
}

/// How many edges a chain has: a lone point is an edge of no length, and the last vertex of a wall begins none.
fn edge_count(chain: &[Vertex]) -> usize {
    let is_open = chain.len() > 1 && chain[chain.len() - 1].next != chain[0].chain;
    chain.len() - usize::from(is_open)
}

/// The edges of a chain, as the index stores them.
pub fn edge_entries(chain: &[Vertex]) -> impl Iterator<Item = Entry> {
    chain[..edge_count(chain)].iter().enumerate().map(|(place, vertex)| {
        let end = chain[(vertex.next - vertex.chain) as usize].position;
        Entry::new(vertex.position, end, vertex.radius + vertex.rounding, vertex.chain + place as u32)
    })
}

pub fn chains(vertices: &[Vertex]) -> impl Iterator<Item = &[Vertex]> {
    vertices.chunk_by(|first, second| first.chain == second.chain)
}
