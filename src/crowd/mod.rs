//! Many actors, each steered by a [`Pilot`]: who is whose neighbour, who rests, and who gets the planner next.

mod actor;
mod neighbours;
mod orders;
mod parties;
mod roster;
mod step;

pub use actor::{ActorId, ActorOptions};

use crate::error::{Error, Result, check_point};
use crate::planner::PathOptions;
use crate::scene::Scene;
use crate::steering::{Outcome, Pilot, Planner, State, Terms};
use crate::world::World;
use actor::Actor;
use glam::Vec2;
use roster::Roster;
use std::collections::VecDeque;
use std::sync::Arc;
use step::Patrol;

/// The most actors that one crowd can hold.
pub const MAX_ACTORS: u32 = 1 << 22;

/// Something that happened to an actor in the last step.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Event {
    /// It reached its target, or settled among those that got there first.
    Arrived(ActorId),
    /// It came to rest as near as it can get to a target that no way leads to.
    Unreachable(ActorId),
    /// It cannot get on, because of the second actor if there is one.
    Blocked(ActorId, Option<ActorId>),
    /// It is under way again after one of the other events, with no new order.
    MovingAgain(ActorId),
}

/// An actor as it is now.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct ActorInfo {
    /// Its id.
    pub id: ActorId,
    /// Its centre.
    pub position: Vec2,
    /// Its velocity in the last step.
    pub velocity: Vec2,
    /// Its radius.
    pub radius: f32,
    /// What it is doing.
    pub state: State,
    /// The actor that it is blocked by.
    pub blocker: Option<ActorId>,
}

/// What the last step did.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct StepInfo {
    /// The actors that it steered; the rest were at rest.
    pub awake_count: u32,
    /// The plans that it finished.
    pub plan_count: u32,
    /// The plans still waiting.
    pub queued_count: u32,
    /// Its work on plans, in the units of [`crate::PathOptions::max_work`].
    pub planning_work: u32,
}

/// Actors that walk to their targets in one world, round its obstacles and each other.
#[derive(Default)]
pub struct Crowd {
    roster: Roster,
    /// The work on plans in each step; 0 for a budget that follows the number of actors awake.
    planning_budget: u32,
    planner: Planner,
    /// The ids of the actors waiting for a plan.
    queue: VecDeque<u64>,
    /// The ids of the followers, and of those that need a way out of an obstacle.
    needy: Vec<u64>,
    /// The indices of resting actors that others need awake.
    disturbed: Vec<u32>,
    patrol: Patrol,
    events: Vec<Event>,
    last_step: StepInfo,
    /// The most actors that a step has had the memory for.
    room_checked_for: u32,
    /// The scene and the length of a step that has begun.
    under_way: Option<(Arc<Scene>, f64)>,
}

impl Crowd {
    /// Each step spends about `planning_budget` work on plans. 0 means 1,024 and one more for each actor awake.
    pub fn new(planning_budget: u32) -> Crowd {
        Crowd { planning_budget, ..Crowd::default() }
    }

    /// Adds an actor with no target.
    pub fn add_actor(&mut self, position: Vec2, options: &ActorOptions) -> Result<ActorId> {
        self.check_between_steps()?;
        let pilot = Pilot::new(check_point(position)?.as_dvec2(), options.traits.checked()?);
        self.roster.add(Actor::new(pilot, options)).map(ActorId)
    }

    /// Removes an actor. Its followers stop.
    pub fn remove_actor(&mut self, id: ActorId) -> Result<()> {
        self.check_between_steps()?;
        self.roster.remove(self.roster.index_of(id)?);
        Ok(())
    }

    /// Sends an actor to a point, or stops it.
    pub fn set_target(&mut self, id: ActorId, target: Option<Vec2>) -> Result<()> {
        let target = target.map(check_point).transpose()?;
        self.change(id, |actor| {
            (actor.leader, actor.pilot.target_room) = (None, 0.0);
            actor.order(target.map(|target| target.as_dvec2()));
        })
    }

    /// Makes an actor keep up with another.
    pub fn follow(&mut self, id: ActorId, leader: ActorId) -> Result<()> {
        let position = self.roster.read(self.roster.index_of(leader)?).pilot.signal.position;
        if id == leader {
            return Err(Error::FollowsItself);
        }
        self.change(id, |actor| {
            actor.leader = Some(leader);
            actor.order(Some(position));
        })
    }

