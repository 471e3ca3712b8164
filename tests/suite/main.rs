//! The library from outside. One program holds every test, so that the support code is compiled once.
#![allow(clippy::undocumented_unsafe_blocks)]

#[path = "../support/mod.rs"]
mod support;

mod bad_input;
mod c_programs;
mod checked_in;
mod crowd_calls;
mod exactness;
mod many_actors;
mod one_actor;
mod path_scenes;
mod reactive_rules;
mod resources;
mod threads;
