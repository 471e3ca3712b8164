//! The ray search: A* over nodes and wedges, from one free point to the nearest of some targets.

mod expansion;
mod narrowing;

use super::casts::{Aim, Casts};
use super::dead_ends::DeadEnds;
use super::effort::Effort;
use super::node::{NONE, Node};
use super::shortcuts::Shortcuts;
use super::targets::{Mark, Targets};
use super::wedge::{Side, Wedge};
use crate::geometry::{Circle, Queue, Ray, Tangent, greater, lesser};
use crate::scene::{Hit, Run, Space};
use glam::DVec2;
use rustc_hash::FxHashMap;

/// Queue items with this bit are wedges; the rest are nodes.
const WEDGE: u32 = 1 << 31;
/// A wedge goes on without queueing while its key exceeds the front of the queue by no more than this share of the detour
/// so far. Early work is never wrong, and a little of it is cheaper than the trips through the queue.
const EAGERNESS: f64 = 0.125;
const START: u32 = 0;

/// The last leg of a path.
#[derive(Clone, Copy, Debug, Default)]
pub struct Ending {
    pub node: u32,
    pub direction: DVec2,
    pub point: DVec2,
    pub length: f64,
}

impl Ending {
    /// The end of a path of no length.
    pub fn standing(point: DVec2) -> Ending {
        Ending { node: NONE, direction: DVec2::X, point, length: 0.0 }
    }
}

#[derive(Clone, Copy, Default)]
pub struct Limits {
    /// No longer path is wanted.
    pub longest: f64,
    /// The weight of the distance still to go. Above 1, the first path found is taken, whatever its length.
    pub greed: f64,
}

pub enum Progress {
    /// The shortest path to any target, and where it ends.
    Found(Ending, Mark),
    Exhausted,
    Paused,
}

#[derive(Default)]
pub struct Search {
    pub nodes: Vec<Node>,
    pub effort: Effort,
    pub targets: Targets,
    pub limits: Limits,
    dead_ends: DeadEnds,
    shortcuts: Shortcuts,
    casts: Casts,
    queue: Queue,
    wedges: Vec<Wedge>,
    vacant_wedges: Vec<u32>,
    /// The node expanded last at each vertex.
    expanded: FxHashMap<u32, u32>,
    /// How often each node has cast at each silhouette without narrowing a wedge.
    idle_casts: FxHashMap<(u32, Aim), u32>,
    /// The targets within the sector in hand: the turn to each, its number and the tangent.
    aims: Vec<(f64, usize, Tangent)>,
    straight_distance: f64,
    horizon: f64,
    best: Option<(Ending, Mark)>,
    best_length: f64,
    /// The way to the point nearest a goal that any ray has reached, and how near that is.
    pub closest: (Ending, f64),
}

impl Search {
    /// The targets must include a mark.
    pub fn begin(&mut self, start: DVec2, limits: Limits) {
        self.limits = limits;
        // No tangent leads from a point to itself, and only the first mark is aimed at without one.
        let underfoot = self.targets.marks.iter().position(|mark| mark.point == start);
        self.targets.marks.swap(0, underfoot.unwrap_or(0));
        self.dead_ends.begin(start, &self.targets);
        self.shortcuts = Shortcuts::default();
        self.casts.clear();
        self.nodes.clear();
        self.queue.clear();
        self.wedges.clear();
        self.vacant_wedges.clear();
        self.expanded.clear();
        self.idle_casts.clear();
        (self.straight_distance, self.best, self.best_length) = (self.estimate(start), None, limits.longest.next_up());
        let direction = Ray::between(start, self.targets.marks[0].point).0.direction;
        self.closest = (Ending { node: START, direction, point: start, length: 0.0 }, self.targets.estimate(start));
        self.nodes.push(Node::new(Circle::point(start), direction, 0.0, None, NONE, NONE));
        self.queue.push(self.straight_distance, START);
    }

    /// Searches until `self.effort.searching()` reaches `limit`. Where it pauses makes no difference to the result.
    pub fn advance(&mut self, space: &Space, limit: u64) -> Progress {
        loop {
            let key = self.queue.least_key();
            if key >= self.best_length {
                return self.best.map_or(Progress::Exhausted, |(ending, mark)| Progress::Found(ending, mark));
            }
            if self.effort.searching() >= limit {
                return Progress::Paused;
            }
            self.horizon = key + EAGERNESS * greater(key - self.straight_distance, 0.0) + space.tolerance.clear_lead(key);
            match self.queue.pop().expect("a finite key belongs to an item") {
                START => self.expand_start(space),
                item if item & WEDGE == 0 => self.expand(space, item),
                item => {
                    self.vacant_wedges.push(item & !WEDGE);
                    self.narrow(space, self.wedges[(item & !WEDGE) as usize]);
                }
            }
        }
    }

