//! One query from end to end: its options, its ways out of the start, and its result.

use super::approach::{Approach, Arrival, Step};
use super::effort::CastRay;
use super::polyline::{Bend, append_bend, trace_bends};
use super::search::Ending;
use crate::error::{Result, check_point, check_size};
use crate::geometry::Polyline;
use crate::scene::{Placement, Scene, Space};
use glam::Vec2;

/// The most work that one query does, whatever its options say. It also bounds the query's memory.
pub const MAX_WORK: u32 = 1 << 24;

/// Options for a path query.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct PathOptions {
    /// Stops the search after about this much work, one unit of which is a ray or a node. 0 means [`MAX_WORK`].
    pub max_work: u32,
    /// Keeps the rays for [`Path::rays`].
    pub record_rays: bool,
}

/// Why a path ends where it does.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Reason {
    /// It ends at the goal.
    #[default]
    Complete,
    /// The disk does not fit at the goal.
    GoalBlocked,
    /// The disk fits at the goal, but no way leads there.
    WalledOff,
    /// The work ran out. The goal may well be reachable.
    OutOfBudget,
    /// The disk overlaps obstacles at the start and has nowhere to step out to.
    StartBlocked,
}

#[derive(Clone, Copy, Default)]
pub struct Request {
    pub start: Vec2,
    pub goal: Vec2,
    pub radius: f32,
}

impl Request {
    pub fn space<'a>(&self, scene: &'a Scene) -> Space<'a> {
        Space::new(scene, self.radius.into(), self.start.abs().max(self.goal.abs()).max_element().into())
    }
}

/// The result of a query, and the scratch memory for the next. Once warm, queries allocate nothing.
#[derive(Default)]
pub struct Path {
    points: Vec<Vec2>,
    reason: Reason,
    is_start_moved: bool,
    request: Request,
    placement: Placement,
    approach: Approach,
    /// The way out of the start that is being tried.
    exit: usize,
    /// For the result so far: how far from the goal it ends, and its length.
    score: (f64, f64),
    bends: Vec<Bend>,
}

impl Path {
    /// The start comes first. Empty before the first query.
    pub fn points(&self) -> &[Vec2] {
        &self.points
    }

    /// The length of the polyline.
    pub fn length(&self) -> f64 {
        self.points.windows(2).fold(0.0, |length, leg| length + leg[0].as_dvec2().distance(leg[1].as_dvec2()))
    }

    /// Why the path ends where it does.
    pub fn reason(&self) -> Reason {
        self.reason
    }

    /// Whether the start overlapped an obstacle, so that the first leg steps out of it.
    pub fn is_start_moved(&self) -> bool {
        self.is_start_moved
    }

    /// How many rays the query cast.
    pub fn ray_count(&self) -> u64 {
        self.approach.race.search.effort.rays
    }

    /// How many corners the query searched onwards from.
    pub fn node_count(&self) -> u64 {
        self.approach.race.search.effort.nodes
    }

    /// All the query's work, in the units of [`PathOptions::max_work`].
    pub fn work(&self) -> u64 {
        self.approach.race.search.effort.total()
    }

    /// The rays in the order cast, if [`PathOptions::record_rays`] was set.
    pub fn rays(&self) -> &[CastRay] {
        &self.approach.race.search.effort.recorded
    }

    pub(crate) fn find(&mut self, scene: &Scene, start: Vec2, goal: Vec2, radius: f32, options: &PathOptions) -> Result<Reason> {
        let request = Request { start: check_point(start)?, goal: check_point(goal)?, radius: check_size(radius)? };
        let space = request.space(scene);
        let limit = if options.max_work == 0 { MAX_WORK } else { options.max_work.min(MAX_WORK) };
        if self.begin(&space, request, options.record_rays) && !self.advance(&space, limit.into()) {
            self.give_up(&space);
        }
        Ok(self.reason)
    }

    pub(crate) fn bends(&self) -> &[Bend] {
        &self.bends
    }

