//! Whether an actor stands inside an obstacle, and its way out.

use super::traits::Situation;
use super::walls::Walls;
use glam::DVec2;

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Footing {
    /// It has been put somewhere new.
    #[default]
    Unknown,
    /// It was clear of every fill at this revision.
    Free(u64),
    NeedsExit,
    /// The way out, if there is one, and the revision that it was found at.
    Leaving(Option<DVec2>, u64),
}

impl Footing {
    /// Returns the small move that frees the actor, usually none; or `None` if it has to step out of an obstacle.
    #[inline]
    pub fn find(&mut self, situation: &Situation, walls: &mut Walls) -> Option<DVec2> {
        let now = situation.space.scene.history.revision;
        let is_outside =
            |relief: &DVec2| *self == Footing::Free(now) || situation.space.fill_over(situation.position + relief, 0).is_none();
        let relief = walls.relief(situation).filter(is_outside);
        *self = match *self {
            _ if relief.is_some() => Footing::Free(now),
            Footing::Leaving(exit, revision) if revision == now && exit != Some(situation.position) => *self,
            _ => Footing::NeedsExit,
        };
        relief
    }
}
