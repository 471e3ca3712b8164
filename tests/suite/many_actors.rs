//! How actors deal with each other, in a crowd and on steering handles.

use crate::sized;
use crate::support::judge::for_each_seed;
use crate::support::levels::{self, split_room};
use crate::support::solid::{Solid, at, clearance};
use crate::support::stage::{STYLES, Stage, Style};
use glam::Vec2;
use raypath::ffi::*;

/// Places 1.5 apart, five abreast, in rows that go on from `first` in the direction of `side`.
pub fn ranks(count: u8, first: f32, side: f32) -> impl Iterator<Item = Vec2> {
    (0..count).map(move |number| at(side * (first + 1.5 * f32::from(number / 5)), 1.5 * f32::from(number % 5) - 3.0))
}

pub fn two_parties(style: Style, solids: &[Solid], count: u8) -> Stage {
    let mut stage = Stage::new(style, solids);
    for side in [-1.0, 1.0] {
        ranks(count, 9.0, side).for_each(|place| _ = stage.add_walker(place, 3.0, place * at(-1.0, 1.5)));
    }
    stage
}

#[test]
fn actors_exactly_head_on_pass_the_same_way_in_every_run() {
    for (style, count) in STYLES.into_iter().flat_map(|style| [(style, 2), (style, 4)]) {
        let run = || {
            let mut stage = Stage::new(style, &[]);
            let places = [at(-5.0, 0.0), at(5.0, 0.0), at(0.0, -5.0), at(0.0, 5.0)];
            places[..count].iter().for_each(|&place| _ = stage.add_walker(place, 1.0, -place));
            stage.run_until_arrived(15.0);
            stage.players.into_iter().map(|player| player.trail).collect::<Vec<_>>()
        };
        assert_eq!(run(), run());
    }
}

#[test]
fn actors_that_know_only_whom_the_others_are_circling_still_pass() {
    for count in [2, 4, 8] {
        let mut stage = Stage::new(Style::Handles, &[]);
        stage.passes_signals = false;
        let places =
            (0..count).map(|number: u8| Vec2::from_angle(std::f32::consts::TAU * f32::from(number) / f32::from(count)) * 5.0);
        places.for_each(|place| _ = stage.add_walker(place, 1.0, -place));
        stage.run_until_arrived(25.0);
    }
}

#[test]
fn a_group_sent_to_one_point_settles_round_it_and_rests() {
    for (style, count) in
        [(Style::Handles, 30), (Style::Crowd, 30), (Style::Crowd, 2), (Style::Crowd, 3), (Style::Crowd, 7), (Style::Crowd, 150)]
    {
        let mut stage = Stage::new(style, &[]);
        ranks(count, 15.0, -1.0).for_each(|place| _ = stage.add_walker(place, 3.0, Vec2::ZERO));
        stage.run_until_arrived(70.0);
        stage.assert_rests(600);
        let widest = stage.players.iter().map(|player| player.position.length()).fold(0.0, f32::max);
        assert!(widest < 0.501 * (2.0 * f32::from(count)).sqrt(), "{count} reach {widest}");
        if style == Style::Crowd {
            assert!((0..count.into()).all(|player| stage.event_kinds(player) == [RP_EVENT_ARRIVED]));
            assert_eq!(stage.crowd.info().awake_count, 0);
        }
    }
}

#[test]
fn latecomers_do_not_scatter_a_heap() {
    for_each_seed(25, |random| {
        let (mut stage, mut most_arrived) = (Stage::new(Style::Crowd, &[]), 0);
        stage.checks_overlaps = false;
        for (column, row) in (0..100u8).map(|number| (f32::from(number % 10), f32::from(number / 10))) {
            stage.add_walker(at(20.0 + 1.7 * column, 1.7 * row - 8.0), 2.5 + 0.5 * random.f32(), Vec2::ZERO);
        }
        stage.run_until(70.0, |stage| {
            let arrived = stage.players.iter().filter(|player| player.state == RP_STATE_ARRIVED).count();
            most_arrived = most_arrived.max(arrived);
            assert!(arrived + 25 > most_arrived, "only {arrived} of {most_arrived} are left in place");
            arrived == stage.players.len()
        });
    });
}

