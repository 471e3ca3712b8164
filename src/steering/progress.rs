//! Whether an actor, and the jam that it is in, are getting anywhere.

use super::signal::{Near, Stance};
use super::traits::Situation;

/// This many scales along the route count as progress.
const HEADWAY: f64 = 0.5;

#[derive(Default)]
pub struct Progress {
    /// Scales gained since the last progress.
    gained: f64,
    /// Beats since the actor's own last progress.
    pub stalled: f64,
    /// Seconds since the last progress of anyone that it is jammed with.
    pub quiet: f32,
    /// Beats since it last waited at the heap round its target.
    pub off_heap: f64,
    /// How often it has insisted since its last progress.
    pub attempts: u32,
}

impl Progress {
    /// `gain` is how far the last step took the actor along its route.
    #[inline]
    pub fn review(&mut self, situation: &Situation, gain: f64, near: &[Near]) {
        self.gained = (self.gained + gain / situation.scale).max(-4.0 * HEADWAY);
        if self.gained > HEADWAY {
            *self = Progress::default();
            return;
        }
        (self.stalled, self.off_heap) = (self.stalled + situation.beats, self.off_heap + situation.beats);
        if self.stalled > 1.0 {
            let jammed = near.iter().filter(|near| near.gap < situation.scale && near.signal.stance == Stance::Walking);
            self.quiet = jammed.fold(self.quiet, |quiet, near| quiet.min(near.signal.quiet));
        }
        self.quiet += situation.seconds as f32;
    }
}
