//! An independent solver: every tangent between every pair of circles, tested against every edge, and then Dijkstra.

use super::solid::{Solid, Stroke};
use glam::DVec2;
use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::f64::consts::TAU;

/// How deep a tangent or arc may cut, to allow for its own rounding.
const GRAZE: f64 = 1e-11;

pub struct BruteForce<'a> {
    solids: &'a [Solid],
    grown: Vec<Stroke>,
    circles: Vec<(DVec2, f64)>,
}

#[derive(Default)]
struct Graph {
    links: Vec<Vec<(usize, f64)>>,
    /// For each circle, the angles and numbers of the nodes on it.
    stops: Vec<Vec<(f64, usize)>>,
}

impl Graph {
    fn link(&mut self, one: usize, other: usize, length: f64) {
        self.links[one].push((other, length));
        self.links[other].push((one, length));
    }

    fn stop(&mut self, circle: usize, angle: f64) -> usize {
        self.stops[circle].push((angle.rem_euclid(TAU), self.links.len()));
        self.links.push(Vec::new());
        self.links.len() - 1
    }

    fn distances(&self) -> Vec<f64> {
        let mut distances = vec![f64::INFINITY; self.links.len()];
        let mut queue = BinaryHeap::from([Reverse((0, 0))]);
        while let Some(Reverse((bits, node))) = queue.pop() {
            if distances[node].is_infinite() {
                distances[node] = f64::from_bits(bits);
                queue
                    .extend(self.links[node].iter().map(|&(next, length)| Reverse(((distances[node] + length).to_bits(), next))));
            }
        }
        distances
    }
}

/// The angles on the first circle at which tangents leave for the second, whose radius is negative for the crossing pair.
fn tangent_angles((center, radius): (DVec2, f64), other: DVec2, other_radius: f64) -> impl Iterator<Item = f64> {
    let (heading, spread) = ((other - center).to_angle(), ((radius - other_radius) / center.distance(other)).acos());
    [heading + spread, heading - spread].into_iter().filter(|angle| angle.is_finite())
}

fn on((center, radius): (DVec2, f64), angle: f64) -> DVec2 {
    center + radius * DVec2::from_angle(angle)
}

fn circle_meets_line((center, radius): (DVec2, f64), point: DVec2, along: DVec2) -> [DVec2; 2] {
    let foot = point + along * (center - point).dot(along);
    [1.0, -1.0].map(|sign| foot + along * sign * (radius * radius - foot.distance_squared(center)).sqrt())
}

