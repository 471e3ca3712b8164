//! Files that are generated but checked in. `RAYPATH_REFRESH=1 cargo test checked_in` rewrites them.

use crate::support::picture::Picture;
use crate::support::solid::{Solid, at, world_of};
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
