//! Reading the two files of `which`.

use std::{path::Path, thread};

use anyhow::{Result, bail, ensure};

use crate::{
    cli::{
        console, input,
        load::{self, GridOptions},
    },
    format::{
        Content,
        text::{
            Document,
            pair::{self, SecondGuess},
        },
    },
    raster::{Raster, text::Reading},
};

pub fn both(paths: [&Path; 2], options: GridOptions) -> Result<[Raster; 2]> {
    ensure!(!paths.into_iter().all(input::is_dash), "only one of A and B can be standard input");
    let open = |path| load::named(path, load::open(path, options.image.limit()));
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
    let limit = options.image.limit();
    let guessed = documents.map(|document| document.parse(options.cells, limit));
    if options.cells.is_none()
        && let Some((guess, rasters)) = pair::guess_again(documents, &guessed, limit)
    {
        let how = match guess {
            SecondGuess::As(Reading::Chars) => "as characters",
            SecondGuess::As(Reading::Fields) => "as fields",
            SecondGuess::Trimmed => "without their blank last rows and columns",
        };
        console::note(format_args!(
            "the shapes as first guessed did not fit, so both files were read {how}"
        ));
        return Ok(rasters);
    }
    let [a, b] = guessed;
    Ok([load::named(paths[0], a)?, load::named(paths[1], b)?])
}
