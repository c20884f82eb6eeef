//! USACO Transformations (Luogu P1205). It needs no crate, so it can be submitted as it is.

use std::io::{self, Read};

type Pattern = Vec<Vec<char>>;

/// A quarter turn clockwise: each column, read from the bottom up, becomes a row.
fn turn(pattern: &Pattern) -> Pattern {
    (0..pattern.len()).map(|j| pattern.iter().rev().map(|row| row[j]).collect()).collect()
}

fn mirror(pattern: &Pattern) -> Pattern {
    pattern.iter().map(|row| row.iter().rev().cloned().collect()).collect()
}

/// The answer to one case.
pub fn solve(input: &str) -> u8 {
    let n: usize = input.split_whitespace().next().and_then(|n| n.parse().ok()).expect("N");
    let cells: Vec<char> = input.chars().filter(|&cell| cell == '@' || cell == '-').collect();
    let rows: Pattern = cells.chunks(n).map(|row| row.to_vec()).collect();
    let (before, after) = (rows[..n].to_vec(), rows[n..2 * n].to_vec());

    let mirrored = mirror(&before);
    // In order of their numbers, because the smallest that applies is the answer.
    let candidates = [
        (1, turn(&before)),
        (2, turn(&turn(&before))),
        (3, turn(&turn(&turn(&before)))),
        (4, mirrored.clone()),
        (5, turn(&mirrored)),
        (5, turn(&turn(&mirrored))),
        (5, turn(&turn(&turn(&mirrored)))),
        (6, before),
    ];
    candidates.iter().find(|candidate| candidate.1 == after).map_or(7, |candidate| candidate.0)
}

fn main() {
    let mut input = String::new();
    io::stdin().read_to_string(&mut input).expect("text on standard input");
    println!("{}", solve(&input));
}
