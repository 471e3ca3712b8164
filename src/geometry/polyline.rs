//! Building a list of points without those that add nothing.

use glam::Vec2;

pub struct Polyline<'a> {
    points: &'a mut Vec<Vec2>,
    first: usize,
}

impl<'a> Polyline<'a> {
    /// Goes on from the last of `points`, which all stay.
    pub fn continuing(points: &'a mut Vec<Vec2>) -> Polyline<'a> {
        Polyline { first: points.len() - 1, points }
    }

    #[inline]
    pub fn append(&mut self, point: Vec2) {
        match &mut self.points[self.first..] {
            [.., last] if *last == point => {}
            [.., before, last] if is_straight(*before, *last, point) => *last = point,
            _ => self.points.push(point),
        }
    }
}

/// Whether `middle` lies exactly on the way from `before` to `after`.
#[inline]
pub fn is_straight(before: Vec2, middle: Vec2, after: Vec2) -> bool {
    let (first, second) = (middle.as_dvec2() - before.as_dvec2(), after.as_dvec2() - middle.as_dvec2());
    first.perp_dot(second) == 0.0 && first.dot(second) > 0.0
}
