//! Small scenes of the kinds that navigation libraries are known to get wrong, through the C interface.

use crate::sized;
use crate::support::abi::{CPath, CWorld};
use crate::support::judge::{assert_clear, for_each_seed};
use crate::support::levels;
use crate::support::solid::{Solid, at};
use glam::Vec2;
use raypath::ffi::*;
use std::f32::consts::TAU;

fn square() -> Solid {
    Solid::rectangle(at(0.0, 0.0), at(4.0, 4.0))
}

fn thin_wall(from: Vec2, to: Vec2) -> Solid {
    Solid::Wall(vec![from, to], 0.0)
}

#[test]
fn a_path_keeps_its_radius_from_a_corner() {
    let (solids, path) = ([thin_wall(at(0.0, -20.0), at(0.0, 0.0))], CPath::new());
    assert_eq!(CWorld::of(&solids).find(at(-5.0, 0.0), at(5.0, 0.0), 1.0, &path), RP_OK);
    assert_clear(&solids, &path.points(), 1.0);
    assert!((10.2007..10.21).contains(&path.info().length));
}

#[test]
fn only_an_actor_that_fits_takes_a_gap() {
    let (world, path) = (CWorld::of(&[Solid::Circle(at(0.0, 1.5), 1.0), Solid::Circle(at(0.0, -1.5), 1.0)]), CPath::new());
    for (radius, lengths) in [(0.4, 10.0..10.0001), (0.5, 10.0..10.0001), (0.6, 11.8673..11.89)] {
        assert_eq!(world.find(at(-5.0, 0.0), at(5.0, 0.0), radius, &path), RP_OK);
        assert!(lengths.contains(&path.info().length), "{:?}", path.info());
    }
}

#[test]
fn a_click_near_or_in_a_wall_ends_beside_it() {
    let (world, path) = (CWorld::of(&[square()]), CPath::new());
    for goal in [at(-0.2, 2.0), at(1.0, 2.0)] {
        assert_eq!(world.find(at(-3.0, 2.0), goal, 0.5, &path), RP_PARTIAL);
        assert_eq!((path.end(), path.info().reason), (at(-0.5, 2.0), RP_REASON_GOAL_BLOCKED));
    }
}

#[test]
fn of_equally_near_ends_the_one_with_the_shortest_path_wins() {
    let (world, path) = (CWorld::of(&[square(), Solid::Circle(at(20.0, 0.0), 2.0)]), CPath::new());
    for (start, end) in [(at(-3.0, 2.0), at(-0.5, 2.0)), (at(7.0, 2.0), at(4.5, 2.0)), (at(2.0, 9.0), at(2.0, 4.5))] {
        assert_eq!((world.find(start, at(2.0, 2.0), 0.5, &path), path.points()), (RP_PARTIAL, vec![start, end]));
    }
    assert_eq!((world.find(at(20.0, 9.0), at(20.0, 0.0), 0.5, &path), path.end()), (RP_PARTIAL, at(20.0, 2.5)));
}

#[test]
fn an_actor_spawned_partly_in_a_wall_leaves_on_its_own_side() {
    let path = CPath::new();
    for solid in [square(), thin_wall(at(0.0, 0.0), at(0.0, 4.0))] {
        let world = CWorld::of(&[solid]);
        for goal in [at(-5.0, 2.0), at(9.0, 2.0)] {
            assert_eq!(world.find(at(-0.2, 2.0), goal, 0.5, &path), RP_OK);
            assert_eq!((&path.points()[..2], path.info().start_moved), (&[at(-0.2, 2.0), at(-0.5, 2.0)][..], 1));
        }
    }
}

#[test]
fn an_actor_shut_in_a_space_smaller_than_itself_stays_there() {
    let (world, path) = (CWorld::of(&[Solid::room(at(0.0, 0.0), at(1.0, 1.0))]), CPath::new());
    assert_eq!(world.find(at(0.5, 0.5), at(9.0, 0.5), 0.75, &path), RP_PARTIAL);
    assert_eq!((path.points(), path.info().reason), (vec![at(0.5, 0.5)], RP_REASON_START_BLOCKED));
}

