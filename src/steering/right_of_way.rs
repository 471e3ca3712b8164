//! Who gives way to whom, and how.
//!
//! An actor that is held up by someone going another way makes a claim, and those going its way share it. The older claim wins
//! and is passed on through everyone who has to make room, much as in priority inheritance with backtracking (Okumura, Machida,
//! Défago and Tamura, 2019). So one side gets a narrow place until its convoy is through, and the other backs out.

use super::signal::{Claim, MAX_NEAR, MAX_SHOVES, Near, Signal, Stance};
use super::traits::Situation;
use super::walls::Walls;
use arrayvec::ArrayVec;
use glam::DVec2;

/// Room is made this many beats before it is needed.
const NOTICE: f64 = 1.1;
/// The scales left to an actor in front, and the beats over which a larger gap is closed.
const SPACING: (f64, f64) = (0.35, 0.75);
/// How much of a step aside goes with each step back.
const SIDESTEP: f64 = 1.2;
/// A glancing push is made this many times stronger, up to this share of the pusher's speed, so that it does not fade as it is
/// passed down a line.
const GLANCING: (f64, f64) = (2.5, 0.5);
/// An actor that is pushed back at this share of its speed stops pressing on, which would only wedge the two.
const OVERWHELMING: f64 = 0.25;
/// Giving way takes about this many beats to set in, and to wear off.
const EASING: f64 = 0.5;
/// Neighbours within this many scales are part of the same jam.
const CLOSE: f64 = 1.0;
/// A claim lapses after this many beats of free walking.
const LAPSE: f64 = 8.0;
/// A claim older than this many beats is no longer shared with newcomers, so that an endless stream cannot starve the other side.
const CONVOY: f64 = 80.0;

#[derive(Default)]
pub struct RightOfWay {
    age: f32,
    origin: u32,
    pub insists: bool,
    /// Beats since the actor was last held up.
    free_for: f64,
    /// The change that giving way makes to its wish.
    concession: DVec2,
}

/// The outcome of giving way.
pub struct Yielding {
    pub velocity: DVec2,
    /// What others must make room for.
    pub intent: DVec2,
    /// Its own claim, or the one that forces it to move and how often that has been passed on.
    pub claim: Claim,
    pub shoves: u8,
    pub is_giving_way: bool,
}

fn has_say(signal: &Signal) -> bool {
    signal.stance == Stance::Walking || signal.shoves > 0
}

/// Companions go in the order in which they stand, and take no claims from each other.
fn are_companions(one: &Signal, other: &Signal) -> bool {
    let is_plain = |signal: &Signal| signal.stance == Stance::Walking && signal.shoves == 0;
    let go_together =
        || one.shares_target_with(other) || (one.claim.priority == other.claim.priority && one.goes_same_way(other.heading));
    is_plain(one) && is_plain(other) && (one.claim == other.claim || (!one.insists && !other.insists && go_together()))
}

/// Whether `own` must give way to `other`. Both reach the same verdict.
#[inline]
pub fn gives_way(own: &Signal, other: &Signal) -> bool {
    if own.stance == Stance::Fixed || !has_say(other) || (own.has_settled_before(other) && other.shoves == 0 && !other.insists) {
        return false;
    }
    if !has_say(own) {
        return true;
    }
    if !are_companions(own, other) {
        let rank = |signal: &Signal| (signal.claim, MAX_SHOVES - signal.shoves, signal.lot());
        return rank(other) > rank(own);
    }
    let to_target = |signal: &Signal| signal.target - signal.position.as_vec2();
    let heads_for_target = |signal: &Signal| signal.heading.dot(to_target(signal)) > 0.99 * to_target(signal).length();
    if own.shares_target_with(other) && heads_for_target(own) && heads_for_target(other) {
        return (to_target(other).length_squared(), other.lot()) < (to_target(own).length_squared(), own.lot());
    }
    let (common_way, lead) = (own.heading + other.heading, (other.position - own.position).as_vec2());
    if common_way.length_squared() < 0.25 || common_way.dot(lead) == 0.0 {
        other.lot() > own.lot()
    } else {
        common_way.dot(lead) > 0.0
    }
}