#[test]
fn a_group_sent_into_a_dead_end_comes_to_rest() {
    for style in STYLES {
        let mut stage = Stage::new(style, &[Solid::Wall(vec![at(-5.0, 1.3), at(0.0, 1.3), at(0.0, -1.3), at(-5.0, -1.3)], 0.2)]);
        ranks(25, 10.0, -1.0).for_each(|place| _ = stage.add_walker(place, 3.0, at(-1.0, 0.0)));
        stage.run_until_arrived(90.0);
        stage.assert_rests(100);
    }
}

#[test]
fn one_that_holds_its_ground_is_gone_round_and_a_friend_steps_aside() {
    for (style, flags) in STYLES.into_iter().flat_map(|style| [(style, 0), (style, RP_ACTOR_HOLDS_GROUND)]) {
        let mut stage = Stage::new(style, &split_room(0.5, 1.2, &[0.0, 10.0]));
        stage.add_walker(at(-6.0, 0.0), 2.0, at(6.0, 0.0));
        stage.add_with(Vec2::ZERO, 0.5, 2.0, sized!(rp_actor_options { flags: flags }));
        stage.run_until_arrived(20.0);
        stage.assert_rests(60);
        let took_far_door = stage.players[0].trail.iter().any(|point| point.y > 9.0);
        assert_eq!((took_far_door, stage.players[1].walked() == 0.0), (flags != 0, flags != 0));
    }
}

#[test]
fn a_blocked_actor_names_its_blocker_rests_and_wakes_when_the_way_opens() {
    for style in STYLES {
        let mut stage = Stage::new(style, &split_room(0.5, 1.2, &[0.0]));
        stage.add_walker(at(-6.0, 0.0), 2.0, at(6.0, 0.0));
        stage.add_with(Vec2::ZERO, 0.5, 2.0, sized!(rp_actor_options { flags: RP_ACTOR_HOLDS_GROUND }));
        stage.run_until(8.0, |stage| stage.players[0].state == RP_STATE_BLOCKED);
        stage.assert_rests(100);
        assert_eq!(stage.players[0].blocker, stage.players[1].id);
        stage.order(1, at(5.0, 5.0));
        stage.run_until_arrived(10.0);
        if style == Style::Crowd {
            assert_eq!(stage.event_kinds(0), [RP_EVENT_BLOCKED, RP_EVENT_MOVING_AGAIN, RP_EVENT_ARRIVED]);
            assert_eq!(stage.events[0].blocker, stage.players[1].id);
        }
    }
}

#[test]
fn a_pocket_of_standing_actors_is_planned_round() {
    for style in STYLES {
        let mut stage = Stage::new(style, &[]);
        stage.add_walker(at(-8.0, 0.0), 2.0, at(9.0, 0.0));
        (-7..=7i8).for_each(|step| _ = stage.add(Vec2::from_angle(0.26 * f32::from(step)) * 5.0, 0.0));
        stage.run_until_arrived(25.0);
    }
}

#[test]
fn at_a_one_lane_passage_the_lower_priority_backs_out() {
    for (style, winner) in STYLES.into_iter().flat_map(|style| [(style, 0), (style, 1)]) {
        let mut stage = Stage::new(style, &split_room(12.0, 1.4, &[0.0]));
        for (player, side) in [(0, -1.0), (1, 1.0)] {
            stage.add_with(at(9.0 * side, 0.0), 0.5, 3.0, sized!(rp_actor_options { priority: i32::from(player == winner) }));
            stage.order(player, at(-12.0 * side, 0.0));
        }
        stage.run_until_arrived(20.0);
        assert!(stage.players[winner].walked() < 22.0 && stage.players[1 - winner].walked() > 30.0);
    }
}

