//! How much ground the actors sent to each point need.

use crate::steering::Party;
use glam::Vec2;
use rustc_hash::FxHashMap;

/// Disks that settle round a point cover about this share of the ground.
const PACKING: f64 = 0.76;

/// Sums of squared radii.
#[derive(Clone, Copy, Default)]
struct Tally {
    count: u32,
    area: f64,
    settled_count: u32,
    settled_area: f64,
}

/// What one actor adds to its party.
#[derive(Clone, Copy, PartialEq)]
pub struct Membership {
    pub target: Vec2,
    pub radius: f32,
    pub is_settled: bool,
}

#[derive(Default)]
pub struct Parties(FxHashMap<[u32; 2], Tally>);

impl Membership {
    fn key(&self) -> [u32; 2] {
        (self.target + 0.0).to_array().map(f32::to_bits)
    }
}

impl Parties {
    #[inline]
    pub fn update(&mut self, held: &mut Option<Membership>, wanted: Option<Membership>) {
        if *held == wanted {
            return;
        }
        for (membership, sign) in [(wanted, 1), (std::mem::replace(held, wanted), -1)] {
            let Some(membership) = membership else { continue };
            let (party, radius) = (self.0.entry(membership.key()).or_default(), f64::from(membership.radius));
            let area = f64::from(sign) * radius * radius;
            party.count = party.count.wrapping_add_signed(sign);
            party.settled_count = party.settled_count.wrapping_add_signed(sign * i32::from(membership.is_settled));
            party.area += area;
            party.settled_area += if membership.is_settled { area } else { 0.0 };
            if party.count == 0 {
                self.0.remove(&membership.key());
            }
        }
    }

    /// A newcomer may settle in a ring round those who have, so that the heap stays round as it grows.
    pub fn party_of(&self, membership: &Membership) -> Party {
        self.0.get(&membership.key()).map_or(Party::default(), |party| {
            let ring = (party.settled_area.max(0.0) / PACKING).sqrt() + 2.2 * f64::from(membership.radius);
            Party {
                reach: ring.min(Party::widest_reach(party.count, party.area.max(0.0))),
                is_last: party.settled_count + 1 >= party.count,
            }
        })
    }
}
