//! In-memory races, printed as Markdown tables of ratios. Every answer is checked before it is
//! timed. `cargo bench -- peers` runs one table: `limits`, `peers` or `scaling`.

mod limits;
mod peers;
mod sheet;
mod timing;

fn main() {
    let tables: [(&str, fn()); 3] =
        [("limits", limits::print), ("peers", peers::print), ("scaling", limits::print_scaling)];
    let wanted: Vec<_> = std::env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    for (name, print) in tables {
        if wanted.is_empty() || wanted.iter().any(|word| word == name) {
            print();
            println!();
        }
    }
}
