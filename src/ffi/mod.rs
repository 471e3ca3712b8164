//! The C ABI, and the only home of raw pointers. An export checks, converts, calls safe code and writes results.
//!
//! The comments on these items become the header, whose opening states the pointer rules that every export relies on.

#![allow(non_camel_case_types, clippy::missing_safety_doc, missing_docs)]

mod path;
mod status;
mod steering;
mod version;
mod world;

mod actor;
mod boundary;
mod crowd;
mod crowd_actors;
mod float_mode;
mod handle;
mod memory;

pub use actor::*;
pub use crowd::*;
pub use crowd_actors::*;
pub use path::*;
pub use status::*;
pub use steering::*;
pub use version::*;
pub use world::*;