    /// Returns whether there is anything to search. Until the query is finished, `space` must stay the same.
    pub(crate) fn begin(&mut self, space: &Space, request: Request, records_rays: bool) -> bool {
        self.request = request;
        self.approach.race.search.effort.reset(records_rays);
        self.bends.clear();
        let (start, goal) = (self.request.start.as_dvec2(), self.request.goal.as_dvec2());
        self.points.clear();
        self.points.push(self.request.start);
        self.placement.exits.clear();
        (self.reason, self.is_start_moved, self.exit, self.score) = (Reason::StartBlocked, false, 0, (f64::INFINITY, 0.0));
        if !space.is_free(start) {
            self.placement.step_out(space, start, goal);
            self.approach.race.search.effort.other += self.placement.nearest.work;
            if self.placement.exits.is_empty() {
                return false;
            }
        }
        self.begin_exit(space);
        true
    }

    fn begin_exit(&mut self, space: &Space) {
        let start = self.placement.exits.get(self.exit).map_or(self.request.start.as_dvec2(), |exit| exit.point);
        self.approach.begin(space, start, self.request.goal.as_dvec2());
    }

    /// Works until the total effort reaches `limit`, and returns whether the query is finished.
    pub(crate) fn advance(&mut self, space: &Space, limit: u64) -> bool {
        loop {
            let shortfall = |is_goal_free| if is_goal_free { Reason::WalledOff } else { Reason::GoalBlocked };
            match self.approach.advance(space, limit) {
                Step::Paused => return false,
                Step::GaveUp if self.score.0.is_finite() => {}
                Step::GaveUp => self.settle_for_closest(space, shortfall(self.approach.is_goal_free)),
                Step::Arrived(Arrival { ending, substitute }) => {
                    let gap = substitute.map_or(0.0, |free| free.distance);
                    let is_as_near =
                        (gap - self.score.0).abs() <= substitute.map_or(0.0, |free| space.touching_reach(free.point, free.edge));
                    if if is_as_near { ending.length < self.score.1 } else { gap < self.score.0 } {
                        self.score = (gap, ending.length);
                        self.reason = substitute.map_or(Reason::Complete, |_| shortfall(self.approach.is_goal_free));
                        self.write(space, Some(&ending), substitute.map_or(self.request.goal, |free| free.rounded(space)));
                    }
                }
            }
            self.exit += 1;
            if self.exit >= self.placement.exits.len() {
                return true;
            }
            self.begin_exit(space);
        }
    }

    /// Finishes a query whose work has run out.
    pub(crate) fn give_up(&mut self, space: &Space) {
        self.settle_for_closest(space, Reason::OutOfBudget);
    }

    /// Ends the path at the nearest point to the goal that the search has seen.
    fn settle_for_closest(&mut self, space: &Space, reason: Reason) {
        self.reason = reason;
        if self.score.0.is_finite() {
            return;
        }
        match self.approach.closest() {
            Some(ending) => self.write(space, Some(&ending), ending.point.as_vec2()),
            None => self.write(
                space,
                None,
                self.placement.exits.get(self.exit).map_or(self.request.start, |exit| exit.rounded(space)),
            ),
        }
    }

    fn write(&mut self, space: &Space, ending: Option<&Ending>, end: Vec2) {
        let start = self.request.start;
        let exit =
            self.placement.exits.get(self.exit).filter(|exit| exit.distance > space.touching_reach(start.as_dvec2(), exit.edge));
        self.is_start_moved = exit.is_some();
        self.points.clear();
        self.points.extend(std::iter::once(start).chain(exit.map(|exit| exit.rounded(space))));
        // The step out stays a leg of its own, even where the path goes straight on.
        let mut polyline = Polyline::continuing(&mut self.points);
        let nodes = &self.approach.race.search.nodes;
        self.bends.clear();
        ending.inspect(|ending| trace_bends(space, nodes, ending, &mut self.bends));
        self.bends.iter().for_each(|bend| append_bend(space, nodes, bend, &mut polyline));
        polyline.append(end);
    }
}
