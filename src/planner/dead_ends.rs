//! Recognises regions that cannot lead to a goal, without looking inside them.
//!
//! When two clear rays from one node hit the same chain, they and the chain between the hits form a closed curve. A shortest
//! path that leaves the node between the rays never meets either ray at any other time, and cannot cross the chain. So it
//! crosses the curve exactly once, and the start and the goal must lie on different sides. If they do not, the whole region
//! is a dead end, be it a notch in a wall or half of a maze.

use crate::geometry::Beeline;
use crate::scene::Space;
use glam::DVec2;

/// With more goals than this, the test costs more than it saves.
const MAX_GOALS: usize = 8;

/// Counting through this many is quicker than two binary searches.
const FEW_CROSSINGS: usize = 48;

#[derive(Default)]
pub struct DeadEnds {
    is_enabled: bool,
    beelines: Vec<Beeline>,
    /// For each beeline, the edges that it crosses, in order of their numbers. Filled on first use.
    crossed: [Vec<u32>; MAX_GOALS],
    is_surveyed: bool,
}

impl DeadEnds {
    pub fn begin(&mut self, start: DVec2, goals: &[DVec2]) {
        (self.is_enabled, self.is_surveyed) = (goals.len() <= MAX_GOALS, false);
        self.beelines.clear();
        self.beelines.extend(goals.iter().take(MAX_GOALS).map(|&goal| Beeline::new(start, goal)));
    }

    /// `mouth` leads from vertex `first` to vertex `last` of the same chain, along clear rays and through solid.
    #[inline]
    pub fn is_dead_end<const COUNT: usize>(&mut self, space: &Space, first: u32, last: u32, mouth: [DVec2; COUNT]) -> bool {
        if !self.is_enabled {
            return false;
        }
        if !self.is_surveyed {
            self.survey(space);
        }
        self.beelines.iter().zip(&self.crossed).all(|(beeline, crossed)| {
            let (low, span) = (first.min(last), first.abs_diff(last));
            let between = if crossed.len() <= FEW_CROSSINGS {
                crossed.iter().fold(0, |count, edge| count + u32::from(edge.wrapping_sub(low) < span)) as usize
            } else {
                crossed.partition_point(|&edge| edge < low + span) - crossed.partition_point(|&edge| edge < low)
            };
            beeline.is_crossed_by(mouth) == (between % 2 == 1)
        })
    }

    #[inline(never)]
    fn survey(&mut self, space: &Space) {
        self.is_surveyed = true;
        for (beeline, crossed) in self.beelines.iter().zip(&mut self.crossed) {
            crossed.clear();
            space.for_each_edge_along(&beeline.ray, 0.0, beeline.length, |edge| {
                if beeline.is_crossed_by([space.position(edge), space.position(space.vertex(edge).next)]) {
                    crossed.push(edge);
                }
                None
            });
            crossed.sort_unstable();
            crossed.dedup();
        }
    }
}
