//! Valid files that we do not read.

/// The file holds a picture, in a form that we have no reader for. All but the first three are TIFFs.
#[derive(Debug, thiserror::Error)]
pub enum Unsupported {
    #[error("PAM is not read; convert it to PNG")]
    Pam,
    #[error(
        "OS/2's second header is read only with a palette, and not as a fax; convert it to PNG"
    )]
    Os2Colours,
    #[error("channels of more than 8 bits are not read; convert it to PNG")]
    DeepBmp,
    #[error("it holds only thumbnails, and no full picture")]
    OnlyThumbnails,
    #[error("volumes are not read")]
    Volume,
    #[error("channels of different depths or types are not read")]
    MixedChannels,
    #[error("complex samples are not read")]
    ComplexSamples,
    #[error("samples of this type in {depth} bits are not read")]
    SampleType { depth: usize },
    #[error("{} is not read; convert it to RGB", name_of_colours(*photometric))]
    Colours { photometric: u64 },
    #[error("{} compression is not read; save it with LZW or Deflate", name_of_compression(*code, *depth))]
    Compression { code: u64, depth: usize },
    #[error("predictor {predictor} is not read with {depth}-bit samples")]
    Predictor { predictor: u64, depth: usize },
    #[error("sparse files whose no-data value is not 0 are not read")]
    Sparse,
}

fn name_of_colours(photometric: u64) -> String {
    match photometric {
        6 => "YCbCr that is planar or not JPEG".into(),
        8..=10 => "Lab colour".into(),
        32803 | 34892 => "a camera's raw data".into(),
        other => format!("colour model {other}"),
    }
}

fn name_of_compression(code: u64, depth: usize) -> String {
    match code {
        6 => "old-style JPEG".into(),
        7 => format!("{depth}-bit JPEG"),
        34661 => "JBIG".into(),
        33003 | 33005 | 34712 => "JPEG 2000".into(),
        34887 => "LERC".into(),
        34933 => "PNG".into(),
        50002 | 52546 => "JPEG XL".into(),
        other => format!("type {other}"),
    }
}

/// The file holds a NumPy array that is no grid of numbers.
#[derive(Debug, thiserror::Error)]
pub enum NotAGrid {
    #[error(
        "its shape is {0:?}, but a grid has rows, columns and perhaps channels, none of length 0"
    )]
    Shape(Vec<u64>),
    #[error("it holds records; save one field of them")]
    Records,
    #[error("it holds pickled Python objects, which are never loaded; save an array of numbers")]
    Objects,
    #[error("its type is {0}, and only booleans, integers and floats of up to 64 bits are read")]
    Type(String),
}
