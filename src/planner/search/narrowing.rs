//! Narrowing a wedge: scanning from its sides, and casting at the silhouettes, which yields successors.

use super::Search;
use crate::geometry::Tangent;
use crate::planner::casts::Aim;
use crate::planner::node::{NONE, Node, SECTORS_IN_A_LAP};
use crate::planner::wedge::{ScanEnd, Silhouette, Wedge, sense_of};
use crate::scene::{Hit, Space};
use glam::DVec2;

/// A wedge returns to the queue after this many steps, so that a budget is never overrun by much.
const STEPS_IN_A_TURN: u32 = 16;
/// Beside a gap that fits to within the graze, a scan can lead back to the silhouette whose ray began it. After this many
/// returns it is going round in a circle, and ends.
const MAX_IDLE_CASTS: u32 = 8;

impl Search {
    /// Works on a wedge until it is fenced in or must wait for its turn.
    pub(super) fn narrow(&mut self, space: &Space, mut wedge: Wedge) {
        let node = self.nodes[wedge.node as usize];
        for _ in 0..STEPS_IN_A_TURN {
            let number = usize::from(wedge.sides[1].key < wedge.sides[0].key);
            if wedge.sides[number].key > self.horizon {
                break;
            }
            if wedge.sides[number].cursor == NONE {
                self.continue_round(space, &node, &mut wedge, number);
            } else {
                let silhouette = match wedge.scan(space, &node, number, &mut self.effort.scan_steps) {
                    ScanEnd::Silhouette(silhouette) => silhouette,
                    ScanEnd::Met => return,
                    ScanEnd::Left => {
                        wedge.sides[number].key = f64::INFINITY;
                        continue;
                    }
                };
                let key = self.key(&node, silhouette.tangent.direction, silhouette.tangent.length);
                if key > self.horizon {
                    wedge.sides[number].key = key;
                    continue;
                }
                if let Some(further) = self.shortcuts.beyond(space, &node, &silhouette, &mut self.dead_ends, &mut self.effort) {
                    wedge.sides[number].cursor = further;
                    continue;
                }
                if !self.pass(space, &node, &mut wedge, number, &silhouette) {
                    return;
                }
            }
            if self.is_dead_end(space, &node, &wedge) {
                return;
            }
        }
        self.postpone(wedge);
    }

    /// Casts along the open end of a sector, where the next sector of the same circle begins.
    fn continue_round(&mut self, space: &Space, node: &Node, wedge: &mut Wedge, number: usize) {
        let direction = wedge.sides[number].direction;
        let hit = self.cast_along(space, node, direction);
        wedge.sides[number] = self.side(space, node, number, direction, hit);
        if node.sectors_before + 1 < SECTORS_IN_A_LAP {
            let next = Node::new(node.circle, direction, node.length_on_leaving(direction), hit, node.vertex, wedge.node);
            self.enqueue(Node { sectors_before: node.sectors_before + 1, ..next });
        }
    }

    /// Casts at a silhouette and on past it. Returns whether any of the wedge is left.
    #[inline]
    fn pass(&mut self, space: &Space, node: &Node, wedge: &mut Wedge, number: usize, silhouette: &Silhouette) -> bool {
        let (Tangent { direction, length }, far) = (silhouette.tangent, wedge.sides[1 - number]);
        if silhouette.is_on_far_side && far.clear > 0.0 {
            if length > far.clear {
                wedge.sides[number].key = f64::INFINITY;
                return true;
            }
            let hit = (far.edge != NONE).then_some(Hit { distance: far.clear, edge: far.edge });
            self.arrive(space, node, wedge.node, silhouette, far.direction, hit);
            return false;
        }
        let (aim, grazed) = (Aim::vertex(silhouette.vertex, silhouette.circle.radius), space.edges_at(silhouette.vertex));
        if sense_of(number) * wedge.sides[number].direction.perp_dot(direction) <= 0.0 && self.is_circling(wedge.node, aim) {
            wedge.sides[number].key = f64::INFINITY;
            return true;
        }
        let hit = self.cast_at(space, wedge.node, aim, Tangent { direction, length: space.diameter() }, grazed);
        if hit.is_none_or(|hit| hit.distance >= length) {
            self.arrive(space, node, wedge.node, silhouette, direction, hit);
        } else {
            self.shortcuts.note_blocked(space, silhouette, hit);
            let mut behind = *wedge;
            behind.sides[number].key = f64::INFINITY;
            behind.sides[1 - number] = self.side(space, node, 1 - number, direction, hit);
            self.postpone_if_live(space, node, behind);
        }
        wedge.sides[number] = self.side(space, node, number, direction, hit);
        true
    }

    /// Counts a cast that would leave its wedge no narrower.
    #[cold]
    fn is_circling(&mut self, node: u32, aim: Aim) -> bool {
        let count = self.idle_casts.entry((node, aim)).or_default();
        *count += 1;
        *count > MAX_IDLE_CASTS
    }

    /// Makes a successor at a silhouette that a ray reached, unless it leads nowhere.
    #[inline]
    fn arrive(&mut self, space: &Space, node: &Node, parent: u32, silhouette: &Silhouette, direction: DVec2, hit: Option<Hit>) {
        let Silhouette { vertex, circle, tangent, .. } = *silhouette;
        let ahead = hit.map(|hit| Hit { distance: hit.distance - tangent.length, ..hit });
        if let Some(ahead) = ahead.filter(|ahead| space.vertex(ahead.edge).chain == space.vertex(vertex).chain) {
            let ray = circle.ray(direction);
            let mouth = [circle.center, ray.origin, ray.at(ahead.distance), space.position(ahead.edge)];
            if self.dead_ends.is_dead_end(space, vertex, ahead.edge, mouth) {
                return;
            }
        }
        let successor = Node::new(circle, direction, node.length_on_leaving(direction) + tangent.length, ahead, vertex, parent);
        if !self.is_dominated(space, &successor) {
            self.enqueue(successor);
        }
    }
}
