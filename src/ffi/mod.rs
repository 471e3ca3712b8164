//! The C ABI, and the only home of raw pointers. An export checks, converts, calls safe code and writes results.
//!
//! The comments on these items become the header, whose opening states the pointer rules that every export relies on.

#![allow(non_camel_case_types, clippy::missing_safety_doc, missing_docs)]

mod path;
mod status;
mod version;
mod world;

mod boundary;
mod float_mode;
mod handle;
mod memory;

pub use path::*;
pub use status::*;
pub use version::*;
pub use world::*;
