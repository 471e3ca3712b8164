//! Runs the ray search against the floods, so that a goal that is walled in does not cost a search of the whole map.

use super::atlas::{Advice, MOST_MARKS, Notes, SharedAtlas};
use super::fence::{Fences, Flood, Verdict};
use super::polyline::{Corner, trace_corners};
use super::search::{Ending, Limits, Progress, Search};
use super::targets::Mark;
use crate::scene::Space;
use glam::DVec2;

/// Most searches are over before they have done this much work, and never pay for a flood.
const HEAD_START: u64 = 64;
/// After that, the search does this much work for each unit that the flood does.
const SEARCH_SHARE: u64 = 40;

pub enum Outcome {
    /// The shortest path to any target, and where it ends.
    Found(Ending, Mark),
    /// No path is within the limit on its length.
    TooLong,
    /// No goal can be reached. Nor can anything within the distance of the point.
    Unreachable(Option<(DVec2, f64)>),
    Paused,
}

#[derive(Default)]
pub struct Race {
    pub search: Search,
    pub fences: Fences,
    /// An index that is asked before each search. It is let go when the query ends.
    pub atlas: Option<SharedAtlas>,
    notes: Notes,
    is_atlas_due: bool,
    /// Whether the last race needed no search.
    pub was_looked_up: bool,
    start: DVec2,
    /// The goals that no known fence shuts off. The floods test the last of them.
    suspects: Vec<DVec2>,
    /// From the goal's side, and from the start's.
    floods: [Flood; 2],
    /// The search's work when the floods began, while they have a question to answer.
    floods_since: Option<u64>,
    is_exhausted: bool,
    has_searched: bool,
    /// With a limit on the length: the effort at the beginning, and whether to look for a fence when the search finds nothing.
    began_at: u64,
    wants_fence: bool,
    /// The effort at which that look is given up.
    deadline: u64,
}

impl Race {
    /// Forgets the targets and the fences, for a new start.
    pub fn forget(&mut self) {
        self.search.targets.clear();
        self.fences.clear();
        (self.has_searched, self.was_looked_up) = (false, false);
    }

    /// Begins a search for the targets that are in it.
    pub fn begin(&mut self, start: DVec2, limits: Limits, wants_fence: bool) {
        self.suspects.clear();
        self.suspects
            .extend(self.search.targets.marks.iter().map(|mark| mark.point).filter(|&point| !self.fences.shut_off(point)));
        (self.start, self.is_exhausted, self.began_at, self.deadline) = (start, false, self.search.effort.total(), u64::MAX);
        let targets = &self.search.targets;
        self.is_atlas_due = targets.zones.is_empty() && targets.marks.len() <= MOST_MARKS;
        self.wants_fence = wants_fence;
        if !self.suspects.is_empty() {
            (self.has_searched, self.was_looked_up) = (true, false);
            self.search.begin(start, limits);
            self.begin_floods(self.search.effort.searching() + HEAD_START);
        }
    }

    /// The way to the nearest point to a target that the last search has seen.
    pub fn closest(&self) -> Option<Ending> {
        self.has_searched.then_some(self.search.closest.0)
    }

    /// The corners of the way to an ending of the last race.
    pub fn corners(&mut self, space: &Space, ending: &Ending) -> &[Corner] {
        if !self.was_looked_up || ending.length == 0.0 {
            trace_corners(space, &self.search.nodes, ending, &mut self.notes.corners);
        }
        &self.notes.corners
    }

    fn look_up(&mut self, space: &Space) -> Option<Progress> {
        let atlas = self.atlas.as_ref().filter(|_| std::mem::take(&mut self.is_atlas_due))?;
        let Search { targets, limits, effort, .. } = &mut self.search;
        let progress = match atlas.look_up(space, self.start, &targets.marks, limits.longest, &mut self.notes, effort) {
            Advice::Found(mark, length) => {
                Progress::Found(Ending { length, ..Ending::standing(targets.marks[mark].point) }, targets.marks[mark])
            }
            Advice::NoWay => Progress::Exhausted,
            Advice::Unsure => return None,
        };
        self.was_looked_up = true;
        Some(progress)
    }

    fn begin_floods(&mut self, since: u64) {
        let goal = *self.suspects.last().expect("there is a goal to test");
        self.floods[0].begin(goal, self.start);
        self.floods[1].begin(self.start, goal);
        self.floods_since = Some(since);
    }

    /// Works until the total effort reaches `limit`. Where it pauses makes no difference to the result.
    pub fn advance(&mut self, space: &Space, limit: u64) -> Outcome {
        if self.suspects.is_empty() {
            return Outcome::Unreachable(None);
        }
        let is_limited = self.search.limits.longest.is_finite();
        loop {
            if !self.is_exhausted {
                let flood_turn = self.floods_since.map_or(u64::MAX, |since| since + SEARCH_SHARE * self.floods[0].work);
                let looked_up = self.look_up(space);
                let pause = flood_turn.min(limit.saturating_sub(self.search.effort.other));
                match looked_up.unwrap_or_else(|| self.search.advance(space, pause)) {
                    Progress::Found(ending, mark) => return Outcome::Found(ending, mark),
                    Progress::Exhausted if is_limited => {
                        // A small pocket is still told from a long way round, for no more than the search has cost.
                        let spent = self.search.effort.total() - self.began_at;
                        let allowance = if self.wants_fence && spent > 0 { spent + HEAD_START } else { 0 };
                        (self.is_exhausted, self.deadline) = (true, self.search.effort.total() + allowance);
                    }
                    Progress::Exhausted if self.was_looked_up && !self.wants_fence => return Outcome::Unreachable(None),
                    Progress::Exhausted => self.is_exhausted = true,
                    Progress::Paused => {}
                }
            }
            if self.search.effort.total() >= self.deadline {
                return Outcome::TooLong;
            } else if self.search.effort.total() >= limit {
                return Outcome::Paused;
            }
            // A search that is shut in ends by itself, so only then is the start's side worth flooding.
            let number = usize::from(self.is_exhausted && self.floods[1].work < self.floods[0].work);
            let (flood, effort) = (&mut self.floods[number], &mut self.search.effort);
            let work_before = flood.work;
            let verdict = if self.floods_since.is_some() { flood.step(&space.seen_from_outside()) } else { Verdict::Connected };
            effort.other += flood.work - work_before;
            match verdict {
                Verdict::Undecided => {}
                Verdict::Connected if self.is_exhausted && is_limited => return Outcome::TooLong,
                // The two disagree only about a gap that is the actor's width to the last few bits.
                Verdict::Connected if self.is_exhausted => return Outcome::Unreachable(None),
                Verdict::Connected => self.floods_since = None,
                Verdict::Fenced => {
                    let outcast = self.suspects.pop().expect("there is a goal to test");
                    let distance = self.fences.add(space, flood, outcast);
                    self.suspects.retain(|&goal| !self.fences.shut_off(goal));
                    if self.suspects.is_empty() || (self.is_exhausted && !is_limited) {
                        return Outcome::Unreachable(Some((outcast, distance)));
                    }
                    self.begin_floods(self.search.effort.searching());
                }
            }
        }
    }
}