#[test]
fn an_actor_deep_in_a_block_of_tiles_gets_out() {
    let lows = (0..81u8).map(|number| at((number % 9).into(), (number / 9).into()));
    let (world, path) = (CWorld::of(&lows.map(|low| Solid::rectangle(low, low + 1.0)).collect::<Vec<_>>()), CPath::new());
    assert_eq!(world.find(at(3.5, 4.5), at(-5.0, 4.5), 0.25, &path), RP_OK);
    assert_eq!(path.points(), [at(3.5, 4.5), at(-0.25, 4.5), at(-5.0, 4.5)]);
}

#[test]
fn asking_again_for_an_unreachable_goal_moves_nothing() {
    let room = Solid::room(at(0.0, 0.0), at(10.0, 10.0));
    let (world, path) = (CWorld::of(&[room.clone(), Solid::rectangle(at(4.0, 0.0), at(6.0, 10.0))]), CPath::new());
    assert_eq!(world.find(at(1.0, 1.0), at(8.0, 5.0), 0.5, &path), RP_PARTIAL);
    assert_eq!((path.end(), path.info().reason), (at(3.5, 5.0), RP_REASON_WALLED_OFF));
    assert_eq!(world.find(path.end(), at(8.0, 5.0), 0.5, &path), RP_PARTIAL);
    assert_eq!((path.points(), path.info().start_moved), (vec![at(3.5, 5.0)], 0));

    let world = CWorld::of(&[room, thin_wall(at(3.1, -0.5), at(6.3, 10.5))]);
    for goal in (1..90u8).map(|step| at(8.0, f32::from(step) / 10.0)) {
        assert_eq!(world.find(at(1.0, 1.0), goal, 0.0, &path), RP_PARTIAL);
        assert_eq!(world.find(path.end(), goal, 0.0, &path), RP_PARTIAL, "slipped through on the way to {goal}");
        assert!(path.info().length < 1e-5);
    }
}

#[test]
fn a_point_on_a_thin_wall_belongs_to_both_sides() {
    let (world, path) = (CWorld::of(&[thin_wall(at(0.0, -9.0), at(0.0, 9.0))]), CPath::new());
    for beside in [at(-2.0, 0.0), at(2.0, 0.0)] {
        for (start, goal) in [(beside, Vec2::ZERO), (Vec2::ZERO, beside)] {
            assert_eq!((world.find(start, goal, 0.0, &path), path.points()), (RP_OK, vec![start, goal]));
        }
    }
}

#[test]
fn reachability_is_symmetric_and_transitive_and_never_confused_with_the_budget() {
    let mut solids = vec![Solid::room(at(0.0, 0.0), at(30.0, 10.0))];
    for (x, door) in [(10.0, 2.0), (20.0, 7.0)] {
        solids.extend([(0.0, door), (door + 1.2, 10.0)].map(|(from, to)| Solid::rectangle(at(x, from), at(x + 0.5, to))));
    }
    solids.extend([3.0, 7.0, 13.0, 17.0, 23.0, 27.0].into_iter().flat_map(|x| [3.0, 7.0].map(|y| Solid::Circle(at(x, y), 0.7))));
    let (world, path) = (CWorld::of(&solids), CPath::new());
    let places = [at(1.0, 9.0), at(9.0, 5.0), at(15.0, 5.0), at(29.0, 1.0)];
    for (start, goal) in places.into_iter().flat_map(|start| places.map(|goal| (start, goal))) {
        assert_eq!(world.find(start, goal, 0.5, &path), RP_OK);
        let (length, work) = (path.info().length, path.info().work);
        assert_eq!(world.find(goal, start, 0.5, &path), RP_OK);
        assert!((path.info().length - length).abs() < 1e-3);
        for max_work in 1..=work {
            let status = world.find_with(start, goal, 0.5, Some(&sized!(rp_path_options { max_work: max_work })), &path);
            assert_eq!(path.info().reason, if status == RP_OK { RP_REASON_COMPLETE } else { RP_REASON_OUT_OF_BUDGET });
            assert_clear(&solids, &path.points(), 0.5);
        }
    }
}

