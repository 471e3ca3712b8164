//! The velocity nearest to the wish that touches no wall and no neighbour within the step.
//!
//! Each actor may use half of the gap to each neighbour, as in buffered Voronoi cells (Zhou, Wang, Bandyopadhyay and Schwager,
//! 2017). Standing still always satisfies that, so there is always an answer, at any time step.

use super::signal::{Company, MAX_NEAR, Stance};
use super::traits::Situation;
use super::walls::{MAX_WALLS, Walls};
use crate::geometry::Ray;
use arrayvec::ArrayVec;
use glam::DVec2;

/// Actors that overlap by more than this share of their radii pass through each other as they part. Otherwise the middle of a
/// heap could not move until all those round it had.
const HEAPED: f64 = 0.25;

/// The move along `towards` must not exceed `room`, which is never negative.
#[derive(Clone, Copy)]
struct Limit {
    towards: DVec2,
    room: f64,
}

struct Solver {
    wish: DVec2,
    limits: ArrayVec<Limit, { MAX_NEAR + MAX_WALLS }>,
    best: DVec2,
}

impl Solver {
    /// One step of incremental linear programming: if the best move breaks the new limit, the new best lies on its line.
    #[inline]
    fn add(&mut self, limit: Limit) {
        if self.best.dot(limit.towards) > limit.room {
            let (base, along) = (limit.towards * limit.room, limit.towards.perp());
            let (mut least, mut most) = (f64::MIN, f64::MAX);
            for other in &self.limits {
                let (rate, spare) = (along.dot(other.towards), other.room - base.dot(other.towards));
                if rate > 1e-9 {
                    most = most.min(spare / rate);
                } else if rate < -1e-9 {
                    least = least.max(spare / rate);
                }
            }
            self.best = if least <= most { base + along * self.wish.dot(along).clamp(least, most) } else { DVec2::ZERO };
        }
        self.limits.push(limit);
    }
}

/// Returns the move for this step, and whether a wall got in its way.
#[inline]
pub fn safe_move(situation: &Situation, wish: DVec2, company: &Company, walls: &Walls) -> (DVec2, bool) {
    // In a heap too large to list, overlaps are there already, and parting matters more.
    let wish = if company.unheeded_gap > 0.0 { wish.clamp_length_max(company.unheeded_gap / 2.0) } else { wish };
    let (mut solver, origin, stride) =
        (Solver { wish, limits: ArrayVec::new(), best: wish }, situation.position, situation.stride());
    for near in &company.near {
        let room = match near.signal.stance {
            Stance::Fixed => near.gap,
            Stance::Foreign => near.gap / 2.0 + situation.seconds * near.signal.velocity.as_dvec2().dot(near.towards).min(0.0),
            _ => near.gap / 2.0,
        };
        if room < stride && (near.gap > -HEAPED * near.touching() || near.signal.is_immovable()) {
            solver.add(Limit { towards: near.towards, room: room.max(0.0) });
        }
    }
    // A wall's half-plane is added only once the move would hit it, so that rounding a corner costs no speed.
    let mut heeded = 0u32;
    while !walls.near.is_empty() && solver.best != DVec2::ZERO {
        let (ray, length) = Ray::between(origin, origin + solver.best);
        let is_hit =
            |number: &usize| heeded >> number & 1 == 0 && walls.near[*number].capsule.hit(&ray).is_some_and(|at| at < length);
        let Some(number) = (0..walls.near.len()).find(is_hit) else { break };
        heeded |= 1 << number;
        let wall = &walls.near[number];
        // Stopping at the true radius leaves room for the engine's rounding.
        let slack = situation.space.touching_reach(origin, wall.edge) / 3.0;
        solver.add(Limit { towards: wall.towards, room: (wall.gap - slack).max(0.0) });
    }
    if walls.is_incomplete && !situation.space.is_clear(origin, origin + solver.best) {
        let (ray, length) = Ray::between(origin, origin + solver.best);
        return (ray.direction * situation.space.cast(&ray, length).map_or(0.0, |hit| hit.distance / 2.0), true);
    }
    (solver.best, heeded != 0)
}
