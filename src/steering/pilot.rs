//! One step of one actor: where to head, which side to pass, whom to give way to, a safe velocity, and what to do if stuck.

use super::circling::{Circling, Course, FORESIGHT};
use super::navigator::{Avoid, Guidance, Navigator};
use super::progress::Progress;
use super::right_of_way::{RightOfWay, demanded_speed, give_way, gives_way};
use super::safe_velocity::safe_move;
use super::signal::{Claim, Company, Near, Signal, Stance};
use super::traits::{Mode, Situation, Traits};
use super::walls::{Clearing, Walls};
use crate::geometry::Ray;
use crate::scene::{Scene, Space};
use glam::{DVec2, Vec2};

/// Beats of standstill in a jam before someone insists, at least and at most.
const DEADLOCK: (f64, f64) = (8.0, 20.0);
/// An actor that has insisted this often in vain reports that it is blocked.
const ATTEMPTS: u32 = 3;
/// An actor that has settled goes back once it is this many scales from its place.
const DISPLACED: f64 = 0.3;
/// Disks that settle round a point cover about this share of the ground.
const PACKING: f64 = 0.66;
/// A swerve takes about this many beats.
const SWERVE_TIME: f64 = 0.5;

/// What an actor is doing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum State {
    /// It has no target.
    #[default]
    Idle,
    /// It is heading for the target or along its route.
    Walking,
    /// It is going along a wall by the reactive rules.
    FollowingWall,
    /// It is going round another actor.
    Circling,
    /// It is making room for an actor that has the right of way.
    GivingWay,
    /// It is leaving an obstacle that it overlaps.
    SteppingOut,
    /// It rests at the target, or among those that got there first.
    Arrived,
    /// No way leads to the target, and it rests as near as it can get.
    Unreachable,
    /// Another actor, or a space too small for it, keeps it from moving on. It goes on trying.
    Blocked,
    /// The reactive rules are getting it no nearer.
    NoProgress,
}

/// How an order stands. Unlike the state, it does not change when a settled actor steps aside.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Outcome {
    #[default]
    Pending,
    Arrived,
    Unreachable,
    Blocked,
}

pub struct Surroundings<'a> {
    pub scene: &'a Scene,
    pub company: &'a Company<'a>,
    /// Changes when the immovable actors do.
    pub standing_stamp: u64,
    /// The sum of the squared radii of the actors that the target must make room for.
    pub party_area: f64,
}

/// Whether the actor is inside an obstacle.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Footing {
    /// It has been put somewhere new.
    #[default]
    Unknown,
    /// It was clear of every fill at this revision.
    Free(u64),
    NeedsExit,
    /// The way out, if there is one, and the revision that it was found at.
    Leaving(Option<DVec2>, u64),
}

#[derive(Default)]
pub struct Pilot {
    pub traits: Traits,
    /// Holds the position and the velocity.
    pub signal: Signal,
    pub state: State,
    pub outcome: Outcome,
    /// The actor that it is blocked by.
    pub blocker: Option<u64>,
    /// Added to the arrival distance, when the target is itself a disk.
    pub target_room: f64,
    pub(super) navigator: Navigator,
    pub(super) footing: Footing,
    clearing: Clearing,
    circling: Circling,
    right_of_way: RightOfWay,
    progress: Progress,
    /// Where the last step began.
    came_from: DVec2,
    /// The turn from the route's direction to the one walked in.
    swerve: DVec2,
    /// Where it settled, and where its route ended then.
    place: Option<(DVec2, DVec2)>,
    /// How far it looks for neighbours, in scales. It looks less far in a press.
    sight: f64,
}

impl Pilot {
    pub fn new(id: u64, position: DVec2, traits: Traits) -> Pilot {
        let mut pilot = Pilot { sight: FORESIGHT, swerve: DVec2::X, ..Pilot::default() };
        pilot.signal.id = id;
        pilot.set_traits(traits);
        pilot.relocate(position);
        pilot
    }

    pub fn set_traits(&mut self, traits: Traits) {
        if (traits.radius, traits.mode) != (self.traits.radius, self.traits.mode) {
            self.navigator.start_afresh();
            (self.footing, self.clearing) = (Footing::Unknown, Clearing::default());
        }
        if traits.arrival_distance != self.traits.arrival_distance {
            self.place = None;
        }
        (self.traits, self.signal.radius) = (traits, traits.radius);
        if self.signal.stance != Stance::Walking || traits.max_speed == 0.0 {
            self.signal.stance = self.resting_stance();
        }
    }