#[test]
fn a_budget_caps_the_work_and_still_makes_headway() {
    let level = levels::forest(200.0);
    let (world, path) = (CWorld::of(&level.solids), CPath::new());
    let mut capped = 0;
    for (start, goal) in level.trips(20, 200.0) {
        if world.find_with(start, goal, 0.4, Some(&sized!(rp_path_options { max_work: 50 })), &path) == RP_PARTIAL {
            assert!(path.info().work < 80 && path.end().distance(goal) < start.distance(goal), "{:?}", path.info());
            capped += 1;
        }
    }
    assert!(capped >= 10);
}

#[test]
fn no_path_slips_between_touching_shapes() {
    let world = CWorld::of(&[Solid::rectangle(at(0.0, 0.0), at(1.0, 1.0)), Solid::rectangle(at(1.0, 1.0), at(2.0, 2.0))]);
    let path = CPath::new();
    for radius in [0.0, 0.01] {
        assert_eq!(world.find(at(0.5, 1.5), at(1.5, 0.5), radius, &path), RP_OK);
        assert!((path.info().length - (2.0 + 2f32.sqrt())).abs() < 0.05);
    }
}

#[test]
fn a_path_passes_from_a_corner_to_a_circle_that_touches_it_from_within() {
    let solids = [Solid::rectangle(at(-3.0, -9.0), at(0.0, 1.0)), Solid::Circle(at(0.0, 0.0), 1.0)];
    let (world, path) = (CWorld::of(&solids), CPath::new());
    for radius in [0.0, 0.25] {
        assert_eq!(world.find(at(-5.0, 0.0), at(3.0, -1.0), radius, &path), RP_OK);
        assert!(path.info().length < 9.5, "{:?}", path.points());
    }
}

#[test]
fn a_start_that_touches_a_row_of_boxes_with_different_roundings_gets_round_it() {
    let boxes = [(-8.0, 8.0), (8.0, 14.0), (14.0, 30.0)].map(|(from, to)| Solid::rectangle(at(-1.0, from), at(1.0, to)));
    let (world, path) = (CWorld::of(&[&boxes[..], &[Solid::room(at(-45.0, -30.0), at(45.0, 30.0))]].concat()), CPath::new());
    for step in -40..40i8 {
        assert_eq!(world.find(at(-1.45 + 1e-7 * f32::from(step), 19.0), at(25.0, 21.0), 0.45, &path), RP_OK);
    }
}

#[test]
fn a_goal_in_the_nook_behind_a_thick_walls_cap_is_reached_from_that_side() {
    let solids = [Solid::Wall(vec![at(0.0, 0.0), at(1.0, 2.0)], 1.0), Solid::Wall(vec![at(0.0, 0.0), at(0.0, -4.0)], 0.0)];
    let (world, path) = (CWorld::of(&solids), CPath::new());
    assert_eq!(world.find(at(2.0, 4.0), at(0.6, -0.85), 0.5, &path), RP_OK);
    assert!(path.info().length < 5.5, "{:?}", path.points());
}

#[test]
fn an_edit_shows_in_the_very_next_query() {
    let (world, path) = (CWorld::of(&[Solid::room(at(0.0, 0.0), at(20.0, 2.0))]), CPath::new());
    let blocker = world.add(&Solid::rectangle(at(9.0, 0.0), at(11.0, 2.0)));
    assert_eq!(world.find(at(1.0, 1.0), at(19.0, 1.0), 0.5, &path), RP_PARTIAL);
    assert_eq!(world.remove(blocker), RP_OK);
    assert_eq!(world.find(at(1.0, 1.0), at(19.0, 1.0), 0.5, &path), RP_OK);
}

