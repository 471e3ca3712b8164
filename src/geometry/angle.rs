//! Angles between unit vectors. The standard library's trigonometry differs between platforms, so `libm` does it.

use glam::DVec2;

/// A number that grows with an angle, from 0 to 4 over a full turn. It orders directions without trigonometry.
pub type Turn = f64;

pub const FULL_TURN: Turn = 4.0;

/// Unit vectors as directions that can be turned into [`Turn`]s and back.
pub trait Turning {
    /// How far `self` must turn to reach `other`: anticlockwise when `sense` is 1, clockwise when it is -1.
    fn turn_to(self, other: DVec2, sense: f64) -> Turn;
    /// The inverse of [`Turning::turn_to`].
    fn turned(self, turn: Turn, sense: f64) -> DVec2;
}

impl Turning for DVec2 {
    #[inline]
    fn turn_to(self, other: DVec2, sense: f64) -> Turn {
        let (cosine, sine) = (self.dot(other), sense * self.perp_dot(other));
        let share = sine / (sine.abs() + cosine.abs());
        if cosine < 0.0 {
            2.0 - share
        } else if sine < 0.0 {
            FULL_TURN + share
        } else {
            share
        }
    }

    fn turned(self, turn: Turn, sense: f64) -> DVec2 {
        let (cosine, sine) = match turn {
            ..1.0 => (1.0 - turn, turn),
            ..2.0 => (1.0 - turn, 2.0 - turn),
            ..3.0 => (turn - 3.0, 2.0 - turn),
            _ => (turn - 3.0, turn - FULL_TURN),
        };
        self.rotate(DVec2::new(cosine, sense * sine)).normalize()
    }
}

/// The smaller angle between two unit vectors, in radians.
#[inline]
pub fn angle_between(first: DVec2, second: DVec2) -> f64 {
    let (cosine, sine) = (first.dot(second), first.perp_dot(second).abs());
    if cosine >= 0.0 { 2.0 * libm::atan(sine / (1.0 + cosine)) } else { libm::atan2(sine, cosine) }
}

/// The unit vector at `angle` radians from the x axis.
pub fn unit_at(angle: f64) -> DVec2 {
    let (sine, cosine) = libm::sincos(angle);
    DVec2::new(cosine, sine)
}
