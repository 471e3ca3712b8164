//! One query from end to end: its ways out of the start, and the stages that it goes through from each.

use super::approach::{Approach, Arrival, Step};
use super::near_side::NearSide;
use super::options::{Reason, Request};
use super::race::{Outcome, Race};
use super::search::Ending;
use super::seek::Seek;
use super::trail::Trail;
use crate::geometry::Polyline;
use crate::scene::{FreePoint, Placement, Space};
use glam::{DVec2, Vec2};

#[derive(Clone, Copy, Default, PartialEq)]
enum Stage {
    /// For any of several goals, or a range.
    Seeking,
    /// For one goal, or else the nearest point to it.
    Approaching,
    TryingNearSide,
    #[default]
    Done,
}

/// The result so far, which is in the trail.
#[derive(Clone, Copy)]
struct Score {
    /// How far from the goal it ends.
    gap: f64,
    length: f64,
    reason: Reason,
}

#[derive(Default)]
pub struct Query {
    pub request: Request,
    pub goals: Vec<Vec2>,
    pub race: Race,
    pub placement: Placement,
    /// The way out of the start that is being tried.
    exit: usize,
    stage: Stage,
    seek: Seek,
    approach: Approach,
    near_side: NearSide,
    /// The number of the goal that is nearest in a straight line.
    nearest_goal: u32,
    score: Option<Score>,
}

impl Query {
    /// Makes the trail the start alone, and finds the ways out of it. Returns whether there is anywhere to search from.
    pub fn leave(&mut self, space: &Space, request: Request, tie_break: Vec2, trail: &mut Trail) -> bool {
        (self.request, self.exit, self.stage, self.score) = (request, 0, Stage::Done, None);
        self.race.search.effort.reset(request.options.record_rays);
        self.placement.exits.clear();
        trail.clear();
        trail.points.push(request.start);
        (trail.reason, trail.revision) = (Reason::StartBlocked, space.scene.history.revision);
        if space.is_free(request.start.as_dvec2()) {
            return true;
        }
        self.placement.step_out(space, request.start.as_dvec2(), tie_break.as_dvec2());
        self.race.search.effort.other += self.placement.nearest.work;
        !self.placement.exits.is_empty()
    }

    /// Until the query is finished, `space` must stay the same.
    pub fn begin(&mut self, space: &Space, request: Request, goals: &[Vec2], trail: &mut Trail) {
        self.goals.clear();
        self.goals.extend_from_slice(goals);
        let distance = |number: &usize| goals[*number].as_dvec2().distance_squared(request.start.as_dvec2());
        self.nearest_goal = (0..goals.len()).min_by(|one, other| distance(one).total_cmp(&distance(other))).unwrap_or(0) as u32;
        if self.leave(space, request, self.goal(), trail) {
            self.begin_exit(space);
        }
        trail.goal = self.nearest_goal;
    }

    pub fn is_done(&self) -> bool {
        self.stage == Stage::Done
    }

    pub fn abandon(&mut self) {
        (self.stage, self.race.atlas) = (Stage::Done, None);
    }

    fn goal(&self) -> Vec2 {
        self.goals[self.nearest_goal as usize]
    }

    /// Where the search starts, and how much of `longest` is left there.
    pub fn departure(&self, longest: f64) -> (DVec2, f64) {
        let exit = self.placement.exits.get(self.exit);
        exit.map_or((self.request.start.as_dvec2(), longest), |exit| (exit.point, (longest - exit.distance).max(0.0)))
    }

    fn is_for_one_point(&self) -> bool {
        self.goals.len() == 1 && self.request.options.range == 0.0
    }

    fn begin_exit(&mut self, space: &Space) {
        if self.is_for_one_point() && !self.request.is_yes_or_no {
            return self.begin_approach(space);
        }
        let (start, longest) = self.departure(self.request.options.longest());
        self.seek.begin(&mut self.race, &self.request, start, &self.goals, longest);
        self.stage = Stage::Seeking;
    }

    fn begin_approach(&mut self, space: &Space) {
        let ((start, longest), goal) = (self.departure(self.request.options.longest()), self.goal().as_dvec2());
        self.approach.begin(space, &mut self.race, start, goal, longest);
        self.stage = Stage::Approaching;
    }

    /// Works until the total effort reaches `limit`, and returns whether the query is finished.
    pub fn advance(&mut self, space: &Space, limit: u64, trail: &mut Trail) -> bool {
        loop {
            let stage = std::mem::take(&mut self.stage);
            let has_finished_stage = match stage {
                Stage::Done => {
                    self.abandon();
                    return true;
                }
                Stage::Seeking => self.go_on_seeking(space, limit, trail),
                Stage::Approaching => self.go_on_approaching(space, limit, trail),
                Stage::TryingNearSide => self.go_on_to_near_side(space, limit, trail),
            };
            if !has_finished_stage {
                self.stage = stage;
                return false;
            } else if self.is_done() && self.exit + 1 < self.placement.exits.len() {
                self.exit += 1;
                self.begin_exit(space);
            }
            trail.reason = self.score.map_or(trail.reason, |score| score.reason);
        }
    }

