//! The six reactive rules, one test each, and what they cannot do.

use crate::sized;
use crate::support::abi::CWorld;
use crate::support::levels;
use crate::support::solid::{Solid, at};
use crate::support::stage::{CSteering, STYLES, Stage, Style};
use glam::Vec2;
use raypath::ffi::*;

fn reactive() -> rp_actor_options {
    sized!(rp_actor_options { mode: RP_MODE_REACTIVE })
}

/// A reactive actor at the origin, bound for (12, 0).
fn stage_with(style: Style, solids: &[Solid], bystanders: &[Vec2]) -> Stage {
    let mut stage = Stage::new(style, solids);
    stage.add_with(Vec2::ZERO, 0.5, 2.0, reactive());
    stage.order(0, at(12.0, 0.0));
    bystanders.iter().for_each(|&place| _ = stage.add(place, 0.0));
    stage
}

fn finish(mut stage: Stage) -> Vec<Vec2> {
    stage.run_until_arrived(30.0);
    assert_eq!(stage.plan_count, 0);
    stage.players.swap_remove(0).trail
}

fn height_at(trail: &[Vec2], x: f32) -> f32 {
    trail.iter().find(|point| point.x >= x).unwrap().y
}

#[test]
fn it_walks_straight_at_the_target() {
    for style in STYLES {
        let trail = finish(stage_with(style, &[Solid::Circle(at(6.0, 3.0), 1.0)], &[]));
        assert!(trail.iter().all(|point| point.y == 0.0) && trail.len() < 184);
    }
}

#[test]
fn it_follows_a_wall_past_its_corner_and_then_heads_for_the_target() {
    let tiles = (-6..3i8).map(|row| Solid::rectangle(at(6.0, row.into()), at(7.0, f32::from(row) + 1.0))).collect();
    for solids in
        [vec![Solid::rectangle(at(6.0, -6.0), at(7.0, 3.0))], tiles, vec![Solid::Wall(vec![at(6.0, -6.0), at(6.0, 3.0)], 0.0)]]
    {
        let mut stage = stage_with(Style::Handles, &solids, &[]);
        stage.run_until(5.0, |stage| stage.players[0].state == RP_STATE_FOLLOWING_WALL);
        assert!(stage.players[0].position.distance(at(5.0, 0.0)) < 0.2, "{}", stage.players[0].position);
        let trail = finish(stage);
        assert!(trail.iter().all(|point| point.y > -0.1) && (3.4..3.6).contains(&height_at(&trail, 6.0)));
        assert!((height_at(&trail, 9.0) - 3.0 * height_at(&trail, 11.0)).abs() < 0.2, "the last stretch is not straight");
    }
}

#[test]
fn it_turns_round_on_meeting_something_else() {
    let solids = [Solid::rectangle(at(6.0, -6.0), at(7.0, 5.0)), Solid::rectangle(at(0.0, 4.0), at(6.0, 5.0))];
    let trail = finish(stage_with(Style::Handles, &solids, &[]));
    assert!(trail.iter().any(|point| point.y > 2.0) && height_at(&trail, 6.5) < -6.0);
}

#[test]
fn it_circles_an_actor_on_the_shorter_side() {
    for (style, offset) in [(Style::Handles, 0.3), (Style::Handles, -0.3), (Style::Crowd, 0.3), (Style::Crowd, -0.3)] {
        let mut stage = stage_with(style, &[], &[at(6.0, offset)]);
        stage.run_until(5.0, |stage| stage.players[0].state == RP_STATE_CIRCLING);
        assert!(height_at(&finish(stage), 6.0) * offset < 0.0);
    }
}

#[test]
fn it_takes_the_direction_of_an_actor_that_is_circling_it() {
    let world = CWorld::of(&[]);
    // Left to itself it would pass below, which is anticlockwise.
    for (circling_id, circling_direction, expected) in [(0, 0, 1), (1, 1, 1), (1, -1, -1), (9, -1, 1)] {
        let other = rp_neighbor {
            id: 2,
            position: at(3.0, 0.3).into(),
            velocity: at(-1.0, 0.0).into(),
            radius: 0.5,
            circling_id,
            circling_direction,
            ..Default::default()
        };
        let input = sized!(rp_steering_input { id: 1, target: at(12.0, 0.0).into(), seconds: 0.03 });
        let output = CSteering::new(&world, 0.5, 2.0, &reactive()).update(&input, &[other]).unwrap();
        assert_eq!((output.circling_id, output.circling_direction), (2, expected));
        assert!(output.velocity.y * (expected as f32) < 0.0);
    }
}

#[test]
fn it_keeps_its_direction_round_a_second_actor_and_reverses_it_at_a_wall() {
    // Alone, the second would be passed above.
    let trail = finish(stage_with(Style::Handles, &[], &[at(6.0, 0.3), at(6.3, -1.0)]));
    assert!(height_at(&trail, 6.3) < -1.9);
    let trail = finish(stage_with(Style::Handles, &[Solid::rectangle(at(0.0, -3.0), at(12.0, -0.9))], &[at(6.0, 0.3)]));
    assert!(height_at(&trail, 6.0) > 1.2);
}

#[test]
fn it_paces_in_an_indentation_and_says_so() {
    for style in STYLES {
        let mut stage = stage_with(style, &levels::indentation(), &[]);
        stage.run_for(60.0);
        let actor = &stage.players[0];
        assert!(actor.state == RP_STATE_NO_PROGRESS && actor.position.x < 8.0 && actor.walked() > 60.0 && stage.plan_count == 0);
    }
}
