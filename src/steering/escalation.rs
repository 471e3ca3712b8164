//! What an actor does when it gets nowhere: plan, plan round standing actors, insist on the right of way, and at last say so.

use super::navigator::Avoid;
use super::pilot::Pilot;
use super::signal::Near;
use super::state::Outcome;
use super::traits::Situation;

/// Beats without progress before the first measures, and before a detour that has not helped is planned again.
const STALLED: (f64, f64) = (3.0, 8.0);
/// Beats of standstill in a jam before someone insists, at least and at most. The spread lets one go first.
const DEADLOCK: (f64, f64) = (8.0, 20.0);
/// An actor that has insisted this often in vain reports that it is blocked.
const ATTEMPTS: u32 = 3;

impl Pilot {
    /// `is_fenced_off` says that immovable actors are in the way and cannot simply be circled.
    #[inline]
    pub(super) fn escalate(&mut self, situation: &Situation, near: &[Near], is_fenced_off: bool, standing_stamp: u64) {
        if is_fenced_off {
            self.navigator.ask(self.traits.mode, Avoid::Immovable, f64::INFINITY);
        }
        if self.progress.stalled >= STALLED.0 {
            self.break_stall(situation, near, standing_stamp);
        }
    }

    fn break_stall(&mut self, situation: &Situation, near: &[Near], standing_stamp: u64) {
        let (mode, heading, detour) = (self.traits.mode, self.signal.heading.as_dvec2(), &self.navigator.detour);
        let touching = near.iter().filter(|near| near.gap < 0.5 * situation.scale && near.towards.dot(heading) > -0.1);
        let ahead = touching.clone().max_by(|one, other| one.towards.dot(heading).total_cmp(&other.towards.dot(heading)));
        let is_worth_planning =
            detour.avoid == Avoid::Nobody || detour.stamp != standing_stamp || self.progress.stalled > STALLED.1;
        let is_waiting = ahead.is_some() || self.signal.shoves > 0 || self.signal.intent.dot(self.signal.heading) <= 0.0;
        if self.outcome != Outcome::Blocked && is_worth_planning && touching.clone().any(|near| near.signal.is_immovable()) {
            self.navigator.ask(mode, Avoid::Immovable, f64::INFINITY);
        } else if self.outcome != Outcome::Blocked && !is_waiting {
            self.navigator.ask(mode, detour.avoid, f64::INFINITY);
        }

        let turn = f64::from(self.signal.lot().wrapping_mul(self.progress.attempts.wrapping_mul(2) | 1)) / f64::from(u32::MAX);
        let is_deadlocked = f64::from(self.progress.quiet) >= (DEADLOCK.0 + turn * (DEADLOCK.1 - DEADLOCK.0)) * situation.beat;
        // Going round a heap is no progress either, and now and then loses touch with it.
        if !is_deadlocked || self.progress.off_heap < DEADLOCK.0 {
            return;
        }
        (self.progress.quiet, self.progress.attempts) = (0.0, self.progress.attempts.saturating_add(1));
        self.right_of_way.insist(&self.signal, near);
        if self.progress.attempts > 1 {
            self.navigator.ask(mode, Avoid::AllStanding, f64::INFINITY);
        }
        if self.progress.attempts >= ATTEMPTS {
            (self.outcome, self.blocker) = (Outcome::Blocked, ahead.map(|near| near.signal.id));
        }
    }
}
