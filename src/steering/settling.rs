//! When an actor has got as near to its target as it will, and when it has to set off again.

use super::navigator::Guidance;
use super::signal::{Near, Signal};
use super::traits::Situation;
use super::veering::Veering;
use glam::DVec2;

/// An actor that has settled goes back once it is this many scales from its place.
const DISPLACED: f64 = 0.3;
/// An actor touches a member within this many scales.
const TOUCHING: f64 = 0.1;
/// An actor counts as wedged among those settled after this many beats at under this share of its speed.
pub const WEDGED: (f64, f64) = (1.0, 0.15);
/// It gives up flowing round a heap after this many beats in contact with it, for each scale of the heap's radius.
const LAP: f64 = 8.0;

/// One on the target and a ring round it.
const FEW: u32 = 7;

/// The actors sent to one point.
#[derive(Clone, Copy, Default)]
pub struct Party {
    /// How far from the target the next may settle.
    pub reach: f64,
    /// Nobody else is still to come, so there is no call to pack tightly.
    pub is_last: bool,
}

impl Party {
    /// How far out any of `count` members may settle, if `area` is the sum of their squared radii. They then cover half of the
    /// ground. Many can pack a little tighter than that; a few need all of it to fit into each other's hollows.
    pub fn widest_reach(count: u32, area: f64) -> f64 {
        (if count <= FEW { 1.999 } else { 1.93 } * area).sqrt()
    }
}

#[derive(Default)]
pub struct Settling {
    /// Where the actor settled, and where its route ended then.
    place: Option<(DVec2, DVec2)>,
    /// It got all the way there, and did not only join those who had.
    is_in_place: bool,
    /// Beats spent against those settled at its target, and beats for which they have held it fast.
    waited: f64,
    wedged: f64,
    pub is_walled_out: bool,
    /// Beats spent looking for room within range of the target.
    pub searched: f64,
}

impl Settling {
    pub fn is_settled(&self) -> bool {
        self.place.is_some()
    }

    pub fn is_in_place(&self) -> bool {
        self.is_in_place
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

    pub fn settle(&mut self, place: DVec2, end: DVec2, is_in_place: bool) {
        let searched = if is_in_place { 0.0 } else { self.searched };
        *self = Settling {
            place: Some((place, end)),
            is_in_place,
            searched,
            is_walled_out: self.is_walled_out,
            ..Settling::default()
        };
    }

    /// Whether the actor has got as near as those settled at its target allow. Beyond the party's reach it first flows round them.
    #[inline]
    pub fn has_joined(
        &mut self,
        situation: &Situation,
        own: &Signal,
        near: &[Near],
        guidance: &Guidance,
        party: Party,
        veering: &Veering,
    ) -> bool {
        let is_member_ahead = |near: &&Near| {
            near.gap < TOUCHING * situation.scale
                && near.signal.has_settled_before(own)
                && near.towards.dot(guidance.direction) > 0.0
        };
        let Some(member) = near.iter().find(is_member_ahead) else {
            self.wedged = 0.0;
            return false;
        };
        let is_wedged = f64::from(own.velocity.length()) < WEDGED.1 * situation.speed && veering.is_straight();
        (self.waited, self.wedged) = (self.waited + situation.beats, if is_wedged { self.wedged + situation.beats } else { 0.0 });
        let is_held = self.wedged > WEDGED.0;
        if guidance.remaining <= party.reach {
            self.is_walled_out = false;
            return is_held || (party.is_last && guidance.remaining > 2.2 * f64::from(own.radius));
        }
        self.is_walled_out =
            veering.reversals >= 2 || (is_held && !guidance.is_last_leg) || (member.signal.is_walled_out && self.waited > 2.0);
        self.is_walled_out || self.waited > LAP * guidance.remaining / situation.scale
    }
}
