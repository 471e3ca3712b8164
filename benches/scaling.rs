//! How queries and edits scale with the size of the world and with threads, through the C interface and its locks.

#[path = "../tests/support/mod.rs"]
mod support;
#[path = "support/mod.rs"]
mod timing;

use glam::Vec2;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use support::abi::{CPath, CWorld};
use support::heap::usage_of;
use support::levels;
use support::solid::Solid;
use timing::{microseconds, side_by_side};

fn ask(world: &CWorld, trips: &[(Vec2, Vec2)], path: &CPath) {
    trips.iter().for_each(|&(start, goal)| assert!(world.find(start, goal, 0.4, path) >= 0));
}

fn drop_crate(world: &CWorld, place: Vec2) {
    world.remove(world.add(&Solid::rectangle(place, place + 1.0)));
}

fn world_size() {
    println!("| Town | World MB | Query µs | Query memory KB | Add + remove µs |\n|---|---|---|---|---|");
    let [small, large, huge] = [1.0f32, 10.0, 100.0].map(|area| {
        let level = levels::town(300.0 * area.sqrt());
        let (trips, path, mut built) = (level.trips(2000, 60.0), CPath::new(), None);
        let world_bytes = usage_of(|| built = Some(CWorld::of(&level.solids))).bytes;
        let world = built.expect("just built");
        let query_bytes = usage_of(|| ask(&world, &trips, &path)).bytes;
        (level.solids.len(), world_bytes, query_bytes, world, trips, path)
    });
    let sizes = [&small, &large, &huge];
    let mut queries = sizes.map(|(.., world, trips, path)| move || microseconds(|| ask(world, trips, path)) / trips.len() as f64);
    let mut edits = sizes.map(|(.., world, trips, _)| {
        move || microseconds(|| trips.iter().for_each(|trip| drop_crate(world, trip.0))) / trips.len() as f64
    });
    let queries = side_by_side(queries.each_mut().map(|query| query as &mut dyn FnMut() -> f64));
    let edits = side_by_side(edits.each_mut().map(|edit| edit as &mut dyn FnMut() -> f64));
    for (((count, world_bytes, query_bytes, ..), query), edit) in sizes.into_iter().zip(queries).zip(edits) {
        println!("| {count} obstacles | {:.1} | {query:.1} | {} | {edit:.1} |", *world_bytes as f64 / 1e6, query_bytes / 1000);
    }
    println!();
}

fn threads() {
    let level = levels::town(300.0);
    let (world, trips) = (CWorld::of(&level.solids), level.trips(2000, 300.0));
    let per_query = |readers: usize, edits: bool| {
        let is_done = AtomicBool::new(!edits);
        std::thread::scope(|outer| {
            outer.spawn(|| {
                while !is_done.load(Relaxed) {
                    drop_crate(&world, Vec2::splat(150.0));
                    std::thread::sleep(std::time::Duration::from_millis(1));
                }
            });
            let read = || ask(&world, &trips, &CPath::new());
            let time = microseconds(|| std::thread::scope(|inner| (0..readers).for_each(|_| _ = inner.spawn(read))));
            is_done.store(true, Relaxed);
            time / (readers * trips.len()) as f64
        })
    };
    let times = side_by_side([&mut || per_query(1, false), &mut || per_query(2, false), &mut || per_query(2, true)]);
    println!("| Threads | Queries a second | Speed-up |\n|---|---|---|");
    for (name, time) in ["1", "2", "2, and a third that adds and removes a crate every millisecond"].into_iter().zip(times) {
        println!("| {name} | {:.0} | {:.2}x |", 1e6 / time, times[0] / time);
    }
    println!();
}

fn main() {
    world_size();
    threads();
}