    /// The options that an actor has now.
    pub fn options(&self, id: ActorId) -> Result<ActorOptions> {
        let actor = self.roster.read(self.roster.index_of(id)?);
        Ok(ActorOptions { traits: actor.pilot.traits, groups: actor.groups, ignored_groups: actor.ignored_groups })
    }

    /// Changes an actor's radius, speed or any other option. It keeps its target.
    pub fn set_options(&mut self, id: ActorId, options: &ActorOptions) -> Result<()> {
        let traits = options.traits.checked()?;
        self.change(id, |actor| {
            actor.pilot.set_traits(traits);
            (actor.groups, actor.ignored_groups) = (options.groups, options.ignored_groups);
        })
    }

    /// Sets the options for an actor's targets and leaders, from now on. `world` must be the one that the crowd steps in.
    pub fn set_path_options(&mut self, world: &World, id: ActorId, options: &PathOptions) -> Result<()> {
        let terms = Terms::checked(&world.scene, options)?;
        self.change(id, |actor| {
            if actor.pilot.set_terms(terms) {
                actor.reported = Outcome::Pending;
            }
        })
    }

    /// Puts an actor somewhere, after a teleport or where the engine's physics has moved it. It keeps its target.
    pub fn set_motion(&mut self, id: ActorId, position: Vec2, velocity: Vec2) -> Result<()> {
        let (position, velocity) = (check_point(position)?, check_point(velocity)?);
        self.check_between_steps()?;
        let before = self.actor(id)?;
        // Engines that own the actors report every one in every frame, which must not keep those at rest awake.
        if (before.position, before.velocity) == (position, velocity) {
            return Ok(());
        }
        self.change(id, |actor| {
            actor.pilot.relocate(position.as_dvec2());
            actor.pilot.signal.velocity = velocity;
        })
    }

    /// One actor.
    pub fn actor(&self, id: ActorId) -> Result<ActorInfo> {
        Ok(self.roster.read(self.roster.index_of(id)?).info())
    }

    /// All the actors, in an order that only additions and removals change.
    pub fn actors(&self) -> impl Iterator<Item = ActorInfo> {
        self.roster.indices().map(|index| self.roster.read(index).info())
    }

    /// The number of actors.
    pub fn actor_count(&self) -> u32 {
        self.roster.count
    }

    /// Visits the points of an actor's way, from its position to where it will stop.
    pub fn for_each_route_point(&self, id: ActorId, visit: impl FnMut(Vec2)) -> Result<()> {
        self.roster.read(self.roster.index_of(id)?).pilot.way_ahead().for_each(visit);
        Ok(())
    }

    /// What happened in the last step.
    pub fn events(&self) -> &[Event] {
        &self.events
    }

    /// What the last step did.
    pub fn last_step(&self) -> StepInfo {
        self.last_step
    }

    fn check_between_steps(&self) -> Result<()> {
        if self.under_way.is_some() { Err(Error::WrongOrder) } else { Ok(()) }
    }

    fn change(&mut self, id: ActorId, change: impl FnOnce(&mut Actor)) -> Result<()> {
        self.check_between_steps()?;
        let index = self.roster.index_of(id)?;
        self.roster.wake(index);
        self.roster.get_mut(index).pilot.alert();
        self.roster.update(index, change);
        Ok(())
    }
}

impl Actor {
    fn info(&self) -> ActorInfo {
        let Pilot { signal, state, .. } = &self.pilot;
        ActorInfo {
            id: ActorId(signal.id),
            position: signal.position.as_vec2(),
            velocity: signal.velocity,
            radius: signal.radius,
            state: *state,
            blocker: self.pilot.shown_blocker().map(ActorId),
        }
    }

    /// An order gets an event of its own, unless it only repeats the last.
    fn order(&mut self, target: Option<glam::DVec2>) {
        if self.pilot.target() != target {
            self.pilot.aim(target);
            (self.reported, self.pilot.outcome) = (Outcome::Pending, Outcome::Pending);
        }
    }
}
