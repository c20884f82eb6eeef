//! Reading two files so that a wrong guess about their cells is not taken for a mismatch.

use std::{path::Path, thread};

use anyhow::{Context, Result, bail, ensure};

use crate::{
    Transform,
    cli::{
        console,
        format::{
            self, Content,
            text::{Document, Reading},
        },
        input,
        load::GridOptions,
        raster::{Legend, Raster, cells, normal::Normal},
    },
    orient::compare,
};

pub fn read(paths: [&Path; 2], options: GridOptions) -> Result<[Raster; 2]> {
    ensure!(!paths.into_iter().all(input::is_dash), "only one of A and B can be standard input");
    let open = |path| format::open(path, options.image.limit()).with_context(|| input::name(path));
    let (a, b) = thread::scope(|scope| {
        let b = scope.spawn(|| open(paths[1]));
        (open(paths[0]), b.join().expect("readers do not panic"))
    });
    let [text, image] = match (a?, b?) {
        (Content::Image(a), Content::Image(b)) => {
            return Ok([
                options.image.as_shown(a, paths[0])?,
                options.image.as_shown(b, paths[1])?,
            ]);
        }
        (Content::Text(a), Content::Text(b)) => return read_texts([&a, &b], paths, options),
        (Content::Text(_), Content::Image(_)) => paths,
        (Content::Image(_), Content::Text(_)) => [paths[1], paths[0]],
    };
    bail!(
        "{} is read as text, but {} is an image; they cannot be compared",
        input::name(text),
        input::name(image)
    )
}

fn read_texts(
    documents: [&Document; 2],
    paths: [&Path; 2],
    options: GridOptions,
) -> Result<[Raster; 2]> {
    let parse = |i: usize, reading| {
        documents[i].parse(reading, options.image.limit()).with_context(|| input::name(paths[i]))
    };
    let guessed = [0, 1].map(|i| parse(i, options.cells));
    let has_fields = |raster: &Raster| matches!(&raster.legend, Legend::Text(it) if it.reading() == Reading::Fields);
    let in_doubt = match &guessed {
        [Ok(a), Ok(b)] => !fit(a, b),
        // A column of numbers is ragged as characters, but only a partner with fields suggests one.
        _ => guessed.iter().flatten().any(has_fields),
    };
    if in_doubt && options.cells.is_none() {
        let both_as = |reading| [0, 1].map(|i| parse(i, Some(reading)));
        let others = [
            ("as characters", both_as(Reading::Chars)),
            ("as fields", both_as(Reading::Fields)),
            (
                "without their blank last rows and columns",
                [0, 1].map(|i| parse(i, None).and_then(trimmed)),
            ),
        ];
        let fitting =
            others.into_iter().filter_map(|(how, [a, b])| Some((how, [a.ok()?, b.ok()?])));
        let tried =
            fitting.filter(|(_, [a, b])| fit(a, b)).map(|(how, pair)| (matches(&pair), how, pair));
        // Any two files of as many lines fit as single columns, so that alone is no evidence.
        let plausible = tried
            .filter(|(matched, _, pair)| *matched || pair.iter().any(|it| it.cells.width() > 1));
        if let Some((_, how, pair)) = plausible.min_by_key(|(matched, ..)| !matched) {
            console::note(format_args!(
                "the shapes as first guessed did not fit, so both files were read {how}"
            ));
            return Ok(pair);
        }
    }
    let [a, b] = guessed;
    Ok([a?, b?])
}

fn fit(a: &Raster, b: &Raster) -> bool {
    !compare::fitting(a.cells.size(), b.cells.size()).is_empty()
}

fn matches([a, b]: &[Raster; 2]) -> bool {
    Normal::together(&[a, b])
        .is_ok_and(|both| !compare::matches(&both.grid(0), &both.grid(1)).is_empty())
}

/// The size of a text grid without the blank rows and columns at its ends, which editors and
/// spreadsheets add unseen.
pub fn filled_size(raster: &Raster) -> (usize, usize) {
    let Legend::Text(text) = &raster.legend else { return raster.cells.size() };
    let filled: Vec<_> = text.values().map(|value| !value.trim().is_empty()).collect();
    let (width, height) = raster.cells.size();
    let last_filled = |y| (0..width).rfind(|&x| filled[raster.cells.get((x, y)) as usize]);
    let ends = (0..height).filter_map(|y| Some((last_filled(y)? + 1, y + 1)));
    ends.reduce(|size, (x, y)| (size.0.max(x), y)).unwrap_or((width, height))
}

fn trimmed(raster: Raster) -> Result<Raster> {
    let filled = raster.cells.view().crop((0, 0), filled_size(&raster));
    Ok(Raster { cells: cells::transformed(Transform::Identity, filled)?, ..raster })
}
