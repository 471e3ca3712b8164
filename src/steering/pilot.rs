//! One actor's steering, and one step of it: its own wish, then giving way, then a safe velocity.

use super::circling::{Circling, FORESIGHT};
use super::coasting::Coasting;
use super::errand::Errand;
use super::footing::Footing;
use super::navigator::Navigator;
use super::parting::{is_overlapping, parting_velocity};
use super::progress::Progress;
use super::right_of_way::{RightOfWay, demanded_speed, gives_way};
use super::safe_velocity::safe_move;
use super::settling::{Party, Settling};
use super::signal::{Claim, Company, Near, Signal, Stance};
use super::state::{Outcome, State};
use super::terms::Terms;
use super::traits::{Situation, Traits};
use super::veering::Veering;
use super::walls::{Clearing, Walls};
use crate::prefetch::prefetch;
use crate::scene::Scene;
use glam::{DVec2, Vec2};
use std::sync::Arc;

/// A move of more than this many scales is a teleport.
const TELEPORT: f64 = 4.0;
/// An actor adjusts how far it looks, so as to see about this many neighbours, but never to under this many scales.
const SIGHT: (std::ops::RangeInclusive<usize>, f64) = (8..=10, 1.5);
/// An actor that achieves this share of its wished speed along its route is unhindered.
const UNHINDERED: f64 = 0.35;

pub struct Surroundings<'a> {
    pub scene: &'a Scene,
    pub company: &'a Company<'a>,
    /// Changes when the immovable actors do.
    pub standing_stamp: u64,
    pub party: Party,
}

/// What a coasting actor needs comes first, in as few cache lines as it can.
#[derive(Default)]
#[repr(C)]
pub struct Pilot {
    pub(super) coasting: Coasting,
    /// Holds the position and the velocity.
    pub signal: Signal,
    pub traits: Traits,
    pub state: State,
    pub outcome: Outcome,
    /// The actor that it is blocked by.
    pub blocker: Option<u64>,
    /// Added to the arrival distance, when the target is itself a disk.
    pub target_room: f64,
    pub(super) terms: Option<Arc<Terms>>,
    pub(super) navigator: Navigator,
    pub(super) footing: Footing,
    pub(super) clearing: Clearing,
    pub(super) circling: Circling,
    pub(super) veering: Veering,
    pub(super) right_of_way: RightOfWay,
    pub(super) progress: Progress,
    pub(super) settling: Settling,
    /// How far it could go straight on from where the last step began, without passing a bend, the end or a wall.
    pub(super) free_way: f64,
    /// Where the last step began.
    pub(super) came_from: DVec2,
    /// The end of the way when it last settled.
    pub(super) reached: DVec2,
    /// How far it looks for neighbours, in scales.
    sight: f64,
}

impl Pilot {
    pub fn new(position: DVec2, traits: Traits) -> Pilot {
        let mut pilot = Pilot { sight: FORESIGHT, ..Pilot::default() };
        pilot.set_traits(traits);
        pilot.relocate(position);
        pilot
    }

    pub fn set_traits(&mut self, traits: Traits) {
        if (traits.radius, traits.mode, traits.ignored_layers)
            != (self.traits.radius, self.traits.mode, self.traits.ignored_layers)
        {
            self.forget_ground();
        }
        if traits.arrival_distance != self.traits.arrival_distance {
            self.settling = Settling::default();
        }
        (self.traits, self.signal.radius) = (traits, traits.radius);
        if self.signal.stance != Stance::Walking || traits.max_speed == 0.0 {
            self.signal.stance = self.resting_stance();
        }
    }

    /// Returns whether they differ from those that it had, so that its order is open again.
    pub fn set_terms(&mut self, terms: Option<Arc<Terms>>) -> bool {
        if self
            .terms
            .as_ref()
            .zip(terms.as_ref())
            .map_or(self.terms.is_none() && terms.is_none(), |(old, new)| old.is_same_as(new))
        {
            return false;
        }
        self.navigator.is_ranged = terms.as_ref().is_some_and(|terms| terms.options.range > 0.0);
        (self.terms, self.settling, self.outcome, self.blocker) = (terms, Settling::default(), Outcome::Pending, None);
        self.forget_ground();
        true
    }

    fn forget_ground(&mut self) {
        self.navigator.start_afresh();
        (self.footing, self.clearing) = (Footing::Unknown, Clearing::default());
    }

    /// Makes the actor look round in its next step.
    pub fn alert(&mut self) {
        self.coasting.stop();
    }

    /// Gets ready for a look that is coming soon.
    #[inline]
    pub fn prefetch_route(&self) {
        let bends = self.navigator.route().map_or(&[][..], |route| route.bends_ahead());
        prefetch(&bends[..bends.len().min(3)]);
        bends.last().inspect(|&last| prefetch(last));
    }

    pub fn terms(&self) -> Option<Arc<Terms>> {
        self.terms.clone()
    }