    pub fn target(&self) -> Option<DVec2> {
        self.navigator.target
    }

    pub fn aim(&mut self, target: Option<DVec2>) {
        if self.navigator.aim(target, self.traits.scale()) {
            (self.place, self.outcome, self.blocker) = (None, Outcome::Pending, None);
            (self.progress, self.right_of_way) = (Progress::default(), RightOfWay::default());
            self.state = if target.is_some() { State::Walking } else { State::Idle };
        }
    }

    /// Tells the pilot where the actor is, which may not be where it was steered to.
    pub fn relocate(&mut self, position: DVec2) {
        let jump = position.distance(self.signal.position);
        if jump > 0.25 * f64::from(self.traits.wall_radius(position)) {
            self.footing = Footing::Unknown;
            self.navigator.look_again();
        }
        if jump > 4.0 * self.traits.scale() {
            self.navigator.start_afresh();
            (self.came_from, self.progress) = (position, Progress::default());
        }
        self.signal.position = position;
    }

    /// The gap beyond which neighbours do not matter in a step of this length.
    #[inline]
    pub fn sight(&self, seconds: f64) -> f64 {
        (self.sight * self.traits.scale()).max(2.0 * f64::from(self.traits.max_speed) * seconds)
    }

    /// Whether the actor would do nothing until it gets an order, is asked to make way, or the scene changes.
    pub fn can_rest(&self, scene: &Scene) -> bool {
        let is_still = self.signal.velocity == Vec2::ZERO && self.signal.intent == Vec2::ZERO && self.signal.shoves == 0;
        let is_done = matches!(self.state, State::Idle | State::Arrived | State::Unreachable) && self.navigator.is_content(scene.history.revision);
        self.traits.max_speed == 0.0 || (is_still && is_done && self.footing == Footing::Free(scene.history.revision))
    }

    /// Whether a resting actor has to wake up, now that the scene has changed.
    pub fn is_affected_by_edits(&self, scene: &Scene) -> bool {
        let position = self.signal.position;
        let space = Space::new(scene, self.traits.wall_radius(position).into(), position.abs().max_element());
        let is_overlapped = || space.edge_over(position, 0.0).is_some() || space.fill_over(position, 0).is_some();
        self.traits.max_speed > 0.0 && (!self.navigator.is_content(scene.history.revision) || is_overlapped())
    }

    /// Whether a resting neighbour must wake up for this actor.
    #[inline]
    pub fn disturbs(&self, near: &Near) -> bool {
        let beat = self.traits.scale() / f64::from(self.traits.max_speed).max(1e-30);
        let is_asked = demanded_speed(&self.signal, near.towards, near.gap, beat) > 0.0 && gives_way(near.signal, &self.signal);
        near.signal.stance != Stance::Fixed && (is_asked || overlap_of(near) > 0.0)
    }

    fn resting_stance(&self) -> Stance {
        match self.traits {
            Traits { max_speed: 0.0, .. } | Traits { holds_ground: true, .. } => Stance::Fixed,
            _ if self.place.is_some() => Stance::Settled,
            _ => Stance::Idle,
        }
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
        let mut situation = Situation::new(surroundings.scene, &traits, self.signal.position, seconds);
        let mut walls = Walls::default();
        self.clearing.look(&situation, &mut walls);
        let movement = match self.find_footing(&situation, &mut walls) {
            Some(relief) => {
                situation.position += relief;
                if relief != DVec2::ZERO {
                    situation.speed -= relief.length() / seconds;
                }
                relief + self.walk(&situation, surroundings, &walls)
            }
            None => self.step_out(&situation),
        };
        (self.came_from, self.signal.velocity) = (self.signal.position, (movement / seconds).as_vec2());
        let press = surroundings.company.near.len();
        self.sight = (self.sight * if press > 10 { 0.85 } else if press < 8 { 1.1 } else { 1.0 }).clamp(1.5, FORESIGHT);
        movement
    }

    fn publish_rest(&mut self) {
        let Signal { position, radius, id, target, .. } = self.signal;
        self.signal = Signal { position, radius, id, target, stance: self.resting_stance(), ..Signal::default() };
    }

