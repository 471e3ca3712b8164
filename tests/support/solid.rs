//! Obstacles as plain data, with distance functions that share no code with the library.

use glam::{DVec2, Vec2};
use raypath::{Shape, World};

#[derive(Clone, Debug)]
pub enum Solid {
    Rings(Vec<Vec<Vec2>>),
    Circle(Vec2, f32),
    Wall(Vec<Vec2>, f32),
}

/// Everything within `radius` of a segment.
#[derive(Clone, Copy, Debug)]
pub struct Stroke {
    pub start: DVec2,
    pub end: DVec2,
    pub radius: f64,
}

pub fn at(x: f32, y: f32) -> Vec2 {
    Vec2::new(x, y)
}

pub fn corners(low: Vec2, high: Vec2) -> Vec<Vec2> {
    vec![low, at(high.x, low.y), high, at(low.x, high.y)]
}

pub fn world_of(solids: &[Solid]) -> World {
    let mut world = World::default();
    solids.iter().for_each(|solid| _ = world.add(&solid.shape()).unwrap());
    world
}

impl Solid {
    pub fn rectangle(low: Vec2, high: Vec2) -> Solid {
        Solid::Rings(vec![corners(low, high)])
    }

    pub fn turned_box(center: Vec2, size: Vec2, angle: f32) -> Solid {
        Solid::rectangle(-size / 2.0, size / 2.0).mapped(|point| center + Vec2::from_angle(angle).rotate(point), 1.0)
    }

    /// Solid walls, one unit thick, round an empty rectangle.
    pub fn room(low: Vec2, high: Vec2) -> Solid {
        Solid::Rings(vec![corners(low - 1.0, high + 1.0), corners(low, high)])
    }

    pub fn mapped(&self, map: impl Fn(Vec2) -> Vec2, scale: f32) -> Solid {
        let line = |points: &Vec<Vec2>| points.iter().map(|&point| map(point)).collect();
        match self {
            Solid::Rings(rings) => Solid::Rings(rings.iter().map(line).collect()),
            Solid::Circle(center, radius) => Solid::Circle(map(*center), radius * scale),
            Solid::Wall(points, thickness) => Solid::Wall(line(points), thickness * scale),
        }
    }

    pub fn shape(&self) -> Shape {
        match self {
            Solid::Rings(rings) => Shape::rings(&rings.concat(), &rings.iter().map(|ring| ring.len() as u32).collect::<Vec<_>>()),
            Solid::Circle(center, radius) => Shape::circle(*center, *radius),
            Solid::Wall(points, thickness) => Shape::wall(points, *thickness),
        }
        .unwrap()
    }

    pub fn strokes(&self) -> Vec<Stroke> {
        let stroke =
            |start: Vec2, end: Vec2, radius: f32| Stroke { start: start.as_dvec2(), end: end.as_dvec2(), radius: radius.into() };
        match self {
            Solid::Rings(rings) => {
                let edges = rings.iter().flat_map(|ring| ring.iter().zip(ring.iter().cycle().skip(1)));
                edges.map(|(&start, &end)| stroke(start, end, 0.0)).collect()
            }
            Solid::Circle(center, radius) => vec![stroke(*center, *center, *radius)],
            Solid::Wall(points, thickness) => points.windows(2).map(|leg| stroke(leg[0], leg[1], thickness / 2.0)).collect(),
        }
    }

    /// Whether the even-odd fill holds `point`.
    pub fn fills(&self, point: DVec2) -> bool {
        let is_crossed = |&&Stroke { start, end, .. }: &&Stroke| {
            (start.x > point.x) != (end.x > point.x)
                && point.y < start.y + (end.y - start.y) * (point.x - start.x) / (end.x - start.x)
        };
        matches!(self, Solid::Rings(_)) && self.strokes().iter().filter(is_crossed).count() % 2 == 1
    }
}

impl Stroke {
    pub fn line(start: DVec2, end: DVec2) -> Stroke {
        Stroke { start, end, radius: 0.0 }
    }

    pub fn nearest(&self, point: DVec2) -> DVec2 {
        let span = self.start.distance_squared(self.end);
        let share = if span == 0.0 { 0.0 } else { (point - self.start).dot(self.end - self.start) / span };
        self.start + (self.end - self.start) * share.clamp(0.0, 1.0)
    }

    pub fn distance_to(&self, point: DVec2) -> f64 {
        self.nearest(point).distance(point)
    }

    /// The distance between the two segments; where they cross, minus the least move that would part them.
    pub fn separation(&self, other: &Stroke) -> f64 {
        let splits = |line: &Stroke, ends: &Stroke| {
            let side = |point: DVec2| (line.end - line.start).normalize_or_zero().perp_dot(point - line.start);
            side(ends.start).min(side(ends.end)) < -1e-13 && side(ends.start).max(side(ends.end)) > 1e-13
        };
        let least = (self.distance_to(other.start).min(self.distance_to(other.end)))
            .min(other.distance_to(self.start).min(other.distance_to(self.end)));
        if splits(self, other) && splits(other, self) { -least } else { least }
    }
}

/// How far a disk moving in a straight line stays from every solid; negative if it cuts one.
pub fn clearance(solids: &[Solid], from: Vec2, to: Vec2, radius: f32) -> f64 {
    let way = Stroke::line(from.as_dvec2(), to.as_dvec2());
    let to_solid = |solid: &Solid| {
        let strokes = solid.strokes();
        let least = |measure: &dyn Fn(&Stroke) -> f64| strokes.iter().map(measure).fold(f64::MAX, f64::min);
        let middle = way.start.midpoint(way.end);
        if solid.fills(middle) {
            -least(&|stroke| stroke.distance_to(middle))
        } else {
            least(&|stroke| stroke.separation(&way) - stroke.radius)
        }
    };
    solids.iter().map(to_solid).fold(f64::MAX, f64::min) - f64::from(radius)
}