impl<'a> BruteForce<'a> {
    /// `radius` must be above zero, by however little.
    pub fn new(solids: &'a [Solid], radius: f64) -> BruteForce<'a> {
        let grown: Vec<_> =
            solids.iter().flat_map(Solid::strokes).map(|stroke| Stroke { radius: stroke.radius + radius, ..stroke }).collect();
        let mut circles = Vec::new();
        for circle in grown.iter().flat_map(|stroke| [(stroke.start, stroke.radius), (stroke.end, stroke.radius)]) {
            if !circles.contains(&circle) {
                circles.push(circle);
            }
        }
        BruteForce { solids, grown, circles }
    }

    pub fn is_free(&self, point: DVec2) -> bool {
        self.is_clear(point, point) && !self.solids.iter().any(|solid| solid.fills(point))
    }

    fn is_clear(&self, from: DVec2, to: DVec2) -> bool {
        let (low, high) = (from.min(to), from.max(to));
        let is_near = |Stroke { start, end, radius }: &&Stroke| {
            (start.min(*end).cmple(high + radius) & start.max(*end).cmpge(low - radius)).all()
        };
        self.grown.iter().filter(is_near).all(|stroke| stroke.separation(&Stroke::line(from, to)) >= stroke.radius - GRAZE)
    }

    fn is_arc_clear(&self, circle: (DVec2, f64), from: f64, sweep: f64) -> bool {
        self.grown.iter().filter(|stroke| stroke.distance_to(circle.0) < circle.1 + stroke.radius).all(|stroke| {
            // The arc is nearest to the segment at one of its own ends, facing an end, facing the side, or where the two cross.
            let along = (stroke.end - stroke.start).normalize_or(DVec2::X);
            let [one, other] = circle_meets_line(circle, stroke.start, along);
            let towards = [stroke.start, stroke.end, circle.0 + along.perp(), circle.0 - along.perp(), one, other];
            let angles = towards
                .into_iter()
                .map(|point| (point - circle.0).to_angle())
                .filter(|angle| (angle - from).rem_euclid(TAU) < sweep);
            angles.chain([from, from + sweep]).all(|angle| stroke.distance_to(on(circle, angle)) >= stroke.radius - 2.0 * GRAZE)
        })
    }

    /// The shortest length from `start` to each goal; infinite where there is no way. All the points must be free.
    pub fn lengths(&self, start: DVec2, goals: &[DVec2]) -> Vec<f64> {
        let mut graph = Graph { links: vec![Vec::new(); goals.len() + 1], stops: vec![Vec::new(); self.circles.len()] };
        for (node, &point) in std::iter::once(&start).chain(goals).enumerate() {
            if self.is_clear(start, point) {
                graph.link(0, node, start.distance(point));
            }
            for (number, &circle) in self.circles.iter().enumerate() {
                for angle in tangent_angles(circle, point, 0.0).filter(|&angle| self.is_clear(point, on(circle, angle))) {
                    let stop = graph.stop(number, angle);
                    graph.link(node, stop, point.distance(on(circle, angle)));
                }
            }
        }
        for (number, &circle) in self.circles.iter().enumerate() {
            for (other_number, &other) in self.circles.iter().enumerate().take(number) {
                for (sign, half_turn) in [(1.0, 0.0), (-1.0, TAU / 2.0)] {
                    for angle in tangent_angles(circle, other.0, sign * other.1) {
                        let (from, to) = (on(circle, angle), on(other, angle + half_turn));
                        if self.is_clear(from, to) {
                            let stops = (graph.stop(number, angle), graph.stop(other_number, angle + half_turn));
                            graph.link(stops.0, stops.1, from.distance(to));
                        }
                    }
                }
            }
        }
        for (&circle, mut stops) in self.circles.iter().zip(std::mem::take(&mut graph.stops)) {
            stops.sort_by(|one, other| one.0.total_cmp(&other.0));
            for (&(from, one), &(to, other)) in stops.iter().zip(stops.iter().cycle().skip(1)) {
                let sweep = (to - from).rem_euclid(TAU);
                if self.is_arc_clear(circle, from, sweep) {
                    graph.link(one, other, sweep * circle.1);
                }
            }
        }
        graph.distances()[1..=goals.len()].to_vec()
    }

    /// Free points that include the nearest one to `target` in every connected part of free space that does not hold it.
    pub fn nearest_candidates(&self, target: DVec2) -> Vec<DVec2> {
        let stand_off = 10.0 * GRAZE;
        let circles: Vec<_> = self.circles.iter().map(|&(center, radius)| (center, radius + stand_off)).collect();
        let flanks = |stroke: &Stroke| {
            let along = (stroke.end - stroke.start).normalize_or(DVec2::X);
            [1.0, -1.0].map(|side| (stroke.start + side * along.perp() * (stroke.radius + stand_off), along))
        };
        let lines: Vec<_> = self.grown.iter().flat_map(flanks).collect();
        let mut points = Vec::new();
        for &(point, along) in &lines {
            points.push(point + along * (target - point).dot(along));
            points.extend(
                lines.iter().map(|&(other, across)| point + along * (other - point).perp_dot(across) / along.perp_dot(across)),
            );
            points.extend(circles.iter().flat_map(|&circle| circle_meets_line(circle, point, along)));
        }
        for &(center, radius) in &circles {
            points.push(center + radius * (target - center).normalize_or(DVec2::X));
            for &(other, other_radius) in &circles {
                let (distance, towards) = (center.distance(other), (other - center).normalize_or_zero());
                let chord = (distance * distance + radius * radius - other_radius * other_radius) / (2.0 * distance);
                points.extend(circle_meets_line((center, radius), center + towards * chord, towards.perp()));
            }
        }
        let is_on_rim =
            |point: DVec2| self.grown.iter().any(|stroke| stroke.distance_to(point) < stroke.radius + 2.0 * stand_off);
        points.retain(|point| point.is_finite());
        points.sort_by(|one, other| one.distance(target).total_cmp(&other.distance(target)).then(one.x.total_cmp(&other.x)));
        points.dedup();
        points.retain(|&point| self.is_free(point) && is_on_rim(point));
        points
    }

    /// How near to `goal` the disk can get from `start`, which must be free.
    pub fn gap(&self, start: DVec2, goal: DVec2) -> f64 {
        let mut candidates = self.nearest_candidates(goal);
        candidates.splice(0..0, self.is_free(goal).then_some(goal));
        let reached = candidates.iter().zip(self.lengths(start, &candidates)).find(|(_, length)| length.is_finite());
        reached.map_or(start.distance(goal), |(point, _)| point.distance(goal))
    }
}
