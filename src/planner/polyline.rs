//! Turns a chain of nodes into points. Each arc becomes a polyline round its outside, so no leg cuts a corner.

use super::node::{NONE, Node};
use super::search::Ending;
use crate::geometry::{Circle, Polyline, angle_between, greater, unit_at};
use crate::scene::Space;
use glam::DVec2;

/// How far a polyline may stand off an arc of `arc_radius`. For a sharp corner that is a point every 28 degrees.
#[inline]
pub fn largest_stand_off(actor_radius: f64, arc_radius: f64) -> f64 {
    greater(0.03 * actor_radius, 0.001 * arc_radius)
}

/// An arc of a path, before it is drawn.
#[derive(Clone, Copy, Debug)]
pub struct Bend {
    /// At the actor's true radius.
    pub circle: Circle,
    /// The heading at the arc's end.
    pub leaving: DVec2,
    /// The length of the path from the start to the arc's end.
    pub length: f64,
    node: u32,
}

/// Lists the bends of the path that ends with `ending`.
pub fn trace_bends(space: &Space, nodes: &[Node], ending: &Ending, bends: &mut Vec<Bend>) {
    let (mut number, mut leaving) = (ending.node, ending.direction);
    while let Some(node) = nodes.get(number as usize).filter(|node| node.parent != NONE) {
        // The search ran a rounding inside the true radius. Drawing at the true one takes that back.
        let circle = Circle { radius: space.true_radius(space.vertex(node.vertex)) * node.sense(), ..node.circle };
        bends.push(Bend { circle, leaving, length: node.least_length_on_leaving(leaving), node: number });
        (number, leaving) = (node.parent, node.direction);
    }
    bends.reverse();
}

pub fn append_bend(space: &Space, nodes: &[Node], bend: &Bend, points: &mut Polyline) {
    let (node, Bend { circle, leaving, .. }) = (&nodes[bend.node as usize], *bend);
    let (vertex, radius) = (space.vertex(node.vertex), circle.radius.abs());
    if radius == 0.0 {
        return points.append(vertex.position);
    }
    let arc = Arc { space, node, circle, rounding: f64::from(vertex.rounding()) };
    let cosine = radius / (radius + greater(largest_stand_off(space.radius, radius), arc.rounding));
    if node.direction.dot(leaving) >= greater(2.0 * cosine * cosine - 1.0, 0.0) {
        return arc.append_corner(node.direction, leaving, points);
    }
    let angle = angle_between(node.direction, leaving);
    // The sine is less than the angle, so these steps are never too wide.
    let count = (angle / (2.0 * (1.0 - cosine * cosine).sqrt()).min(1.0)) as u32 + 1;
    let step = unit_at(node.sense() * angle / f64::from(count));
    let mut from = node.direction;
    for number in 1..=count {
        let to = if number == count { leaving } else { from.rotate(step) };
        arc.append_corner(from, to, points);
        from = to;
    }
}

struct Arc<'a> {
    space: &'a Space<'a>,
    node: &'a Node,
    circle: Circle,
    rounding: f64,
}

impl Arc<'_> {
    /// Appends the corner where the tangents in two directions meet, or several nearer ones if something is in its way.
    fn append_corner(&self, from: DVec2, to: DVec2, points: &mut Polyline) {
        let mitre = (from + to) / (1.0 + from.dot(to));
        if self.node.surroundings.is_crowded && self.circle.radius.abs() * (mitre.length() - 1.0) > self.rounding / 2.0 {
            let searched = self.node.circle;
            let corner = searched.touch(mitre);
            if !self.space.is_clear(searched.touch(from), corner) || !self.space.is_clear(searched.touch(to), corner) {
                self.append_corner(from, mitre.normalize(), points);
                return self.append_corner(mitre.normalize(), to, points);
            }
        }
        points.append(self.circle.touch(mitre).as_vec2());
    }
}
