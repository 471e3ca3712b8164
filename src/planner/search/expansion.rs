//! Expanding a node: its sector becomes a wedge, which the rays at the goals split.

use super::{Ending, START, Search};
use crate::geometry::{Circle, Tangent, Turning, lesser};
use crate::planner::casts::{Aim, Record};
use crate::planner::node::{NONE, SectorEnd};
use crate::planner::wedge::{Side, Wedge};
use crate::scene::{Hit, Run, Space};
use glam::DVec2;

impl Search {
    /// The start has every direction for its sector, in three wedges, the first of which begins at the first goal.
    pub(super) fn expand_start(&mut self, space: &Space) {
        let node = self.nodes[START as usize];
        self.effort.nodes += 1;
        let tangent = Tangent { direction: node.direction, length: node.circle.center.distance(self.goals[0]) };
        let first_hit = self.aim(space, START, 0, tangent);
        if self.best_length <= self.horizon && self.goals.len() == 1 {
            return;
        }
        let third = DVec2::new(-0.5, 0.75f64.sqrt());
        let mut rays = [(node.direction, first_hit); 4];
        for number in 1..3 {
            let direction = rays[number - 1].0.rotate(third);
            rays[number] = (direction, self.cast_along(space, &node, direction));
        }
        for pair in rays.windows(2) {
            let sides = [0, 1].map(|number| self.side(space, &node, number, pair[number].0, pair[number].1));
            self.split_at_goals(space, Wedge { node: START, sides });
        }
    }

    pub(super) fn expand(&mut self, space: &Space, number: u32) {
        let mut node = self.nodes[number as usize];
        if node.sectors_before == 0 && self.is_dominated(space, &node) {
            return;
        }
        self.effort.nodes += 1;
        let mut end = node.survey(space);
        node.earlier_here = self.expanded.insert(node.vertex, number).unwrap_or(NONE);
        let mut rival = node.earlier_here;
        while let Some(earlier) = self.nodes.get_mut(rival as usize) {
            // A node that continues another's sector cannot overlap it.
            if earlier.place() == node.place() && rival != node.parent {
                self.casts.share(&mut earlier.record, node.place());
                node.record = Record::Shared;
                end = node.end_at_rival(earlier, end, &space.tolerance);
            }
            rival = earlier.earlier_here;
        }
        self.nodes[number as usize] = node;
        let (last_direction, end) = end;

        let first = usize::from(node.sense() < 0.0);
        let key = self.key(&node, last_direction, 0.0);
        let mut sides = [self.side(space, &node, first, node.direction, node.ahead); 2];
        sides[1 - first] = match end {
            SectorEnd::Edge(edge) => Side::at_edge(space, 1 - first, last_direction, &node, edge, key),
            SectorEnd::Ray(hit) => self.side(space, &node, 1 - first, last_direction, hit),
            SectorEnd::Open => Side::uncast(last_direction, key),
        };
        self.split_at_goals(space, Wedge { node: number, sides });
    }

    /// Casts at each goal within a fresh wedge, which splits it, and starts on the parts.
    #[inline]
    fn split_at_goals(&mut self, space: &Space, mut wedge: Wedge) {
        let node = self.nodes[wedge.node as usize];
        let [first, last] = wedge.sides.map(|side| side.direction);
        if self.is_dead_end(space, &node, &wedge) {
            return;
        }
        self.aims.clear();
        for (goal, &point) in self.goals.iter().enumerate().skip(usize::from(wedge.node == START)) {
            let Some(tangent) = node.circle.tangent_to(Circle::point(point)) else { continue };
            let room = lesser(first.perp_dot(tangent.direction), tangent.direction.perp_dot(last)) * tangent.length;
            if room >= -2.0 * space.tolerance.graze && (first + last).dot(tangent.direction) > 0.0 {
                self.aims.push(((first + last).turn_to(-tangent.direction, 1.0), goal, tangent));
            }
        }
        self.aims.sort_unstable_by(|one, other| one.0.total_cmp(&other.0).then(one.1.cmp(&other.1)));
        for place in 0..self.aims.len() {
            let (_, goal, tangent) = self.aims[place];
            let hit = self.aim(space, wedge.node, goal, tangent);
            let [resumed, ended] = [0, 1].map(|number| self.side(space, &node, number, tangent.direction, hit));
            self.postpone_if_live(space, &node, Wedge { sides: [wedge.sides[0], ended], ..wedge });
            wedge.sides[0] = resumed;
        }
        if self.aims.is_empty() || !self.is_dead_end(space, &node, &wedge) {
            self.narrow(space, wedge);
        }
    }

    /// Casts at a goal, and returns what is in the way.
    fn aim(&mut self, space: &Space, number: u32, goal: usize, Tangent { direction, length }: Tangent) -> Option<Hit> {
        let node = self.nodes[number as usize];
        let ray = node.circle.ray(direction);
        let hit = self.cast_at(space, number, Aim::goal(goal), Tangent { direction, length }, Run::EMPTY);
        let (point, reached) = hit.map_or((self.goals[goal], length), |hit| (ray.at(hit.distance), hit.distance));
        let ending = Ending { node: number, direction, point, length: node.length_on_leaving(direction) + reached };
        if length - reached < self.closest.1 {
            self.closest = (ending, length - reached);
        }
        if hit.is_none() && ending.length < self.best_length {
            (self.best, self.best_length) = (Some((ending, goal)), ending.length);
        }
        hit
    }
}
