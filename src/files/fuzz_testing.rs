//! What the fuzzers in `.fuzz/` run on the readers. Each panics if a reader breaks a promise.

use std::{io::Cursor, path::Path};

use super::{
    Error, Limit, netpbm,
    raster::{Comparable, Legend},
    text::{Document, Spreadsheet, encode},
};
use crate::Transform;

const LIMIT: Limit = Limit(1 << 16);

/// Whatever is read is a full rectangle, and can be turned and written as text that decodes.
pub fn text(data: &[u8]) {
    for table in [None, Some(Spreadsheet::Csv)] {
        let parsed = Document::decode(data, table).and_then(|document| document.parse(None, LIMIT));
        let Ok(raster) = parsed else { continue };
        let turned = raster.transformed(Transform::Rot90Cw).expect("a small grid");
        Comparable::alone(&turned).expect("a small grid");
        let Legend::Text(text) = &turned.legend else { unreachable!("text is read as text") };
        Document::decode(&encode(text, &turned.cells.view()), table).expect("text that decodes");
    }
}

/// Whatever is read is written as a file that reads the same.
pub fn netpbm(data: &[u8]) {
    let read = |data: &[u8]| {
        super::read(&mut Cursor::new(data), Path::new(""), None, LIMIT)?.into_raster(None, LIMIT)
    };
    let Some(Ok(raster)) = netpbm::detect(data).map(|_| read(data)) else { return };
    let (image, mut file) = (raster.image().expect("an image"), Vec::new());
    netpbm::write(&mut file, &raster.cells.view(), image).expect("memory");
    let again = read(&file).expect("a file that reads");
    assert!(
        again.cells.size() == raster.cells.size() && again.cells.bytes() == raster.cells.bytes()
    );
    Comparable::alone(&raster).expect("a small grid");
}

/// TIFF and `.npy` are read or refused. A panic there is caught, but it is still a fault of ours.
pub fn binary(data: &[u8]) {
    if let Err(error) = super::read(&mut Cursor::new(data), Path::new(""), None, LIMIT) {
        assert!(!matches!(error.cause(), Error::DecoderPanicked));
    }
}

#[cfg(test)]
mod tests;
