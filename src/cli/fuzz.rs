//! What the targets in `fuzz/` run. Each panics if a parser of ours breaks a promise.

use std::{io::Cursor, path::Path};

use super::{
    format::{self, Format, MaxCells, netpbm, text::Document},
    raster::{Legend, normal::Normal},
};
use crate::{Transform, contest::Reader};

const LIMIT: MaxCells = MaxCells(1 << 16);

/// The vector path and the general reader give the same answers and the same error.
pub fn contest(data: &[u8]) {
    let fast = Reader::new(data).answers().map(|answer| answer.map_err(|error| error.to_string()));
    let general = Reader::new(data)
        .map(|case| case.map(|case| case.answer()).map_err(|error| error.to_string()));
    assert_eq!(Vec::from_iter(fast), Vec::from_iter(general));
}

/// Whatever is read is a full rectangle, and can be turned and written as text that decodes.
pub fn text(data: &[u8]) {
    for extension in ["txt", "csv"] {
        let parsed = Document::decode(data.to_vec(), extension)
            .and_then(|document| document.parse(None, LIMIT));
        let Ok(raster) = parsed else { continue };
        let turned = raster.transformed(Transform::Rot90Cw).expect("a small grid");
        Normal::narrowest(&[&turned]).expect("a small grid");
        let Legend::Text(text) = &turned.legend else { unreachable!("text is read as text") };
        Document::decode(text.encode(&turned.cells.view()), extension).expect("text that decodes");
    }
}

/// Whatever is read is written as a file that reads the same.
pub fn netpbm(data: &[u8]) {
    let read = |data: &[u8]| {
        format::read(&mut Cursor::new(data), Path::new(""), LIMIT)?.into_raster(None, LIMIT)
    };
    let Some(Ok(raster)) = Format::detect(data).filter(|it| it.is_netpbm()).map(|_| read(data))
    else {
        return;
    };
    let (image, mut file) = (raster.image().expect("an image"), Vec::new());
    netpbm::write(&mut file, &raster.cells.view(), image).expect("memory");
    let again = read(&file).expect("a file that reads");
    assert!(
        again.cells.size() == raster.cells.size() && again.cells.bytes() == raster.cells.bytes()
    );
    Normal::narrowest(&[&raster]).expect("a small grid");
}
