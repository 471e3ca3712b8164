//! An actor that is not about to touch anything keeps its velocity for a few steps, one beat at most, without looking round.

use super::pilot::Pilot;
use super::state::State;
use crate::scene::Scene;
use glam::DVec2;

#[derive(Default)]
pub struct Coasting {
    velocity: DVec2,
    /// Seconds until it could touch a wall, pass a bend or have to think again, and until it could touch a neighbour.
    left: (f64, f64),
    revision: u64,
    /// Seconds since it last looked.
    pub elapsed: f64,
}

impl Coasting {
    pub fn stop(&mut self) {
        self.left = (0.0, 0.0);
    }
}

impl Pilot {
    /// Returns the move for this step, if it needs no look.
    #[inline]
    pub fn coast(&mut self, scene: &Scene, seconds: f64) -> Option<DVec2> {
        let coasting = &mut self.coasting;
        // A neighbour counts on it to use no more than half of the gap between them.
        if seconds > coasting.left.0 || 2.0 * seconds > coasting.left.1 || coasting.revision != scene.history.revision {
            return None;
        }
        (coasting.left, coasting.elapsed) = ((coasting.left.0 - seconds, coasting.left.1 - seconds), coasting.elapsed + seconds);
        Some(coasting.velocity * seconds)
    }

    /// Works out how long the move just chosen can be kept up. No neighbour is nearer than `gap` or faster than `top_speed`.
    #[inline]
    pub fn begin_coasting(&mut self, scene: &Scene, movement: DVec2, seconds: f64, gap: f64, top_speed: f64) {
        let is_free =
            matches!(self.state, State::Walking | State::FollowingWall | State::Circling) && self.signal.claim.age == 0.0;
        if !is_free || self.veering.achieved < 0.9 || self.traits.max_acceleration > 0.0 {
            return self.coasting.stop();
        }
        let speed = f64::from(self.traits.max_speed);
        let left = (self.free_way / speed - seconds, gap / (speed + top_speed) - seconds);
        self.coasting = Coasting { velocity: movement / seconds, left, revision: scene.history.revision, elapsed: 0.0 };
    }
}
