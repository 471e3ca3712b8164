//! Links the vertices of different chains that lie on the same spot, so that a scan can run along a row of separate tiles.

use super::vertex::Vertex;
use rustc_hash::FxHashMap;
use std::ops::Range;

/// Only chains this short are linked. Longer ones are rarely laid edge to edge, and they would pay most for the links.
const LONGEST_CHAIN: usize = 8;
/// Further vertices on one spot stay unlinked, so that a heap of duplicates costs no more than a few.
const MAX_TWINS: usize = 8;

/// For each spot, one member of its ring of twins.
#[derive(Clone, Default)]
pub struct Twins(FxHashMap<[u32; 2], u32>);

fn spot(vertex: &Vertex) -> [u32; 2] {
    // Adding zero makes the two zeros alike.
    (vertex.position + 0.0).to_array().map(f32::to_bits)
}

/// The other members of a vertex's ring.
#[inline]
pub fn twins_of(vertices: &[Vertex], number: u32) -> impl Iterator<Item = u32> {
    let after = move |member: &u32| Some(vertices[*member as usize].twin).filter(|&twin| twin != number);
    std::iter::successors(after(&number), after)
}

impl Twins {
    pub fn link(&mut self, vertices: &mut [Vertex], chain: Range<u32>) {
        if chain.len() > LONGEST_CHAIN {
            return;
        }
        for number in chain {
            let member = *self.0.entry(spot(&vertices[number as usize])).or_insert(number);
            if twins_of(vertices, member).count() + 1 < MAX_TWINS {
                vertices[number as usize].twin = std::mem::replace(&mut vertices[member as usize].twin, number);
            }
        }
    }

    pub fn unlink(&mut self, vertices: &mut [Vertex], chain: Range<u32>) {
        if chain.len() > LONGEST_CHAIN {
            return;
        }
        for number in chain {
            let spot = spot(&vertices[number as usize]);
            if let Some(before) = twins_of(vertices, number).last() {
                vertices[before as usize].twin = std::mem::replace(&mut vertices[number as usize].twin, number);
                self.0.insert(spot, before);
            } else if self.0.get(&spot) == Some(&number) {
                self.0.remove(&spot);
            }
        }
    }
}
