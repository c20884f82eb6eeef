use super::*;
use crate::{
    Transform::*,
    files::raster::{Format, Pixels},
};

/// Big-endian EXIF whose one directory has these tags, each with one short, and then `rest`.
fn exif(tags: &[(u16, u16)], next: u16, rest: &[u8]) -> Vec<u8> {
    let entries = tags.iter().flat_map(|&(tag, value)| [tag, 3, 0, 1, value, 0]);
    let words = [0x4d4d, 42, 0, 8, tags.len() as u16].into_iter().chain(entries).chain([0, next]);
    words.flat_map(u16::to_be_bytes).chain(rest.iter().copied()).collect()
}

fn chunks(orientation: u16) -> [Chunk; 5] {
    let exif = exif(&[(0x112, orientation)], 0, &[]);
    let hex: String =
        [b"Exif\0\0", &exif[..]].concat().iter().map(|it| format!("{it:02x}")).collect();
    [
        (b"eXIf", exif),
        (
            b"iTXt",
            format!("XML:com.adobe.xmp\0\0\0\0\0<x tiff:Orientation=\"{orientation}\"/>").into(),
        ),
        (b"tEXt", format!("Raw profile type exif\0\nexif\n32\n{hex}\n").into()),
        (b"tEXt", format!("exif:Orientation\0{orientation}").into()),
        (b"tEXt", b"Comment\0tiff:Orientation 6".into()),
    ]
    .map(|(&kind, data)| Chunk { kind, data })
}

#[test]
fn every_copy_of_the_orientation_is_reset() {
    let mut turned = chunks(6);
    assert_eq!(take_orientation(&mut turned), Rot90Cw);
    assert_eq!(turned.map(|chunk| chunk.data), chunks(1).map(|chunk| chunk.data));
}

#[test]
fn a_copy_counts_where_exif_itself_says_nothing() {
    assert_eq!(
        chunks(3).map(|chunk| take_orientation(&mut [chunk])),
        [Rot180, Rot180, Rot180, Identity, Identity]
    );
    assert_eq!(take_orientation(&mut [chunks(3)[1].clone(), chunks(1)[0].clone()]), Identity);
}

#[test]
fn sizes_and_thumbnails_go_and_the_rest_stays() {
    let thumbnail = [&exif(&[(0x201, 92), (0x202, 4)], 0, &[])[8..], b"\xff\xd8\xff\xd9"].concat();
    let stale = exif(&[(0x100, 640), (0x112, 1), (0x11a, 300), (0x11b, 72)], 62, &thumbnail);
    let xmp = "<x exif:PixelXDimension='4' a=\"b\"><xmp:Thumbnails><y/></xmp:Thumbnails></x>";
    let property = |text: &str| Chunk { kind: *b"tEXt", data: text.into() };
    let mut chunks = vec![
        Chunk { kind: *b"eXIf", data: stale },
        text_chunk::of_xmp(xmp.into()),
        property("exif:Make\0A"),
        property("exif:ExifImageWidth\0four"),
    ];
    follow(&mut chunks, Rot90Cw);
    let expected = exif(&[(0x112, 1), (0x11a, 72), (0x11b, 300)], 0, &[0; 12]);
    assert!(chunks[0].data.starts_with(&expected) && chunks[0].data.len() == 92);
    assert!(chunks[1].data.ends_with(b"<x  a=\"b\"></x>"));
    assert_eq!(chunks.len(), 3);
}

#[test]
fn a_compressed_copy_of_the_orientation_is_reset_too() {
    let mut data = ZlibEncoder::new(b"XML:com.adobe.xmp\0\0".to_vec(), Compression::default());
    data.write_all(b"<x tiff:Orientation=\"8\"/>").unwrap();
    let mut chunks = [Chunk { kind: *b"zTXt", data: data.finish().unwrap() }];
    assert_eq!(take_orientation(&mut chunks), Rot270Cw);
    assert!(chunks[0].data.ends_with(b"Orientation=\"1\"/>"));
}

#[test]
fn only_a_quarter_turn_exchanges_the_axes_of_a_resolution_and_a_scale() {
    let followed = |transform| {
        let chunks =
            [(*b"pHYs", "aaaabbbb1"), (*b"sCAL", "12.5\x003"), (*b"tEXt", "exif:Flash\x005")];
        let mut chunks = Vec::from(chunks.map(|(kind, data)| Chunk { kind, data: data.into() }));
        take_orientation(&mut chunks);
        follow(&mut chunks, transform);
        Vec::from_iter(chunks.into_iter().map(|chunk| String::from_utf8(chunk.data).unwrap()))
    };
    assert_eq!(followed(Rot180), ["aaaabbbb1", "12.5\x003", "exif:Flash\x005"]);
    assert_eq!(followed(Rot90Cw), ["bbbbaaaa1", "13\x002.5", "exif:Flash\x005"]);
}

#[test]
fn a_profile_is_kept_only_if_it_is_for_such_pixels() {
    for (channels, space, is_kept) in
        [(3, "RGB ", true), (1, "GRAY", true), (3, "CMYK", false), (1, "RGB ", false)]
    {
        let mut image = Image::new(Format::Jpeg, Pixels::samples(channels, 8), 8);
        keep(&mut image, Some(format!("{space:>20}").into()), None, Some(b"<x/>".into())).unwrap();
        let kinds = Vec::from_iter(image.chunks.iter().map(|chunk| &chunk.kind));
        assert_eq!(kinds, [b"iCCP", b"iTXt"][usize::from(!is_kept)..], "{space}");
    }
}
