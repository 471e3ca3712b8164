//! The scene as a disk of one radius meets it: every obstacle grown, and the disk shrunk to its centre.

use super::extras::{Extras, FIRST_EXTRA};
use super::index::{Index, Run, Sweep};
use super::vertex::Vertex;
use super::{Disk, Filter, Scene};
use crate::geometry::tolerance::{self, TOUCHING_ROUNDINGS, Tolerance};
use crate::geometry::{Bounds, Capsule, Ray};
use glam::DVec2;

const NO_EDGES: [Run; 2] = [Run::EMPTY; 2];
static NO_EXTRAS: Extras = Extras { vertices: Vec::new(), covers: Vec::new(), largest_rounding: 0.0 };

#[derive(Clone, Copy)]
pub struct Space<'a> {
    pub scene: &'a Scene,
    vertices: &'a [Vertex],
    extras: &'a Extras,
    pub filter: Filter,
    pub radius: f64,
    pub tolerance: Tolerance,
    /// The rounding at the largest coordinate in play.
    largest_rounding: f32,
    has_seams: bool,
}

/// Where a ray first enters a grown obstacle.
#[derive(Clone, Copy, Debug)]
pub struct Hit {
    pub distance: f64,
    pub edge: u32,
}

/// One copy serves every caller, since a sweep is several kilobytes of code and none of them is the hot loop.
#[inline(never)]
fn sweep_any(index: &Index, sweep: Sweep, visit: &mut dyn FnMut(u32) -> Option<f64>) {
    index.sweep(sweep, visit);
}

impl<'a> Space<'a> {
    /// `magnitude` is the largest coordinate of the points that will be asked about.
    #[inline]
    pub fn new(scene: &'a Scene, filter: Filter, radius: f64, magnitude: f64) -> Space<'a> {
        let largest_rounding = scene.largest_rounding.max(tolerance::rounding(magnitude + radius));
        Space {
            scene,
            vertices: &scene.vertices.items,
            extras: &NO_EXTRAS,
            filter,
            radius,
            tolerance: Tolerance::new(largest_rounding),
            largest_rounding,
            has_seams: scene.seams.count > 0,
        }
    }

    /// The same space for questions about free ground alone, to which seams make no difference unless they are laid bare.
    #[inline(always)]
    pub fn seen_from_outside(self) -> Space<'a> {
        Space { has_seams: self.has_seams && !self.filter.hides_nothing(), ..self }
    }

    pub fn with_extras(self, extras: &'a Extras) -> Space<'a> {
        Space { extras, ..self.coarsened(extras.largest_rounding) }
    }

    /// The same scene as a line of sight of this radius meets it, which extras do not block.
    pub fn for_sight(self, filter: Filter, radius: f64) -> Space<'a> {
        Space { extras: &NO_EXTRAS, filter, radius, ..self }
    }

