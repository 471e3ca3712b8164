//! The rival: ORCA from `dodgy_2d`, with R-trees for neighbours and walls. It is given its waypoints, so it pays for no plans.

use crate::support::solid::Solid;
use dodgy_2d::{Agent, AvoidanceOptions, Obstacle, Vec2};
use rstar::RTree;
use rstar::primitives::{GeomWithData, Line};
use std::borrow::Cow;

const MAX_NEIGHBOURS: usize = 10;
/// In radii.
const NEIGHBOUR_RANGE: f32 = 10.0;
const HORIZON: f32 = 0.5;
const WALL_HORIZON: f32 = 0.25;
const CIRCLE_SIDES: u8 = 16;

pub struct Orca {
    speed: f32,
    agents: Vec<Agent>,
    /// The next one is last.
    waypoints: Vec<Vec<Vec2>>,
    walls: RTree<GeomWithData<Line<[f32; 2]>, Obstacle>>,
}

/// Edges with the solid on their left. A wall's thickness is left out.
fn edges(solid: &Solid) -> Vec<[glam::Vec2; 2]> {
    match solid {
        Solid::Circle(center, radius) => {
            let corner = |number: u8| {
                center + glam::Vec2::from_angle(std::f32::consts::TAU * f32::from(number) / f32::from(CIRCLE_SIDES)) * radius
            };
            (0..CIRCLE_SIDES).map(|number| [corner(number), corner(number + 1)]).collect()
        }
        Solid::Wall(points, _) => points.windows(2).flat_map(|leg| [[leg[0], leg[1]], [leg[1], leg[0]]]).collect(),
        Solid::Rings(_) => solid.strokes().iter().map(|stroke| [stroke.start.as_vec2(), stroke.end.as_vec2()]).collect(),
    }
}

impl Orca {
    pub fn new(solids: &[Solid], routes: &[Vec<glam::Vec2>], radius: f32, speed: f32) -> Orca {
        let convert = |point: &glam::Vec2| Vec2::from(point.to_array());
        let wall = |ends: [glam::Vec2; 2]| {
            GeomWithData::new(
                Line::new(ends[0].into(), ends[1].into()),
                Obstacle::Open { vertices: ends.iter().map(convert).collect() },
            )
        };
        let agent =
            |route: &Vec<_>| Agent { position: convert(&route[0]), velocity: Vec2::ZERO, radius, avoidance_responsibility: 1.0 };
        Orca {
            speed,
            agents: routes.iter().map(agent).collect(),
            waypoints: routes.iter().map(|route| route.iter().rev().map(convert).collect()).collect(),
            walls: RTree::bulk_load(solids.iter().flat_map(edges).map(wall).collect()),
        }
    }

    pub fn step(&mut self, seconds: f32) {
        let places = self.agents.iter().enumerate().map(|(number, agent)| GeomWithData::new(agent.position.to_array(), number));
        let (places, mut near) = (RTree::bulk_load(places.collect()), Vec::new());
        let velocities = self.agents.iter().zip(&mut self.waypoints).enumerate().map(|(number, (agent, waypoints))| {
            let Agent { position, radius, .. } = *agent;
            waypoints.pop_if(|next| next.distance(position) < radius);
            let wish = waypoints.last().map_or(Vec2::ZERO, |next| (*next - position).normalize_or_zero() * self.speed);
            let others = places.locate_within_distance(position.into(), (NEIGHBOUR_RANGE * radius).powi(2));
            near.clear();
            near.extend(others.filter(|place| place.data != number).map(|place| Cow::Borrowed(&self.agents[place.data])));
            near.sort_unstable_by(|one, other| {
                one.position.distance_squared(position).total_cmp(&other.position.distance_squared(position))
            });
            near.truncate(MAX_NEIGHBOURS);
            let walls = self.walls.locate_within_distance(position.into(), (radius + WALL_HORIZON * self.speed).powi(2));
            let walls: Vec<_> = walls.map(|wall| Cow::Borrowed(&wall.data)).collect();
            let options =
                AvoidanceOptions { obstacle_margin: radius, time_horizon: HORIZON, obstacle_time_horizon: WALL_HORIZON };
            agent.compute_avoiding_velocity(&near, &walls, wish, self.speed, seconds, &options)
        });
        let velocities: Vec<Vec2> = velocities.collect();
        for (agent, velocity) in self.agents.iter_mut().zip(velocities) {
            (agent.position, agent.velocity) = (agent.position + velocity * seconds, velocity);
        }
    }
}
