//! One actor among obstacles, in every mode, in a crowd and on a steering handle.

use crate::sized;
use crate::support::abi::CPath;
use crate::support::awkward;
use crate::support::judge::for_each_seed;
use crate::support::levels;
use crate::support::solid::{Solid, at, clearance};
use crate::support::stage::{STYLES, Stage, Style};
use glam::Vec2;
use raypath::ffi::*;

const PLANNING_MODES: [u32; 2] = [RP_MODE_ADAPTIVE, RP_MODE_PLANNED];
const MODES: [u32; 3] = [RP_MODE_ADAPTIVE, RP_MODE_PLANNED, RP_MODE_REACTIVE];

/// An actor of radius 0.5 and speed 2, in each style and each of the modes.
fn stages(modes: &[u32], solids: &[Solid], start: Vec2, target: Vec2, options: rp_actor_options) -> impl Iterator<Item = Stage> {
    modes.iter().flat_map(|&mode| STYLES.map(|style| (mode, style))).map(move |(mode, style)| {
        println!("mode {mode}");
        let mut stage = Stage::new(style, solids);
        stage.add_with(start, 0.5, 2.0, rp_actor_options { mode, ..options });
        stage.order(0, target);
        stage
    })
}

fn plain() -> rp_actor_options {
    sized!(rp_actor_options {})
}

#[test]
fn it_walks_nearly_the_shortest_way_past_a_long_wall_an_indentation_and_a_river() {
    let trips = [
        (levels::split_room(0.5, 2.0, &[10.0]), at(-5.0, -4.0), at(5.0, -9.0)),
        (levels::indentation(), at(0.0, 0.0), at(12.0, 0.0)),
        (levels::river(), at(0.0, 0.0), at(0.0, 7.0)),
    ];
    for (solids, start, target) in trips {
        for mut stage in stages(&PLANNING_MODES, &solids, start, target, plain()) {
            let path = CPath::new();
            assert_eq!(stage.world.find(start, target, 0.5, &path), RP_OK);
            stage.run_until_arrived(60.0);
            assert!(stage.players[0].walked() < 1.03 * path.info().length && stage.plan_count == 1);
        }
    }
}

#[test]
fn only_planned_mode_plans_in_the_open_and_among_pillars() {
    let solids = [Solid::Circle(at(6.0, 0.2), 1.0), Solid::turned_box(at(13.0, -0.3), at(2.0, 2.0), 0.5)];
    for (mode, plans_an_order) in [(RP_MODE_ADAPTIVE, 0), (RP_MODE_REACTIVE, 0), (RP_MODE_PLANNED, 1)] {
        for mut stage in stages(&[mode], &solids, at(0.0, 0.0), at(20.0, 0.0), plain()) {
            stage.run_until_arrived(13.0);
            stage.order(0, at(20.0, 9.0));
            stage.run_until_arrived(5.0);
            assert_eq!(stage.plan_count, 2 * plans_an_order, "mode {mode}");
        }
    }
}

#[test]
fn it_stops_on_the_target_without_overshoot_and_within_its_acceleration() {
    for max_acceleration in [0.0, 1.5, 40.0] {
        for mut stage in stages(&MODES, &[], at(0.0, 0.0), at(7.77, 0.0), rp_actor_options { max_acceleration, ..plain() }) {
            stage.run_until_arrived(7.0);
            stage.assert_rests(30);
            let trail = &stage.players[0].trail;
            assert!(trail.iter().all(|point| point.x < 7.7701) && trail[trail.len() - 1].x > 7.769);
            let change =
                trail.windows(3).map(|three| (three[0].x + three[2].x - 2.0 * three[1].x).abs() * 900.0).fold(0.0, f32::max);
            assert!(max_acceleration == 0.0 || change < 1.01 * max_acceleration, "{change}");
        }
    }
}

#[test]
fn it_stops_at_its_arrival_distance_but_not_behind_a_wall() {
    let wall = [Solid::Wall(vec![at(9.5, -3.0), at(9.5, 3.0)], 0.0)];
    for mut stage in stages(&MODES, &wall, at(0.0, 0.1), at(11.0, 0.0), rp_actor_options { arrival_distance: 3.0, ..plain() }) {
        stage.run_until_arrived(15.0);
        let place = stage.players[0].position;
        assert!((place.distance(at(11.0, 0.0)) - 3.0).abs() < 0.01 && place.x > 9.5, "{place}");
    }
}

