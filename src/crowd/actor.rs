//! One member of a crowd.

use super::neighbours::Member;
use super::parties::Membership;
use crate::steering::{Outcome, Pilot, Stance, Traits};
use arrayvec::ArrayVec;
use glam::DVec2;

/// Names an actor in its crowd. It is never 0, stays under 2^53, and is never used again.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ActorId(pub u64);

/// Everything about an actor but its place and its orders.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct ActorOptions {
    /// Its body and temper.
    pub traits: Traits,
    /// The groups that it belongs to, one bit each.
    pub groups: u32,
    /// It and the members of these groups pass through each other.
    pub ignored_groups: u32,
}

impl ActorOptions {
    /// The defaults, for a disk of this radius and top speed.
    pub fn new(radius: f32, max_speed: f32) -> ActorOptions {
        ActorOptions { traits: Traits::new(radius, max_speed), ..ActorOptions::default() }
    }
}

/// Where the crowd keeps an actor for its neighbours to find.
#[derive(Clone, Copy, PartialEq)]
pub enum Listing {
    Awake,
    /// At rest, but still sorted with those awake until enough have gathered to sort the sleepers again.
    Dozing,
    /// At this place among the sleepers.
    Asleep(u32),
}

/// What every step reads comes first, next to the same of the pilot's.
#[repr(C)]
pub struct Actor {
    /// If it looks round in the step under way: its move, once that is worked out.
    pub movement: Option<DVec2>,
    pub listing: Listing,
    pub groups: u32,
    pub ignored_groups: u32,
    /// It does not coast in the step under way, which may thus change more than its position.
    pub is_looking: bool,
    pub pilot: Pilot,
    pub leader: Option<ActorId>,
    pub membership: Option<Membership>,
    /// The outcome that the last event told of.
    pub reported: Outcome,
    pub is_queued: bool,
    /// Its share in the crowd's stamp of immovable actors.
    pub stamp: u64,
    /// Resting neighbours that it needs awake.
    pub disturbed: ArrayVec<u32, 6>,
}

impl Actor {
    pub fn new(pilot: Pilot, options: &ActorOptions) -> Actor {
        Actor {
            pilot,
            groups: options.groups,
            ignored_groups: options.ignored_groups,
            leader: None,
            listing: Listing::Awake,
            membership: None,
            reported: Outcome::Pending,
            is_queued: false,
            stamp: 0,
            movement: None,
            is_looking: false,
            disturbed: ArrayVec::new(),
        }
    }

    #[inline]
    pub fn member(&self) -> Member {
        Member {
            signal: self.pilot.signal,
            scale: self.pilot.traits.scale() as f32,
            groups: self.groups,
            ignored_groups: self.ignored_groups,
            is_gone: false,
        }
    }

    #[inline]
    pub fn wanted_membership(&self) -> Option<Membership> {
        let (radius, is_settled) = (self.pilot.traits.radius, self.pilot.signal.stance == Stance::Settled);
        self.pilot.target().map(|target| Membership { target: target.as_vec2(), radius, is_settled })
    }

    /// What it adds to the stamp of the immovable actors.
    #[inline]
    pub fn standing_stamp(&self) -> u64 {
        if self.pilot.signal.stance == Stance::Fixed { self.pilot.signal.stamp() } else { 0 }
    }
}
