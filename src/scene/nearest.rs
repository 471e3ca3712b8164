//! Points on the rim of free space, in order of distance from a target.
//!
//! The nearest point of any connected part of free space that does not hold the target is among them.

use super::Space;
use super::exposure::Exposure;
use crate::geometry::{Bounds, Capsule, Queue};
use glam::{DVec2, Vec2};

#[derive(Clone, Copy, Debug)]
pub struct FreePoint {
    pub point: DVec2,
    /// From the target.
    pub distance: f64,
    /// The grown edge that it lies on.
    pub edge: u32,
}

#[derive(Default)]
pub struct NearestFree {
    target: DVec2,
    tie_break: DVec2,
    /// Every edge whose rim comes this near has been queued.
    gathered: f64,
    /// Nothing nearer than this is wanted.
    least: f64,
    edges: Queue,
    last_edge: Option<u32>,
    queue: Queue,
    points: Vec<FreePoint>,
    exposure: Exposure,
    /// Memory ran out, so no more points are given.
    is_starved: bool,
    pub work: u64,
}

impl NearestFree {
    pub fn begin(&mut self, target: DVec2, tie_break: DVec2) {
        (self.target, self.tie_break, self.gathered, self.least, self.last_edge, self.work) =
            (target, tie_break, -1.0, 0.0, None, 0);
        self.edges.clear();
        self.queue.clear();
        self.points.clear();
        self.exposure.covers.clear();
        self.is_starved = false;
    }

    /// Saves the work of clipping edges that lie wholly nearer than `distance`.
    pub fn skip_within(&mut self, distance: f64) {
        self.least = self.least.max(distance);
    }

    /// The next point no further than `limit`. It gives up, and can be asked again, once `self.work` reaches `work_limit`.
    pub fn next(&mut self, space: &Space, limit: f64, work_limit: u64) -> Option<FreePoint> {
        while self.work < work_limit && !self.is_starved {
            let (edge_key, point_key) = (self.edges.least_key(), self.queue.least_key());
            if edge_key.min(point_key) > self.gathered && self.gathered < limit.min(space.diameter()) {
                self.gather(space, limit);
            } else if edge_key.min(point_key) > limit.min(space.diameter()) {
                break;
            } else if edge_key < point_key {
                let edge = self.edges.pop()?;
                if self.last_edge.replace(edge) != Some(edge) {
                    self.clip(space, edge);
                }
            } else {
                let found = self.points[self.queue.pop()? as usize];
                self.work += 1;
                if space.is_free(found.point) {
                    return Some(found);
                }
            }
        }
        None
    }

    /// Queues the edges of the next ring of distances.
    fn gather(&mut self, space: &Space, limit: f64) {
        let first_reach = space.radius.max(space.diameter() / 65536.0);
        let (inner, outer) = (self.gathered, (2.0 * self.gathered).max(first_reach).min(limit));
        let mut seen = 0;
        space.for_each_edge_in(Bounds::around(self.target, outer), |edge| {
            let distance = space.capsule(edge).grown(space.tolerance.standoff).clearance(self.target).abs();
            if inner < distance && distance <= outer {
                self.is_starved = self.is_starved || !self.edges.has_room();
                if !self.is_starved {
                    self.edges.push(distance, edge);
                }
            }
            seen += 1;
        });
        (self.gathered, self.work) = (outer, self.work + 1 + seen / 16);
    }

    fn clip(&mut self, space: &Space, edge: u32) {
        let Capsule { start, end, radius } = space.capsule(edge);
        if start.distance(self.target).max(end.distance(self.target)) + 2.0 * radius < self.least {
            return;
        }
        self.work += self.exposure.nearest_points(space, edge, self.target, self.tie_break, |point| {
            let distance = point.distance(self.target);
            self.is_starved = self.is_starved || !self.queue.has_room() || self.points.try_reserve(1).is_err();
            if !self.is_starved {
                self.queue.push(distance, self.points.len() as u32);
                self.points.push(FreePoint { point, distance, edge });
            }
        });
    }
}

impl FreePoint {
    /// The point as it is handed out. For a point-sized actor, rounding must not carry it across a thin wall or a pinch point.
    pub fn rounded(&self, space: &Space) -> Vec2 {
        self.rounded_if(space, |_| true)
    }

    /// The same, but moved to the actor's true radius only if that is allowed: in a shallow notch, it is many roundings away.
    pub fn rounded_if(&self, space: &Space, is_allowed: impl Fn(DVec2) -> bool) -> Vec2 {
        let polished = Some(self.polished(space)).filter(|&point| is_allowed(point)).unwrap_or(self.point).as_vec2();
        let reach = space.touching_reach(self.point, self.edge);
        let is_thick = space.capsule(self.edge).radius > reach;
        // A point on a thick obstacle can still lie where a thin wall meets it.
        if is_thick && space.radius > reach {
            return polished;
        }
        // A point on an outline belongs to every side of it, which is harmless unless the wall is thin.
        let fault = |point: Vec2| match (space.is_free(point.as_dvec2()), space.is_clear(self.point, point.as_dvec2())) {
            (true, true) => 0,
            (false, _) => u8::from(!is_thick && !space.is_ring_edge(self.edge)),
            (true, false) => 2,
        };
        if fault(polished) == 0 {
            return polished;
        }
        let steps = [0.0, 1.0, -1.0].map(|step| step * reach / 3.0);
        let around = steps.into_iter().flat_map(|x| steps.map(|y| (self.point + DVec2::new(x, y)).as_vec2()));
        around.min_by_key(|&point| fault(point)).unwrap_or(polished)
    }

    /// The point moved to the actor's true radius from what it touches, where there is room for that.
    fn polished(&self, space: &Space) -> DVec2 {
        let reach = space.touching_reach(self.point, self.edge);
        // For each touched edge, the way out of it and the move that brings the point to the true radius.
        let contact = |edge: u32| {
            let away = self.point - space.capsule(edge).nearest_on_spine(self.point);
            (away.normalize_or_zero(), space.true_radius(space.vertex(edge)) - away.length())
        };
        let (normal, shift) = contact(self.edge);
        let (mut steepest, mut polished) = (0.01, self.point + normal * shift);
        space.for_each_edge_in(Bounds::around(self.point, reach), |edge| {
            let (other_normal, other_shift) = contact(edge);
            let sine = normal.perp_dot(other_normal);
            if other_shift.abs() < reach && sine.abs() > steepest {
                steepest = sine.abs();
                polished = self.point + (normal.perp() * other_shift - other_normal.perp() * shift) / sine;
            }
        });
        let is_on_outline = polished.distance(self.point) < reach / 3.0 && shift < 0.0;
        if is_on_outline || space.is_clear(self.point, polished) { polished } else { self.point }
    }
}