    /// The same space, for rays of this length.
    pub fn reaching(self, length: f64) -> Space<'a> {
        self.coarsened(tolerance::rounding(length))
    }

    fn coarsened(self, rounding: f32) -> Space<'a> {
        let largest_rounding = self.largest_rounding.max(rounding);
        Space { largest_rounding, tolerance: Tolerance::new(largest_rounding), ..self }
    }

    pub fn with_radius(self, radius: f64) -> Space<'a> {
        Space { radius, ..self }
    }

    pub fn has_extras(&self) -> bool {
        self.extras.len() > 0
    }

    /// Each extra edge, with the centre and radius of a disk that covers it.
    #[inline(always)]
    fn extras(&self) -> impl Iterator<Item = (u32, DVec2, f64)> {
        (FIRST_EXTRA..).zip(&self.extras.covers).map(|(edge, &Disk { center, radius })| (edge, center.as_dvec2(), radius.into()))
    }

    /// Whether the filter lets the disk through the obstacle that an edge or a vertex belongs to.
    #[inline(always)]
    pub fn ignores(&self, edge: u32) -> bool {
        !self.filter.hides_nothing() && self.filter.hides(self.scene, self.vertex(edge).obstacle())
    }

    /// Whether a chain still leads through all its numbers from one vertex to a later one.
    #[inline]
    pub fn is_uncut(&self, low: u32, high: u32) -> bool {
        self.scene.cuts.is_empty() || self.scene.cuts.range(low..high).next().is_none()
    }

    #[inline(always)]
    fn sweep_extras(&self, sweep: &Sweep, mut visit: impl FnMut(u32) -> Option<f64>) -> f64 {
        self.extras().fold(sweep.length, |length, (edge, center, radius)| {
            let (local, reach) = (sweep.ray.local(center), radius + sweep.radius);
            if local.y.abs() <= reach && (-reach..=length + reach).contains(&local.x) {
                visit(edge).unwrap_or(length)
            } else {
                length
            }
        })
    }

    /// No two points in play are further apart than this.
    pub fn diameter(&self) -> f64 {
        f64::from(self.largest_rounding) * (16.0 / f64::from(f32::EPSILON))
    }

    #[inline(always)]
    pub fn vertex(&self, number: u32) -> &'a Vertex {
        self.vertices.get(number as usize).unwrap_or_else(|| &self.extras.vertices[(number - FIRST_EXTRA) as usize])
    }

    #[inline(always)]
    pub fn position(&self, number: u32) -> DVec2 {
        self.vertex(number).position.as_dvec2()
    }

    #[inline(always)]
    pub fn position_in_chain(&self, number: u32, chain: u32) -> Option<DVec2> {
        self.vertices.get(number as usize).filter(|vertex| vertex.chain == chain).map(|vertex| vertex.position.as_dvec2())
    }

    /// For a vertex with twins, the vertices that the outline goes on to.
    #[inline(always)]
    pub fn outline_neighbours(&self, vertex: u32) -> [u32; 2] {
        self.scene.twins.neighbours(vertex)
    }

    /// One of those, or a later one if the outline runs straight on, so that a row of tiles counts as one edge.
    #[inline(always)]
    pub fn along_outline(&self, vertex: u32, way: usize) -> u32 {
        if self.filter.hides_nothing() { self.scene.twins.along_row(vertex, way) } else { self.outline_neighbours(vertex)[way] }
    }

    /// The radius of the circle that the actor's centre must keep out of.
    #[inline(always)]
    pub fn grown_radius(&self, vertex: &Vertex) -> f64 {
        f64::from(vertex.radius) + self.tolerance.growth(self.radius, vertex.rounding())
    }

    /// The same with no tolerance: where the actor really touches.
    #[inline]
    pub fn true_radius(&self, vertex: &Vertex) -> f64 {
        f64::from(vertex.radius) + self.radius
    }

    /// The grown edge.
    #[inline(always)]
    pub fn capsule(&self, edge: u32) -> Capsule {
        let vertex = self.vertex(edge);
        Capsule { start: vertex.position.as_dvec2(), end: self.position(vertex.next), radius: self.grown_radius(vertex) }
    }

    /// How far rounding may have moved `point` into the obstacle that `edge` belongs to.
    pub fn touching_reach(&self, point: DVec2, edge: u32) -> f64 {
        let rounding = self.vertex(edge).rounding().max(tolerance::rounding(point.abs().max_element()));
        TOUCHING_ROUNDINGS * f64::from(rounding) + 2.0 * self.tolerance.excess()
    }

    /// The least that [`Space::touching_reach`] is at `point`, whatever the obstacle.
    pub fn reach_at(&self, point: DVec2) -> f64 {
        TOUCHING_ROUNDINGS * f64::from(tolerance::rounding(point.abs().max_element())) + 2.0 * self.tolerance.excess()
    }

    /// An upper bound on [`Space::touching_reach`].
    pub fn largest_touching_reach(&self) -> f64 {
        TOUCHING_ROUNDINGS * f64::from(self.largest_rounding) + 2.0 * self.tolerance.excess()
    }

    /// Reports at least every grown edge that reaches into `bounds`, some more than once.
    #[inline]
    pub fn for_each_edge_in(&self, bounds: Bounds, mut visit: impl FnMut(u32)) {
        let bounds = bounds.grown(self.radius + self.tolerance.excess());
        self.extras()
            .filter(|&(_, center, radius)| Bounds::around(center, radius).overlaps(bounds))
            .for_each(|(edge, ..)| visit(edge));
        self.scene.edges.visit_box(bounds, |edge| {
            if !self.ignores(edge) {
                visit(edge);
            }
        });
        if self.has_seams {
            self.visit_seams_in(bounds, &mut |edge| visit(edge));
        }
    }

    #[inline(never)]
    fn visit_seams_in(&self, bounds: Bounds, visit: &mut dyn FnMut(u32)) {
        self.scene.seams.index.visit_box(bounds, |seam| self.edges_of_seam(seam).for_each(&mut *visit));
    }

    fn edges_of_seam(&self, seam: u32) -> impl Iterator<Item = u32> {
        std::iter::once(seam).chain(self.scene.seams.partner(seam)).filter(|&edge| !self.ignores(edge))
    }

    /// Reports at least every edge that comes within `reach` of `length` of `ray`, some more than once.
    /// `visit` may return a shorter length, beyond which nothing more is wanted.
    #[inline]
    pub fn for_each_edge_along(&self, ray: &Ray, reach: f64, length: f64, mut visit: impl FnMut(u32) -> Option<f64>) {
        self.visit_along(ray, reach, length, &mut visit);
    }

    #[inline(never)]
    fn visit_along(&self, ray: &Ray, reach: f64, length: f64, mut visit: &mut dyn FnMut(u32) -> Option<f64>) {
        let sweep = Sweep { ray, radius: reach + self.tolerance.excess(), length, skipped: NO_EDGES };
        let mut length = self.sweep_extras(&sweep, &mut visit);
        sweep_any(&self.scene.edges, Sweep { length, ..sweep }, &mut |edge| {
            if self.ignores(edge) { None } else { visit(edge).inspect(|&shorter| length = shorter) }
        });
        if self.has_seams {
            self.sweep_seams(Sweep { length, ..sweep }, visit);
        }
    }

    #[inline(never)]
    fn sweep_seams(&self, sweep: Sweep, visit: &mut dyn FnMut(u32) -> Option<f64>) {
        sweep_any(&self.scene.seams.index, sweep, &mut |seam| self.edges_of_seam(seam).filter_map(&mut *visit).last());
    }

    /// Reports at least every grown edge that overlaps `capsule`, some more than once.
    pub fn for_each_edge_near(&self, capsule: &Capsule, mut visit: impl FnMut(u32)) {
        let (ray, length) = Ray::between(capsule.start, capsule.end);
        self.for_each_edge_along(&ray, capsule.radius + self.radius, length, |edge| {
            visit(edge);
            None
        });
    }

    /// The first grown edge that `ray` enters within `length`. Ties go to the lower edge, whatever the index's layout.
    /// A ray that begins inside an obstacle may miss seams.
    pub fn cast(&self, ray: &Ray, length: f64) -> Option<Hit> {
        self.cast_past(ray, length, NO_EDGES)
    }

    /// The edges that meet at a vertex, as far as they are consecutive; none for a number that is not a vertex's.
    #[inline]
    pub fn edges_at(&self, vertex: u32) -> Run {
        self.vertices.get(vertex as usize).map_or(Run::EMPTY, |found| {
            let more = u32::from(found.previous + 1 == vertex);
            Run { first: vertex - more, more }
        })
    }

    /// [`Space::cast`] for a ray that is known only to graze the `skipped` edges.
    pub fn cast_past(&self, ray: &Ray, length: f64, skipped: [Run; 2]) -> Option<Hit> {
        let mut nearest = Hit { distance: length, edge: u32::MAX };
        let sweep = Sweep { ray, radius: self.radius + self.tolerance.excess(), length, skipped };
        self.sweep_extras(&sweep, |edge| self.bring_nearer(&mut nearest, ray, edge));
        self.scene.edges.sweep_fastest(
            &sweep,
            #[inline(always)]
            |edge| self.bring_nearer(&mut nearest, ray, edge),
        );
        if self.seen_from_outside().has_seams {
            let is_skipped = |edge: u32| skipped.iter().any(|run| run.contains(edge));
            let rest = Sweep { length: nearest.distance, skipped: NO_EDGES, ..sweep };
            self.sweep_seams(rest, &mut |edge| if is_skipped(edge) { None } else { self.bring_nearer(&mut nearest, ray, edge) });
        }
        (nearest.edge != u32::MAX).then_some(nearest)
    }

    /// Returns the new distance if `edge` is hit before `nearest`.
    #[inline(always)]
    fn bring_nearer(&self, nearest: &mut Hit, ray: &Ray, edge: u32) -> Option<f64> {
        if edge == nearest.edge {
            return None;
        }
        let distance = self.capsule(edge).grown(-self.tolerance.graze).hit(ray)?;
        let is_nearer = distance < nearest.distance || (distance == nearest.distance && edge < nearest.edge);
        (is_nearer && !self.ignores(edge)).then(|| {
            *nearest = Hit { distance, edge };
            distance
        })
    }

    pub fn is_clear(&self, from: DVec2, to: DVec2) -> bool {
        let (ray, length) = Ray::between(from, to);
        self.cast(&ray, length).is_none()
    }

    /// A grown edge that holds `point` once it is `margin` fatter still.
    #[inline]
    pub fn edge_over(&self, point: DVec2, margin: f64) -> Option<u32> {
        let mut lowest = u32::MAX;
        self.for_each_edge_in(Bounds::around(point, margin), |edge| {
            if edge < lowest && self.capsule(edge).grown(margin).contains(point) {
                lowest = edge;
            }
        });
        (lowest != u32::MAX).then_some(lowest)
    }

    /// The first obstacle, from slot `least` on, whose fill holds `point`.
    pub fn fill_over(&self, point: DVec2, least: u32) -> Option<u32> {
        self.scene.fills.first_enclosing(self.scene, self.filter, point, least)
    }

    /// Whether the edge bounds a fill, unlike that of a wall or a circle.
    pub fn is_ring_edge(&self, edge: u32) -> bool {
        edge < FIRST_EXTRA && self.scene.obstacles[self.vertex(edge).obstacle()].kind != super::shape::Kind::Wall
    }

    /// Whether a search can start or end exactly at `point`.
    pub fn is_free(&self, point: DVec2) -> bool {
        self.edge_over(point, self.tolerance.standoff / 2.0).is_none() && self.fill_over(point, 0).is_none()
    }
}