#[test]
fn an_actor_takes_a_gap_only_if_it_fits() {
    for (style, radius, length) in
        STYLES.into_iter().flat_map(|style| [(style, 0.4, 10.0), (style, 0.5, 10.0), (style, 0.6, 11.8673)])
    {
        let mut stage = Stage::new(style, &[Solid::Circle(at(0.0, 1.5), 1.0), Solid::Circle(at(0.0, -1.5), 1.0)]);
        stage.add_with(at(-5.0, 0.0), radius, 2.0, plain());
        stage.order(0, at(5.0, 0.0));
        let seconds = stage.run_until_arrived(8.0);
        assert!(
            (stage.players[0].walked() - length).abs() < 0.02 && seconds < length / 2.0 + 0.2,
            "{}",
            stage.players[0].walked()
        );
    }
}

#[test]
fn it_reroutes_when_a_wall_appears_and_straightens_when_it_goes() {
    for (is_removed, lengths) in [(false, 22.0..28.5), (true, 20.0..20.8)] {
        for mut stage in stages(&MODES, &[], at(0.0, 0.0), at(20.0, 0.0), plain()) {
            stage.run_for(1.0);
            let wall = stage.build(Solid::Wall(vec![at(10.0, -5.0), at(10.0, 5.0)], 0.0));
            stage.run_for(1.0);
            if is_removed {
                stage.demolish(wall);
            }
            stage.run_until_arrived(15.0);
            assert!(lengths.contains(&stage.players[0].walked()), "{}", stage.players[0].walked());
        }
    }
}

#[test]
fn it_commits_to_one_side_while_the_target_flickers() {
    let solids = [Solid::rectangle(at(-1.0, -3.0), at(1.0, 3.0))];
    let [steady, flickering] = [(); 2].map(|()| stages(&MODES, &solids, at(-5.0, 0.0), at(5.0, 0.01), plain()));
    for (mut steady, mut flickering) in steady.zip(flickering) {
        let usual = steady.run_until_arrived(12.0);
        while flickering.players[0].position.distance(at(5.0, 0.0)) > 0.05 {
            flickering.order(0, flickering.players[0].target.unwrap() * at(1.0, -1.0));
            flickering.step();
            assert!(flickering.time < 1.05 * usual && flickering.plan_count <= 1);
        }
    }
}

#[test]
fn a_target_on_the_move_is_caught_with_few_plans() {
    let level = levels::town(80.0);
    for (start, goal) in level.trips(4, 70.0) {
        for mut stage in stages(&PLANNING_MODES, &level.solids, start, goal, plain()) {
            let path = CPath::new();
            stage.world.find(goal, goal.lerp(start, 0.5) + (goal - start).perp() * 0.3, 0.5, &path);
            let (mut quarry, mut frames) = (goal, 0);
            for corner in path.points() {
                while quarry != corner {
                    (quarry, frames) = (quarry.move_towards(corner, 0.05), frames + 1);
                    stage.order(0, quarry);
                    stage.step();
                }
            }
            assert!(stage.plan_count * 25 < frames + 50, "{} plans in {frames} frames", stage.plan_count);
            stage.run_until_arrived(90.0);
        }
    }
}

#[test]
fn it_rests_at_the_nearest_point_and_sets_off_when_the_way_opens() {
    for mut stage in stages(&PLANNING_MODES, &levels::split_room(1.0, 2.0, &[8.0]), at(-6.0, 0.0), at(6.0, -3.0), plain()) {
        let door = stage.build(Solid::rectangle(at(-0.5, 7.0), at(0.5, 9.0)));
        stage.run_until(5.0, |stage| stage.players[0].state == RP_STATE_UNREACHABLE);
        stage.assert_rests(100);
        assert!(stage.players[0].position.distance(at(-1.0, -3.0)) < 0.01 && stage.plan_count == 1);
        stage.demolish(door);
        stage.run_until_arrived(15.0);
        let kinds = stage.event_kinds(0);
        assert!(
            stage.crowd.info().actor_count == 0 || kinds == [RP_EVENT_UNREACHABLE, RP_EVENT_MOVING_AGAIN, RP_EVENT_ARRIVED],
            "{kinds:?}"
        );
    }
}

