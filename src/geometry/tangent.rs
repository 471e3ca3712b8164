//! Directed tangents between circles.

use super::Ray;
use super::tolerance::HAIRLINE;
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

    /// A cheap lower bound on the length of the arc between two headings.
    #[inline]
    pub fn least_arc(&self, from: DVec2, to: DVec2) -> f64 {
        let versine = 1.0 - from.dot(to);
        self.radius.abs() * (from.perp_dot(to).abs() + 0.5 * versine * versine)
    }

    /// The way from `point` to the circle and on round it. From on or within the circle, that is the way round.
    #[inline]
    pub fn approach_from(&self, point: DVec2) -> Tangent {
        let round = || (point - self.center).perp().normalize_or(DVec2::X) * 1f64.copysign(self.radius);
        Circle::point(point).tangent_to(*self).unwrap_or_else(|| Tangent { direction: round(), length: 0.0 })
    }

    /// The line that leaves this circle and arrives at `other`, unless they overlap too far for one to exist.
    #[inline]
    pub fn tangent_to(&self, other: Circle) -> Option<Tangent> {
        self.scaled_tangent_to(other, 0.0).map(ScaledTangent::normalized)
    }

    /// [`Circle::tangent_to`] before its division, which comparisons can do without.
    /// Circles that touch, to within `graze`, have a tangent of no length.
    #[inline(always)]
    pub fn scaled_tangent_to(&self, other: Circle, graze: f64) -> Option<ScaledTangent> {
        let (offset, shift) = (other.center - self.center, other.radius - self.radius);
        let scale = offset.length_squared();
        let (square, touching) = (scale - shift * shift, shift.abs() * graze);
        if scale <= (HAIRLINE * graze) * (HAIRLINE * graze) {
            None
        } else if square > touching {
            let length = square.sqrt();
            Some(ScaledTangent { direction: offset * length - offset.perp() * shift, length, lever: length, scale })
        } else {
            let direction = -offset.perp() * shift;
            (square > -touching).then(|| ScaledTangent {
                direction,
                length: 0.0,
                lever: touching.sqrt(),
                scale: direction.length(),
            })
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct ScaledTangent {
    /// A vector of length `scale`.
    pub direction: DVec2,
    pub length: f64,
    /// The distance over which a small turn of the tangent matters.
    pub lever: f64,
    pub scale: f64,
}

impl ScaledTangent {
    #[inline(always)]
    pub fn normalized(self) -> Tangent {
        Tangent { direction: self.direction / self.scale, length: self.length }
    }
}
