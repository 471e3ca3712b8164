//! Where to head: straight at the target, along a wall, or by a planned route; and when to ask for a plan.

use super::route::Route;
use super::signal::Signal;
use super::traits::{Mode, Situation};
use super::wall_following::{Following, MEETING, WallFollower, is_small_and_convex};
use crate::geometry::{Ray, Tangent};
use crate::planner::{Path, Reason};
use crate::scene::{Disks, Hit, Moment};
use glam::DVec2;

/// Beats between looks at the way ahead, unless something calls for one sooner.
const LOOK_INTERVAL: f64 = 4.0;
/// Beats between plans for one order.
const PLAN_INTERVAL: f64 = 3.0;
/// Beats that the rules may go without getting nearer: before an adaptive actor plans, and before a reactive one says so.
const PATIENCE: (f64, f64) = (10.0, 24.0);
/// A route to a moving target is given up only for one that is no longer than this share of it.
const WORTH_SWITCHING: f64 = 0.9;

/// Which standing actors a plan goes round.
#[derive(Clone, Copy, Debug, Default, PartialEq, PartialOrd)]
pub enum Avoid {
    #[default]
    Nobody,
    Immovable,
    AllStanding,
}

impl Avoid {
    pub fn includes(self, signal: &Signal) -> bool {
        match self {
            Avoid::Nobody => false,
            Avoid::Immovable => signal.is_immovable(),
            Avoid::AllStanding => signal.is_immovable() || !signal.is_unhindered,
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct PlanRequest {
    pub avoid: Avoid,
    /// The new route is taken if it is shorter than this. Infinite if the old one is of no use.
    to_beat: f64,
}

/// The standing actors that a route goes round.
#[derive(Default)]
pub struct Detour {
    disks: Disks,
    pub avoid: Avoid,
    /// The stamp of the immovable actors when the route was planned.
    pub stamp: u64,
}

#[derive(Clone, Copy, Default)]
enum Way {
    #[default]
    Unknown,
    /// What the last ray at the target hit, and where it was cast from.
    Straight(Option<Hit>, DVec2),
    Wall(WallFollower),
    Route,
}

#[derive(Clone, Copy, Default)]
pub struct Guidance {
    pub direction: DVec2,
    /// How far it is straight on, and to the end.
    pub straight: f64,
    pub remaining: f64,
    pub is_last_leg: bool,
}

#[derive(Default)]
pub struct Navigator {
    pub target: Option<DVec2>,
    way: Way,
    pub request: Option<PlanRequest>,
    /// Counts orders, so that a plan for an earlier one is recognised.
    pub order: u32,
    until_look: f64,
    since_plan: f64,
    /// The target and the scene's revision at the last look.
    looked: (DVec2, u64),
    /// The least distance that the rules have achieved, and the beats since.
    closest: (f64, f64),
    remaining: f64,
    route: Route,
    planned_for: DVec2,
    /// Why the route ends where it does.
    reason: Reason,
    pub detour: Detour,
}

impl Navigator {
    /// Returns whether this is a new order, and not the old target having moved a little.
    pub fn aim(&mut self, target: Option<DVec2>, scale: f64) -> bool {
        let old = std::mem::replace(&mut self.target, target);
        let is_new = match (old, target) {
            (Some(old), Some(new)) => old.distance(new) > (2.0 * scale).max(0.25 * self.remaining),
            _ => old != target,
        };
        if is_new {
            self.start_afresh();
        } else if let Some(target) = target.filter(|_| self.reason == Reason::Complete) {
            self.route.move_end(target);
            self.closest.0 += old.map_or(0.0, |old| old.distance(target));
        }
        is_new
    }

    /// Forgets the way, but not the target.
    pub fn start_afresh(&mut self) {
        (self.way, self.request, self.reason, self.order) = (Way::Unknown, None, Reason::Complete, self.order.wrapping_add(1));
        (self.since_plan, self.closest, self.remaining, self.detour.avoid) =
            (f64::INFINITY, (f64::INFINITY, 0.0), 0.0, Avoid::Nobody);
        self.detour.disks.clear();
    }

    pub fn look_again(&mut self) {
        self.until_look = self.until_look.min(0.5);
    }

    pub fn route(&self) -> Option<&Route> {
        matches!(self.way, Way::Route).then_some(&self.route)
    }

    /// Where the actor will stop.
    pub fn end(&self, target: DVec2) -> DVec2 {
        self.route().map_or(target, Route::end)
    }

    pub fn falls_short(&self) -> bool {
        self.reason != Reason::Complete
    }

    pub fn is_following_wall(&self) -> bool {
        matches!(self.way, Way::Wall(_))
    }

    pub fn are_rules_failing(&self) -> bool {
        self.route().is_none() && self.closest.1 > PATIENCE.1
    }

    /// Whether nothing is left to find out while the scene stays as it is.
    pub fn is_content(&self, revision: u64) -> bool {
        let is_current = self.route.checked.revision == revision && Some(self.planned_for) == self.target;
        self.request.is_none() && self.detour.avoid == Avoid::Nobody && (!self.falls_short() || is_current)
    }

    /// Asks for a plan, unless the last was too recent. Returns whether one is on its way.
    pub fn ask(&mut self, mode: Mode, avoid: Avoid, to_beat: f64) -> bool {
        if mode != Mode::Reactive
            && self.since_plan >= PLAN_INTERVAL
            && self.request.is_none_or(|request| to_beat >= request.to_beat)
        {
            self.request = Some(PlanRequest { avoid, to_beat });
        }
        self.request.is_some()
    }

    /// Takes the answer to a request. `disks` are the standing actors that it went round.
    pub fn receive(&mut self, request: PlanRequest, path: &Path, goal: DVec2, moment: Moment, disks: (&Disks, u64)) {
        (self.request, self.since_plan, self.planned_for, self.until_look) = (None, 0.0, goal, LOOK_INTERVAL);
        let is_complete = path.reason() == Reason::Complete;
        let is_useless = !is_complete && (request.avoid == Avoid::AllStanding || request.to_beat.is_finite());
        if self.route().is_some() && (is_useless || path.length() >= request.to_beat) {
            return;
        }
        self.route.take_from(path, moment);
        (self.way, self.reason, self.detour.avoid, self.detour.stamp) = (Way::Route, path.reason(), request.avoid, disks.1);
        self.detour.disks.copy_from(disks.0);
        if let Some(target) = self.target.filter(|_| is_complete) {
            self.route.move_end(target);
        }
    }

    #[inline]
    pub fn guide(&mut self, situation: &Situation, target: DVec2, standing_stamp: u64) -> Guidance {
        self.since_plan += situation.beats;
        self.until_look -= situation.beats;
        if self.looked.1 != situation.space.scene.history.revision || self.looked.0 != target {
            self.until_look = self.until_look.min(1.0);
        }
        let is_looking = self.until_look <= 0.0;
        let guidance = if let Way::Route = self.way {
            self.follow_route(situation, target, is_looking.then_some(standing_stamp))
        } else {
            self.react(situation, target, is_looking)
        };
        if is_looking {
            (self.until_look, self.looked) = (LOOK_INTERVAL, (target, situation.space.scene.history.revision));
        }
        self.remaining = guidance.remaining;
        guidance
    }

    fn react(&mut self, situation: &Situation, target: DVec2, is_looking: bool) -> Guidance {
        let (mode, (ray, distance)) = (situation.traits.mode, Ray::between(situation.position, target));
        let has_gained = distance < self.closest.0 - 0.1 * situation.scale
            || !self.is_following_wall() && distance < self.closest.0 + situation.scale;
        self.closest =
            if has_gained { (distance.min(self.closest.0), 0.0) } else { (self.closest.0, self.closest.1 + situation.beats) };
        if mode == Mode::Planned || self.closest.1 > PATIENCE.0 {
            self.ask(mode, Avoid::Nobody, f64::INFINITY);
        }
        // An edit can reuse the number of the edge being followed.
        if self.is_following_wall() && self.looked.1 != situation.space.scene.history.revision {
            self.way = Way::Unknown;
        }
        let mut is_looking = is_looking;
        for _ in 0..2 {
            let is_trusted = mode == Mode::Adaptive && self.request.is_none();
            let look = if is_trusted { situation.space.diameter() } else { MEETING * situation.scale };
            if !self.is_following_wall() {
                let Some(hit) = self.wall_ahead(situation, &ray, distance, is_looking, look) else { break };
                if is_trusted
                    && !(is_small_and_convex(situation, hit.edge) && situation.space.is_free(target))
                    && self.ask(mode, Avoid::Nobody, f64::INFINITY)
                {
                    continue;
                }
                (self.way, is_looking) = (Way::Wall(WallFollower::begin(situation, hit.edge, target, look)), true);
            }
            let Way::Wall(follower) = &mut self.way else { break };
            let before = *follower;
            let tangent = match follower.follow(situation, target, if is_looking || !is_trusted { look } else { 0.0 }) {
                Following::Onwards(tangent) => tangent,
                Following::TurnedRound(tangent) if !is_trusted => tangent,
                Following::TurnedRound(_) => {
                    *follower = before;
                    self.since_plan = f64::INFINITY;
                    self.ask(mode, Avoid::Nobody, f64::INFINITY);
                    continue;
                }
                Following::PastCorner => {
                    self.way = Way::Unknown;
                    continue;
                }
            };
            return Guidance { direction: tangent.direction, straight: tangent.length, remaining: distance, is_last_leg: false };
        }
        let is_last_leg = matches!(self.way, Way::Straight(None, _));
        Guidance { direction: ray.direction, straight: distance, remaining: distance, is_last_leg }
    }

    /// The wall that the straight way meets within `look`. A ray is cast only when the last one no longer tells.
    fn wall_ahead(&mut self, situation: &Situation, ray: &Ray, distance: f64, is_looking: bool, look: f64) -> Option<Hit> {
        let revision = situation.space.scene.history.revision;
        if let Way::Straight(hit, origin) = self.way {
            let walked = ray.local(origin);
            let is_same_line = walked.y.abs() < 0.01 * situation.scale && self.looked == (self.target?, revision);
            if (is_same_line || !is_looking) && hit.is_none_or(|hit| hit.distance + walked.x > look) {
                return None;
            }
        }
        let space = situation.space.reaching(distance);
        let hit = space.cast(ray, distance);
        (self.way, self.looked) = (Way::Straight(hit, ray.origin), (self.target?, revision));
        hit.filter(|hit| hit.distance <= look)
    }

    /// `look` holds the stamp of the standing actors if it is time to check the route.
    #[inline]
    fn follow_route(&mut self, situation: &Situation, target: DVec2, look: Option<u64>) -> Guidance {
        let mut tangent = self.route.advance(situation.position);
        if let Some(standing_stamp) = look {
            self.check_route(situation, target, tangent, standing_stamp);
            tangent = self.route.advance(situation.position);
        }
        let (remaining, is_last_leg) = (self.route.remaining(tangent), self.route.bends_ahead().is_empty());
        Guidance { direction: tangent.direction, straight: tangent.length, remaining, is_last_leg }
    }

    #[inline(never)]
    fn check_route(&mut self, situation: &Situation, target: DVec2, tangent: Tangent, standing_stamp: u64) {
        let (mode, remaining, now) = (situation.traits.mode, self.route.remaining(tangent), situation.space.scene.history.now());
        // Brushing a corner is left to sliding; only a real obstruction is worth a plan.
        let space = situation.space.reaching(remaining).with_radius(0.9 * situation.space.radius).with_disks(&self.detour.disks);
        let (is_edited, drift) = (self.route.checked != now, self.planned_for.distance(target));
        let doubtful_legs = if is_edited { usize::MAX } else { usize::from(drift > 0.0) };
        let is_clear = self.route.regain(&space, situation.position) && self.route.are_legs_clear(&space, doubtful_legs);
        let avoid = if self.detour.avoid == Avoid::Nobody { Avoid::Nobody } else { Avoid::Immovable };
        let have_standing_changed =
            avoid != Avoid::Nobody && self.detour.stamp != standing_stamp && self.since_plan > 2.0 * PLAN_INTERVAL;
        let to_beat = if !is_clear || have_standing_changed {
            Some(f64::INFINITY)
        } else if self.falls_short() {
            let has_moved = drift > 2.0 * situation.scale || (drift > 0.0 && self.since_plan > 2.0 * PLAN_INTERVAL);
            let is_at_end_of_guess = self.reason == Reason::OutOfBudget && remaining < situation.scale;
            (has_moved || is_at_end_of_guess || self.route.may_have_shortcut(situation, target, f64::INFINITY))
                .then_some(f64::INFINITY)
        } else if is_edited && !self.route.bends_ahead().is_empty() && self.route.may_have_shortcut(situation, target, remaining)
        {
            Some(remaining - 0.1 * situation.scale)
        } else {
            (!self.route.bends_ahead().is_empty() && drift > (2.0 * situation.scale).max(0.2 * remaining))
                .then_some(WORTH_SWITCHING * remaining)
        };
        if to_beat.is_none_or(|to_beat| self.ask(mode, avoid, to_beat)) {
            self.route.checked = now;
        }
    }
}
