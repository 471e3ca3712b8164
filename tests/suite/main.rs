//! The library from outside. One program holds every test, so that the support code is compiled once.
#![allow(clippy::undocumented_unsafe_blocks)]

#[path = "../support/mod.rs"]
mod support;

mod bad_input;
mod c_programs;
mod checked_in;
mod exactness;
mod path_scenes;
mod resources;
mod threads;