    /// The blocker is remembered through other states, but told only in this one.
    pub fn shown_blocker(&self) -> Option<u64> {
        self.blocker.filter(|_| self.state == State::Blocked)
    }

    pub fn target(&self) -> Option<DVec2> {
        self.navigator.target
    }

    pub fn aim(&mut self, target: Option<DVec2>) {
        if self.navigator.aim(target, self.traits.scale()) {
            (self.settling, self.outcome, self.blocker) = (Settling::default(), Outcome::Pending, None);
            self.forget_dealings();
            self.state = if target.is_some() { State::Walking } else { State::Idle };
        }
    }

    fn forget_dealings(&mut self) {
        (self.progress, self.veering, self.circling) = Default::default();
        self.right_of_way.drop_claim();
    }

    /// Tells the pilot where the actor is, which may not be where it was steered to.
    pub fn relocate(&mut self, position: DVec2) {
        let jump = position.distance(self.signal.position);
        if jump > 0.25 * f64::from(self.traits.wall_radius(position)) {
            self.footing = Footing::Unknown;
            self.navigator.look_again();
        }
        if jump > TELEPORT * self.traits.scale() {
            self.navigator.start_afresh();
            self.forget_dealings();
            (self.sight, self.right_of_way) = (FORESIGHT, RightOfWay::default());
            (self.came_from, self.outcome, self.blocker) = (position, Outcome::Pending, None);
        }
        self.signal.position = position;
    }

    /// The gap beyond which neighbours do not matter in a step of this length.
    #[inline]
    pub fn sight(&self, seconds: f64) -> f64 {
        (self.sight * self.traits.scale()).max(2.0 * f64::from(self.traits.max_speed) * seconds)
    }

    /// Whether the actor would do nothing until it gets an order, is asked to make way, or the scene changes.
    #[inline]
    pub fn can_rest(&self, scene: &Scene) -> bool {
        let (signal, revision) = (&self.signal, scene.history.revision);
        let is_still = signal.velocity == Vec2::ZERO && signal.intent == Vec2::ZERO && signal.shoves == 0;
        let is_done =
            || matches!(self.state, State::Idle | State::Arrived | State::Unreachable) && self.navigator.is_content(revision);
        self.traits.max_speed == 0.0 || (is_still && is_done() && self.footing == Footing::Free(revision))
    }

    /// Whether a resting actor has to wake up, now that the scene has changed.
    pub fn is_affected_by_edits(&self, scene: &Scene) -> bool {
        let position = self.signal.position;
        let space = self.traits.space(scene, self.terms.as_deref(), position, 0.0);
        let needs_sight = self.terms.as_ref().is_some_and(|terms| terms.options.sight.is_some());
        let is_overlapped = || space.edge_over(position, 0.0).is_some() || space.fill_over(position, 0).is_some();
        self.traits.max_speed > 0.0 && (needs_sight || !self.navigator.is_content(scene.history.revision) || is_overlapped())
    }

    /// Whether a resting neighbour must wake up for this actor.
    #[inline]
    pub fn disturbs(&self, near: &Near) -> bool {
        let beat = self.traits.scale() / f64::from(self.traits.max_speed).max(1e-30);
        let is_asked = demanded_speed(&self.signal, near.towards, near.gap, beat) > 0.0 && gives_way(near.signal, &self.signal);
        near.signal.stance != Stance::Fixed && (is_asked || is_overlapping(near))
    }

    /// The rest of the way, from the actor's position on.
    pub fn way_ahead(&self) -> impl Iterator<Item = Vec2> {
        let (position, end) = (self.signal.position, self.target().map(|target| self.navigator.end(target)));
        let bends = self.navigator.route().into_iter().flat_map(move |route| route.points_from(position));
        std::iter::once(position).chain(bends).chain(end).map(|point| point.as_vec2())
    }

    /// Returns the move for a step of `seconds`, which must be above 0. The position is the caller's to update.
    #[inline]
    pub fn step(&mut self, surroundings: &Surroundings, seconds: f64) -> DVec2 {
        let traits = self.traits;
        if traits.max_speed == 0.0 {
            self.publish_rest();
            self.state = if self.target().is_some() { State::Blocked } else { State::Idle };
            return DVec2::ZERO;
        }
        let terms = self.terms.clone();
        let mut situation = Situation::new(surroundings.scene, &traits, terms.as_deref(), self.signal.position, seconds);
        if self.coasting.elapsed > 0.0 {
            situation.beats += std::mem::take(&mut self.coasting.elapsed) / situation.beat;
            self.right_of_way.catch_up(&self.signal);
        }
        let mut walls = Walls::default();
        self.clearing.look(&situation, &mut walls);
        let movement = match self.footing.find(&situation, &mut walls) {
            Some(relief) => {
                if relief != DVec2::ZERO {
                    (situation.position, situation.speed) =
                        (situation.position + relief, situation.speed - relief.length() / seconds);
                }
                let movement = relief + self.walk(&situation, surroundings, &walls);
                self.free_way = if relief == DVec2::ZERO { self.free_way } else { 0.0 };
                movement
            }
            None => self.step_out(&situation),
        };
        (self.came_from, self.signal.velocity) = (self.signal.position, (movement / seconds).as_vec2());
        let seen = surroundings.company.near.len();
        if !SIGHT.0.contains(&seen) {
            self.sight = (self.sight * if seen > *SIGHT.0.end() { 0.85 } else { 1.1 }).clamp(SIGHT.1, FORESIGHT);
        }
        movement
    }

