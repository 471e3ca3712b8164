//! Holds a path against the brute force. Coordinates are expected to be of the order of ten.

use super::brute_force::BruteForce;
use super::solid::{Solid, clearance};
use glam::Vec2;
use raypath::{Path, PathOptions, Reason, World};

/// A few `f32` roundings at the size of the test levels.
pub const ROUNDING: f64 = 1e-5;

/// The solver for an actor a hair thinner than the library may take it to be, and for one a hair fatter.
pub fn bounding_solvers(solids: &[Solid], radius: f32) -> [BruteForce<'_>; 2] {
    let radii = if radius == 0.0 { [1e-9, ROUNDING] } else { [f64::from(radius) - ROUNDING, f64::from(radius) - 1e-8] };
    radii.map(|radius| BruteForce::new(solids, radius))
}

pub fn assert_clear(solids: &[Solid], points: &[Vec2], radius: f32) {
    for leg in points.windows(2) {
        let room = clearance(solids, leg[0], leg[1], radius);
        assert!(room > -ROUNDING, "the leg {leg:?} cuts {} into an obstacle", -room);
    }
}

/// Drawing arcs as polylines may add this much.
pub fn arc_allowance(path: &Path, radius: f32) -> f64 {
    let turning: f32 = path.points().windows(3).map(|bend| (bend[1] - bend[0]).angle_to(bend[2] - bend[1]).abs()).sum();
    f64::from(0.025 * radius * turning) + 1e-3 * path.length() * f64::from(turning.min(1.0)) + 20.0 * ROUNDING
}

/// Checks one query from a free start in every respect, and returns its reason.
pub fn judge(world: &World, solids: &[Solid], start: Vec2, goal: Vec2, radius: f32, path: &mut Path) -> Reason {
    let [thin, fat] = bounding_solvers(solids, radius);
    let reason = world.find_path(start, goal, radius, &PathOptions::default(), path).unwrap();
    let (end, length, allowance) = (*path.points().last().unwrap(), path.length(), arc_allowance(path, radius));
    assert!(path.points()[0] == start && !path.is_start_moved());
    assert_clear(solids, path.points(), radius);
    let (from, to) = (start.as_dvec2(), goal.as_dvec2());
    if reason == Reason::Complete {
        assert_eq!(end, goal);
        if fat.is_free(to) {
            let (least, most) = (thin.lengths(from, &[to])[0], fat.lengths(from, &[to])[0]);
            assert!(length > least - 20.0 * ROUNDING && length < most + allowance, "{length} is outside {least} to {most}");
        } else {
            assert!(thin.gap(from, to) < 2.0 * ROUNDING, "the goal is not free");
        }
        return reason;
    }
    let (gap, least, most) = (f64::from(end.distance(goal)), thin.gap(from, to), fat.gap(from, to));
    assert!(most > 0.0, "{reason:?} for a goal that can be reached");
    assert!(gap > least - 10.0 * ROUNDING && gap < most + 10.0 * ROUNDING, "the gap {gap} is outside {least} to {most}");
    if clearance(solids, goal, goal, radius).abs() > ROUNDING {
        assert_eq!(reason, if fat.is_free(to) { Reason::WalledOff } else { Reason::GoalBlocked });
    }
    assert_eq!(world.find_path(end, start, radius, &PathOptions::default(), path), Ok(Reason::Complete), "from the end {end}");
    assert!(!path.is_start_moved(), "the end {end} is not free");
    assert_eq!(world.find_path(start, end, radius, &PathOptions::default(), path), Ok(Reason::Complete), "to the end {end}");
    assert!(length < path.length() + allowance + 1e-3, "{length} to the end, where {} will do", path.length());
    reason
}

/// Runs a property for each seed, naming the seed that fails. `RAYPATH_EFFORT` multiplies the number of seeds, and
/// `RAYPATH_SEED` runs one alone.
pub fn for_each_seed(count: u64, mut property: impl FnMut(&mut fastrand::Rng)) {
    let setting = |name| std::env::var(name).ok().map(|text| text.parse::<u64>().unwrap());
    for seed in setting("RAYPATH_SEED").map_or(0..count * setting("RAYPATH_EFFORT").unwrap_or(1), |seed| seed..seed + 1) {
        let outcome = std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| property(&mut fastrand::Rng::with_seed(seed))));
        assert!(outcome.is_ok(), "failed with RAYPATH_SEED={seed}");
    }
}
