//! Grouping files that are copies of one another, without holding them all in memory.
//!
//! A [`Collection`] reads the files as often as they are needed. [`exact`] groups those whose cells
//! are equal up to a transform, and [`similar`] those that show one picture.

mod budget;
mod collection;
mod exact;
mod groups;
pub mod preview;
mod similar;
#[cfg(test)]
mod tests;
mod thumbnail;

pub use collection::{Collection, Found, Progress, Seen, Settings};
pub use groups::{Copies, Duplicate, Group};
pub use similar::USUAL_LIKENESS;
pub use thumbnail::LEAST_SIDE;

/// Finds the exact copies, or with a `least_likeness` the similar pictures too.
pub fn find(collection: &mut Collection, least_likeness: Option<f64>) -> Copies {
    let mut copies = match least_likeness {
        Some(likeness) => similar::find(collection, likeness),
        None => exact::find(collection),
    };
    // Images compare with each other by colour, but with numbers by their stored samples. Those are
    // two different fingerprints, so a mixed collection is searched a second time.
    if collection.has_images_and_numbers() {
        let by_samples = collection.with_images_as_samples(exact::find);
        copies.groups = groups::join(copies.groups.into_iter().chain(by_samples.groups));
    }
    copies
}
