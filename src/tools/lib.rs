//! The tools for looking into a machine and programming it.

mod displays;
pub mod inspector;
pub mod kit;
pub mod workbench;
