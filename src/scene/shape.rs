//! Shapes as callers describe them, checked and reduced to chains of distinct points.

use crate::error::{Error, Result, check_count, check_point, check_size};
use crate::geometry::{Polyline, is_straight};
use glam::Vec2;

/// The most points that one world can hold, and so one shape.
pub const MAX_POINTS: u32 = 1 << 24;

/// A solid, checked and ready to be added to a world. Repeated and collinear points are ordinary input.
#[derive(Clone, Debug)]
pub struct Shape {
    pub(super) kind: Kind,
    /// The chains, back to back.
    pub(super) points: Vec<Vec2>,
    pub(super) chain_sizes: Vec<u32>,
    pub(super) radius: f32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// Closed chains, filled even-odd.
    Rings,
    /// One open chain with a radius. A circle has a single point.
    Wall,
}

impl Shape {
    /// Closed rings, filled even-odd, in either winding. `points` holds them back to back.
    pub fn rings(points: &[Vec2], ring_sizes: &[u32]) -> Result<Shape> {
        check_count(points.len().max(ring_sizes.len()), MAX_POINTS)?;
        if ring_sizes.iter().map(|&size| u64::from(size)).sum::<u64>() != points.len() as u64 || ring_sizes.contains(&0) {
            return Err(Error::RingSizes);
        }
        Shape::new(Kind::Rings, points, ring_sizes, 0.0)
    }

    /// A single closed ring.
    pub fn polygon(points: &[Vec2]) -> Result<Shape> {
        Shape::new(Kind::Rings, points, &[points.len() as u32], 0.0)
    }

    /// A solid disk.
    pub fn circle(center: Vec2, radius: f32) -> Result<Shape> {
        Shape::new(Kind::Wall, &[center], &[1], check_size(radius)?)
    }

    /// Everything within half of `thickness`, which may be 0, of an open polyline.
    pub fn wall(points: &[Vec2], thickness: f32) -> Result<Shape> {
        Shape::new(Kind::Wall, points, &[points.len() as u32], check_size(thickness)? / 2.0)
    }

    fn new(kind: Kind, mut points: &[Vec2], chain_sizes: &[u32], radius: f32) -> Result<Shape> {
        if points.is_empty() {
            return Err(Error::EmptyShape);
        }
        check_count(points.len(), MAX_POINTS)?;
        let mut shape = Shape { kind, points: Vec::new(), chain_sizes: Vec::new(), radius };
        shape.points.try_reserve_exact(points.len())?;
        shape.chain_sizes.try_reserve_exact(chain_sizes.len())?;
        for &size in chain_sizes {
            let (chain, rest) = points.split_at(size as usize);
            shape.push_chain(chain)?;
            points = rest;
        }
        Ok(shape)
    }

    fn push_chain(&mut self, chain: &[Vec2]) -> Result<()> {
        let (first, kept) = (self.points.len(), &mut self.points);
        kept.push(check_point(chain[0])?);
        let mut polyline = Polyline::continuing(kept);
        for &point in &chain[1..] {
            polyline.append(check_point(point)?);
        }
        if self.kind == Kind::Rings {
            if matches!(kept[first..], [start, .., last] if start == last) {
                kept.pop();
            }
            if matches!(kept[first..], [start, .., before, last] if is_straight(before, last, start)) {
                kept.pop();
            }
            if matches!(kept[first..], [start, second, .., last] if is_straight(last, start, second)) {
                kept.remove(first);
            }
        }
        self.chain_sizes.push((kept.len() - first) as u32);
        Ok(())
    }
}
