//! The segment between two free points, against which closed curves are counted.
//!
//! A closed curve has the two points on different sides exactly when it crosses the segment an odd number of times.

use super::Ray;
use glam::DVec2;

#[derive(Clone, Copy, Debug)]
pub struct Beeline {
    pub ray: Ray,
    pub length: f64,
}

impl Beeline {
    pub fn new(from: DVec2, to: DVec2) -> Beeline {
        let (ray, length) = Ray::between(from, to);
        Beeline { ray, length }
    }

    /// Whether a polyline crosses an odd number of times. A point on the line counts as right of it, so counts add up.
    #[inline]
    pub fn is_crossed_by<const COUNT: usize>(&self, polyline: [DVec2; COUNT]) -> bool {
        let lefts: usize = polyline.iter().map(|&point| usize::from(self.ray.local(point).y > 0.0)).sum();
        if lefts == 0 || lefts == COUNT {
            return false;
        }
        let local = polyline.map(|point| self.ray.local(point));
        local.windows(2).fold(false, |is_odd, leg| {
            let (start, end) = (leg[0], leg[1]);
            if (start.y > 0.0) == (end.y > 0.0) {
                return is_odd;
            }
            let along = start.x + (end.x - start.x) * (start.y / (start.y - end.y));
            is_odd ^ (0.0 < along && along < self.length)
        })
    }
}
