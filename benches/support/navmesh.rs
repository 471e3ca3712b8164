//! The rival: obstacles grown by the radius, merged, triangulated and baked for the `polyanya` crate.

use crate::support::solid::Solid;
use geo::bool_ops::FillRule;
use geo::{BooleanOps, Coord, LineString, MapCoords, MultiPolygon, OpType, Polygon, Rect};
use glam::{DVec2, Vec2};
use polyanya::{Layer, Mesh, Triangulation};
use std::f64::consts::{PI, TAU};

/// How far one vertex of a grown corner turns: two vertices to a right angle.
/// The crate's own agent radius is about as coarse, but its chords cut into the clearance.
const CORNER_TURN: f64 = PI / 4.0;
/// The finest detail made up here: a wall of no thickness gets this reach, and round shapes
/// may stick out this far. The crate's fixed tolerances go wrong on much shorter edges.
const GRAIN: f64 = 1.0 / 128.0;
/// How far off the mesh an endpoint may lie. The default, 0.1, accepts goals inside obstacles.
const SNAP: f32 = 1e-3;

/// Everything inside `rings` (solid to their left) or within `reach` of them.
struct Body {
    rings: Vec<Vec<DVec2>>,
    reach: f64,
}

impl Body {
    fn new(solid: &Solid) -> Body {
        match solid {
            Solid::Rings(rings) => Body::even_odd(rings.iter().map(Vec::as_slice)),
            Solid::Circle(center, radius) => Body::around(&[*center], *radius),
            Solid::Wall(points, thickness) => Body::around(points, thickness / 2.0),
        }
    }

    fn even_odd<'a>(rings: impl Iterator<Item = &'a [Vec2]>) -> Body {
        let tangle: MultiPolygon = rings.map(|ring| polygon(ring.iter().map(|point| point.as_dvec2()))).collect();
        let clean = tangle.union(&MultiPolygon::empty());
        let rings = clean.iter().flat_map(rings_of);
        let rings = rings.map(|ring| ring.0[1..].iter().map(|corner| DVec2::new(corner.x, corner.y)).collect());
        Body { rings: rings.collect(), reach: 0.0 }
    }

    /// A polyline is a ring that goes there and back.
    fn around(line: &[Vec2], reach: f32) -> Body {
        let mut ring: Vec<DVec2> = line.iter().chain(line.iter().rev()).map(|point| point.as_dvec2()).collect();
        ring.dedup();
        ring.truncate(ring.len().max(2) - 1);
        Body { rings: vec![ring], reach: f64::from(reach).max(GRAIN) }
    }

    /// Outlines, to be filled non-zero, around where the centre of a disk cannot go.
    fn grown(&self, radius: f64) -> impl Iterator<Item = Polygon> + '_ {
        let reach = self.reach + radius;
        // Round shapes may stick out by as much as a sharp corner does.
        let excess = (radius * (1.0 / (CORNER_TURN / 2.0).cos() - 1.0)).max(GRAIN);
        let turn = 2.0 * (reach / (reach + excess)).acos();
        self.rings.iter().map(
            move |ring| {
                if reach > 0.0 { polygon(offset(ring, reach, turn)) } else { polygon(ring.iter().copied()) }
            },
        )
    }
}

/// The ring moved `reach` to its right, with tangents in place of the arcs at its corners.
fn offset(ring: &[DVec2], reach: f64, most_turn: f64) -> Vec<DVec2> {
    let normal = |from: DVec2, to: DVec2| -(to - from).normalize_or(DVec2::X).perp() * reach;
    let mut outline = Vec::with_capacity(3 * ring.len());
    for (place, &at) in ring.iter().enumerate() {
        let (previous, next) = (ring[(place + ring.len() - 1) % ring.len()], ring[(place + 1) % ring.len()]);
        let (before, after) = (normal(previous, at), normal(at, next));
        let turn = match ring.len() {
            1 => TAU,
            _ if previous == next => PI,
            _ => before.perp_dot(after).atan2(before.dot(after)),
        };
        if turn < 0.0 {
            outline.extend([at + before, at, at + after]);
            continue;
        }
        let count = (turn / most_turn - 1e-6).ceil().max(1.0);
        let step = turn / count;
        let spoke = before / (step / 2.0).cos();
        outline.extend((0..count as u32).map(|corner| at + DVec2::from_angle((f64::from(corner) + 0.5) * step).rotate(spoke)));
    }
    outline
}

fn polygon(points: impl IntoIterator<Item = DVec2>) -> Polygon {
    Polygon::new(points.into_iter().map(|point| (point.x, point.y)).collect(), Vec::new())
}

fn rings_of(polygon: &Polygon) -> impl Iterator<Item = &LineString> {
    std::iter::once(polygon.exterior()).chain(polygon.interiors())
}

pub struct Navmesh(Mesh);

impl Navmesh {
    /// The mesh covers a square from the origin to `size`.
    pub fn new(solids: &[Solid], radius: f32, size: f32) -> Navmesh {
        let bodies: Vec<Body> = solids.iter().map(Body::new).collect();
        let blocked: MultiPolygon = bodies.iter().flat_map(|body| body.grown(radius.into())).collect();
        let bounds = Rect::new((0.0, 0.0), (size.into(), size.into()));
        let rooms = bounds.to_polygon().boolean_op_with_fill_rule(&blocked, OpType::Difference, FillRule::NonZero);

        let mut layer = Layer::default();
        for room in &rooms {
            let room = room.map_coords(|corner| Coord { x: corner.x as f32, y: corner.y as f32 });
            append(&mut layer, Triangulation::from_geo_polygon(room).as_layer());
        }
        while layer.merge_polygons() {}
        layer.update_is_one_way();
        layer.bake();

        Navmesh(Mesh { layers: vec![layer], search_delta: SNAP, ..Mesh::default() })
    }

    pub fn path_length(&self, start: Vec2, goal: Vec2) -> Option<f32> {
        let place = |point: Vec2| polyanya::Coords::on_mesh(point.to_array().into());
        self.0.path(place(start), place(goal)).map(|found| found.length)
    }
}

/// A triangulation has one outer edge, and the crate detects islands only in a mesh of one layer.
fn append(layer: &mut Layer, mut room: Layer) {
    for vertex in room.polygons.iter_mut().flat_map(|polygon| &mut polygon.vertices) {
        *vertex += layer.vertices.len() as u32;
    }
    for polygon in room.vertices.iter_mut().flat_map(|vertex| &mut vertex.polygons) {
        *polygon = polygon.saturating_add(layer.polygons.len() as u32); // u32::MAX marks an obstacle
    }
    layer.vertices.append(&mut room.vertices);
    layer.polygons.append(&mut room.polygons);
}
