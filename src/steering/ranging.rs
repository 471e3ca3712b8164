//! Stopping within range of a target, and perhaps in sight of it, instead of on it.

use super::errand::ON_TARGET;
use super::navigator::Guidance;
use super::pilot::Pilot;
use super::settling::{Settling, WEDGED};
use super::signal::Near;
use super::state::Outcome;
use super::traits::Situation;
use super::veering::touches_heap;
use crate::geometry::Ray;
use glam::DVec2;

impl Pilot {
    /// A follower is in range at the latest when it is beside its leader.
    fn range(&self, situation: &Situation) -> f64 {
        situation.terms.map_or(0.0, |terms| f64::from(terms.options.range).max(self.target_room))
    }

    /// Settles the actor wherever it is, if that is in range. If it no longer is, the actor sets off again.
    pub(super) fn stops_in_range(&mut self, situation: &Situation, target: DVec2) -> bool {
        // It is judged where the engine will see it.
        let (position, range) = (situation.position.as_vec2().as_dvec2(), self.range(situation));
        if !situation.terms.is_some_and(|terms| terms.is_in_range(&situation.space, position, target, range)) {
            if self.settling.is_in_place() && self.navigator.route().is_none() {
                self.settling = Settling::default();
            }
            return false;
        }
        if self.navigator.route().is_some() || self.navigator.request.is_some() || !self.settling.is_settled() {
            self.navigator.start_afresh();
        }
        self.settling.settle(situation.position, target, true);
        (self.signal.target, self.outcome, self.blocker, self.reached) = (target.as_vec2(), Outcome::Arrived, None, target);
        true
    }

    /// How far before the end of its way the actor comes within range. A route ends there by itself.
    pub(super) fn short_of_range(&self, situation: &Situation, guidance: &Guidance) -> f64 {
        let range = self.range(situation);
        let is_heading_in = self.navigator.route().is_none() && guidance.remaining > range;
        if is_heading_in { (range - 2.0 * (ON_TARGET * situation.scale + situation.rounding())).max(0.0) } else { 0.0 }
    }

    /// Whether an actor that has been round the heap at its target in vain now waits, behind a member or among them.
    pub(super) fn waits_for_room(&mut self, situation: &Situation, near: &[Near], guidance: &Guidance, heap_reach: f64) -> bool {
        let (own, around) = (&self.signal, self.range(situation) + heap_reach);
        let (ray, distance) = Ray::between(situation.position, own.target.as_dvec2());
        let is_at_heap = touches_heap(situation, own, near);
        if is_at_heap || (guidance.is_last_leg && distance < around) {
            self.settling.searched += situation.beats;
        }
        let is_in_front = |near: &Near| {
            near.gap < 0.5 * situation.scale && near.signal.has_settled_before(own) && near.towards.dot(ray.direction) > 0.5
        };
        let is_wedged = is_at_heap && f64::from(own.velocity.length()) < WEDGED.1 * situation.speed;
        self.settling.searched * situation.scale > std::f64::consts::TAU * around && (is_wedged || near.iter().any(is_in_front))
    }

    /// The guidance with the distance to the target itself, and the range. The end of a route may be taken by another, so the
    /// actor plans again as it flows round them.
    pub(super) fn guidance_at_heap(&mut self, situation: &Situation, near: &[Near], guidance: Guidance) -> (Guidance, f64) {
        let range = self.range(situation);
        if self.navigator.route().is_none() {
            return (guidance, range);
        } else if touches_heap(situation, &self.signal, near) {
            self.navigator.ask(self.traits.mode, self.navigator.detour.avoid, f64::INFINITY);
        }
        (Guidance { remaining: guidance.remaining + range, ..guidance }, range)
    }

    /// At the end of its way and not in range: whether only rounding is to blame. If the way is out of date, it is dropped.
    pub(super) fn is_as_near_range_as_can_be(&mut self, situation: &Situation, left: f64) -> bool {
        if self.navigator.route().is_some() && !self.navigator.is_route_current(situation.space.scene.history.revision) {
            self.navigator.leave_route();
            return false;
        }
        left < situation.rounding() / 8.0 || self.progress.stalled > 1.0
    }
}
