//! The reactive rules for actors: circle one that is in the way, on the shorter side or the side it chose, and keep that
//! direction round the next; at a wall, reverse it.

use super::navigator::Guidance;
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
const KEEP_RIGHT: f64 = 0.01;
/// A swerve takes about this many beats.
const EASING: f64 = 0.7;
/// Headings less alike than this are opposed.
const OPPOSED: f32 = -0.6;

#[derive(Default)]
pub struct Circling {
    /// The actors being circled, nearest first.
    chain: [u64; LONGEST_CHAIN],
    count: usize,
    /// 1 for anticlockwise, -1 for clockwise.
    pub sense: f64,
    /// Immovable actors are in the way, and either they or walls make it more than a matter of passing one.
    pub is_fenced_off: bool,
    /// The turn from the wished direction to the one walked in, as a unit vector less that of no turn.
    deviation: DVec2,
}

/// What the actor wishes, and what it sees.
pub struct Course<'a> {
    pub situation: &'a Situation<'a>,
    pub own: &'a Signal,
    pub near: &'a [Near<'a>],
    pub guidance: Guidance,
    pub speed: f64,
    /// How far the actor can go before it might touch a wall.
    pub room: f64,
    /// How far from its target it may settle.
    pub party_reach: f64,
    /// Its route already goes round the immovable actors.
    pub is_detouring: bool,
}

impl Circling {
    /// The nearest actor being circled.
    pub fn circled(&self) -> Option<u64> {
        self.chain[..self.count].first().copied()
    }

    /// Returns the direction to walk in.
    #[inline]
    pub fn steer(&mut self, course: &Course) -> DVec2 {
        let (wished, first) = (course.guidance.direction, course.first_in_the_way(course.guidance.direction, &[]));
        let swerve = first.and_then(|first| self.choose_side(course, first));
        self.count = if swerve.is_some() { self.count } else { 0 };
        self.is_fenced_off = first.is_some_and(|first| first.signal.is_immovable()) && self.count != 1;
        if swerve.is_none() && (self.deviation.length_squared() < 2e-4 || course.guidance.remaining < course.situation.scale) {
            self.deviation = DVec2::ZERO;
            return wished;
        }
        let wanted = swerve.map_or(DVec2::X, |swerve| DVec2::new(wished.dot(swerve), wished.perp_dot(swerve)));
        let turn = (DVec2::X + self.deviation).lerp(wanted, (course.situation.beats / EASING).min(1.0)).normalize_or(wanted);
        self.deviation = turn - DVec2::X;
        wished.rotate(turn)
    }

    fn choose_side<'a>(&mut self, course: &Course<'a>, first: &'a Near<'a>) -> Option<DVec2> {
        let other = first.signal;
        let is_circling_back = other.circling_sense != 0 && other.circled == course.own.id;
        let is_kept = self.chain[..self.count].contains(&other.id);
        // Two that have each committed to another direction settle it by lot.
        let sense = if is_circling_back && (!is_kept || other.lot() > course.own.lot() || other.stance == Stance::Foreign) {
            f64::from(other.circling_sense)
        } else if is_kept {
            self.sense
        } else {
            let closing = (course.guidance.direction * course.speed - other.velocity.as_dvec2()).normalize_or_zero();
            if closing.perp_dot(first.towards) > -KEEP_RIGHT { 1.0 } else { -1.0 }
        };
        [sense, -sense].into_iter().find_map(|sense| self.swerve(course, first, sense))
    }

    fn swerve<'a>(&mut self, course: &Course<'a>, first: &'a Near<'a>, sense: f64) -> Option<DVec2> {
        (self.count, self.sense) = (0, sense);
        let mut blocker = first;
        loop {
            let direction = course.past(blocker, sense);
            // Going round those who will not make way may need a step back.
            let will_stay = blocker.signal.is_immovable() || blocker.signal.has_settled_before(course.own);
            let least = if will_stay { -0.7 } else { 0.0 };
            if direction.dot(course.guidance.direction) < least || course.is_walled(blocker, direction, sense) {
                return None;
            }
            self.chain[self.count] = blocker.signal.id;
            self.count += 1;
            match course.first_in_the_way(direction, &self.chain[..self.count]) {
                Some(next) if self.count < LONGEST_CHAIN => blocker = next,
                Some(next) if !will_stay && next.signal.stance != Stance::Walking => return None,
                _ => return Some(direction),
            }
        }
    }
}

impl<'a> Course<'a> {
    /// Whether `near` is one to go round, and not to wait for or to ask to make way.
    fn heeds(&self, near: &Near) -> bool {
        let (other, Guidance { direction, straight, is_last_leg, .. }) = (near.signal, self.guidance);
        match other.stance {
            // One that has settled is gone round if stopping behind it would be too far out.
            _ if other.has_settled_before(self.own) => {
                let from_target = f64::from(other.position.as_vec2().distance(self.own.target));
                is_last_leg && straight > self.party_reach && from_target + 0.7 * near.touching() > self.party_reach
            }
            _ if other.shares_target_with(self.own) && !other.is_unhindered => false,
            // Those in front in a queue are not overtaken, only those that are slow by nature.
            _ if other.goes_same_way(self.own.heading) => {
                other.is_unhindered && f64::from(other.velocity.length()) < 0.85 * self.speed
            }
            Stance::Walking => other.is_unhindered || other.heading.dot(self.own.heading) < OPPOSED,
            _ if self.is_detouring && other.is_immovable() => false,
            _ => !is_last_leg || other.position.distance(self.situation.position + direction * straight) > near.touching(),
        }
    }

    /// The distance between centres to keep when passing.
    #[inline]
    fn berth(&self, near: &Near) -> f64 {
        near.touching() + (BERTH * self.situation.scale).min(near.gap.max(0.0))
    }

    #[inline]
    fn first_in_the_way(&self, direction: DVec2, passed: &[u64]) -> Option<&'a Near<'a>> {
        // What lies beyond the end, or well beyond the next bend, is not in the way.
        let reach = self.guidance.straight + if self.guidance.is_last_leg { 0.0 } else { 2.0 * self.situation.scale };
        let (mut soonest, mut first) = ((FORESIGHT * self.situation.beat).min(reach / self.speed), None);
        for near in self.near {
            let closing = direction * self.speed - near.signal.velocity.as_dvec2();
            let (approach, miss, berth) =
                (closing.dot(near.towards), closing.perp_dot(near.towards) * near.distance, self.berth(near));
            let square = berth * berth * closing.length_squared() - miss * miss;
            if square <= 0.0 || approach <= 0.0 || direction.dot(near.towards) < 0.0 {
                continue;
            }
            let time = (approach * near.distance - square.sqrt()) / closing.length_squared();
            if time < soonest && !passed.contains(&near.signal.id) && self.heeds(near) {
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
        let aside = direction.perp() * -sense * near.touching() * share;
        let beside = near.towards * near.distance + aside;
        beside.length() > self.room && !space.with_radius(0.98 * space.radius).is_clear(position, position + beside)
    }
}
