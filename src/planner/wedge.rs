//! A wedge is the part of a node's sector between two neighbouring rays that is not yet fenced in.
//!
//! Each side's ray hit a wall. A *scan* follows that wall into the wedge until it crosses the other side or turns away at a
//! *silhouette*. A ray cast past the silhouette splits the wedge, so no direction is ever cast twice.

use super::node::{NONE, Node};
use crate::geometry::tolerance::NEGLIGIBLE_TURN;
use crate::geometry::{Circle, Tangent};
use crate::scene::{Hit, Space};
use glam::DVec2;
use std::hint::select_unpredictable;

/// A scan this long begins to watch for a vertex that it has passed before.
const STEPS_BEFORE_LANDMARK: u64 = 64;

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

pub enum ScanEnd {
    Silhouette(Silhouette),
    /// The wall crosses the wedge's other side, or leads round in a circle.
    Left,
    /// The wall joins that of the other side, so the wedge is fenced in.
    Met,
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
        let cursor = select_unpredictable(is_next_further, vertex.next, hit.edge);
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
    /// Moves the scan from side `number` on as far as its wall leads.
    #[inline(always)]
    pub fn scan(&mut self, space: &Space, node: &Node, number: usize, steps: &mut u64) -> ScanEnd {
        let sense = sense_of(number);
        let (near, Side { direction: far, cursor: other_cursor, .. }) = (self.sides[number].direction, self.sides[1 - number]);
        let meeting_point = if other_cursor == NONE { DVec2::INFINITY } else { space.position(other_cursor) };
        let mut cursor = self.sides[number].cursor;
        let mut is_forwards = None;
        let (first_step, mut landmark) = (*steps, NONE);
        loop {
            *steps += 1;
            let vertex = space.vertex(cursor);
            // A traveller who passes the silhouette has the wall on the side that the scan came from.
            let circle = Circle { center: vertex.position.as_dvec2(), radius: -sense * space.grown_radius(vertex) };
            let Some(tangent) = node.circle.scaled_tangent_to(circle, space.tolerance.graze) else { return ScanEnd::Left };
            let (across, graze) = (tangent.direction.perp() * sense, space.tolerance.graze * tangent.scale);
            let room = across.dot(far) * tangent.lever;
            let has_wrapped = (across.dot(near) > NEGLIGIBLE_TURN * tangent.scale) | ((near + far).dot(tangent.direction) <= 0.0);
            // Where a thick wall meets a thin one, its cap hides a nook that the other scan has yet to reach.
            if circle.center == meeting_point && circle.radius.abs() == space.grown_radius(space.vertex(other_cursor)) {
                return ScanEnd::Met;
            } else if (room < -2.0 * graze) | has_wrapped {
                return ScanEnd::Left;
            }
            let lead = |neighbour: u32| across.dot(space.position(neighbour) - circle.center);
            let further = if vertex.twin != cursor
                && let Some(further) = along_outline(space, cursor, circle, tangent.direction, tangent.scale)
            {
                if lies_within_row(circle.center, meeting_point, space.position(further))
                    && [further, other_cursor].iter().all(|&end| space.grown_radius(space.vertex(end)) == circle.radius.abs())
                {
                    return ScanEnd::Met;
                }
                is_forwards = None;
                Some(further)
            } else {
                // A scan never turns back along its chain, so after one step it knows the next vertex without the root.
                let is_forwards = *is_forwards.get_or_insert_with(|| lead(vertex.next) > lead(vertex.previous));
                Some(select_unpredictable(is_forwards, vertex.next, vertex.previous)).filter(|&next| lead(next) > graze / 2.0)
            };
            let Some(further) = further else {
                self.sides[number].cursor = cursor;
                let is_on_far_side = room <= graze;
                return ScanEnd::Silhouette(Silhouette { vertex: cursor, circle, tangent: tangent.normalized(), is_on_far_side });
            };
            // Beside a gap that fits to within the graze, a step can lead back. Brent's method finds a circle of any length.
            let taken = *steps - first_step;
            if taken >= STEPS_BEFORE_LANDMARK {
                if further == landmark {
                    return ScanEnd::Left;
                }
                landmark = if taken.is_power_of_two() { further } else { landmark };
            }
            cursor = further;
        }
    }
}

/// Whether three points lie in this order on a line along an axis.
#[inline(always)]
fn lies_within_row(from: DVec2, point: DVec2, to: DVec2) -> bool {
    let (is_between, is_level) = (((point - from) * (point - to)).cmplt(DVec2::ZERO), point.cmpeq(from) & point.cmpeq(to));
    (is_between.x & is_level.y) | (is_between.y & is_level.x)
}

/// Where several chains meet, as between tiles, goes on along the outline that they make together. An edge that runs straight
/// on along the ray will do, since no path can bend round its beginning. `direction` is `scale` long.
#[inline(always)]
fn along_outline(space: &Space, number: u32, circle: Circle, direction: DVec2, scale: f64) -> Option<u32> {
    let graze = space.tolerance.graze * scale;
    let [first, second] = space.outline_neighbours(number).map(|neighbour| {
        let vertex = space.vertex(neighbour);
        let edge = vertex.position.as_dvec2() - circle.center;
        let thicker_by = space.grown_radius(vertex) - circle.radius.abs();
        let lead = thicker_by * scale - circle.radius.signum() * direction.perp_dot(edge);
        let leads_on = (lead > graze / 2.0) | ((lead >= -graze / 4.0) & (direction.dot(edge) > 0.0));
        // A thinner wall leaves a step, which a path can bend into.
        leads_on & (thicker_by >= 0.0) & !space.ignores(neighbour)
    });
    (first | second).then(|| space.along_outline(number, usize::from(!first)))
}
