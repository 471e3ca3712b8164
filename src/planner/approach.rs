//! From one free start to a goal, or else to the nearest point to it that can be reached.
//!
//! Free points are tried in order of their distance from the goal. Each failure yields a fence that rules out others.

use super::race::{Outcome, Race};
use super::search::{Ending, Limits};
use crate::scene::{FreePoint, NearestFree, Space, add_distinct};
use glam::DVec2;

/// A goal is given up after this many failures that no fence explains.
const MAX_UNEXPLAINED: u32 = 16;

/// Where an approach ended.
#[derive(Clone, Copy)]
pub struct Arrival {
    pub ending: Ending,
    /// The point reached instead of the goal.
    pub substitute: Option<FreePoint>,
}

pub enum Step {
    Arrived(Arrival),
    /// With the point that was tried instead of the goal.
    TooLong(Option<FreePoint>),
    GaveUp,
    Paused,
}

#[derive(Default)]
pub struct Approach {
    /// Whether the actor fits at the goal, as far as is known.
    pub is_goal_free: bool,
    start: DVec2,
    goal: DVec2,
    longest: f64,
    nearest: NearestFree,
    /// The points being tried, all equally near the goal; empty while the goal itself is.
    batch: Vec<FreePoint>,
    /// A point short of the goal, which waits until those that count as the goal itself have failed.
    held_back: Option<FreePoint>,
    is_racing: bool,
    unexplained: u32,
}

impl Approach {
    pub fn begin(&mut self, space: &Space, race: &mut Race, start: DVec2, goal: DVec2, longest: f64) {
        (self.start, self.goal, self.longest, self.unexplained) = (start, goal, longest, 0);
        self.batch.clear();
        self.held_back = None;
        race.forget();
        self.nearest.begin(goal, start);
        self.is_goal_free = space.is_free(goal);
        self.is_racing = self.is_goal_free;
        // A goal within rounding of a thin wall is reached from either side.
        let reach = space.largest_touching_reach();
        if self.is_goal_free
            && space.radius < reach
            && let Some(edge) = space.edge_over(goal, reach)
        {
            self.batch.push(FreePoint { point: goal, distance: 0.0, edge });
            self.is_racing = false;
        }
        if self.is_racing {
            race.search.targets.set_points(std::iter::once(goal));
            race.begin(start, Limits { longest, greed: 1.0 }, true);
        }
    }

    /// Works until the total effort reaches `limit`. Where it pauses makes no difference to the result.
    pub fn advance(&mut self, space: &Space, race: &mut Race, limit: u64) -> Step {
        loop {
            if !self.is_racing {
                if !self.fill_batch(space, race, limit) {
                    return Step::Paused;
                }
                if self.batch.is_empty() || self.unexplained == MAX_UNEXPLAINED {
                    return Step::GaveUp;
                }
                self.is_goal_free |= self.is_at_goal(space, &self.batch[0]);
                race.search.targets.set_points(self.batch.iter().map(|free| free.point));
                race.begin(self.start, Limits { longest: self.longest, greed: 1.0 }, true);
                self.is_racing = true;
            }
            let substitute = |number: u32| self.batch.get(number as usize).filter(|free| !self.is_at_goal(space, free)).copied();
            match race.advance(space, limit) {
                Outcome::Paused => return Step::Paused,
                Outcome::Found(ending, mark) => return Step::Arrived(Arrival { ending, substitute: substitute(mark.goal) }),
                Outcome::TooLong => return Step::TooLong(substitute(0)),
                Outcome::Unreachable(Some((outcast, distance))) => {
                    self.nearest.skip_within(distance - outcast.distance(self.goal))
                }
                Outcome::Unreachable(None) => self.unexplained += 1,
            }
            self.batch.clear();
            self.is_racing = false;
        }
    }

    fn is_at_goal(&self, space: &Space, free: &FreePoint) -> bool {
        free.distance <= space.touching_reach(self.goal, free.edge)
    }

    /// Collects the next points that no fence shuts off. Returns false if the work ran out first.
    fn fill_batch(&mut self, space: &Space, race: &mut Race, limit: u64) -> bool {
        loop {
            let farthest =
                self.batch.first().map_or(f64::MAX, |first| first.distance + space.touching_reach(first.point, first.edge));
            let is_goal_in_batch = self.batch.first().is_some_and(|first| self.is_at_goal(space, first));
            match self.held_back.take().or_else(|| race.search.effort.next_free(&mut self.nearest, space, farthest, limit)) {
                None => return race.search.effort.total() < limit,
                Some(free) if race.fences.shut_off(free.point) => {}
                Some(free) if is_goal_in_batch && !self.is_at_goal(space, &free) => {
                    self.held_back = Some(free);
                    return true;
                }
                Some(free) => add_distinct(space, &mut self.batch, free),
            }
        }
    }
}
