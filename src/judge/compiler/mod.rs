//! Building a source as Luogu would, and reading what the compiler says of it.

pub mod braces;
pub mod building;
pub mod dialect;
pub mod messages;
pub mod refusal;
pub mod typo;
