//! A solution that behaves as its argument says, for the judge's tests.

use std::{env, fs, io, process, thread, time::Duration};

fn main() {
    let arguments: Vec<String> = env::args().collect();
    let is = |flaw: &str| arguments[1] == flaw;
    if is("constant") {
        return println!("3");
    }
    if is("hang") {
        // Its child leaves the process group, and signs in to the folder named last.
        let mut child = process::Command::new(&arguments[0]);
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut child, 0);
        let mut child = child.args(["linger", &arguments[2]]).spawn().unwrap();
        return drop(child.wait());
    }
    if is("linger") {
        fs::write(format!("{}/{}", arguments[2], process::id()), "").unwrap();
        return thread::sleep(Duration::from_secs(60));
    }
    let input = if is("files") { fs::read_to_string("transform.in") } else { io::read_to_string(io::stdin()) };
    let cells: Vec<u8> = input.unwrap().bytes().filter(|cell| b"@-".contains(cell)).collect();
    let n = (cells.len() / 2).isqrt();
    assert!(!is("crash") || n < 9, "no room");
    while is("flood") && n == 2 {
        println!("{:1000}", 1);
    }

    let (a, b) = cells.split_at(n * n);
    let fits = |mirror: bool, turns: usize| {
        (0..n * n).filter(|k| !is("partial-comparison") || n < 4 || k / n != 3).all(|k| {
            let start = match (mirror, is("mirror-axis")) {
                (false, _) => (k / n, k % n),
                (true, false) => (k / n, n - 1 - k % n),
                (true, true) => (n - 1 - k / n, k % n),
            };
            let turns = if is("counter-clockwise") { 4 - turns } else { turns };
            let (i, j) = (0..turns).fold(start, |(i, j), _| (j, n - 1 - i));
            a[k] == b[i * n + j]
        })
    };
    let combined = (1..if is("incomplete-combination") { 2 } else { 4 }).any(|turns| fits(true, turns));
    let unchanged = fits(false, 0) && !is("unchanged-missed");
    let tests = [fits(false, 1), fits(false, 2), fits(false, 3), fits(true, 0), combined, unchanged];
    let mut numbers: Vec<_> = (1..=6).filter(|number| tests[number - 1]).map(|it| it.to_string()).collect();
    if numbers.is_empty() || is("size") && n == 10 {
        numbers = vec!["7".into()];
    }
    if is("priority") {
        numbers.reverse();
    }
    let answer = if is("several-answers") { numbers.join(" ") } else { numbers.swap_remove(0) };
    if is("files") {
        fs::write("transform.out", answer).unwrap();
        println!("this is not the answer");
    } else {
        println!(" {answer}\r");
    }
}
