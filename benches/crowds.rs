//! Crowd steps beside `dodgy_2d`, from 1,000 to 100,000 actors, and the cost of one steering update.

#[path = "support/orca.rs"]
mod orca;
#[path = "../tests/support/mod.rs"]
mod support;
#[path = "support/mod.rs"]
mod timing;

use glam::Vec2;
use orca::Orca;
use raypath::ffi::*;
use support::abi::{CPath, CWorld};
use support::heap::usage_of;
use support::levels;
use support::solid::{Solid, at};
use support::stage::{CCrowd, CSteering};
use timing::{microseconds, side_by_side};

const FRAME: f32 = 1.0 / 30.0;
const RADIUS: f32 = 0.5;
const SPEED: f32 = 3.0;
/// Enough for the first plans to be done.
const OPENING_STEPS: u32 = 150;
const TIMED_STEPS: u32 = 6;

fn per_step(mut step: impl FnMut()) -> f64 {
    microseconds(|| (0..TIMED_STEPS).for_each(|_| step())) / f64::from(TIMED_STEPS)
}

fn crowd_row(count: usize) {
    let (level, trips) = levels::townsfolk(count);
    let (world, path) = (CWorld::of(&level.solids), CPath::new());
    let routes: Vec<_> =
        trips.iter().map(|&(start, target)| (world.find(start, target, RADIUS, &path), path.points()).1).collect();
    let mut rival = Orca::new(&level.solids, &routes, RADIUS, SPEED);
    (0..OPENING_STEPS / 5).for_each(|_| rival.step(FRAME));

    let (crowd, mut worst) = (CCrowd::new(&world, 0), 0f64);
    let usage = usage_of(|| {
        trips.iter().for_each(|&(start, target)| crowd.order(crowd.add(start, RADIUS, SPEED, None), target));
        (0..OPENING_STEPS).for_each(|_| worst = worst.max(microseconds(|| crowd.step(FRAME))));
    });
    let [ours, theirs] = side_by_side([&mut || per_step(|| crowd.step(FRAME)), &mut || per_step(|| rival.step(FRAME))]);

    let idle = CCrowd::new(&world, 0);
    trips.iter().for_each(|&(start, _)| _ = idle.add(start, RADIUS, SPEED, None));
    (0..30).for_each(|_| idle.step(FRAME));
    let [resting] = side_by_side([&mut || per_step(|| idle.step(FRAME))]);
    let actors = trips.len() as f64;
    println!(
        "| {actors} | {:.2} | {:.2} | {:.1}x | {:.0} | {:.1} | {resting:.1} | {:.0} |",
        ours / 1e3,
        theirs / 1e3,
        theirs / ours,
        1e3 * ours / actors,
        worst / 1e3,
        usage.bytes as f64 / actors
    );
}

fn reactive_row(name: &str, solids: &[Solid], neighbours: &[Vec2]) {
    const UPDATES: u32 = 100_000;
    let steering = CSteering::new(&CWorld::of(solids), RADIUS, SPEED, &sized!(rp_actor_options { mode: RP_MODE_REACTIVE }));
    let mut input = sized!(rp_steering_input { id: 1, target: at(2e5, 0.0).into(), seconds: FRAME });
    let mut others = vec![rp_neighbor { id: 2, radius: RADIUS, ..Default::default() }; neighbours.len()];
    let mut update = || {
        others
            .iter_mut()
            .zip(neighbours)
            .for_each(|(other, offset)| other.position = (Vec2::from(input.position) + offset).into());
        let output = steering.update(&input, &others).expect("the input is valid");
        input.position = (Vec2::from(input.position) + Vec2::from(output.velocity) * FRAME).into();
    };
    let [time] = side_by_side([&mut || microseconds(|| (0..UPDATES).for_each(|_| update()))]);
    println!("| {name} | {:.0} |", 1e3 * time / f64::from(UPDATES));
}

fn main() {
    println!("| Actors | Step ms | dodgy_2d | Ratio | ns an actor | Worst step ms | All at rest, µs | Bytes an actor |");
    println!("|---|---|---|---|---|---|---|---|");
    [1_000, 10_000, 100_000].into_iter().for_each(crowd_row);
    println!("\n| One reactive update | ns |\n|---|---|");
    reactive_row("In the open", &[], &[]);
    reactive_row("Along a wall", &[Solid::Wall(vec![at(0.6, -6e4), at(0.6, 6e4)], 0.0)], &[]);
    reactive_row("Circling one of four neighbours", &[], &[at(2.0, 0.2), at(-2.0, 1.0), at(0.0, 2.5), at(-1.0, -2.5)]);
    println!();
}