/// The speed at which an actor `gap` away in the direction `away` must leave, to make room for `other`. It may be negative.
#[inline]
pub fn demanded_speed(other: &Signal, away: DVec2, gap: f64, beat: f64) -> f64 {
    let (intent, along) = (other.intent.as_dvec2(), other.intent.as_dvec2().dot(away));
    let push = if along > 0.0 { along.max((GLANCING.0 * along).min(GLANCING.1 * intent.length())) } else { along };
    push - gap.max(0.0) / (NOTICE * beat)
}

impl RightOfWay {
    pub fn drop_claim(&mut self) {
        *self = RightOfWay { concession: self.concession, ..RightOfWay::default() };
    }

    /// After coasting, in which only the claim that the actor shows has aged.
    pub fn catch_up(&mut self, own: &Signal) {
        self.age = if self.age > 0.0 { own.claim.age } else { 0.0 };
    }

    /// Makes a claim that beats all those nearby.
    pub fn insist(&mut self, own: &Signal, near: &[Near]) {
        let oldest = near.iter().fold(self.age, |oldest, near| oldest.max(near.signal.claim.age));
        *self = RightOfWay { age: oldest + 1.0, origin: own.lot(), insists: true, free_for: 0.0, ..*self };
    }

    /// Ages, makes, shares or drops the claim of a walking actor.
    #[inline]
    pub fn review(&mut self, situation: &Situation, own: &Signal, near: &[Near]) {
        self.free_for += situation.beats;
        if self.age == 0.0 && own.is_unhindered && near.iter().all(|near| near.signal.claim.age == 0.0) {
            return;
        }
        let (convoy, mut is_contested) = ((CONVOY * situation.beat) as f32, false);
        for Near { signal: other, towards, .. } in near.iter().filter(|near| near.gap < CLOSE * situation.scale) {
            if !other.goes_same_way(own.heading) {
                is_contested |=
                    other.stance == Stance::Walking && !other.shares_target_with(own) && own.heading.dot(towards.as_vec2()) > 0.0;
            } else if other.shoves == 0
                && !other.insists
                && !self.insists
                && (other.claim.age, other.claim.origin) > (self.age, self.origin)
                && other.claim.age < self.age + convoy
            {
                (self.age, self.origin, self.free_for) = (other.claim.age, other.claim.origin, 0.0);
            }
        }
        if is_contested || (!own.is_unhindered && !self.insists) {
            self.free_for = 0.0;
        }
        if self.free_for > LAPSE {
            self.drop_claim();
        } else if self.age > 0.0 {
            self.age += situation.seconds as f32;
        } else if is_contested && !own.is_unhindered {
            (self.age, self.origin) = (situation.seconds as f32, own.lot());
        }
    }

