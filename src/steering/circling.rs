//! The reactive rules for actors: circle one that is in the way, on the shorter side or the side it chose, and keep that
//! direction round the next; at a wall, reverse it.

use super::signal::{Near, Signal, Stance};
use super::traits::Situation;
use glam::DVec2;

/// An actor is in the way if the two would touch within this many beats.
pub const FORESIGHT: f64 = 5.0;
/// The room left when passing, in scales.
const BERTH: f64 = 0.15;
/// The most actors that one swerve goes round.
const LONGEST_CHAIN: usize = 3;
/// Ties go to passing on the right. Within this sine of dead ahead, so does everything.
const KEEP_RIGHT: f64 = 0.02;

#[derive(Default)]
pub struct Circling {
    /// The actors being circled, nearest first.
    chain: [u64; LONGEST_CHAIN],
    count: usize,
    /// 1 for anticlockwise, -1 for clockwise.
    pub sense: f64,
    /// An actor is in the way with no room on either side.
    pub is_hemmed_in: bool,
}

/// What the actor wishes, and whom it would circle.
pub struct Course<'a, Heeds> {
    pub situation: &'a Situation<'a>,
    pub own: &'a Signal,
    pub near: &'a [Near<'a>],
    pub direction: DVec2,
    pub speed: f64,
    /// Collisions further on than this do not count.
    pub reach: f64,
    /// How far the actor can go before it might touch a wall.
    pub room: f64,
    pub heeds: Heeds,
}

impl Circling {
    /// The nearest actor being circled.
    pub fn circled(&self) -> Option<u64> {
        self.chain[..self.count].first().copied()
    }

    pub fn is_round_several(&self) -> bool {
        self.count > 1
    }

    pub fn stop(&mut self) {
        (self.count, self.is_hemmed_in) = (0, false);
    }

    /// Returns the direction to walk in, and the first actor in the way.
    #[inline]
    pub fn steer<'a>(&mut self, course: &Course<'a, impl Fn(&Near) -> bool>) -> (DVec2, Option<&'a Near<'a>>) {
        let Some(first) = course.first_in_the_way(course.direction, &[]) else {
            self.stop();
            return (course.direction, None);
        };
        let other = first.signal;
        let is_circling_back = other.circling_sense != 0 && other.circled == course.own.id;
        let is_kept = self.chain[..self.count].contains(&other.id);
        // Two that have each committed to another direction settle it by lot.
        let sense = if is_circling_back && (!is_kept || other.lot() > course.own.lot() || other.stance == Stance::Foreign) {
            f64::from(other.circling_sense)
        } else if is_kept {
            self.sense
        } else {
            let closing = (course.direction * course.speed - other.velocity.as_dvec2()).normalize_or_zero();
            if closing.perp_dot(first.towards) > -KEEP_RIGHT { 1.0 } else { -1.0 }
        };
        let swerve = [sense, -sense].into_iter().find_map(|sense| self.swerve(course, first, sense));
        self.is_hemmed_in = swerve.is_none();
        (swerve.unwrap_or(course.direction), Some(first))
    }

    fn swerve<'a>(&mut self, course: &Course<'a, impl Fn(&Near) -> bool>, first: &'a Near<'a>, sense: f64) -> Option<DVec2> {
        (self.count, self.sense) = (0, sense);
        let mut blocker = first;
        loop {
            let direction = course.past(blocker, sense);
            // Going round a heap may need a step back; going round a walker never does.
            let least = if blocker.signal.stance == Stance::Walking { 0.0 } else { -0.7 };
            if direction.dot(course.direction) < least || course.is_walled(blocker, direction, sense) {
                self.count = 0;
                return None;
            }
            self.chain[self.count] = blocker.signal.id;
            self.count += 1;
            match course.first_in_the_way(direction, &self.chain[..self.count]) {
                Some(next) if self.count < LONGEST_CHAIN => blocker = next,
                _ => return Some(direction),
            }
        }
    }
}

impl<'a, Heeds: Fn(&Near) -> bool> Course<'a, Heeds> {
    /// The distance between centres to keep when passing.
    #[inline]
    fn berth(&self, near: &Near) -> f64 {
        near.distance - near.gap + (BERTH * self.situation.scale).min(near.gap.max(0.0))
    }

    #[inline]
    fn first_in_the_way(&self, direction: DVec2, passed: &[u64]) -> Option<&'a Near<'a>> {
        let (mut soonest, mut first) = ((FORESIGHT * self.situation.beat).min(self.reach / self.speed), None);
        for near in self.near {
            let closing = direction * self.speed - near.signal.velocity.as_dvec2();
            let (approach, miss, berth) = (closing.dot(near.towards), closing.perp_dot(near.towards) * near.distance, self.berth(near));
            let square = berth * berth * closing.length_squared() - miss * miss;
            if square <= 0.0 || approach <= 0.0 || direction.dot(near.towards) < 0.0 {
                continue;
            }
            let time = (approach * near.distance - square.sqrt()) / closing.length_squared();
            if time < soonest && !passed.contains(&near.signal.id) && (self.heeds)(near) {
                (soonest, first) = (time, Some(near));
            }
        }
        first
    }

    /// The direction in which the actor, at its wished speed, just passes `near`.
    fn past(&self, near: &Near, sense: f64) -> DVec2 {
        let sine = (self.berth(near) / near.distance).min(1.0);
        let edge = near.towards.rotate(DVec2::new((1.0 - sine * sine).sqrt(), -sense * sine));
        let drift = edge.perp_dot(near.signal.velocity.as_dvec2()) / self.speed;
        let drift = drift.clamp(-1.0, 1.0);
        edge.rotate(DVec2::new((1.0 - drift * drift).sqrt(), drift))
    }

    /// Whether a wall leaves no room to pass.
    fn is_walled(&self, near: &Near, direction: DVec2, sense: f64) -> bool {
        let (space, position) = (&self.situation.space, self.situation.position);
        // Those who can move will take a step aside themselves.
        let share = if near.signal.stance == Stance::Walking { 0.6 } else { 1.0 };
        let aside = direction.perp() * -sense * (near.distance - near.gap) * share;
        let beside = near.towards * near.distance + aside;
        beside.length() > self.room && !space.with_radius(0.98 * space.radius).is_clear(position, position + beside)
    }
}
