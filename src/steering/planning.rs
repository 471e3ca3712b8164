//! The part of steering that needs scratch memory: plans, and ways out of obstacles.

use super::footing::Footing;
use super::navigator::{Avoid, PlanRequest};
use super::pilot::Pilot;
use crate::planner::{MAX_WORK, Path, Request};
use crate::scene::{Disks, Moment, Placement, Scene, Space};

/// The most standing actors that one plan goes round.
pub const MAX_STANDING: usize = 512;

/// A plan that is under way.
#[derive(Clone, Copy)]
struct Job {
    /// The actor, and its order.
    owner: (u64, u32),
    asked: PlanRequest,
    request: Request,
    moment: Moment,
    standing_stamp: u64,
}

#[derive(Default)]
pub struct Planner {
    path: Path,
    placement: Placement,
    disks: Disks,
    job: Option<Job>,
    /// All the work done so far, and the plans finished.
    pub work: u64,
    pub plan_count: u64,
}

impl Pilot {
    pub fn wants_plan(&self) -> bool {
        self.navigator.request.is_some() && !self.wants_exit()
    }

    pub fn wants_exit(&self) -> bool {
        self.footing == Footing::NeedsExit
    }
}

impl Planner {
    pub fn find_exit(&mut self, scene: &Scene, pilot: &mut Pilot) {
        let position = pilot.signal.position;
        let space = Space::new(scene, pilot.traits.wall_radius(position).into(), position.abs().max_element());
        self.placement.step_out(&space, position, pilot.target().unwrap_or(position));
        self.work += self.placement.nearest.work;
        pilot.footing =
            Footing::Leaving(self.placement.exits.first().map(|exit| exit.rounded(&space).as_dvec2()), scene.history.revision);
    }

    /// Works on the plan that `pilot` wants, for about `budget`, and returns whether it is done. If not, the next call goes on
    /// with it. `gather` lists the standing actors of a sort, and returns their stamp.
    pub fn plan(&mut self, scene: &Scene, pilot: &mut Pilot, budget: u64, gather: impl FnOnce(Avoid, &mut Disks) -> u64) -> bool {
        let (Some(asked), Some(target)) = (pilot.navigator.request, pilot.target()) else { return true };
        let (owner, moment, position) = ((pilot.signal.id, pilot.navigator.order), scene.history.now(), pilot.signal.position);
        let earlier = self.job.take().filter(|job| job.owner == owner);
        let spent = if earlier.is_some() { self.path.work() } else { 0 };
        let resumed = earlier.filter(|job| job.moment == moment);
        let job = resumed.unwrap_or_else(|| {
            self.disks.clear();
            let standing_stamp = if asked.avoid == Avoid::Nobody { 0 } else { gather(asked.avoid, &mut self.disks) };
            let radius = pilot.traits.wall_radius(position.abs().max(target.abs()));
            Job {
                owner,
                asked,
                request: Request { start: position.as_vec2(), goal: target.as_vec2(), radius },
                moment,
                standing_stamp,
            }
        });
        // An edit makes the search begin again. It may then redo what it had done, so that constant edits cannot starve it.
        let limit = spent.saturating_add(budget).min(MAX_WORK.into());
        let space = job.request.space(scene).with_disks(&self.disks);
        let has_search = resumed.is_some() || self.path.begin(&space, job.request, false);
        let is_done = !has_search || self.path.advance(&space, limit);
        self.work += self.path.work() - if resumed.is_some() { spent } else { 0 };
        if !is_done && limit < MAX_WORK.into() {
            self.job = Some(job);
            return false;
        }
        if !is_done {
            self.path.give_up(&space);
        }
        self.plan_count += 1;
        pilot.navigator.receive(job.asked, &self.path, job.request.goal.as_dvec2(), moment, (&self.disks, job.standing_stamp));
        true
    }
}
