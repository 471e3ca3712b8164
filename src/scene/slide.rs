//! Moving a disk as far as it can go, and on along the walls that it meets.

use super::{Contact, Placement, Space};
use crate::geometry::{Ray, lesser};
use glam::DVec2;

/// A move ends after this many walls.
const MAX_CONTACTS: usize = 16;

/// Returns where the disk ends, and the last wall that it met. The radius of `space` must be well above a rounding.
pub fn slide(space: &Space, placement: &mut Placement, from: DVec2, wish: DVec2) -> (DVec2, Option<Contact>) {
    let mut position = from;
    if !space.is_free(from) {
        placement.step_out(space, from, from + wish);
        let Some(exit) = placement.exits.first() else {
            return (from, space.sweep(from, from).map(|stop| space.contact(from, from, stop)));
        };
        position = exit.point;
    }
    let (mut velocity, mut share_left, mut travelled, mut contact, mut standstills) = (wish, 1.0, 0.0, None, 0);
    for _ in 0..MAX_CONTACTS {
        let (ray, length) = Ray::between(position, position + velocity * share_left);
        let Some(hit) = space.cast(&ray, length) else { return (ray.at(length), contact) };
        // Stopping at the true radius leaves room for rounding, and keeps the disk above the corners at a seam.
        let body = space.capsule(hit.edge).grown(space.vertex(hit.edge).rounding().into());
        let advance = lesser(body.hit(&ray).unwrap_or(0.0), hit.distance);
        (position, travelled) = (ray.at(advance), travelled + advance);
        contact = Some(space.contact_at(hit.edge, travelled, position, ray.direction));
        standstills = if advance > 0.0 { 0 } else { standstills + 1 };
        if standstills > 2 || length == 0.0 {
            break;
        }
        // Each wall deflects the wish itself, and not the last deflection, so the disk never slides backwards.
        let normal = (position - body.nearest_on_spine(position)).normalize_or_zero();
        (velocity, share_left) = (wish - normal * lesser(wish.dot(normal), 0.0), share_left * (1.0 - advance / length));
    }
    (position, contact)
}