    fn go_on_seeking(&mut self, space: &Space, limit: u64, trail: &mut Trail) -> bool {
        match self.seek.advance(space, &mut self.race, &self.request, &self.goals, limit) {
            Outcome::Paused => return false,
            // Whether a point beside the goal stands for it depends on the nearer ones, so the answer must be a path's own.
            Outcome::Found(_, mark) if self.is_for_one_point() && mark.point != self.goal().as_dvec2() => {
                self.begin_approach(space)
            }
            Outcome::Found(ending, mark) => {
                if self.improves(Score { gap: 0.0, length: ending.length, reason: Reason::Complete }, 0.0)
                    && !self.request.is_yes_or_no
                {
                    let end = if ending.length == 0.0 && self.request.options.range > 0.0 {
                        self.first_free_point(space)
                    } else if let Some(zone) = self.race.search.targets.zones.iter().find(|zone| zone.goal == mark.goal) {
                        mark.rounded_if(space, |point| zone.is_within_margin(point))
                    } else {
                        self.goals[mark.goal as usize]
                    };
                    self.write(space, Some(&ending), end, trail);
                    trail.goal = mark.goal;
                }
            }
            Outcome::TooLong => self.fail(space, None, Reason::TooLong, trail),
            Outcome::Unreachable(_) if self.request.is_yes_or_no => self.fail(space, None, Reason::WalledOff, trail),
            Outcome::Unreachable(_) => self.begin_approach(space),
        }
        true
    }

    fn shortfall(&self) -> Reason {
        if self.approach.is_goal_free { Reason::WalledOff } else { Reason::GoalBlocked }
    }

    fn go_on_approaching(&mut self, space: &Space, limit: u64, trail: &mut Trail) -> bool {
        match self.approach.advance(space, &mut self.race, limit) {
            Step::Paused => return false,
            Step::GaveUp => self.fail(space, self.race.closest(), self.shortfall(), trail),
            Step::TooLong(substitute) => {
                self.fail(space, None, Reason::TooLong, trail);
                self.consider_near_side(space, substitute, self.departure(self.request.options.longest()).1);
            }
            Step::Arrived(Arrival { ending, substitute }) => {
                let (gap, reason) = substitute.map_or((0.0, Reason::Complete), |free| (free.distance, self.shortfall()));
                let reach = substitute.map_or(0.0, |free| space.touching_reach(free.point, free.edge));
                if self.improves(Score { gap, length: ending.length, reason }, reach) {
                    self.write(space, Some(&ending), substitute.map_or(self.goal(), |free| free.rounded(space)), trail);
                    self.consider_near_side(space, substitute, ending.length);
                }
            }
        }
        true
    }

    fn consider_near_side(&mut self, space: &Space, usual: Option<FreePoint>, length: f64) {
        let goal = self.goal().as_dvec2();
        if let Some(usual) = usual.filter(|_| self.request.options.stay_near && !space.with_radius(0.0).is_free(goal)) {
            let start = self.departure(0.0).0;
            self.near_side.begin(&mut self.race, start, goal, &usual, length);
            self.stage = Stage::TryingNearSide;
        }
    }

    fn go_on_to_near_side(&mut self, space: &Space, limit: u64, trail: &mut Trail) -> bool {
        match self.near_side.advance(space, &mut self.race, limit) {
            Outcome::Paused => return false,
            Outcome::Found(ending, mark) => {
                // It stands in for the usual end, so it is compared with other exits at that one's gap.
                self.score =
                    Some(Score { gap: self.race.search.targets.range, length: ending.length, reason: Reason::GoalBlocked });
                self.write(space, Some(&ending), mark.rounded(space), trail);
            }
            Outcome::TooLong | Outcome::Unreachable(_) => self.fail(space, None, Reason::TooLong, trail),
        }
        true
    }

    /// Keeps a score if it is the best so far. Gaps that differ by no more than `reach` are the same.
    fn improves(&mut self, new: Score, reach: f64) -> bool {
        let is_better = self
            .score
            .is_none_or(|old| if (new.gap - old.gap).abs() <= reach { new.length < old.length } else { new.gap < old.gap });
        self.score = if is_better { Some(new) } else { self.score };
        is_better
    }

    /// Ends the trail at `closest`, or at the start, unless another way out of the start has done better.
    pub fn fail(&mut self, space: &Space, closest: Option<Ending>, reason: Reason, trail: &mut Trail) {
        trail.reason = reason;
        if self.score.is_none() && !self.request.is_yes_or_no {
            let closest = closest.filter(|ending| ending.length > 0.0);
            self.write(
                space,
                closest.as_ref(),
                closest.map_or_else(|| self.first_free_point(space), |ending| ending.point.as_vec2()),
                trail,
            );
        }
    }

    /// The start, or where it steps out to if that is more than rounding away.
    fn first_free_point(&self, space: &Space) -> Vec2 {
        self.step_out(space).map_or(self.request.start, |exit| exit.rounded(space))
    }

    fn step_out(&self, space: &Space) -> Option<&FreePoint> {
        self.placement
            .exits
            .get(self.exit)
            .filter(|exit| exit.distance > space.touching_reach(self.request.start.as_dvec2(), exit.edge))
    }

    pub fn write(&mut self, space: &Space, ending: Option<&Ending>, end: Vec2, trail: &mut Trail) {
        let exit = self.step_out(space).map(|exit| exit.rounded(space));
        trail.is_start_moved = exit.is_some();
        trail.points.clear();
        trail.points.extend(std::iter::once(self.request.start).chain(exit));
        // The step out stays a leg of its own, even where the path goes straight on.
        let mut polyline = Polyline::continuing(&mut trail.points);
        trail.is_prepared = self.race.was_looked_up;
        trail.bends.clear();
        for corner in ending.map_or(&[][..], |ending| self.race.corners(space, ending)) {
            corner.draw(space, &mut polyline);
            trail.bends.push(corner.bend);
        }
        polyline.append(end);
    }
}
