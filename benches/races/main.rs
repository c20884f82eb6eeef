//! A race against other crates, printed as a Markdown table. Every answer is checked before it is timed.

mod peers;
mod sheet;
mod timing;

fn main() {
    peers::print();
}
