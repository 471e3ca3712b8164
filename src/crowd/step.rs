//! The step, in three parts. The middle one reads only the snapshot and writes only its own actor, so the engine's threads can
//! share it in any way and get the same bits.

use super::actor::{Actor, ActorId, Listing};
use super::neighbours::Member;
use super::roster::Roster;
use super::{Crowd, Event, StepInfo};
use crate::error::{Error, Result, check_size};
use crate::fallible::check_room;
use crate::scene::{Extras, Scene};
use crate::steering::{Avoid, Company, MAX_STANDING, Outcome, Stance, Surroundings};
use crate::world::World;
use glam::DVec2;
use std::ops::Range;

/// The default budget is this much work, and one unit more for each actor awake.
const BASE_BUDGET: u64 = 1024;
/// After an edit, every resting actor looks at its ground within this many seconds.
const PATROL_SECONDS: f64 = 0.2;
/// A plan goes round standing actors up to this many scales away, or as far as the target if that is further.
const STANDING_REACH: f64 = 40.0;
/// A follower keeps this share of its radius from its leader.
const FOLLOWING_GAP: f64 = 0.5;
/// The lists of a step take less than this for each actor, even as they double.
const STEP_BYTES: usize = 1024;

impl Crowd {
    /// Moves every actor on by `seconds`. `world` must be the same one in every step.
    pub fn step(&mut self, world: &World, seconds: f32) -> Result<()> {
        self.begin_step(world, seconds)?;
        self.end_step()
    }

    /// Begins a step, and returns how many items of work [`Crowd::run_step`] has. The step sees the world as it is now.
    pub fn begin_step(&mut self, world: &World, seconds: f32) -> Result<u32> {
        self.check_between_steps()?;
        let (scene, seconds) = (&world.scene, f64::from(check_size(seconds)?));
        if self.roster.count > self.room_checked_for {
            check_room(self.roster.count as usize, STEP_BYTES)?;
            self.room_checked_for = self.roster.count;
        }
        self.last_step = StepInfo { queued_count: self.queue.len() as u32, ..StepInfo::default() };
        if seconds > 0.0 {
            self.patrol(scene, seconds);
            self.roster.take_snapshot(|pilot| pilot.can_coast(scene, seconds));
            self.serve(world);
        } else {
            self.roster.awake.clear();
            self.roster.looking.clear();
        }
        self.under_way = Some((scene.clone(), seconds));
        self.last_step.awake_count = self.roster.awake.len() as u32;
        Ok(self.roster.looking.len() as u32)
    }

    /// Does some items of the step that has begun. Any threads may do any items, in any order.
    pub fn run_step(&self, items: Range<u32>) -> Result<()> {
        let (scene, seconds) = self.under_way.as_ref().ok_or(Error::WrongOrder)?;
        let indices = self.roster.looking.get(items.start as usize..items.end as usize).ok_or(Error::TooMany)?;
        for (place, &index) in indices.iter().enumerate() {
            indices.get(place + 1).inspect(|&&next| self.roster.prefetch(next));
            let actor = &mut *self.roster.read(index);
            if actor.movement.is_none() {
                actor.pilot.prefetch_route();
                actor.movement = Some(steer(&self.roster, scene, actor, *seconds));
            }
        }
        Ok(())
    }

    /// Does the items that are left, and then moves the actors.
    pub fn end_step(&mut self) -> Result<()> {
        self.run_step(0..self.roster.looking.len() as u32)?;
        let (scene, seconds) = self.under_way.take().ok_or(Error::WrongOrder)?;
        self.events.clear();
        self.disturbed.clear();
        for place in 0..self.roster.awake.len() {
            let index = self.roster.awake[place];
            let actor = self.roster.get_mut(index);
            if !actor.is_looking {
                actor.pilot.coast(seconds);
                continue;
            }
            actor.pilot.signal.position += actor.movement.take().expect("every item has been run");
            self.roster.update(index, |actor| {
                self.events.extend(actor.take_event());
                self.disturbed.extend(actor.disturbed.drain(..));
                if actor.pilot.wants_plan() && !std::mem::replace(&mut actor.is_queued, true) {
                    self.queue.push_back(actor.pilot.signal.id);
                }
                if actor.leader.is_none() && actor.pilot.can_rest(&scene) {
                    actor.listing = Listing::Dozing;
                } else if actor.leader.is_some() || actor.pilot.wants_exit() {
                    self.needy.push(actor.pilot.signal.id);
                }
            });
        }
        self.disturbed.iter().for_each(|&index| self.roster.wake(index));
        self.last_step.queued_count = self.queue.len() as u32;
        Ok(())
    }

    /// Wakes those resting actors, a share in each step, that an edit has landed on or may have opened a way for.
    fn patrol(&mut self, scene: &Scene, seconds: f64) {
        let extent = self.roster.extent();
        if std::mem::replace(&mut self.patrol.revision, scene.history.revision) != scene.history.revision {
            self.patrol.left = extent;
        }
        let share = ((f64::from(extent) * seconds / PATROL_SECONDS) as u32).saturating_add(1).min(self.patrol.left);
        self.patrol.left -= share;
        for _ in 0..share {
            self.patrol.next = (self.patrol.next + 1) % extent;
            if self.roster.is_resting(self.patrol.next) && self.roster.get_mut(self.patrol.next).pilot.is_affected_by_edits(scene)
            {
                self.roster.wake(self.patrol.next);
            }
        }
    }

