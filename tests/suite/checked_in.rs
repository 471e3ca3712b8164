//! Files that are generated but checked in. `RAYPATH_REFRESH=1 cargo test checked_in` rewrites them.

use crate::many_actors::{ranks, two_parties};
use crate::sized;
use crate::support::levels;
use crate::support::picture::Picture;
use crate::support::solid::{Solid, at, world_of};
use crate::support::stage::{Stage, Style};
use glam::Vec2;
use raypath::ffi::{RP_MODE_ADAPTIVE, RP_MODE_REACTIVE, rp_actor_options};
use raypath::{Path, PathOptions};

fn assert_current(file: &str, generated: &str) {
    let file = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join(file);
    if std::env::var_os("RAYPATH_REFRESH").is_some() {
        std::fs::write(&file, generated).unwrap();
    }
    assert!(std::fs::read_to_string(file).unwrap() == generated, "run: RAYPATH_REFRESH=1 cargo test checked_in");
}

#[test]
fn header() {
    assert_current("include/raypath.h", include_str!(concat!(env!("OUT_DIR"), "/raypath.h")));
}

#[test]
fn picture_of_a_search() {
    let solids = [
        Solid::room(at(0.0, 0.0), at(36.0, 16.0)),
        Solid::Wall(vec![at(7.0, 12.5), at(11.0, 12.0), at(11.0, 5.0), at(7.5, 4.0)], 0.3),
        Solid::Circle(at(17.0, 12.5), 1.6),
        Solid::Circle(at(18.8, 11.0), 1.2),
        Solid::Rings(vec![vec![at(16.0, 3.0), at(20.0, 2.0), at(21.0, 5.5), at(17.0, 6.5)]]),
        Solid::Wall(vec![at(26.0, 16.0), at(26.0, 7.0), at(31.0, 7.0)], 0.0),
        Solid::Circle(at(28.0, 2.5), 0.8),
    ];
    let (start, goal, radius, mut path, mut options) =
        (at(3.0, 8.0), at(30.0, 12.0), 0.6, Path::default(), PathOptions::default());
    options.record_rays = true;
    world_of(&solids).find_path(start, goal, radius, &options, &mut path).unwrap();
    let mut picture = Picture::new(at(-1.0, -1.0), at(37.0, 17.0));
    picture.solids(&solids, radius, "#dde3ea");
    picture.solids(&solids, 0.0, "#56616f");
    path.rays().iter().for_each(|ray| picture.line(&[ray.from, ray.to], "#f0a030", 1.0));
    picture.line(path.points(), "#1565c0", 3.0);
    [start, goal].into_iter().for_each(|end| picture.disk(end, radius, "#1565c0"));
    assert_current("docs/pictures/search.svg", &picture.to_svg());
}

/// Draws the first `orange_count` actors in orange and the rest in blue, each with its trail.
fn draw_stage(stage: &Stage, orange_count: usize, picture: &mut Picture) {
    picture.solids(&stage.solids, 0.0, "#56616f");
    let colors = |number: usize| if number < orange_count { ["#f5c98a", "#e07b00"] } else { ["#a9c8ee", "#1565c0"] };
    for (number, player) in stage.players.iter().enumerate() {
        picture.line(&player.trail.iter().copied().step_by(6).collect::<Vec<_>>(), colors(number)[0], 1.5);
    }
    stage.players.iter().enumerate().for_each(|(number, player)| picture.disk(player.position, player.radius, colors(number)[1]));
}

#[test]
fn pictures_of_steering() {
    let mut picture = Picture::new(at(-12.0, -10.0), at(24.0, 10.0));
    for (mode, orange_count) in [(RP_MODE_REACTIVE, 1), (RP_MODE_ADAPTIVE, 0)] {
        let mut stage = Stage::new(Style::Handles, &levels::indentation());
        stage.add_with(at(-8.0, 0.0), 0.5, 2.0, sized!(rp_actor_options { mode: mode }));
        stage.order(0, at(20.0, 0.5));
        stage.run_for(20.0);
        draw_stage(&stage, orange_count, &mut picture);
    }
    assert_current("docs/pictures/indentation.svg", &picture.to_svg());

    let mut stage = two_parties(Style::Crowd, &levels::split_room(0.5, 1.6, &[0.0]), 20);
    let mut picture = Picture::new(at(-18.0, -8.0), at(18.0, 8.0));
    stage.run_for(7.0);
    draw_stage(&stage, 20, &mut picture);
    assert_current("docs/pictures/door.svg", &picture.to_svg());

    let (mut stage, mut picture) = (Stage::new(Style::Crowd, &[]), Picture::new(at(-26.0, -9.0), at(10.0, 9.0)));
    ranks(60, 10.0, -1.0).for_each(|place| _ = stage.add_walker(place, 3.0, Vec2::ZERO));
    stage.run_until_arrived(40.0);
    draw_stage(&stage, 1, &mut picture);
    assert_current("docs/pictures/heap.svg", &picture.to_svg());
}
