//! PNG. We use the `png` crate directly, since `image` drops the palette and the depth. We carry
//! the chunks ourselves, since `png` rewrites some and drops others.

mod read;
mod write;

pub use read::read;
pub use write::write;
