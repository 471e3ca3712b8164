//! The velocity that an actor wishes for on its own account, before it gives way to anyone.

use super::circling::Course;
use super::navigator::{Avoid, Guidance};
use super::pilot::{Pilot, Surroundings};
use super::settling::Party;
use super::signal::Near;
use super::state::{Outcome, State};
use super::traits::Situation;
use super::veering::{is_fellow, touches_heap};
use glam::DVec2;

/// Within this many scales, an actor is on its target.
pub const ON_TARGET: f64 = 1e-3;
/// An order that is done opens again when the end of the way has moved this many scales, and is as far from the actor.
const REOPENING: f64 = 4.0;
/// However few share a target, each may settle this many radii from it; or from the nearest point to one that is unreachable.
const LEAST_REACH: (f64, f64) = (2.1, 6.0);

#[derive(Clone, Copy)]
pub struct Errand {
    /// The direction of the route.
    pub heading: DVec2,
    pub wish: DVec2,
}

impl Pilot {
    /// Returns `None` if the actor has settled.
    #[inline]
    pub(super) fn pursue(&mut self, situation: &Situation, surroundings: &Surroundings, target: DVec2) -> Option<Errand> {
        let near = &surroundings.company.near[..];
        if self.navigator.is_ranged && self.stops_in_range(situation, target) {
            return None;
        }
        let guidance = self.navigator.guide(situation, target, surroundings.standing_stamp);
        let falls_short = self.navigator.falls_short();
        let is_ranged = self.navigator.is_ranged && !falls_short;
        let end = if is_ranged { target } else { self.navigator.end(target) };
        self.signal.target = end.as_vec2();
        let least_reach = f64::from(self.traits.radius) * if falls_short { LEAST_REACH.1 } else { LEAST_REACH.0 };
        let heap_reach = surroundings.party.reach.max(least_reach);
        let is_waiting = is_ranged && self.waits_for_room(situation, near, &guidance, heap_reach);
        if is_waiting {
            self.settling.settle(situation.position, end, false);
        }
        if is_waiting || (self.settling.stays(situation, end) && (!is_ranged || self.settling.is_in_place())) {
            self.note_arrival(near, end);
            return None;
        }
        self.progress.review(situation, (self.signal.position - self.came_from).dot(self.signal.heading.as_dvec2()), near);

        let short_by = match (falls_short, is_ranged) {
            (true, _) => 0.0,
            (_, true) => self.short_of_range(situation, &guidance),
            _ => f64::from(self.traits.arrival_distance) + self.target_room,
        };
        let left = guidance.remaining - if guidance.is_last_leg { short_by } else { 0.0 };
        let (guidance, reach) =
            if is_ranged { self.guidance_at_heap(situation, near, guidance) } else { (guidance, heap_reach + short_by) };
        let party = Party { reach, ..surroundings.party };
        let is_at_end = guidance.is_last_leg && left < ON_TARGET * situation.scale + situation.rounding();
        let is_there = is_at_end && (!is_ranged || self.is_as_near_range_as_can_be(situation, left));
        if is_there || (!is_ranged && self.settling.has_joined(situation, &self.signal, near, &guidance, party, &self.veering)) {
            self.settling.settle(if is_there && short_by == 0.0 && !is_ranged { end } else { situation.position }, end, is_there);
            self.note_arrival(near, end);
            return None;
        }
        let is_open_again = match self.outcome {
            Outcome::Pending => false,
            Outcome::Blocked => {
                self.progress.stalled == 0.0 && !falls_short && !(is_ranged && touches_heap(situation, &self.signal, near))
            }
            Outcome::Unreachable if !falls_short => true,
            Outcome::Arrived if is_ranged => true,
            Outcome::Arrived | Outcome::Unreachable => self.reached.distance(end).min(left) > REOPENING * situation.scale,
        };
        if is_open_again {
            (self.outcome, self.blocker) = (Outcome::Pending, None);
        }
        self.right_of_way.review(situation, &self.signal, near);

        let speed = pace(situation, &guidance, left);
        let direction = self.veering.turn(situation, &self.signal, near, &guidance, reach);
        let (own, room, is_detouring) =
            (&self.signal, self.clearing.room(situation), self.navigator.detour.avoid != Avoid::Nobody);
        self.free_way = left.min(guidance.straight + overrun(situation, guidance.bend_radius) / 2.0);
        let course = Course {
            situation,
            own,
            near,
            guidance: Guidance { direction, ..guidance },
            speed,
            room,
            party_reach: reach,
            is_detouring,
        };
        let wish = self.circling.steer(&course) * speed;
        // Waiting at a heap is no deadlock, and insisting there would scatter it.
        let is_in_line = || {
            guidance.is_last_leg
                && near.iter().any(|near| near.towards.dot(guidance.direction) > 0.0 && is_fellow(situation, own, near))
        };
        if !touches_heap(situation, own, near) && (self.circling.is_fenced_off || !is_in_line()) {
            self.escalate(situation, near, self.circling.is_fenced_off, surroundings.standing_stamp);
        } else {
            self.progress.off_heap = 0.0;
        }
        self.state = match self.circling.circled() {
            _ if self.navigator.are_rules_failing() => State::NoProgress,
            _ if self.outcome == Outcome::Blocked => State::Blocked,
            Some(_) => State::Circling,
            None if self.navigator.is_following_wall() => State::FollowingWall,
            None => State::Walking,
        };
        Some(Errand { heading: guidance.direction, wish })
    }

    fn note_arrival(&mut self, near: &[Near], end: DVec2) {
        self.outcome = match (self.navigator.falls_short(), self.navigator.detour.avoid) {
            (false, _) if self.navigator.is_ranged && !self.settling.is_in_place() => Outcome::Blocked,
            (false, _) => Outcome::Arrived,
            (true, Avoid::Nobody) => Outcome::Unreachable,
            (true, _) => Outcome::Blocked,
        };
        let nearest = near
            .iter()
            .filter(|near| near.signal.is_immovable() || self.navigator.is_ranged)
            .min_by(|one, other| one.gap.total_cmp(&other.gap));
        self.blocker = nearest.map(|near| near.signal.id).or(self.blocker).filter(|_| self.outcome == Outcome::Blocked);
        self.reached = end;
    }
}

/// How far a step may carry the actor past the point at which it should turn. The bend's radius clears a right-angled corner.
#[inline]
fn overrun(situation: &Situation, bend_radius: f64) -> f64 {
    (0.5 * situation.scale).min(bend_radius)
}

/// The speed that stops the actor `left` further on without overshoot, and carries it no great way past a bend.
#[inline]
fn pace(situation: &Situation, guidance: &Guidance, left: f64) -> f64 {
    let furthest =
        if guidance.is_last_leg { left } else { left.min(guidance.straight + overrun(situation, guidance.bend_radius)) };
    let speed = situation.speed.min(furthest / situation.seconds);
    let change = f64::from(situation.traits.max_acceleration) * situation.seconds;
    if change == 0.0 {
        return speed;
    }
    // Slowing by `change` in each of some whole steps, and by what is left in one more, covers exactly `left`.
    let units = left / (change * situation.seconds);
    let steps = libm::floor(((8.0 * units + 1.0).sqrt() - 1.0) / 2.0);
    speed.min(change * (units / (steps + 1.0) + steps / 2.0))
}
