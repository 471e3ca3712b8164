//! Directed tangents between circles.

use super::Ray;
use glam::DVec2;

/// A circle that a traveller goes round. A positive radius puts it on their left, a negative one on their right.
#[derive(Clone, Copy, Debug)]
pub struct Circle {
    pub center: DVec2,
    pub radius: f64,
}

#[derive(Clone, Copy, Debug)]
pub struct Tangent {
    /// A unit vector.
    pub direction: DVec2,
    pub length: f64,
}

impl Circle {
    #[inline]
    pub fn point(center: DVec2) -> Circle {
        Circle { center, radius: 0.0 }
    }

    /// Where a traveller heading in `direction` touches the circle.
    #[inline]
    pub fn touch(&self, direction: DVec2) -> DVec2 {
        self.center - direction.perp() * self.radius
    }

    #[inline]
    pub fn ray(&self, direction: DVec2) -> Ray {
        Ray { origin: self.touch(direction), direction }
    }

    /// The line that leaves this circle and arrives at `other`, unless they overlap too far for one to exist.
    #[inline]
    pub fn tangent_to(&self, other: Circle) -> Option<Tangent> {
        let (offset, shift) = (other.center - self.center, other.radius - self.radius);
        let span = offset.length_squared();
        let square = span - shift * shift;
        (square > 0.0).then(|| {
            let (length, inverse_span) = (square.sqrt(), 1.0 / span);
            Tangent { direction: (offset * length - offset.perp() * shift) * inverse_span, length }
        })
    }
}
