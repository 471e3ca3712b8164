//! The actors, and which of them are awake. Those at rest are sorted once and then cost nothing.

use super::MAX_ACTORS;
use super::actor::{Actor, ActorId, Listing};
use super::neighbours::{Member, Neighbourhood};
use super::parties::Parties;
use crate::error::Result;
use crate::prefetch::prefetch;
use crate::scene::Slots;
use crate::steering::{Pilot, Signal};
use glam::DVec2;
use parking_lot::{Mutex, MutexGuard};

/// The lock lets the engine's threads steer different actors at once. It is never contended unless their ranges overlap.
type Actors = Slots<Mutex<Actor>, 2>;

#[derive(Default)]
pub struct Roster {
    actors: Actors,
    pub count: u32,
    /// The ids of the actors that are not asleep. Removed ones linger until the next snapshot.
    listed: Vec<u64>,
    /// The indices of the actors awake at the snapshot.
    pub awake: Vec<u32>,
    /// Those of them that do not coast.
    pub looking: Vec<u32>,
    active: Neighbourhood,
    sleepers: Neighbourhood,
    /// Dozing actors visited since the sleepers were sorted: what not sorting them again has cost.
    dozing_cost: usize,
    pub parties: Parties,
    pub standing_stamp: u64,
    /// No actor has ever been faster.
    pub top_speed: f32,
}

impl Roster {
    pub fn index_of(&self, id: ActorId) -> Result<u32> {
        self.actors.index_of(id.0)
    }

    pub fn index_of_member(member: &Signal) -> u32 {
        Actors::index_in(member.id)
    }

    pub fn indices(&self) -> impl Iterator<Item = u32> {
        (0..self.actors.extent()).filter(|&index| self.actors.get(index).is_some())
    }

    #[inline]
    pub fn read(&self, index: u32) -> MutexGuard<'_, Actor> {
        self.actors[index].lock()
    }

    #[inline]
    pub fn get_mut(&mut self, index: u32) -> &mut Actor {
        self.actors[index].get_mut()
    }

    /// Changes an actor that is awake, and keeps the books that depend on it.
    #[inline]
    pub fn update<Output>(&mut self, index: u32, change: impl FnOnce(&mut Actor) -> Output) -> Output {
        let actor = self.actors[index].get_mut();
        let output = change(actor);
        let (wanted, stamp) = (actor.wanted_membership(), actor.standing_stamp());
        self.top_speed = self.top_speed.max(actor.pilot.traits.max_speed);
        self.parties.update(&mut actor.membership, wanted);
        self.standing_stamp = self.standing_stamp.wrapping_add(stamp).wrapping_sub(std::mem::replace(&mut actor.stamp, stamp));
        output
    }

    pub fn add(&mut self, actor: Actor) -> Result<u64> {
        let index = self.actors.reserve(MAX_ACTORS)?;
        self.listed.try_reserve(1)?;
        let id = self.actors.insert(Mutex::new(actor));
        self.update(index, |actor| actor.pilot.signal.id = id);
        self.listed.push(id);
        self.count += 1;
        Ok(id)
    }

    pub fn remove(&mut self, index: u32) {
        self.wake(index);
        let mut actor = self.actors.remove(index).into_inner();
        self.parties.update(&mut actor.membership, None);
        self.standing_stamp = self.standing_stamp.wrapping_sub(actor.stamp);
        self.count -= 1;
        // A crowd that is never stepped must not pile up dead ids.
        if self.listed.len() > 2 * self.count as usize + 64 {
            self.listed.retain(|&id| self.actors.index_of(id).is_ok());
        }
    }

    #[inline]
    pub fn wake(&mut self, index: u32) {
        let actor = self.actors[index].get_mut();
        if let Listing::Asleep(place) = std::mem::replace(&mut actor.listing, Listing::Awake) {
            self.sleepers.members[place as usize].is_gone = true;
            self.listed.push(actor.pilot.signal.id);
        }
    }

    /// Whether slot `index` holds an actor at rest.
    pub fn is_resting(&mut self, index: u32) -> bool {
        self.actors.get(index).is_some() && self.get_mut(index).listing != Listing::Awake
    }

    pub fn extent(&self) -> u32 {
        self.actors.extent()
    }

    /// Lists who is awake and who must look round, and fixes what the actors see of each other for the step.
    pub fn take_snapshot(&mut self, can_coast: impl Fn(&Pilot) -> bool) {
        if self.dozing_cost > 4 * self.count as usize {
            self.sort_sleepers();
        }
        self.awake.clear();
        self.looking.clear();
        self.active.members.clear();
        self.listed.retain(|&id| {
            let index = Actors::index_in(id);
            let slot = self.actors.get_mut(index).map(Mutex::get_mut);
            let Some(actor) = slot.filter(|actor| actor.pilot.signal.id == id) else { return false };
            self.active.members.push(actor.member());
            if actor.listing == Listing::Awake {
                actor.is_looking = !can_coast(&actor.pilot);
                self.awake.push(index);
                // Which actors coast is too irregular for a branch.
                self.looking.push(index);
                self.looking.truncate(self.looking.len() - usize::from(!actor.is_looking));
            }
            true
        });
        // With nobody awake, sorting is all that stands between the crowd and steps that cost nothing.
        self.dozing_cost += (self.listed.len() - self.awake.len()) * if self.awake.is_empty() { 4 } else { 1 };
        self.active.sort();
    }

    /// Makes an actor look round, from the step that is beginning on.
    pub fn alert(&mut self, index: u32) {
        let actor = self.actors[index].get_mut();
        actor.pilot.alert();
        if actor.listing == Listing::Awake && !std::mem::replace(&mut actor.is_looking, true) {
            self.looking.push(index);
        }
    }

    #[inline]
    pub fn prefetch(&self, index: u32) {
        prefetch(&self.actors[index]);
    }

    fn sort_sleepers(&mut self) {
        self.dozing_cost = 0;
        self.listed.clear();
        self.sleepers.members.clear();
        for index in 0..self.actors.extent() {
            if self.is_resting(index) {
                self.sleepers.members.push(self.actors[index].get_mut().member());
            } else if self.actors.get(index).is_some() {
                self.listed.push(self.actors.id_at(index));
            }
        }
        self.sleepers.sort();
        for (place, member) in self.sleepers.members.iter().enumerate() {
            self.actors[Roster::index_of_member(&member.signal)].get_mut().listing = Listing::Asleep(place as u32);
        }
    }

    /// Visits the actors, as they were at the snapshot, whose disks may come within `reach` of `point`.
    #[inline]
    pub fn for_each_near<'a>(&'a self, point: DVec2, reach: f64, lot: Option<u32>, mut visit: impl FnMut(&'a Member)) {
        for neighbourhood in [&self.active, &self.sleepers] {
            neighbourhood.for_each_near(point, reach, lot, &mut visit);
        }
    }
}
