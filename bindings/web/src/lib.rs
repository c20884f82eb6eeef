//! The library, for the page: convert, call, convert. Cells are numbered in reading order.

mod formula;
mod judge;
mod pattern;
mod report;
mod see;
