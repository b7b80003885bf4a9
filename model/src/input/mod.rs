//! What the model is given.

pub mod class_file;
pub mod code;
pub mod index;
pub mod loader;
pub mod step;
