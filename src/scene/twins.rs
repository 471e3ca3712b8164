//! Links the vertices of different chains that lie on the same spot, so that a scan can run along a row of separate tiles.

use super::vertex::Vertex;
use glam::Vec2;
use rustc_hash::FxHashMap;
use std::ops::Range;

/// Only chains this short are linked. Longer ones are rarely laid edge to edge, and they would pay most for the links.
pub const LONGEST_CHAIN: usize = 8;
/// Further vertices on one spot stay unlinked, so that a heap of duplicates costs no more than a few.
const MAX_TWINS: usize = 8;
/// One step passes no more tiles than this, so that a scan does not run down a long row far beyond its wedge.
const LONGEST_STEP: usize = 16;

#[derive(Clone, Default)]
pub struct Twins {
    /// For each spot, one member of its ring of twins.
    members: FxHashMap<[u32; 2], u32>,
    /// For each vertex that has twins, the neighbours of its spot along the outline of the shapes that meet there: the far ends
    /// of the two edges that are not shared. Where there are not just two, its own neighbours. Within a row, each is marked
    /// with the row's axis, and the lower comes first.
    outline: Vec<[u32; 2]>,
}

/// Marks a vertex at which the outline runs straight on along the x axis, or the y axis, and keeps its thickness.
const IN_ROW: [u32; 2] = [1 << 30, 1 << 31];
const MARKS: u32 = IN_ROW[0] | IN_ROW[1];

fn marked(vertices: &[Vertex], middle: &Vertex, [first, second]: [u32; 2]) -> [u32; 2] {
    let [one, other] = [first, second].map(|number| &vertices[number as usize]);
    let is_alike = |end: &Vertex| (end.radius, end.rounding()) == (middle.radius, middle.rounding());
    let is_in_order = |axis: usize, low: &Vertex, high: &Vertex| {
        let [low, middle, high] = [low, middle, high].map(|vertex| (vertex.position[axis], vertex.position[1 - axis]));
        low.0 < middle.0 && middle.0 < high.0 && low.1 == middle.1 && middle.1 == high.1
    };
    for (axis, mark) in IN_ROW.into_iter().enumerate().filter(|_| is_alike(one) && is_alike(other)) {
        if is_in_order(axis, one, other) {
            return [first | mark, second | mark];
        } else if is_in_order(axis, other, one) {
            return [second | mark, first | mark];
        }
    }
    [first, second]
}

fn spot(vertex: &Vertex) -> [u32; 2] {
    // Adding zero makes the two zeros alike.
    (vertex.position + 0.0).to_array().map(f32::to_bits)
}

/// A vertex and its twins.
pub fn ring_of(vertices: &[Vertex], number: u32) -> impl Iterator<Item = u32> {
    std::iter::successors(Some(number), move |member| Some(vertices[*member as usize].twin).filter(|&twin| twin != number))
}

impl Twins {
    /// For a vertex with twins, the vertices that the outline goes on to.
    #[inline(always)]
    pub fn neighbours(&self, vertex: u32) -> [u32; 2] {
        self.outline[vertex as usize].map(|neighbour| neighbour & !MARKS)
    }

    /// One of those, or a vertex further along the row that it lies in.
    #[inline(always)]
    pub fn along_row(&self, vertex: u32, way: usize) -> u32 {
        let mut next = self.outline[vertex as usize][way];
        let mark = next & MARKS;
        for _ in 0..LONGEST_STEP {
            match self.outline.get((next & !MARKS) as usize) {
                Some(further) if further[way] & mark != 0 => next = further[way],
                _ => break,
            }
        }
        next & !MARKS
    }

    pub fn link(&mut self, vertices: &mut [Vertex], chain: Range<u32>) {
        // Links only make scans quicker, so they are left out when memory is short.
        if chain.len() > LONGEST_CHAIN || self.members.try_reserve(chain.len()).is_err() {
            return;
        }
        for number in chain {
            let member = *self.members.entry(spot(&vertices[number as usize])).or_insert(number);
            if member != number && ring_of(vertices, member).count() < MAX_TWINS && self.has_outlines(vertices.len()) {
                vertices[number as usize].twin = std::mem::replace(&mut vertices[member as usize].twin, number);
                self.trace_outline(vertices, number);
            }
        }
    }

    pub fn unlink(&mut self, vertices: &mut [Vertex], chain: Range<u32>) {
        if chain.len() > LONGEST_CHAIN {
            return;
        }
        for number in chain {
            let spot = spot(&vertices[number as usize]);
            if let Some(neighbours) = self.outline.get_mut(number as usize) {
                *neighbours = [0; 2];
            }
            if let Some(before) = ring_of(vertices, number).skip(1).last() {
                vertices[before as usize].twin = std::mem::replace(&mut vertices[number as usize].twin, number);
                self.members.insert(spot, before);
                self.trace_outline(vertices, before);
            } else if self.members.get(&spot) == Some(&number) {
                self.members.remove(&spot);
            }
        }
    }

    fn has_outlines(&mut self, count: usize) -> bool {
        self.outline.try_reserve(count - self.outline.len()).map(|()| self.outline.resize(count, [0; 2])).is_ok()
    }

    fn trace_outline(&mut self, vertices: &[Vertex], number: u32) {
        let here = vertices[number as usize].position;
        let (mut unshared, mut count) = ([(Vec2::ZERO, 0); 2 * MAX_TWINS], 0);
        for member in ring_of(vertices, number).map(|member| &vertices[member as usize]) {
            for neighbour in [member.next, member.previous] {
                let position = vertices[neighbour as usize].position;
                if let Some(shared) = unshared[..count].iter().position(|other| other.0 == position) {
                    count -= 1;
                    unshared[shared] = unshared[count];
                } else if position != here {
                    unshared[count] = (position, neighbour);
                    count += 1;
                }
            }
        }
        for member in ring_of(vertices, number) {
            let vertex = &vertices[member as usize];
            self.outline[member as usize] = if count == 2 {
                marked(vertices, vertex, [unshared[0].1, unshared[1].1])
            } else {
                [vertex.next, vertex.previous]
            };
        }
    }
}