#[test]
fn two_parties_share_a_lane_and_a_door() {
    for style in STYLES {
        two_parties(style, &split_room(12.0, 1.5, &[0.0]), 5).run_until_arrived(45.0);
        two_parties(style, &split_room(0.5, 1.6, &[0.0]), 20).run_until_arrived(45.0);
    }
}

#[test]
fn an_endless_stream_does_not_starve_the_other_side_of_a_door() {
    let mut stage = Stage::new(Style::Crowd, &split_room(2.0, 1.5, &[0.0]));
    ranks(20, 4.0, -1.0).for_each(|place| _ = stage.add_walker(place, 3.0, at(12.0, place.y)));
    stage.run_for(2.0);
    let newcomer = stage.add_walker(at(15.0, 8.0), 3.0, at(-15.0, 9.0));
    stage.checks_overlaps = false;
    while stage.players[newcomer].state != RP_STATE_ARRIVED {
        for player in stage.players[..newcomer].iter_mut().filter(|player| player.position.x > 9.0) {
            player.position.x = -12.0;
            assert_eq!(unsafe { rp_crowd_teleport_actor(stage.crowd.0, player.id, player.position.x, player.position.y) }, RP_OK);
        }
        stage.step();
        assert!(stage.time < 60.0);
    }
}

#[test]
fn an_obstacle_dropped_on_an_actor_pushes_it_out_unless_its_speed_is_zero() {
    for style in STYLES {
        let mut stage = Stage::new(style, &[]);
        [(at(1.0, 0.0), 2.0), (at(2.2, 0.1), 2.0), (at(-1.5, 0.0), 0.0)]
            .into_iter()
            .for_each(|(place, speed)| _ = stage.add(place, speed));
        stage.run_for(2.0);
        stage.checks_overlaps = false;
        stage.build(Solid::rectangle(at(-3.0, -4.0), at(3.0, 4.0)));
        stage.run_for(2.0);
        stage.assert_rests(10);
        let [first, second, fixed] = [0, 1, 2].map(|player| stage.players[player].position);
        assert!([first, second].iter().all(|&place| place.x > 0.0 && clearance(&stage.solids, place, place, 0.5) > -1e-4));
        assert!(first.distance(second) > 0.98 && fixed == at(-1.5, 0.0));
    }
}

#[test]
fn actors_spawned_on_one_point_separate() {
    for (style, count) in [(Style::Handles, 2), (Style::Handles, 30), (Style::Crowd, 2), (Style::Crowd, 200)] {
        let mut stage = Stage::new(style, &[]);
        (0..count).for_each(|_| _ = stage.add(at(3.0, 4.0), 3.0));
        stage.checks_overlaps = false;
        stage.run_for(15.0);
        stage.checks_overlaps = true;
        stage.assert_rests(10);
    }
}

#[test]
fn a_mixed_crowd_crosses_a_town_at_any_step_length() {
    let level = levels::town(60.0);
    let trips = level.trips(400, 60.0);
    for_each_seed(4, |random| {
        let mut stage = Stage::new(Style::Crowd, &level.solids);
        stage.step_seconds = [0.033, 0.033, 0.2, 1.0][random.usize(..4)];
        for _ in 0..70 {
            let (start, target) = trips[random.usize(..trips.len())];
            if stage
                .players
                .iter()
                .all(|other| other.position.distance(start) > 1.0 && other.target.unwrap().distance(target) > 1.0)
            {
                let player =
                    stage.add_with(start, 0.2 + 0.25 * random.f32(), 1.5 + 2.0 * random.f32(), sized!(rp_actor_options {}));
                stage.order(player, target);
            }
        }
        stage.run_until_arrived(120.0 + 100.0 * stage.step_seconds);
        assert!(stage.players.iter().all(|player| player.position.distance(player.target.unwrap()) < 0.2));
    });
}