    /// Returns the small move that frees the actor, usually none; or `None` if it has to step out of an obstacle.
    #[inline]
    fn find_footing(&mut self, situation: &Situation, walls: &mut Walls) -> Option<DVec2> {
        let free = Footing::Free(situation.space.scene.history.revision);
        let relief = walls.relief(situation);
        if relief.is_some_and(|relief| self.footing == free || situation.space.fill_over(situation.position + relief, 0).is_none()) {
            self.footing = free;
            return relief;
        }
        let is_current = |exit, revision| exit != Some(situation.position) && free == Footing::Free(revision);
        self.footing = match self.footing {
            Footing::Leaving(exit, revision) if is_current(exit, revision) => self.footing,
            _ => Footing::NeedsExit,
        };
        None
    }

    /// Nothing holds back an actor that an obstacle has landed on; others make room, or part from it afterwards.
    fn step_out(&mut self, situation: &Situation) -> DVec2 {
        self.publish_rest();
        self.navigator.look_again();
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
        let mut wish = errand.map_or(DVec2::ZERO, |(_, wish)| wish);
        if errand.is_none() {
            self.circling.stop();
            self.publish_rest();
            (self.right_of_way, self.progress, self.swerve) = (RightOfWay::default(), Progress::default(), DVec2::X);
            self.state = match self.outcome {
                Outcome::Pending => State::Idle,
                Outcome::Arrived => State::Arrived,
                Outcome::Unreachable => State::Unreachable,
                Outcome::Blocked => State::Blocked,
            };
        }
        let (mut claim, insists) = self.right_of_way.claim(self.traits.priority);
        let (mut intent, mut shoves) = (wish, 0);
        if self.traits.holds_ground {
            claim.priority = i32::MAX;
        } else if !near.is_empty() {
            let yielding = give_way(situation, &own, wish, near, walls);
            (wish, intent) = (part_from_overlaps(situation, yielding.velocity, near), yielding.intent);
            (claim, shoves) = yielding.borrowed.unwrap_or((claim, 0));
            if yielding.is_giving_way && self.outcome != Outcome::Blocked {
                self.state = State::GivingWay;
            }
        }
        let (previous, acceleration) = (own.velocity.as_dvec2(), f64::from(self.traits.max_acceleration));
        if acceleration > 0.0 {
            wish = (previous + (wish - previous).clamp_length_max(acceleration * seconds)).clamp_length_max(situation.speed);
        }
        let (movement, has_bumped) = safe_move(situation, situation.position, wish * seconds, surroundings.company, walls);
        if has_bumped {
            self.navigator.look_again();
        }
        let signal = &mut self.signal;
        (signal.intent, signal.claim, signal.shoves, signal.insists) = (intent.as_vec2(), claim, shoves, insists);
        if let Some((heading, wish)) = errand {
            (signal.stance, signal.heading, signal.quiet) = (Stance::Walking, heading.as_vec2(), self.progress.quiet);
            signal.is_unhindered = movement.dot(heading) > 0.6 * wish.length() * seconds;
            (signal.circled, signal.circling_sense) = self.circling.circled().map_or((0, 0), |id| (id, self.circling.sense as i8));
        }
        movement
    }

    /// Returns the route's direction and the wished velocity, unless the actor has settled.
    #[inline]
    fn pursue(&mut self, situation: &Situation, surroundings: &Surroundings, target: DVec2) -> Option<(DVec2, DVec2)> {
        let near = &surroundings.company.near[..];
        let guidance = self.navigator.guide(situation, target, surroundings.standing_stamp);
        let end = self.navigator.end(target);
        self.signal.target = target.as_vec2();
        if let Some((place, old_end)) = self.place {
            let has_end_moved = old_end.distance(end) > if place == old_end { 0.0 } else { DISPLACED * situation.scale };
            if !has_end_moved && place.distance(situation.position) < DISPLACED * situation.scale {
                self.note_arrival(near);
                return None;
            }
            self.place = None;
        }
        let gain = (self.signal.position - self.came_from).dot(self.signal.heading.as_dvec2());
        self.progress.review(situation, gain, near);
        let short_by = if self.navigator.falls_short() { 0.0 } else { f64::from(self.traits.arrival_distance) + self.target_room };
        let left = guidance.remaining - if guidance.is_last_leg { short_by } else { 0.0 };
        let party_reach = (surroundings.party_area / PACKING).sqrt().max(2.5 * f64::from(self.traits.radius)) + short_by;
        if (guidance.is_last_leg && left < 1e-3 * situation.scale + situation.space.largest_touching_reach()) || self.has_joined_party(situation, &guidance, near, party_reach) {
            self.place = Some((if left < DISPLACED * situation.scale && short_by == 0.0 { end } else { situation.position }, end));
            self.note_arrival(near);
            return None;
        }
        if self.progress.stalled == 0.0 && (self.outcome == Outcome::Blocked || left > party_reach + 8.0 * situation.scale || (self.outcome == Outcome::Unreachable && !self.navigator.falls_short())) {
            (self.outcome, self.blocker) = (Outcome::Pending, None);
        }
        self.right_of_way.review(situation, &self.signal, near);

        let speed = self.pace(situation, &guidance, left);
        let (direction, in_the_way) = self.pass_others(situation, &guidance, speed, near, guidance.remaining > party_reach);
        self.escalate(situation, near, in_the_way, surroundings.standing_stamp);
        self.state = match self.circling.circled() {
            _ if self.navigator.are_rules_failing() => State::NoProgress,
            _ if self.outcome == Outcome::Blocked => State::Blocked,
            Some(_) => State::Circling,
            None if self.navigator.is_following_wall() => State::FollowingWall,
            None => State::Walking,
        };
        Some((guidance.direction, direction * speed))
    }

