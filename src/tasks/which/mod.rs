//! Which transform turns one file's grid into another's, or comes closest.

pub mod diff_picture;
pub mod layers;
mod mean_error;
pub mod measure;
pub mod texts;