#[test]
fn a_free_goal_beside_a_far_reaching_wall_is_not_given_up_for_a_nearer_end() {
    // The wall's rounding is 1, so the post is within touching reach of the goal by the wall's measure, but not by its own.
    let solids = [thin_wall(at(0.0, -2.5), at(1e7, -2.5)), Solid::Circle(at(1.0, 2.0), 0.25)];
    let (world, path) = (CWorld::of(&solids), CPath::new());
    assert_eq!((world.find(at(-4.0, 6.0), at(1.0, 0.0), 0.0, &path), path.end()), (RP_OK, at(1.0, 0.0)));
}

#[test]
fn a_scan_beside_a_gap_that_fits_to_within_the_graze_ends() {
    // The far post makes the graze wider than the room to spare between the near post and the ring.
    // In the first case the scan leads back to its own ray, and in the second round and round the ring.
    for (corner, shift, start, expected) in [
        (at(2.0, 2.0), 5.0, at(0.0, 1.0), (RP_PARTIAL, RP_REASON_GOAL_BLOCKED)),
        (at(1.0, 2.0), 1.0, at(1.0, 1.0), (RP_OK, RP_REASON_COMPLETE)),
    ] {
        let ring = vec![at(1.0, 1.0), at(1.0, 0.0), corner, at(5.0, 0.0), at(0.0, 8.0), at(5.0, 0.0)];
        let solids = [
            Solid::Rings(vec![ring, vec![at(-1.0, 0.0015)]]),
            Solid::Wall(vec![at(shift + 5.0, 0.0), at(shift + 2.0, 1.0), at(shift, 2.0)], 0.0),
            Solid::Circle(at(1e8, 5.0), 0.0),
        ];
        let (world, path) = (CWorld::of(&solids), CPath::new());
        assert_eq!((CWorld::of(&solids[..2]).find(start, at(5.0, 2.0), 1.0, &path), path.info().reason), expected);
        let (end, length) = (path.end(), path.info().length);
        assert_eq!((world.find(start, at(5.0, 2.0), 1.0, &path), path.info().reason), expected);
        assert!((path.info().length - length).abs() < 0.01, "{:?} against {length} without the far post", path.info());
        assert!(path.info().work < 10_000, "{}", path.info().work);
        assert!(path.end().distance(end) < 0.01, "{} against {end} without the far post", path.end());
    }
}

#[test]
fn an_end_where_a_thin_wall_meets_a_thick_obstacle_stays_on_its_own_side() {
    let path = CPath::new();
    for_each_seed(400, |random| {
        // The goal is inside the post and beyond the fence, so the nearest point is where the two meet.
        let (center, tilt) = (at(random.f32(), random.f32()) * 8.0, Vec2::from_angle(random.f32() * TAU));
        let place = |x: f32, y: f32| center + tilt.rotate(at(x, y));
        let fence = [(-5.0, 0.0), (5.0, 0.0), (5.0, 5.0), (-5.0, 5.0), (-5.0, 0.0)].map(|(x, y)| place(x, y));
        let post = if random.bool() { Solid::Circle(center, 1.0) } else { Solid::Wall(vec![center, place(0.0, 1.0)], 2.0) };
        let mut solids = [post, Solid::Wall(fence.to_vec(), 0.0)];
        random.shuffle(&mut solids);
        let (world, start) = (CWorld::of(&solids), place(3.0, 3.0));
        assert_eq!(world.find(start, place(0.5, -0.5), 0.0, &path), RP_PARTIAL);
        let end = path.end();
        assert!(end.distance(place(1.0, 0.0)) < 1e-4, "{end}");
        assert_eq!([world.find(end, start, 0.0, &path), world.find(start, end, 0.0, &path)], [RP_OK; 2], "{end}");
    });
}
