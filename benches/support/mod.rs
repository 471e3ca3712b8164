//! Timing that the benchmarks share.
#![allow(dead_code)]

use std::time::Instant;

const ROUNDS: usize = 5;

pub fn microseconds(work: impl FnOnce()) -> f64 {
    let start = Instant::now();
    work();
    start.elapsed().as_secs_f64() * 1e6
}

/// The least figure that each rival returns over several rounds. They take turns, so that a busy machine slows them alike.
pub fn side_by_side<const COUNT: usize>(mut rivals: [&mut dyn FnMut() -> f64; COUNT]) -> [f64; COUNT] {
    let mut least = [f64::INFINITY; COUNT];
    for _ in 0..ROUNDS {
        least.iter_mut().zip(&mut rivals).for_each(|(least, rival)| *least = least.min(rival()));
    }
    least
}
