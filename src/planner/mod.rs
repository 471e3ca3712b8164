//! The planner: the shortest path for a disk, found by casting rays. It keeps nothing between queries but scratch memory.

mod approach;
mod casts;
mod dead_ends;
mod effort;
mod fence;
mod node;
mod path;
mod polyline;
mod race;
mod search;
mod shortcuts;
mod wedge;

pub use effort::CastRay;
pub use path::{MAX_WORK, Path, PathOptions, Reason, Request};
pub use polyline::Bend;
