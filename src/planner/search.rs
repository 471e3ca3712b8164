//! The ray search: A* over nodes and wedges, from one free point to the nearest of some others.

use super::casts::{Aim, Casts, Record};
use super::dead_ends::DeadEnds;
use super::effort::Effort;
use super::node::{NONE, Node, SECTORS_IN_A_LAP, SectorEnd};
use super::shortcuts::Shortcuts;
use super::wedge::{ScanEnd, Side, Silhouette, Wedge};
use crate::geometry::{Circle, Queue, Ray, Tangent, Turning, greater, lesser};
use crate::scene::{Hit, Run, Space};
use glam::DVec2;
use rustc_hash::FxHashMap;

/// Queue items with this bit are wedges; the rest are nodes.
const WEDGE: u32 = 1 << 31;
/// A wedge goes on without queueing while its key exceeds the front of the queue by no more than this share of the detour
/// so far. Early work is never wrong, and a little of it is cheaper than the trips through the queue.
const EAGERNESS: f64 = 0.125;
/// A wedge returns to the queue after this many steps, so that a budget is never overrun by much.
const STEPS_IN_A_TURN: u32 = 16;
const START: u32 = 0;

/// The last leg of a path.
#[derive(Clone, Copy, Debug, Default)]
pub struct Ending {
    pub node: u32,
    pub direction: DVec2,
    pub point: DVec2,
    pub length: f64,
}

pub enum Progress {
    /// The shortest path to any goal, and which goal.
    Found(Ending, usize),
    Exhausted,
    Paused,
}

#[derive(Default)]
pub struct Search {
    pub nodes: Vec<Node>,
    pub effort: Effort,
    goals: Vec<DVec2>,
    dead_ends: DeadEnds,
    shortcuts: Shortcuts,
    casts: Casts,
    queue: Queue,
    wedges: Vec<Wedge>,
    vacant_wedges: Vec<u32>,
    /// The node expanded last at each vertex.
    expanded: FxHashMap<u32, u32>,
    /// The goals within the sector in hand: the turn to each, its number and the tangent.
    aims: Vec<(f64, usize, Tangent)>,
    straight_distance: f64,
    horizon: f64,
    best: Option<(Ending, usize)>,
    best_length: f64,
    /// The way to the point nearest a goal that any ray has reached, and how near that is.
    pub closest: (Ending, f64),
}

impl Search {
    pub fn begin(&mut self, start: DVec2, goals: impl Iterator<Item = DVec2>) {
        self.goals.clear();
        self.goals.extend(goals);
        self.dead_ends.begin(start, &self.goals);
        self.shortcuts = Shortcuts::default();
        self.casts.clear();
        self.nodes.clear();
        self.queue.clear();
        self.wedges.clear();
        self.vacant_wedges.clear();
        self.expanded.clear();
        (self.straight_distance, self.best, self.best_length) = (self.estimate(start), None, f64::INFINITY);
        let direction = Ray::between(start, self.goals[0]).0.direction;
        self.closest = (Ending { node: START, direction, point: start, length: 0.0 }, self.straight_distance);
        self.nodes.push(Node::new(Circle::point(start), direction, 0.0, None, NONE, NONE));
        self.queue.push(self.straight_distance, START);
    }

    /// Searches until `self.effort.searching()` reaches `limit`. Where it pauses makes no difference to the result.
    pub fn advance(&mut self, space: &Space, limit: u64) -> Progress {
        loop {
            let key = self.queue.least_key();
            if key >= self.best_length {
                return self.best.map_or(Progress::Exhausted, |(ending, goal)| Progress::Found(ending, goal));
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
        match self.goals[..] {
            [goal] => point.distance(goal),
            _ => self.goals.iter().fold(f64::INFINITY, |least, goal| lesser(least, point.distance_squared(*goal))).sqrt(),
        }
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

    /// The start has every direction for its sector, in three wedges, the first of which begins at the first goal.
    fn expand_start(&mut self, space: &Space) {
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

    fn expand(&mut self, space: &Space, number: u32) {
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

    /// Works on a wedge until it is fenced in or must wait for its turn.
    fn narrow(&mut self, space: &Space, mut wedge: Wedge) {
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

    #[inline]
    fn enqueue(&mut self, node: Node) {
        let (point, number) = (node.circle.touch(node.direction), self.nodes.len() as u32);
        let estimate = self.estimate(point);
        if estimate < self.closest.1 {
            self.closest = (Ending { node: node.parent, direction: node.direction, point, length: node.length }, estimate);
        }
        self.queue.push(node.length + estimate, number);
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
