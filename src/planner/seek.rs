//! From one free start to the nearest of some goals, or to within range of one.
//!
//! Goals join in by their straight distance. A search among those that have joined needs look no further than the next one's
//! distance, so far goals cost nothing when a near one can be reached.

use super::options::Request;
use super::race::{Outcome, Race};
use super::search::{Ending, Limits};
use super::targets::Mark;
use super::zone::{Outliner, Zone, is_in_range};
use crate::geometry::Queue;
use crate::scene::{NearestFree, Space};
use glam::{DVec2, Vec2};

/// Each round admits goals up to this many times as far as the nearest that was left out.
const WIDENING: f64 = 1.4;
/// When any way will do, the distance still to go counts this many times as much as the way so far.
const GREED: f64 = 3.0;

#[derive(Default)]
pub struct Seek {
    start: DVec2,
    longest: f64,
    /// The goals that have yet to join, by straight distance.
    waiting: Queue,
    /// Those this near join the round that is being made ready.
    admitted: f64,
    outliner: Outliner,
    nearest: NearestFree,
    is_racing: bool,
}

impl Seek {
    pub fn begin(&mut self, race: &mut Race, request: &Request, start: DVec2, goals: &[Vec2], longest: f64) {
        (self.start, self.longest, self.is_racing) = (start, longest, false);
        self.waiting.clear();
        self.outliner.clear();
        // The queue gives the highest number first among equals, and the lowest is wanted.
        (0..).zip(goals).for_each(|(number, goal)| self.waiting.push(start.distance(goal.as_dvec2()), !number));
        race.forget();
        race.search.effort.other += goals.len() as u64 / 16;
        self.admit_more(request);
    }

    /// No path to a goal that has yet to join is shorter than this.
    fn least_left_out(&self, request: &Request) -> f64 {
        (self.waiting.least_key() - f64::from(request.options.range)).max(0.0)
    }

    fn admit_more(&mut self, request: &Request) {
        self.admitted = (WIDENING * self.least_left_out(request)).min(self.longest).min(f64::MAX);
    }

    /// Works until the total effort reaches `limit`. Where it pauses makes no difference to the result.
    pub fn advance(&mut self, space: &Space, race: &mut Race, request: &Request, goals: &[Vec2], limit: u64) -> Outcome {
        loop {
            while !self.is_racing && (self.outliner.is_busy() || self.least_left_out(request) <= self.admitted) {
                if race.search.effort.total() >= limit {
                    return Outcome::Paused;
                } else if self.outliner.is_busy() {
                    self.outliner.step(space, &mut race.search.targets);
                } else if let Some(number) = self.waiting.pop().map(|item| !item)
                    && self.join(space, race, request, goals[number as usize].as_dvec2(), number)
                {
                    return Outcome::Found(Ending::standing(self.start), Mark::at(self.start, number));
                }
                race.search.effort.other += std::mem::take(&mut self.outliner.work);
            }
            let left_out = self.least_left_out(request);
            let is_last_round = left_out > self.longest.min(f64::MAX);
            if !std::mem::replace(&mut self.is_racing, true) {
                let longest = left_out.min(self.longest);
                let greed = if request.is_yes_or_no && longest.is_infinite() { GREED } else { 1.0 };
                race.begin(self.start, Limits { longest, greed }, is_last_round && !request.is_yes_or_no);
            }
            match race.advance(space, limit) {
                Outcome::Unreachable(_) | Outcome::TooLong if !is_last_round => {}
                Outcome::Unreachable(_) if left_out.is_finite() => return Outcome::TooLong,
                outcome => return outcome,
            }
            self.is_racing = false;
            self.admit_more(request);
        }
    }

    /// Makes targets of a goal. Returns whether the start is already in range of it.
    fn join(&mut self, space: &Space, race: &mut Race, request: &Request, goal: DVec2, number: u32) -> bool {
        let (range, sight) = (request.options.range.into(), request.options.sight.map(|sight| sight.filter(space.scene)));
        let (targets, reach) = (&mut race.search.targets, space.largest_touching_reach());
        race.search.effort.other += 1;
        if range > 0.0 && is_in_range(space, self.start, goal, range, sight) {
            return true;
        }
        let (count_before, zone_count) = (targets.count(), targets.zones.len());
        if let Some(zone) = Zone::new(goal, range, number, sight) {
            self.outliner.begin(space, &mut self.nearest, self.start, zone, targets);
            targets.range = targets.zones.last().map_or(0.0, |zone| zone.range).max(targets.range);
        }
        // A goal inside something that blocks only sight has no zone, but the disk may still stand on it.
        if targets.zones.len() == zone_count {
            let is_free = space.is_free(goal);
            targets.marks.extend(is_free.then_some(Mark::at(goal, number)));
            // A goal within rounding of an obstacle is reached beside it, and from either side of a thin wall.
            if (!is_free || space.radius < reach) && space.edge_over(goal, reach).is_some() {
                self.nearest.begin(goal, self.start);
                while let Some(free) = self.nearest.next(space, reach, u64::MAX) {
                    let is_touching = free.distance <= space.touching_reach(goal, free.edge);
                    targets.marks.extend(is_touching.then_some(Mark::at(free.point, number)));
                }
                race.search.effort.other += self.nearest.work;
            }
        }
        targets.centers.extend((targets.count() > count_before).then_some(goal));
        false
    }
}
