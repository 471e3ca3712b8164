//! Who gives way to whom, and how.
//!
//! An actor that is held up by someone going another way makes a claim, and those going its way share it. The older claim wins
//! and is passed on through everyone who has to make room, much as in priority inheritance with backtracking (Okumura, Machida,
//! Défago and Tamura, 2019). So one side gets a narrow place until its convoy is through, and the other backs out.

use super::signal::{Claim, MAX_NEAR, MAX_SHOVES, Near, Signal, Stance};
use super::traits::Situation;
use super::walls::Walls;
use glam::{DVec2, Vec2};

/// Room is made this many beats before it is needed.
const NOTICE: f64 = 1.5;
/// How much of a step aside goes with each step back.
const SIDESTEP: f64 = 0.8;
/// Neighbours within this many scales are part of the same jam.
const CLOSE: f64 = 1.0;
/// A claim lapses after this many beats of free walking.
const LAPSE: f64 = 6.0;
/// A claim older than this many beats is no longer shared with newcomers, so that an endless stream cannot starve the other side.
const CONVOY: f64 = 80.0;

#[derive(Default)]
pub struct RightOfWay {
    age: f32,
    origin: u32,
    insists: bool,
    /// Beats since the actor was last held up.
    free_for: f64,
}

/// The outcome of giving way.
pub struct Yielding {
    pub velocity: DVec2,
    /// What others must make room for.
    pub intent: DVec2,
    /// The claim that forces the actor to move, and how often it has been passed on.
    pub borrowed: Option<(Claim, u8)>,
    pub is_giving_way: bool,
}

fn has_say(signal: &Signal) -> bool {
    signal.stance == Stance::Walking || signal.shoves > 0
}

fn are_companions(one: &Signal, other: &Signal) -> bool {
    let is_plain = |signal: &Signal| signal.stance == Stance::Walking && signal.shoves == 0;
    is_plain(one) && is_plain(other) && one.claim.priority == other.claim.priority
        && (one.claim == other.claim || (!one.insists && !other.insists && one.goes_same_way(other.heading)))
}

/// Whether `own` must give way to `other`. Both reach the same verdict.
#[inline]
pub fn gives_way(own: &Signal, other: &Signal) -> bool {
    if own.stance == Stance::Fixed || !has_say(other) || (other.shoves == 0 && own.has_settled_at(other.target, other.radius) && !other.insists) {
        return false;
    }
    if !has_say(own) {
        return true;
    }
    if !are_companions(own, other) {
        let rank = |signal: &Signal| (signal.claim, MAX_SHOVES - signal.shoves, signal.lot());
        return rank(other) > rank(own);
    }
    let (common_way, lead) = (own.heading + other.heading, (other.position - own.position).as_vec2());
    if common_way.length_squared() < 0.25 || common_way.dot(lead) == 0.0 { other.lot() > own.lot() } else { common_way.dot(lead) > 0.0 }
}

/// The speed at which an actor `gap` away in the direction `away` must leave, to make room for `other`. It may be negative.
#[inline]
pub fn demanded_speed(other: &Signal, away: DVec2, gap: f64, beat: f64) -> f64 {
    other.intent.as_dvec2().dot(away) - gap.max(0.0) / (NOTICE * beat)
}

impl RightOfWay {
    pub fn claim(&self, priority: i32) -> (Claim, bool) {
        (Claim { priority, age: self.age, origin: self.origin }, self.insists)
    }

    /// Makes a claim that beats all those nearby.
    pub fn insist(&mut self, own: &Signal, near: &[Near]) {
        let oldest = near.iter().fold(self.age, |oldest, near| oldest.max(near.signal.claim.age));
        *self = RightOfWay { age: oldest + 1.0, origin: own.lot(), insists: true, free_for: 0.0 };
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
                is_contested |= other.stance == Stance::Walking && own.heading.dot(towards.as_vec2()) > 0.0;
            } else if other.shoves == 0 && !other.insists && !self.insists && (other.claim.age, other.claim.origin) > (self.age, self.origin) && other.claim.age < self.age + convoy {
                (self.age, self.origin, self.free_for) = (other.claim.age, other.claim.origin, 0.0);
            }
        }
        if is_contested || (!own.is_unhindered && !self.insists) {
            self.free_for = 0.0;
        }
        if self.free_for > LAPSE {
            *self = RightOfWay::default();
        } else if self.age > 0.0 {
            self.age += situation.seconds as f32;
        } else if is_contested && !own.is_unhindered {
            (self.age, self.origin) = (situation.seconds as f32, own.lot());
        }
    }
}

/// Bends `wish` so that it makes room for those with the right of way.
#[inline]
pub fn give_way(situation: &Situation, own: &Signal, wish: DVec2, near: &[Near], walls: &Walls) -> Yielding {
    let mut demands = arrayvec::ArrayVec::<(&Near, f64), MAX_NEAR>::new();
    let mut borrowed: Option<(Claim, u8)> = None;
    for near in near.iter().filter(|near| near.signal.intent != Vec2::ZERO || near.signal.stance == Stance::Walking) {
        let (other, speed) = (near.signal, demanded_speed(near.signal, -near.towards, near.gap, situation.beat));
        if speed > -situation.speed && gives_way(own, other) {
            demands.push((near, speed));
            let is_stronger = borrowed.is_none_or(|(claim, shoves)| (other.claim, shoves) > (claim, other.shoves + 1));
            if speed > 0.0 && other.shoves < MAX_SHOVES && is_stronger && !are_companions(own, other) {
                borrowed = Some((other.claim, other.shoves + 1));
            }
        }
    }
    if demands.is_empty() {
        return Yielding { velocity: wish, intent: wish, borrowed, is_giving_way: false };
    }
    // Alternating projections settle on the corner where the demands and the walls meet, or on a compromise if there is none.
    let bend = |mut velocity: DVec2| {
        for round in 0..3 {
            for &(near, speed) in &demands {
                let (away, lack) = (-near.towards, speed + velocity.dot(near.towards));
                if lack > 0.0 {
                    velocity += away * lack;
                    if round == 0 && speed > 0.0 {
                        let path = near.signal.intent.as_dvec2().normalize_or_zero();
                        let side = if path.perp_dot(away) >= 0.0 { 1.0 } else { -1.0 };
                        velocity += path.perp() * (side * SIDESTEP * speed.min(lack));
                    }
                }
            }
            let immovables = near.iter().filter(|near| near.signal.is_immovable()).map(|near| (near.towards, near.gap));
            for (towards, gap) in walls.near.iter().map(|wall| (wall.towards, wall.gap)).chain(immovables) {
                velocity -= towards * (velocity.dot(towards) - gap.max(0.0) / (0.25 * situation.beat)).max(0.0);
            }
        }
        velocity.clamp_length_max(situation.speed)
    };
    let velocity = bend(wish);
    // A borrowed claim covers only the retreat, not the actor's own errand.
    let intent = if borrowed.is_some() && wish != DVec2::ZERO { bend(DVec2::ZERO) } else { velocity };
    Yielding { velocity, intent, borrowed, is_giving_way: demands.iter().any(|&(_, speed)| speed > 0.0) }
}
