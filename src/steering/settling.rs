//! When an actor has got as near to its target as it will, and when it has to set off again.

use super::navigator::Guidance;
use super::signal::{Near, Signal};
use super::traits::Situation;
use super::veering::Veering;
use glam::DVec2;

/// An actor that has settled goes back once it is this many scales from its place.
const DISPLACED: f64 = 0.3;
/// An actor counts as wedged among those settled after this many beats at under this share of its speed.
const WEDGED: (f64, f64) = (1.0, 0.15);
/// It gives up flowing round a heap after this many beats in contact with it, for each scale of the heap's radius.
const LAP: f64 = 8.0;

/// How far from their target actors may settle, given the sum of their squared radii. They then cover over half of the ground.
pub fn widest_heap(area: f64) -> f64 {
    (1.9 * area).sqrt()
}

#[derive(Default)]
pub struct Settling {
    /// Where the actor settled, and where its route ended then.
    place: Option<(DVec2, DVec2)>,
    /// Beats spent against those settled at its target, and beats for which they have held it fast.
    waited: f64,
    wedged: f64,
}

impl Settling {
    pub fn is_settled(&self) -> bool {
        self.place.is_some()
    }

    /// Whether the actor is still where it settled, for the same end.
    #[inline]
    pub fn stays(&mut self, situation: &Situation, end: DVec2) -> bool {
        let tolerance = DISPLACED * situation.scale;
        self.place = self.place.filter(|&(place, old_end)| {
            // One that stands right on its target keeps to it exactly.
            old_end.distance(end) <= if place == old_end { 0.0 } else { tolerance }
                && place.distance(situation.position) < tolerance
        });
        self.place.is_some()
    }

    pub fn settle(&mut self, place: DVec2, end: DVec2) {
        *self = Settling { place: Some((place, end)), ..Settling::default() };
    }

    /// Whether the actor has got as near as those settled at its target allow. Beyond `reach` it first flows round them.
    #[inline]
    pub fn has_joined(
        &mut self,
        situation: &Situation,
        own: &Signal,
        near: &[Near],
        guidance: &Guidance,
        reach: f64,
        veering: &Veering,
    ) -> bool {
        let is_member_ahead = |near: &&Near| {
            near.gap < 0.1 * situation.scale && near.signal.has_settled_before(own) && near.towards.dot(guidance.direction) > 0.0
        };
        let Some(member) = near.iter().find(is_member_ahead) else {
            self.wedged = 0.0;
            return false;
        };
        let is_wedged = f64::from(own.velocity.length()) < WEDGED.1 * situation.speed && veering.is_straight();
        (self.waited, self.wedged) = (self.waited + situation.beats, if is_wedged { self.wedged + situation.beats } else { 0.0 });
        // A member that has itself settled too far out has already found that walls leave no room nearer in.
        let is_overflowing = f64::from(member.signal.position.as_vec2().distance(member.signal.target)) > reach + situation.scale;
        let has_looked_enough =
            veering.reversals >= 2 || self.waited > if is_overflowing { 2.0 } else { LAP * guidance.remaining / situation.scale };
        has_looked_enough || (self.wedged > WEDGED.0 && (guidance.remaining <= reach || !guidance.is_last_leg))
    }
}
