//! Every tolerance. Each is a multiple of a float's spacing, so none depends on the world's units.
//!
//! From coarse to fine: an obstacle's *rounding*, the *least growth*, the *standoff*, the *graze*.

/// The largest magnitude of any coordinate, radius or length that the library accepts.
pub const MAX_COORDINATE: f32 = 1e8;

/// Keeps products of tolerances far from underflow when everything lies at the origin.
const LEAST_SCALE: f32 = 1.0 / (1u64 << 40) as f32;

/// A point that overlaps an obstacle by no more than this many roundings counts as touching it.
pub const TOUCHING_ROUNDINGS: f64 = 3.0;

/// Corners that are no more than this many grazes apart count as one, since no scan tells them apart.
pub const HAIRLINE: f64 = 0.25;

/// Turns smaller than this, in radians, are rounding noise.
pub const NEGLIGIBLE_TURN: f64 = 1e-6;

/// The spacing of `f32` numbers at this magnitude: how far the caller's own rounding may have moved a point.
#[inline]
pub fn rounding(magnitude: f64) -> f32 {
    const EXPONENT_BITS: u32 = 0x7f80_0000;
    f32::from_bits((magnitude as f32).max(LEAST_SCALE).to_bits() & EXPONENT_BITS) * f32::EPSILON
}

/// The radius that a moving disk keeps from walls. Rounding its position must never carry a point-sized one through them.
#[inline]
pub fn solid_radius(radius: f32, magnitude: f64) -> f32 {
    radius.max(16.0 * rounding(magnitude))
}

/// The part of [`Tolerance::growth`] that far-off coordinates have no say in.
#[inline]
pub fn own_growth(radius: f64, rounding: f32) -> f64 {
    super::greater(radius - f64::from(rounding), f64::from(rounding) / 8.0)
}

/// The tolerances of one query, which absorb `f64` error and so follow the largest coordinate in play.
#[derive(Clone, Copy, Debug, Default)]
pub struct Tolerance {
    least_growth: f64,
    /// Starts and goals stay this far outside the grown obstacles, so that tangents to them exist.
    pub standoff: f64,
    /// A ray that cuts no deeper than this is clear, so that a tangent never hits its own circle.
    pub graze: f64,
}

impl Tolerance {
    pub fn new(largest_rounding: f32) -> Tolerance {
        let least_growth = f64::from(largest_rounding) / 8192.0;
        Tolerance { least_growth, standoff: least_growth / 2.0, graze: least_growth / 256.0 }
    }

    /// How much fatter an obstacle is for an actor of `radius`. One rounding less than the radius lets an exact fit
    /// pass; never reaching zero keeps seams, pinch points and thin walls shut.
    #[inline]
    pub fn growth(&self, radius: f64, rounding: f32) -> f64 {
        super::greater(own_growth(radius, rounding), self.least_growth)
    }

    /// Whether two tolerances give the same growth to every obstacle whose [`own_growth`] is at least this.
    pub fn grows_alike(&self, other: &Tolerance, least_own_growth: f64) -> bool {
        self.least_growth == other.least_growth || self.least_growth.max(other.least_growth) <= least_own_growth
    }

    /// An upper bound on what growth and standoff add to the radius, beyond an obstacle's own rounding.
    #[inline]
    pub fn excess(&self) -> f64 {
        2.0 * self.least_growth
    }

    /// How deep an arc may cut. It exceeds the graze, so that the end of a clear ray is always on a clear arc.
    #[inline]
    pub fn arc_graze(&self) -> f64 {
        4.0 * self.graze
    }

    /// Two routes of about `length` that differ by no more than this are equally long.
    #[inline]
    pub fn tie(&self, length: f64) -> f64 {
        self.graze + length * 1e-14
    }

    /// A route beats another outright only by this much, which no run of ties adds up to.
    #[inline]
    pub fn clear_lead(&self, length: f64) -> f64 {
        1024.0 * self.tie(length)
    }
}