#[test]
fn it_copes_with_being_moved_by_the_engine() {
    let mut random = fastrand::Rng::with_seed(1);
    let mut stage = Stage::new(Style::Handles, &levels::river());
    stage.add_walker(at(0.0, 0.0), 2.0, at(0.0, 7.0));
    stage.checks_overlaps = false;
    stage.run_for(5.0);
    stage.players[0].position = at(-20.0, -8.0);
    for _ in 0..1500 {
        stage.players[0].position += (at(random.f32(), random.f32()) - 0.5) * 0.06;
        stage.step();
        assert!(clearance(&stage.solids, stage.players[0].position, stage.players[0].position, 0.5) > -0.03);
    }
    assert!(stage.players[0].position.distance(at(0.0, 7.0)) < 0.25);
}

#[test]
fn one_that_counts_as_jammed_in_every_step_still_replaces_a_route_that_a_wall_cuts_off() {
    let notch = Solid::Wall(vec![at(0.0, 4.0), at(2.0, 3.0), at(0.0, 2.0)], 0.0);
    let mut stage = Stage::new(Style::Handles, &[notch, Solid::Circle(at(9.0, 0.0), 1.5)]);
    stage.step_seconds = 1.0;
    stage.add_with(at(0.0, 0.0), 0.25, 300.0, rp_actor_options { mode: RP_MODE_PLANNED, ..plain() });
    stage.order(0, at(9.0, 0.5));
    // The engine holds it back, and then puts it down in the notch.
    for place in [at(0.0, 0.0), at(0.0, 0.0), at(0.0, 0.0), at(1.0, 3.0)] {
        stage.step();
        stage.players[0].position = place;
    }
    stage.run_until(30.0, |stage| stage.players[0].position.distance(at(9.0, 1.75)) < 0.01);
}

/// The stage checks every move against the walls.
#[test]
fn walls_are_hard_and_nobody_is_stuck_at_any_step_speed_and_radius() {
    for_each_seed(150, |random| {
        let solids = awkward::ALL[random.usize(..awkward::ALL.len())](random);
        let (start, target, radius) = (awkward::query_point(random), awkward::query_point(random), awkward::query_radius(random));
        if clearance(&solids, start, start, radius) < 1e-3 {
            return;
        }
        let (mut stage, path, mode) = (Stage::new(STYLES[random.usize(..2)], &solids), CPath::new(), MODES[random.usize(..3)]);
        let speed = [1.0, 4.0, 300.0][random.usize(..3)];
        stage.step_seconds = [0.016, 0.1, 1.0][random.usize(..3)];
        println!("mode {mode}, {start} to {target}, radius {radius}, speed {speed}, step {}: {solids:?}", stage.step_seconds);
        stage.add_with(start, radius, speed, rp_actor_options { mode, ..plain() });
        stage.order(0, target);
        let is_reachable = stage.world.find(start, target, radius.max(1e-4), &path) == RP_OK;
        let seconds = (2.0 * path.info().length + 20.0) / speed + 2.0 + 60.0 * stage.step_seconds;
        match mode {
            RP_MODE_REACTIVE => stage.run_for(seconds),
            _ if is_reachable => _ = stage.run_until_arrived(seconds),
            _ => _ = stage.run_until(seconds, |stage| [RP_STATE_UNREACHABLE, RP_STATE_ARRIVED].contains(&stage.players[0].state)),
        }
    });
}

#[test]
fn its_own_entry_is_passed_over_even_if_it_is_a_frame_old() {
    let world = crate::support::abi::CWorld::of(&[]);
    let input = sized!(rp_steering_input { id: 7, target: at(9.0, 0.0).into(), seconds: 0.1 });
    let itself = rp_neighbor { id: 7, position: at(0.2, 0.0).into(), radius: 0.5, ..rp_neighbor::default() };
    let output = crate::support::stage::CSteering::new(&world, 0.5, 2.0, &plain()).update(&input, &[itself]).unwrap();
    assert_eq!(Vec2::from(output.velocity), at(2.0, 0.0));
}
