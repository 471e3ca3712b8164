//! Getting round a mass of actors, which circling them one by one cannot do.
//!
//! An actor that is held up turns further and further aside, and back as it gets on. In the open that makes a roundabout, in a
//! corridor two lanes, and at a crowded target a flow round those who have settled.

use super::navigator::Guidance;
use super::signal::{Near, Signal};
use super::traits::Situation;
use crate::geometry::unit_at;
use glam::DVec2;

/// How an actor veers in some circumstances. Angles are in radians, and rates in radians a beat.
struct Manner {
    limit: f64,
    /// It turns further while it achieves less than this share of its wish.
    content_with: f64,
    outwards: f64,
    back: f64,
}

const NOT_AT_ALL: Manner = Manner { limit: 0.0, content_with: 0.0, outwards: 0.0, back: 0.0 };
const AMONG_WALKERS: Manner = Manner { limit: 1.2, content_with: 0.5, outwards: 0.5, back: 0.2 };
const NEARING_HEAP: Manner = Manner { limit: 1.4, content_with: 0.8, ..AMONG_WALKERS };
const ROUND_HEAP: Manner = Manner { limit: 2.6, content_with: 0.8, outwards: 1.0, back: 0.5 };
/// The rate at which it returns to within the limit.
const STRAIGHTENING: f64 = 1.5;
/// An actor veers only while its way is straight for this many scales, so that it does not leave the queue at a door.
const OPEN_WAY: f64 = 16.0;
/// It begins to spread out this many scales before a heap.
const HEAP_APPROACH: f64 = 10.0;

#[derive(Default)]
pub struct Veering {
    angle: f64,
    is_leftwards: bool,
    /// How often a wall has turned it back.
    pub reversals: u32,
    /// The share of its wish that the last move achieved.
    pub achieved: f64,
}

impl Veering {
    /// Returns the direction to walk in. `reach` is how far from the target the actor may settle.
    #[inline]
    pub fn turn(&mut self, situation: &Situation, own: &Signal, near: &[Near], guidance: &Guidance, reach: f64) -> DVec2 {
        if self.angle == 0.0 && (near.is_empty() || self.achieved >= ROUND_HEAP.content_with) {
            return guidance.direction;
        }
        let has_fellow = || near.iter().any(|near| is_fellow(situation, own, near));
        let (manner, is_at_heap) = match guidance.remaining - reach {
            ..=0.0 => (NOT_AT_ALL, false),
            _ if guidance.is_last_leg && touches_heap(situation, own, near) => (ROUND_HEAP, true),
            beyond if guidance.is_last_leg && beyond < HEAP_APPROACH * situation.scale && has_fellow() => (NEARING_HEAP, true),
            _ if guidance.straight > OPEN_WAY * situation.scale && !near.is_empty() => (AMONG_WALKERS, false),
            _ => (NOT_AT_ALL, false),
        };
        // Walkers all keep right. A heap is passed on whichever side the actor is already sliding to.
        if self.angle == 0.0 && self.reversals == 0 {
            self.is_leftwards = is_at_heap && own.heading.perp_dot(own.velocity) > 0.0;
        }
        let rate = match self.achieved < manner.content_with {
            _ if self.angle > manner.limit => -STRAIGHTENING,
            true => manner.outwards,
            false => -manner.back,
        };
        self.angle = (self.angle + rate * situation.beats.min(1.0)).clamp(0.0, manner.limit.max(self.angle));
        guidance.direction.rotate(unit_at(if self.is_leftwards { self.angle } else { -self.angle }))
    }

    pub fn is_straight(&self) -> bool {
        self.angle == 0.0
    }

    /// Tries the other way round a heap, if a wall has stopped this one.
    pub fn meet_wall(&mut self) {
        if self.angle > NEARING_HEAP.limit + 0.2 {
            (self.angle, self.is_leftwards, self.reversals) = (0.1, !self.is_leftwards, self.reversals + 1);
        }
    }
}

/// Whether `near` is close by and bound for the same place.
#[inline]
pub fn is_fellow(situation: &Situation, own: &Signal, near: &Near) -> bool {
    near.gap < situation.scale && near.signal.shares_target_with(own)
}

#[inline]
pub fn touches_heap(situation: &Situation, own: &Signal, near: &[Near]) -> bool {
    near.iter().any(|near| near.gap < 0.5 * situation.scale && near.signal.has_settled_before(own))
}