    /// The speed that stops the actor at the end without overshoot, and carries it no great way past a bend.
    #[inline]
    fn pace(&self, situation: &Situation, guidance: &Guidance, left: f64) -> f64 {
        let (seconds, acceleration) = (situation.seconds, f64::from(self.traits.max_acceleration));
        let furthest = if guidance.is_last_leg { left } else { left.min(guidance.straight + situation.scale) };
        // Braking in whole steps covers half a step's change of speed more than braking smoothly does.
        let change = acceleration * seconds / 2.0;
        let braking = if acceleration > 0.0 { (2.0 * acceleration * left + change * change).sqrt() - change } else { f64::MAX };
        situation.speed.min(furthest / seconds).min(braking.max((left / seconds).min(change)))
    }

    #[inline]
    fn pass_others<'a>(&mut self, situation: &'a Situation, guidance: &Guidance, speed: f64, near: &'a [Near], is_outside_party: bool) -> (DVec2, Option<&'a Near<'a>>) {
        if near.is_empty() && self.swerve == DVec2::X {
            self.circling.stop();
            return (guidance.direction, None);
        }
        let (own, heading, is_detouring) = (self.signal, guidance.direction.as_vec2(), self.navigator.detour.1 != Avoid::Nobody);
        let end = situation.position + guidance.direction * guidance.straight;
        let heeds = |near: &Near| match near.signal.stance {
            _ if near.signal.has_settled_at(own.target, own.radius) => is_outside_party,
            // Those in front in a queue are not overtaken, only those that are slow by nature.
            Stance::Walking if near.signal.goes_same_way(heading) => near.signal.is_unhindered && f64::from(near.signal.velocity.length()) < 0.85 * speed,
            Stance::Walking => true,
            _ if is_detouring && near.signal.is_immovable() => false,
            _ => !guidance.is_last_leg || near.signal.position.distance(end) > near.distance - near.gap,
        };
        let reach = guidance.straight + if guidance.is_last_leg { 0.0 } else { 2.0 * situation.scale };
        let room = self.clearing.room(situation);
        let course = Course { situation, own: &own, near, direction: guidance.direction, speed, reach, room, heeds };
        let (direction, in_the_way) = self.circling.steer(&course);
        let in_the_way = in_the_way.map(|found| found.signal.id).and_then(|id| near.iter().find(|near| near.signal.id == id));
        let wanted = DVec2::new(guidance.direction.dot(direction), guidance.direction.perp_dot(direction));
        let eased = self.swerve.lerp(wanted, (situation.beats / SWERVE_TIME).min(1.0)).normalize_or(wanted);
        let is_straight = in_the_way.is_none() && (eased.x > 0.9999 || guidance.remaining < situation.scale);
        self.swerve = if is_straight { DVec2::X } else { eased };
        (guidance.direction.rotate(self.swerve), in_the_way)
    }

    /// Whether the actor has got as near to its target as those settled there allow.
    #[inline]
    fn has_joined_party(&self, situation: &Situation, guidance: &Guidance, near: &[Near], party_reach: f64) -> bool {
        let is_member_ahead = |near: &Near| {
            near.gap < 0.3 * situation.scale && near.signal.has_settled_at(self.signal.target, self.signal.radius) && near.towards.dot(guidance.direction) > 0.0
        };
        // Further out, it first flows round the others, for as long as half a lap takes.
        let patience = if guidance.remaining <= party_reach { 1.5 } else if self.circling.is_hemmed_in { 6.0 } else { 6.0 + 4.0 * guidance.remaining / situation.scale };
        self.progress.stalled > patience && near.iter().any(is_member_ahead)
    }

    fn note_arrival(&mut self, near: &[Near]) {
        self.outcome = match (self.navigator.falls_short(), self.navigator.detour.1) {
            (false, _) => Outcome::Arrived,
            (true, Avoid::Nobody) => Outcome::Unreachable,
            (true, _) => Outcome::Blocked,
        };
        let nearest = near.iter().filter(|near| near.signal.is_immovable()).min_by(|one, other| one.gap.total_cmp(&other.gap));
        self.blocker = nearest.map(|near| near.signal.id).or(self.blocker).filter(|_| self.outcome == Outcome::Blocked);
    }

    /// Plans, plans round standing actors, insists on the right of way, and at last reports being blocked.
    #[inline]
    fn escalate(&mut self, situation: &Situation, near: &[Near], in_the_way: Option<&Near>, standing_stamp: u64) {
        let mode = self.traits.mode;
        if in_the_way.is_some_and(|near| near.signal.is_immovable()) && (self.circling.is_hemmed_in || self.circling.is_round_several()) {
            self.navigator.ask(mode, Avoid::Immovable, f64::INFINITY);
        }
        if self.progress.stalled < 3.0 {
            return;
        }
        let heading = self.signal.heading.as_dvec2();
        let touching = near.iter().filter(|near| near.gap < 0.5 * situation.scale && near.towards.dot(heading) > -0.1);
        let ahead = touching.clone().max_by(|one, other| one.towards.dot(heading).total_cmp(&other.towards.dot(heading)));
        let is_new = self.navigator.detour.1 == Avoid::Nobody || self.navigator.detour.2 != standing_stamp || self.progress.stalled > 8.0;
        if self.outcome != Outcome::Blocked && is_new && touching.clone().any(|near| near.signal.is_immovable()) {
            self.navigator.ask(mode, Avoid::Immovable, f64::INFINITY);
        } else if self.outcome != Outcome::Blocked && ahead.is_none() && self.signal.shoves == 0 && self.signal.intent.dot(self.signal.heading) > 0.0 {
            self.navigator.ask(mode, self.navigator.detour.1, f64::INFINITY);
        }
        let turn = f64::from(self.signal.lot().wrapping_mul(2 * self.progress.attempts + 1)) / f64::from(u32::MAX);
        if f64::from(self.progress.quiet) < (DEADLOCK.0 + turn * (DEADLOCK.1 - DEADLOCK.0)) * situation.beat {
            return;
        }
        (self.progress.quiet, self.progress.attempts) = (0.0, self.progress.attempts + 1);
        self.right_of_way.insist(&self.signal, near);
        if self.progress.attempts > 1 && mode != Mode::Reactive {
            self.navigator.ask(mode, Avoid::AllStanding, f64::INFINITY);
        }
        if self.progress.attempts >= ATTEMPTS {
            (self.outcome, self.blocker) = (Outcome::Blocked, ahead.map(|near| near.signal.id));
        }
    }

    /// The rest of the way, from the actor's position on.
    pub fn way_ahead(&self) -> impl Iterator<Item = Vec2> {
        let bends = self.navigator.route().map_or(&[][..], |route| route.bends_ahead());
        let mut from = self.signal.position;
        let arcs = bends.iter().flat_map(move |bend| {
            let arriving = bend.circle.approach_from(from).direction;
            from = bend.circle.touch(bend.leaving);
            [arriving, Ray::between(-arriving, bend.leaving).0.direction, bend.leaving].map(|direction| bend.circle.touch(direction))
        });
        let end = self.target().map(|target| self.navigator.end(target));
        std::iter::once(self.signal.position).chain(arcs).chain(end).map(|point| point.as_vec2())
    }
}

/// How far two actors overlap beyond what rounding explains.
#[inline]
fn overlap_of(near: &Near) -> f64 {
    -near.gap - 0.01 * (near.distance - near.gap)
}

/// Actors that were put on top of each other part before anything else.
#[inline]
fn part_from_overlaps(situation: &Situation, wish: DVec2, near: &[Near]) -> DVec2 {
    let pushes = near.iter().filter(|near| overlap_of(near) > 0.0).map(|near| near.towards * (near.gap - 0.02 * situation.scale));
    let push: DVec2 = pushes.sum();
    if push == DVec2::ZERO {
        return wish;
    }
    let parting = (push / (0.25 * situation.beat).max(2.0 * situation.seconds)).clamp_length_max(situation.speed);
    (wish * (1.0 - parting.length() / situation.speed) + parting).clamp_length_max(situation.speed)
}
