//! Edges that two filled shapes share, as tiles do. They lie inside the solid, so no ray from free ground meets one first.
//!
//! They are kept in an index of their own, which matters only within obstacles and to those who ignore some.

use super::index::Index;
use super::obstacle::Obstacle;
use super::shape::Kind;
use super::slots::Slots;
use super::twins::ring_of;
use super::vertex::{Vertex, edge_entry};
use std::iter::once;

const NO_PARTNER: u32 = u32::MAX;

#[derive(Clone, Default)]
pub struct Seams {
    /// Each pair once, under its lower edge.
    pub index: Index,
    /// By edge, the one that lies against it.
    partners: Vec<u32>,
    pub count: usize,
}

/// Whether the fill lies to the left of an edge, if it is sure to lie all along one side: no other part of the obstacle comes
/// to that edge's line.
fn is_filled_leftwards(obstacles: &Slots<Obstacle, 1>, vertices: &[Vertex], edge: u32) -> Option<bool> {
    let (start, obstacle) = (&vertices[edge as usize], &obstacles[vertices[edge as usize].obstacle()]);
    let own = &vertices[obstacle.vertices()];
    if obstacle.kind != Kind::Rings || own.len() < 3 || own[0].chain != own[own.len() - 1].chain {
        return None;
    }
    let (origin, end) = (start.position.as_dvec2(), vertices[start.next as usize].position.as_dvec2());
    // The margin is far above the rounding of the products.
    let margin = f64::from(start.rounding()) * (end - origin).abs().max_element();
    let sides = own.iter().map(|vertex| (end - origin).perp_dot(vertex.position.as_dvec2() - origin));
    let (left, right) =
        sides.fold((0, 0), |(left, right), side| (left + usize::from(side > margin), right + usize::from(side < -margin)));
    (left.max(right) == own.len() - 2).then_some(left > 0)
}

impl Seams {
    #[inline]
    pub fn partner(&self, edge: u32) -> Option<u32> {
        self.partners.get(edge as usize).copied().filter(|&partner| partner != NO_PARTNER)
    }

    /// Pairs an edge that is in no index yet with one that lies against it, which then leaves `edges`.
    pub fn join(&mut self, edges: &mut Index, obstacles: &Slots<Obstacle, 1>, vertices: &[Vertex], edge: u32) {
        let (start, end) = (&vertices[edge as usize], vertices[vertices[edge as usize].next as usize].position);
        let is_against = |&(other, far_end, is_same_way): &(u32, u32, bool)| {
            let [own_side, other_side] = [edge, other].map(|edge| move || is_filled_leftwards(obstacles, vertices, edge));
            vertices[far_end as usize].position == end
                && (vertices[other as usize].radius, vertices[other as usize].rounding()) == (start.radius, start.rounding())
                && self.partner(other).is_none()
                && own_side().zip(other_side()).is_some_and(|(own, other)| (own == other) != is_same_way)
        };
        let mut candidates = ring_of(vertices, edge).skip(1).flat_map(|twin| {
            let Vertex { next, previous, .. } = vertices[twin as usize];
            [(previous, previous, false), (twin, next, true)]
        });
        // Seams only make casts quicker, so they are left out when memory is short.
        if let Some((other, ..)) = candidates.find(is_against)
            && self.partners.try_reserve(vertices.len() - self.partners.len()).is_ok()
            && self.index.reserve(1).is_ok()
        {
            self.partners.resize(vertices.len(), NO_PARTNER);
            (self.partners[edge as usize], self.partners[other as usize], self.count) = (other, edge, self.count + 1);
            edges.remove(once(edge_entry(vertices, other)));
            self.index.insert(1, once(edge_entry(vertices, edge.min(other))));
        }
    }

    /// Ends any pair that an edge is in, and returns its partner to `edges`.
    pub fn part(&mut self, edges: &mut Index, vertices: &[Vertex], edge: u32) {
        if let Some(other) = self.partner(edge) {
            (self.partners[edge as usize], self.partners[other as usize], self.count) = (NO_PARTNER, NO_PARTNER, self.count - 1);
            self.index.remove(once(edge_entry(vertices, edge.min(other))));
            edges.insert(1, once(edge_entry(vertices, other)));
        }
    }
}