    /// Bends `wish` so that it makes room for those with the right of way.
    #[inline]
    pub fn give_way(
        &mut self,
        situation: &Situation,
        own: &Signal,
        priority: i32,
        wish: DVec2,
        near: &[Near],
        walls: &Walls,
    ) -> Yielding {
        let (holds_ground, claim) = (situation.traits.holds_ground, Claim { priority, age: self.age, origin: self.origin });
        let mut yielding = Yielding { velocity: wish, intent: wish, claim, shoves: 0, is_giving_way: false };
        let (mut demands, mut pressure) = (Demands::new(), 0f64);
        let matters = |near: &&Near| {
            let is_in_reach =
                near.gap < NOTICE * (situation.scale + situation.beat * f64::from(near.signal.intent.abs().element_sum()));
            let is_equal = near.signal.claim.priority == i32::MAX && own.stance == Stance::Walking;
            is_in_reach && has_say(near.signal) && (!holds_ground || is_equal)
        };
        for near in near.iter().filter(matters) {
            // A queue that stays loose leaves its front room to untangle itself.
            let (other, spare) = (near.signal, (near.gap - SPACING.0 * situation.scale) / (SPACING.1 * situation.beat));
            let keeping_back = (-other.velocity.as_dvec2().dot(near.towards) - spare).min(0.0);
            let speed = demanded_speed(other, -near.towards, near.gap, situation.beat).max(keeping_back);
            if speed <= -situation.speed || !gives_way(own, other) {
                continue;
            }
            demands.push((near, speed));
            pressure = pressure.max(speed);
            let is_stronger = match yielding.shoves {
                0 => other.claim >= claim || own.stance != Stance::Walking,
                shoves => (other.claim, shoves) > (yielding.claim, other.shoves + 1),
            };
            // A fellow shoves nobody of its own accord, or those shoved once would stay so and keep their heap astir.
            let is_fellow = || other.shoves == 0 && !other.insists && own.shares_target_with(other);
            if speed > 0.0 && other.shoves < MAX_SHOVES && is_stronger && !are_companions(own, other) && !is_fellow() {
                (yielding.claim, yielding.shoves) = (other.claim, other.shoves + 1);
            }
        }
        let mut wanted = wish;
        if !demands.is_empty() {
            let pressing_on = (1.0 - pressure / (OVERWHELMING * situation.speed)).max(0.0);
            wanted = bend(situation, wish * pressing_on, &demands, near, walls);
            // A borrowed claim covers only the retreat, not the actor's own errand.
            let has_errand_in_it = yielding.shoves > 0 && pressing_on > 0.0 && wish != DVec2::ZERO;
            yielding.intent = if has_errand_in_it { bend(situation, DVec2::ZERO, &demands, near, walls) } else { wanted };
            yielding.is_giving_way = pressure > 0.0;
        } else if !near.is_empty() && !walls.near.is_empty() {
            yielding.intent = bend(situation, wish, &demands, near, walls);
        }
        if wanted != wish || self.concession != DVec2::ZERO {
            self.concession = self.concession.lerp(wanted - wish, (situation.beats / EASING).min(1.0));
            if wanted == wish && self.concession.length() < 0.01 * situation.speed {
                self.concession = DVec2::ZERO;
            }
            yielding.velocity = (wish + self.concession).clamp_length_max(situation.speed);
        }
        yielding
    }
}

/// Neighbours, each with the speed at which the actor must move away from it.
type Demands<'a> = ArrayVec<(&'a Near<'a>, f64), MAX_NEAR>;

/// Alternating projections settle on the corner where the demands and the walls meet, or on a compromise if there is none.
fn bend(situation: &Situation, mut velocity: DVec2, demands: &Demands, near: &[Near], walls: &Walls) -> DVec2 {
    for round in 0..if walls.near.is_empty() { 2 } else { 8 } {
        let before = velocity;
        for &(near, speed) in demands {
            let (away, lack) = (-near.towards, speed + velocity.dot(near.towards));
            if lack > 0.0 {
                velocity += away * lack;
                if round == 0 && speed > 0.0 {
                    let path = near.signal.intent.as_dvec2().normalize_or_zero();
                    velocity += path.perp() * (SIDESTEP * speed.min(lack)).copysign(path.perp_dot(away));
                }
            }
        }
        let immovables = near.iter().filter(|near| near.signal.is_immovable()).map(|near| (near.towards, near.gap));
        for (towards, gap) in walls.near.iter().map(|wall| (wall.towards, wall.gap)).chain(immovables) {
            velocity -= towards * (velocity.dot(towards) - gap.max(0.0) / (0.25 * situation.beat)).max(0.0);
        }
        if velocity == before {
            break;
        }
    }
    velocity.clamp_length_max(situation.speed)
}
