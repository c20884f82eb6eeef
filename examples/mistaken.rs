//! A solution that passes the sample and is wrong. Try `gridsym judge examples/mistaken.rs`.

fn main() {
    let input = std::io::read_to_string(std::io::stdin()).expect("text on standard input");
    let rows: Vec<&[u8]> = input.split_whitespace().skip(1).map(str::as_bytes).collect();
    let n = rows.len() / 2;
    let (a, b) = rows.split_at(n);
    let fits = |place: &dyn Fn(usize, usize) -> u8| {
        (0..n * n).all(|k| a[k / n][k % n] == place(k / n, k % n))
    };

    let tests = [
        fits(&|i, j| b[j][n - 1 - i]),
        fits(&|i, j| b[n - 1 - i][n - 1 - j]),
        fits(&|i, j| b[n - 1 - j][i]),
        fits(&|i, j| b[i][n - 1 - j]),
        fits(&|i, j| b[n - 1 - j][n - 1 - i]) || fits(&|i, j| b[n - 1 - i][j]),
        fits(&|i, j| b[i][j]),
    ];
    println!("{}", tests.iter().position(|&fits| fits).map_or(7, |index| index + 1));
}
