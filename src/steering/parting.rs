//! Actors that were put on top of each other part before anything else.

use super::signal::Near;
use super::traits::Situation;
use glam::DVec2;

/// Overlaps under this share of the two radii are left alone, as an engine's rounding.
const TOLERATED: f64 = 0.005;
/// They part until they are this many scales apart, in about this many beats.
const PARTING: (f64, f64) = (0.02, 0.25);

#[inline]
pub fn is_overlapping(near: &Near) -> bool {
    near.gap < -TOLERATED * near.touching()
}

#[inline]
pub fn parting_velocity(situation: &Situation, near: &[Near]) -> Option<DVec2> {
    let pushes =
        near.iter().filter(|near| is_overlapping(near)).map(|near| near.towards * (near.gap - PARTING.0 * situation.scale));
    let seconds = (PARTING.1 * situation.beat).max(2.0 * situation.seconds);
    pushes.reduce(|sum, push| sum + push).map(|push| (push / seconds).clamp_length_max(situation.speed))
}
