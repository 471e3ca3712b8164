//! Tells those who keep a route whether the scene has changed, and whether a shorter way may have opened.

use crate::geometry::Bounds;

/// Someone who has missed more openings than this assumes that one of them mattered.
const REMEMBERED: usize = 64;

#[derive(Clone)]
pub struct History {
    /// Goes up with every edit.
    pub revision: u64,
    opening_count: u64,
    /// Where obstacles went away lately, in a ring.
    openings: [Bounds; REMEMBERED],
}

/// A moment in a scene's history.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Moment {
    pub revision: u64,
    opening_count: u64,
}

impl Default for History {
    fn default() -> History {
        History { revision: 1, opening_count: 0, openings: [Bounds::EMPTY; REMEMBERED] }
    }
}

impl History {
    pub fn note_opening(&mut self, bounds: Bounds) {
        self.openings[self.opening_count as usize % REMEMBERED] = bounds;
        self.opening_count += 1;
    }

    #[inline]
    pub fn now(&self) -> Moment {
        Moment { revision: self.revision, opening_count: self.opening_count }
    }

    pub fn has_opened_since(&self, moment: Moment, matters: impl Fn(Bounds) -> bool) -> bool {
        self.opening_count.wrapping_sub(moment.opening_count) > REMEMBERED as u64
            || (moment.opening_count..self.opening_count).any(|number| matters(self.openings[number as usize % REMEMBERED]))
    }
}
