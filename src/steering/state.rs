//! What an actor reports of itself.

/// What an actor is doing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum State {
    /// It has no target.
    #[default]
    Idle,
    /// It is heading for the target or along its route.
    Walking,
    /// It is going along a wall by the reactive rules.
    FollowingWall,
    /// It is going round another actor.
    Circling,
    /// It is making room for an actor that has the right of way.
    GivingWay,
    /// It is leaving an obstacle that it overlaps.
    SteppingOut,
    /// It rests at the target, or among those that got there first.
    Arrived,
    /// No way leads to the target, and it rests as near as it can get.
    Unreachable,
    /// Another actor, or a space too small for it, keeps it from moving on. It goes on trying.
    Blocked,
    /// The reactive rules are getting it no nearer.
    NoProgress,
}

/// How an order stands. Unlike the state, it does not change when a settled actor steps aside.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Outcome {
    #[default]
    Pending,
    Arrived,
    Unreachable,
    Blocked,
}

/// The state of an actor that stands.
impl From<Outcome> for State {
    fn from(outcome: Outcome) -> State {
        match outcome {
            Outcome::Pending => State::Idle,
            Outcome::Arrived => State::Arrived,
            Outcome::Unreachable => State::Unreachable,
            Outcome::Blocked => State::Blocked,
        }
    }
}