    #[inline]
    fn estimate(&self, point: DVec2) -> f64 {
        self.limits.greed * self.targets.estimate(point)
    }

    /// No path is shorter than this that leaves `node` in `direction` and goes straight for `distance`.
    #[inline]
    fn key(&self, node: &Node, direction: DVec2, distance: f64) -> f64 {
        node.least_length_on_leaving(direction) + distance + self.estimate(node.circle.ray(direction).at(distance))
    }

    #[inline(always)]
    fn side(&self, space: &Space, node: &Node, number: usize, direction: DVec2, hit: Option<Hit>) -> Side {
        match hit {
            Some(hit) => Side::at_hit(space, number, direction, hit, self.key(node, direction, hit.distance)),
            None => Side::open(direction),
        }
    }

    /// Casts a tangent from node `number`, unless another node on its circle has. `grazed` are the edges at its far end.
    #[inline]
    fn cast_at(
        &mut self,
        space: &Space,
        number: u32,
        aim: Aim,
        Tangent { direction, length }: Tangent,
        grazed: Run,
    ) -> Option<Hit> {
        let node = &mut self.nodes[number as usize];
        let (ray, place, skipped) = (node.circle.ray(direction), node.place(), [space.edges_at(node.vertex), grazed]);
        self.casts.recall_or(&mut node.record, place, aim, || self.effort.cast(space, &ray, length, skipped, self.horizon))
    }

    /// Casts along the side of a sector.
    fn cast_along(&mut self, space: &Space, node: &Node, direction: DVec2) -> Option<Hit> {
        let skipped = [space.edges_at(node.vertex), Run::EMPTY];
        self.effort.cast(space, &node.circle.ray(direction), space.diameter(), skipped, self.horizon)
    }

    #[inline]
    fn enqueue(&mut self, node: Node) {
        let (point, number) = (node.circle.touch(node.direction), self.nodes.len() as u32);
        let estimate = self.targets.estimate(point);
        if estimate < self.closest.1 {
            self.closest = (Ending { node: node.parent, direction: node.direction, point, length: node.length }, estimate);
        }
        self.queue.push(node.length + self.limits.greed * estimate, number);
        self.nodes.push(node);
    }

    #[inline]
    fn is_dominated(&self, space: &Space, node: &Node) -> bool {
        let mut rival = self.expanded.get(&node.vertex).copied().unwrap_or(NONE);
        while let Some(earlier) = self.nodes.get(rival as usize) {
            if earlier.dominates(node, &space.tolerance) {
                return true;
            }
            rival = earlier.earlier_here;
        }
        false
    }

    /// The start lies on the mouth of its own wedges, so they cannot be judged.
    #[inline]
    fn is_dead_end(&mut self, space: &Space, node: &Node, wedge: &Wedge) -> bool {
        let [first, last] = &wedge.sides;
        if first.chain != last.chain || first.chain == NONE || wedge.node == START {
            return false;
        }
        let (one, other) = (node.circle.ray(first.direction), node.circle.ray(last.direction));
        let (from, to) = (space.position(first.edge), space.position(last.edge));
        let mouth = [from, one.at(first.clear), one.origin, node.circle.center, other.origin, other.at(last.clear), to];
        self.dead_ends.is_dead_end(space, first.edge, last.edge, mouth)
    }

    #[inline]
    fn postpone_if_live(&mut self, space: &Space, node: &Node, wedge: Wedge) {
        if !self.is_dead_end(space, node, &wedge) {
            self.postpone(wedge);
        }
    }

    #[inline]
    fn postpone(&mut self, wedge: Wedge) {
        let key = lesser(wedge.sides[0].key, wedge.sides[1].key);
        if key >= self.best_length {
            return;
        }
        let slot = self.vacant_wedges.pop().unwrap_or(self.wedges.len() as u32);
        match self.wedges.get_mut(slot as usize) {
            Some(vacant) => *vacant = wedge,
            None => self.wedges.push(wedge),
        }
        self.queue.push(key, slot | WEDGE);
    }
}
