//! A wedge is the part of a node's sector between two neighbouring rays that is not yet fenced in.
//!
//! Each side's ray hit a wall. A *scan* follows that wall into the wedge until it crosses the other side or turns away at a
//! *silhouette*. A ray cast past the silhouette splits the wedge, so no direction is ever cast twice.

use super::node::{NONE, Node};
use crate::geometry::tolerance::NEGLIGIBLE_TURN;
use crate::geometry::{Circle, Tangent};
use crate::scene::{Hit, Space};
use glam::DVec2;

#[derive(Clone, Copy, Debug)]
pub struct Wedge {
    pub node: u32,
    /// The clockwise side, whose scan runs anticlockwise, and then the anticlockwise side.
    pub sides: [Side; 2],
}

/// The way that the scan from side `number` turns: 1 for anticlockwise.
#[inline(always)]
pub fn sense_of(number: usize) -> f64 {
    if number == 0 { 1.0 } else { -1.0 }
}

#[derive(Clone, Copy, Debug)]
pub struct Side {
    pub direction: DVec2,
    /// How far the ray is known to be clear.
    pub clear: f64,
    /// No path is shorter than this that depends on the scan going on. Infinite once it has ended.
    pub key: f64,
    /// The edge that the ray hit, and its chain.
    pub edge: u32,
    pub chain: u32,
    /// The vertex that the scan has reached. [`NONE`] with a finite key means that the ray is still to be cast.
    pub cursor: u32,
}

pub struct Silhouette {
    pub vertex: u32,
    pub circle: Circle,
    pub tangent: Tangent,
    /// Whether it lies along the wedge's other side.
    pub is_on_far_side: bool,
}

impl Side {
    /// A side whose ray hit nothing that matters.
    pub fn open(direction: DVec2) -> Side {
        Side { direction, clear: f64::INFINITY, key: f64::INFINITY, edge: NONE, chain: NONE, cursor: NONE }
    }

    pub fn uncast(direction: DVec2, key: f64) -> Side {
        Side { clear: 0.0, key, ..Side::open(direction) }
    }

    /// A side whose scan begins at the end of the hit edge that lies further in its direction.
    #[inline]
    pub fn at_hit(space: &Space, number: usize, direction: DVec2, hit: Hit, key: f64) -> Side {
        let vertex = space.vertex(hit.edge);
        let is_next_further =
            sense_of(number) * direction.perp_dot(space.position(vertex.next) - vertex.position.as_dvec2()) > 0.0;
        let cursor = std::hint::select_unpredictable(is_next_further, vertex.next, hit.edge);
        Side { direction, clear: hit.distance, key, edge: hit.edge, chain: vertex.chain, cursor }
    }

    /// A side at which `edge` ends the sector of `node`: a ray of no length.
    #[inline]
    pub fn at_edge(space: &Space, number: usize, direction: DVec2, node: &Node, edge: u32, key: f64) -> Side {
        let side = Side::at_hit(space, number, direction, Hit { distance: 0.0, edge }, key);
        // The node's own edge runs along the side, so neither end lies further; the scan must leave by the other one.
        let next = space.vertex(edge).next;
        Side {
            cursor: if edge == node.vertex {
                next
            } else if next == node.vertex {
                edge
            } else {
                side.cursor
            },
            ..side
        }
    }
}

impl Wedge {
    /// Moves the scan from side `number` on to its next silhouette. `None` means that it has left the wedge.
    #[inline(always)]
    pub fn scan(&mut self, space: &Space, node: &Node, number: usize, steps: &mut u64) -> Option<Silhouette> {
        let sense = sense_of(number);
        let (near, far) = (self.sides[number].direction, self.sides[1 - number].direction);
        let mut cursor = self.sides[number].cursor;
        let mut vertex = space.vertex(cursor);
        // The scan has its wall behind it, so a traveller who passes the silhouette has it on the side that the scan came from.
        let radius = -sense * space.grown_radius(vertex);
        let mut is_forwards = None;
        loop {
            *steps += 1;
            let circle = Circle { center: vertex.position.as_dvec2(), radius };
            let tangent = node.circle.scaled_tangent_to(circle)?;
            let graze = space.tolerance.graze * tangent.scale;
            let across = tangent.direction.perp() * sense;
            let room = across.dot(far) * tangent.length;
            if (room < -2.0 * graze)
                | (across.dot(near) > NEGLIGIBLE_TURN * tangent.scale)
                | ((near + far).dot(tangent.direction) <= 0.0)
            {
                return None;
            }
            let lead = |neighbour: u32| across.dot(space.position(neighbour) - circle.center);
            // The scan never turns back along its chain, so after one step the next vertex is known without waiting for the root.
            let is_forwards = *is_forwards.get_or_insert_with(|| lead(vertex.next) > lead(vertex.previous));
            let neighbour = std::hint::select_unpredictable(is_forwards, vertex.next, vertex.previous);
            if lead(neighbour) <= graze / 2.0 {
                self.sides[number].cursor = cursor;
                return Some(Silhouette { vertex: cursor, circle, tangent: tangent.normalized(), is_on_far_side: room <= graze });
            }
            (cursor, vertex) = (neighbour, space.vertex(neighbour));
        }
    }
}
