//! An actor that is not about to touch anything keeps its velocity for a few steps, one beat at most, without looking round.

use super::pilot::Pilot;
use super::signal::{Company, Near, Stance};
use super::state::State;
use crate::geometry::{greater, lesser};
use crate::scene::Scene;
use glam::DVec2;

/// Frames vary, so room is kept for steps this many times as long as that of the look.
const LONGER_STEP: f64 = 1.25;

#[derive(Default)]
pub struct Coasting {
    velocity: DVec2,
    /// Seconds until it could touch a wall, pass a bend or have to think again, and until a neighbour could be too near.
    left: (f64, f64),
    longest_step: f64,
    revision: u64,
    /// Seconds since it last looked.
    pub elapsed: f64,
}

impl Coasting {
    pub fn stop(&mut self) {
        self.longest_step = 0.0;
    }
}

impl Pilot {
    /// Whether a step of this length needs no look.
    #[inline]
    pub fn can_coast(&self, scene: &Scene, seconds: f64) -> bool {
        let Coasting { left, longest_step, revision, .. } = self.coasting;
        (seconds <= lesser(left.0, longest_step)) & (left.1 >= 0.0) & (revision == scene.history.revision)
    }

    /// Takes such a step.
    #[inline]
    pub fn coast(&mut self, seconds: f64) {
        let (coasting, signal) = (&mut self.coasting, &mut self.signal);
        (coasting.left, coasting.elapsed) = ((coasting.left.0 - seconds, coasting.left.1 - seconds), coasting.elapsed + seconds);
        signal.position += coasting.velocity * seconds;
        signal.claim.age += if signal.claim.age > 0.0 { seconds as f32 } else { 0.0 };
    }

    /// Works out how long the move just chosen can be kept up. Nobody else is within `sight`, or faster than `top_speed`.
    #[inline]
    pub fn begin_coasting(
        &mut self,
        scene: &Scene,
        movement: DVec2,
        seconds: f64,
        company: &Company,
        sight: f64,
        top_speed: f64,
    ) {
        let is_free = matches!(self.state, State::Walking | State::FollowingWall | State::Circling) && self.signal.shoves == 0;
        if !is_free || self.veering.achieved < 0.9 || self.traits.max_acceleration > 0.0 {
            return self.coasting.stop();
        }
        let (speed, velocity, longest_step) = (f64::from(self.traits.max_speed), movement / seconds, LONGER_STEP * seconds);
        // A neighbour counts on it to use no more than half of the gap between them, and may itself go anywhere.
        let reserve = 2.0 * speed * longest_step;
        let until_too_near = |near: &Near| {
            // In a jam, what the others ask for changes from step to step.
            if near.signal.shoves > 0 || (near.signal.stance == Stance::Walking && !near.signal.is_unhindered) {
                return (near.gap - 2.0 * reserve) / (speed + top_speed);
            }
            let closing = velocity.dot(near.towards);
            let until_ahead = -closing * near.distance / (speed * greater(top_speed - 0.9 * speed, 0.1 * speed));
            greater((near.gap - reserve) / greater(top_speed + closing, 0.1 * speed), until_ahead)
        };
        let unseen = (lesser(sight, company.unheeded_gap) - reserve) / (speed + top_speed);
        let left = (self.free_way / speed - seconds, company.near.iter().map(until_too_near).fold(unseen, lesser) - seconds);
        self.coasting = Coasting { velocity, left, longest_step, revision: scene.history.revision, elapsed: 0.0 };
    }
}
