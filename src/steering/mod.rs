//! Steering for one actor, whether an engine or a crowd calls it.

mod circling;
mod navigator;
mod pilot;
mod planning;
mod progress;
mod right_of_way;
mod route;
mod safe_velocity;
mod signal;
mod solo;
mod traits;
mod wall_following;
mod walls;

pub use navigator::Avoid;
pub use pilot::{Outcome, Pilot, State, Surroundings};
pub use planning::{MAX_STANDING, Planner};
pub use signal::{Company, Signal, Stance};
pub use solo::{Frame, Steering};
pub use traits::{Mode, Traits};