    fn resting_stance(&self) -> Stance {
        match self.traits {
            Traits { max_speed: 0.0, .. } | Traits { holds_ground: true, .. } => Stance::Fixed,
            _ if self.settling.is_settled() => Stance::Settled,
            _ => Stance::Idle,
        }
    }

    /// One that only goes back to where it had arrived waits for everyone who is still on their way.
    fn priority(&self) -> i32 {
        match self.outcome {
            _ if self.traits.holds_ground => i32::MAX,
            Outcome::Arrived | Outcome::Unreachable if self.reached.as_vec2() == self.signal.target => i32::MIN,
            _ => self.traits.priority,
        }
    }

    fn publish_rest(&mut self) {
        let Signal { position, radius, id, target, .. } = self.signal;
        self.signal = Signal {
            position,
            radius,
            id,
            target,
            stance: self.resting_stance(),
            is_walled_out: self.settling.is_walled_out,
            ..Signal::default()
        };
    }

    /// Nothing holds back an actor that an obstacle has landed on; others make room, or part from it afterwards.
    fn step_out(&mut self, situation: &Situation) -> DVec2 {
        self.publish_rest();
        self.navigator.look_again();
        self.free_way = 0.0;
        let Footing::Leaving(exit, _) = self.footing else { return DVec2::ZERO };
        self.state = if exit.is_some() { State::SteppingOut } else { State::Blocked };
        if exit.is_none() && self.target().is_some() {
            (self.outcome, self.blocker) = (Outcome::Blocked, None);
        }
        let movement = exit.map_or(DVec2::ZERO, |exit| (exit - situation.position).clamp_length_max(situation.stride()));
        self.signal.intent = (movement / situation.seconds).as_vec2();
        (self.signal.claim, self.signal.shoves) = (Claim { priority: i32::MAX, ..Claim::default() }, 1);
        movement
    }

    #[inline]
    fn walk(&mut self, situation: &Situation, surroundings: &Surroundings, walls: &Walls) -> DVec2 {
        let (near, own, seconds) = (&surroundings.company.near[..], self.signal, situation.seconds);
        let errand = self.target().and_then(|target| self.pursue(situation, surroundings, target));
        if errand.is_none() {
            self.forget_dealings();
            self.publish_rest();
            self.state = self.outcome.into();
        }
        let mut yielding = self.right_of_way.give_way(
            situation,
            &own,
            self.priority(),
            errand.map_or(DVec2::ZERO, |errand| errand.wish),
            near,
            walls,
        );
        if yielding.is_giving_way && self.outcome != Outcome::Blocked {
            self.state = State::GivingWay;
        }
        if let Some(parting) = parting_velocity(situation, near).filter(|_| !self.traits.holds_ground || errand.is_some()) {
            yielding.velocity =
                (yielding.velocity * (1.0 - parting.length() / situation.speed) + parting).clamp_length_max(situation.speed);
            (yielding.intent, yielding.shoves) = (yielding.velocity, yielding.shoves.max(1));
        }
        let (mut wish, change) = (yielding.velocity, f64::from(self.traits.max_acceleration) * seconds);
        if change > 0.0 {
            wish = own.velocity.as_dvec2().move_towards(wish, change).clamp_length_max(situation.speed);
        }
        let (movement, has_bumped) = safe_move(situation, wish * seconds, surroundings.company, walls);
        if has_bumped {
            self.navigator.look_again();
            self.veering.meet_wall();
        }

        let signal = &mut self.signal;
        (signal.intent, signal.claim, signal.shoves) = (yielding.intent.as_vec2(), yielding.claim, yielding.shoves);
        if let Some(Errand { heading, wish }) = errand {
            (signal.stance, signal.heading) = (Stance::Walking, heading.as_vec2());
            (signal.quiet, signal.insists) = (self.progress.quiet, self.right_of_way.insists);
            (signal.circled, signal.circling_sense) =
                self.circling.circled().map_or((0, 0), |id| (id, self.circling.sense as i8));
            self.free_way = self.free_way.min(walls.free_way(situation, movement));
            let wished = wish.length() * seconds;
            signal.is_unhindered = movement.dot(heading) > UNHINDERED * wished;
            self.veering.achieved = if wished > 0.0 { movement.dot(wish) * seconds / (wished * wished) } else { 1.0 };
        }
        movement
    }
}