    /// Everything that needs the planner's memory or another actor's position.
    fn serve(&mut self, world: &World) {
        let (work_before, plans_before) = (self.planner.work, self.planner.plan_count);
        let budget =
            if self.planning_budget == 0 { BASE_BUDGET + self.roster.awake.len() as u64 } else { self.planning_budget.into() };
        for place in 0..self.needy.len() {
            let Ok(index) = self.roster.index_of(ActorId(self.needy[place])) else { continue };
            self.catch_up(index);
            if self.roster.get_mut(index).pilot.wants_exit() && self.planner.work - work_before < budget {
                self.planner.find_exit(&world.scene, &mut self.roster.get_mut(index).pilot);
            }
        }
        self.needy.clear();
        while let Some(&id) = self.queue.front() {
            if let Ok(index) = self.roster.index_of(ActorId(id)) {
                let left = budget.saturating_sub(self.planner.work - work_before);
                let mut actor = self.roster.read(index);
                let (member, reach) = (actor.member(), standing_reach(&actor));
                let gather = |avoid: Avoid, disks: &mut Extras| gather_standing(&self.roster, &member, reach, avoid, disks);
                if left == 0 || !self.planner.plan(world, &mut actor.pilot, left, gather) {
                    break;
                }
                actor.is_queued = false;
                drop(actor);
                self.roster.alert(index);
            }
            self.queue.pop_front();
        }
        self.last_step.planning_work = (self.planner.work - work_before) as u32;
        self.last_step.plan_count = (self.planner.plan_count - plans_before) as u32;
    }

    /// Moves a follower's target to its leader.
    fn catch_up(&mut self, index: u32) {
        let Some(leader) = self.roster.get_mut(index).leader else { return };
        let leader = self.roster.index_of(leader).ok().map(|leader| self.roster.get_mut(leader).pilot.signal);
        self.roster.alert(index);
        self.roster.update(index, |actor| {
            let radius = f64::from(actor.pilot.traits.radius);
            actor.pilot.target_room = leader.map_or(0.0, |leader| f64::from(leader.radius) + radius * (1.0 + FOLLOWING_GAP));
            actor.pilot.aim(leader.map(|leader| leader.position));
            if leader.is_none() {
                (actor.leader, actor.reported) = (None, Outcome::Pending);
            }
        });
    }
}

/// Where the round of the resting actors has got to.
#[derive(Default)]
pub struct Patrol {
    revision: u64,
    next: u32,
    left: u32,
}

fn steer(roster: &Roster, scene: &Scene, actor: &mut Actor, seconds: f64) -> DVec2 {
    let (own_member, sight) = (actor.member(), actor.pilot.sight(seconds));
    let own = &own_member.signal;
    let (mut company, mut has_resting) = (Company::default(), false);
    roster.for_each_near(own.position, f64::from(own.radius) + sight, Some(own.lot()), |member| {
        if own_member.heeds(member) {
            company.notice(own, &member.signal, sight);
            has_resting |= member.signal.stance != Stance::Walking;
        }
    });
    let party =
        actor.membership.filter(|_| has_resting).map(|membership| roster.parties.party_of(&membership)).unwrap_or_default();
    let surroundings = Surroundings { scene, company: &company, standing_stamp: roster.standing_stamp, party };
    let movement = actor.pilot.step(&surroundings, seconds);
    actor.pilot.begin_coasting(scene, movement, seconds, &company, sight, roster.top_speed.into());
    if has_resting {
        let disturbed = company.near.iter().filter(|near| near.signal.stance != Stance::Walking && actor.pilot.disturbs(near));
        actor.disturbed = disturbed.map(|near| Roster::index_of_member(near.signal)).take(actor.disturbed.capacity()).collect();
    }
    movement
}

fn standing_reach(actor: &Actor) -> f64 {
    let to_target = actor.pilot.target().map_or(0.0, |target| target.distance(actor.pilot.signal.position));
    (STANDING_REACH * actor.pilot.traits.scale()).max(to_target)
}

/// Lists the standing actors within `reach`, or within less if there are too many.
fn gather_standing(roster: &Roster, own: &Member, mut reach: f64, avoid: Avoid, disks: &mut Extras) -> u64 {
    for _ in 0..16 {
        disks.clear();
        roster.for_each_near(own.signal.position, reach, None, |member| {
            if disks.len() < MAX_STANDING && own.heeds(member) && avoid.includes(&member.signal) {
                disks.push(member.signal.position.as_vec2(), member.signal.radius);
            }
        });
        if disks.len() < MAX_STANDING {
            break;
        }
        reach *= 0.6;
    }
    roster.standing_stamp
}

impl Actor {
    #[inline]
    fn take_event(&mut self) -> Option<Event> {
        let (id, outcome) = (ActorId(self.pilot.signal.id), self.pilot.outcome);
        (std::mem::replace(&mut self.reported, outcome) != outcome).then(|| match outcome {
            Outcome::Pending => Event::MovingAgain(id),
            Outcome::Arrived => Event::Arrived(id),
            Outcome::Unreachable => Event::Unreachable(id),
            Outcome::Blocked => Event::Blocked(id, self.pilot.blocker.map(ActorId)),
        })
    }
}
