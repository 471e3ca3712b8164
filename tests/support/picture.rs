//! Draws the pictures in `docs/` from real runs.

use super::solid::Solid;
use glam::Vec2;

pub struct Picture {
    low: Vec2,
    high: Vec2,
    body: String,
}

const WIDTH: f32 = 720.0;

impl Picture {
    pub fn new(low: Vec2, high: Vec2) -> Picture {
        Picture { low, high, body: String::new() }
    }

    fn scale(&self) -> f32 {
        WIDTH / (self.high.x - self.low.x)
    }

    fn pixel(&self, point: Vec2) -> Vec2 {
        Vec2::new(point.x - self.low.x, self.high.y - point.y) * self.scale()
    }

    fn coordinates(&self, points: &[Vec2]) -> String {
        points.iter().map(|&point| self.pixel(point)).map(|Vec2 { x, y }| format!("{x:.0},{y:.0} ")).collect()
    }

    /// Draws the solids, each `margin` fatter.
    pub fn solids(&mut self, solids: &[Solid], margin: f32, color: &str) {
        for solid in solids {
            let (outline, fill, thickness) = match solid {
                Solid::Rings(rings) => (rings.iter().map(|ring| format!("M{}Z", self.coordinates(ring))).collect(), color, 0.0),
                Solid::Circle(center, radius) => (format!("M{}Z", self.coordinates(&[*center])), "none", 2.0 * radius),
                Solid::Wall(points, thickness) => (format!("M{}", self.coordinates(points)), "none", *thickness),
            };
            let width = ((thickness + 2.0 * margin) * self.scale()).max(1.0);
            self.body += &format!("<path d='{outline}' fill='{fill}' stroke='{color}' stroke-width='{width:.1}'/>\n");
        }
    }

    pub fn line(&mut self, points: &[Vec2], color: &str, width: f32) {
        self.body += &format!("<path d='M{}' fill='none' stroke='{color}' stroke-width='{width}'/>\n", self.coordinates(points));
    }

    pub fn disk(&mut self, center: Vec2, radius: f32, color: &str) {
        self.solids(&[Solid::Circle(center, radius)], 0.0, color);
    }

    pub fn to_svg(&self) -> String {
        let height = self.pixel(self.low).y;
        format!(
            "<svg xmlns='http://www.w3.org/2000/svg' width='{WIDTH}' height='{height:.0}' viewBox='0 0 {WIDTH} {height:.0}' \
             fill-rule='evenodd' stroke-linecap='round' stroke-linejoin='round'>\n<rect width='100%' height='100%' fill='#fff'/>\n{}</svg>\n",
            self.body
        )
    }
}
