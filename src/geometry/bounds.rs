//! Axis-aligned boxes.

use glam::DVec2;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bounds {
    pub low: DVec2,
    pub high: DVec2,
}

impl Bounds {
    pub const EMPTY: Bounds = Bounds { low: DVec2::MAX, high: DVec2::MIN };
    pub const EVERYTHING: Bounds = Bounds { low: DVec2::MIN, high: DVec2::MAX };

    #[inline]
    pub fn around(center: DVec2, reach: f64) -> Bounds {
        Bounds { low: center - reach, high: center + reach }
    }

    #[inline]
    pub fn spanning(first: DVec2, second: DVec2) -> Bounds {
        Bounds { low: first.min(second), high: first.max(second) }
    }

    pub fn of(points: impl IntoIterator<Item = DVec2>) -> Bounds {
        points.into_iter().fold(Bounds::EMPTY, |bounds, point| bounds.union(Bounds { low: point, high: point }))
    }

    #[inline]
    pub fn grown(self, margin: f64) -> Bounds {
        Bounds { low: self.low - margin, high: self.high + margin }
    }

    #[inline]
    pub fn union(self, other: Bounds) -> Bounds {
        Bounds { low: self.low.min(other.low), high: self.high.max(other.high) }
    }

    /// The part of `self` within `other`; where they are apart, the nearest part of `other`'s rim.
    #[inline]
    pub fn clamped_to(self, other: Bounds) -> Bounds {
        Bounds { low: self.low.max(other.low).min(other.high), high: self.high.max(other.low).min(other.high) }
    }

    #[inline]
    pub fn overlaps(self, other: Bounds) -> bool {
        (self.low.cmple(other.high) & self.high.cmpge(other.low)).all()
    }

    #[inline]
    pub fn contains(self, other: Bounds) -> bool {
        (self.low.cmple(other.low) & self.high.cmpge(other.high)).all()
    }

    pub fn distance_to(self, point: DVec2) -> f64 {
        point.max(self.low).min(self.high).distance(point)
    }

    pub fn size(self) -> DVec2 {
        self.high - self.low
    }

    pub fn center(self) -> DVec2 {
        (self.low + self.high) / 2.0
    }

    /// The largest coordinate within, ignoring its sign.
    pub fn magnitude(self) -> f64 {
        self.low.abs().max(self.high.abs()).max_element()
    }
}
