//! Reading two files so that a wrong guess about their cells is not taken for a mismatch.

use std::{path::Path, thread};

use anyhow::{Context, Result, bail, ensure};

use crate::{
    cli::{
        console,
        format::{
            self, Content,
            text::{Document, Reading},
        },
        input,
        load::GridOptions,
        raster::{Legend, Raster},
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
    let parse = |readings: [Option<Reading>; 2]| {
        [0, 1].map(|i| {
            documents[i]
                .parse(readings[i], options.image.limit())
                .with_context(|| input::name(paths[i]))
        })
    };
    let fit = |rasters: &[Result<Raster>; 2]| matches!(rasters, [Ok(a), Ok(b)] if !compare::fitting(a.cells.size(), b.cells.size()).is_empty());
    let mut rasters = parse([options.cells; 2]);
    // A column of numbers is ragged as characters, but only a partner with fields suggests that it is one.
    let has_fields = |raster: &Raster| matches!(&raster.legend, Legend::Text(it) if it.reading() == Reading::Fields);
    let doubtful = rasters.iter().all(Result::is_ok) || rasters.iter().flatten().any(has_fields);
    if options.cells.is_none() && !fit(&rasters) && doubtful {
        for (reading, words) in [(Reading::Chars, "characters"), (Reading::Fields, "fields")] {
            let other =
                parse(documents.map(|document| Some(reading).filter(|_| !document.is_table())));
            if fit(&other) {
                console::note(format_args!(
                    "the cells as first guessed did not fit, so they were read as {words}"
                ));
                rasters = other;
                break;
            }
        }
    }
    let [a, b] = rasters;
    Ok([a?, b?])
}

/// An edge of a text grid that its author may not know is there, such as spaces after each line.
pub fn blank_margin(raster: &Raster) -> Option<&'static str> {
    let Legend::Text(text) = &raster.legend else { return None };
    let blank: Vec<_> = text.values().map(|value| value.trim().is_empty()).collect();
    let (width, height) = raster.cells.size();
    let is_blank = |point| blank[raster.cells.get(point) as usize];
    let column = |x| (0..height).all(|y| is_blank((x, y)));
    let row = |y| (0..width).all(|x| is_blank((x, y)));
    let edges = [
        (column(width - 1), "last column"),
        (column(0), "first column"),
        (row(height - 1), "last row"),
        (row(0), "first row"),
    ];
    edges.into_iter().find_map(|(blank, edge)| blank.then_some(edge))
}
