//! Files that are damaged or unusual give their true pixels or an error, and never other pixels.

use std::{fs, io::Write};

use image::{DynamicImage, codecs::jpeg::JpegEncoder};

use crate::support::{Folder, noise, png_file};

fn find(file: &[u8], sign: &[u8]) -> usize {
    file.windows(sign.len()).position(|it| it == sign).unwrap()
}

fn jpeg(seed: u64) -> Vec<u8> {
    let mut file = Vec::new();
    let picture = DynamicImage::from(noise(64, 48, seed)).into_rgb8();
    JpegEncoder::new(&mut file).encode_image(&picture).unwrap();
    file
}

#[test]
fn a_jpeg_needs_all_of_its_scan() {
    let (folder, whole) = (Folder::new(), jpeg(1));
    for missing in [40, 1000, whole.len() - find(&whole, b"\xff\xda") - 16] {
        folder.write("a.jpg", [&whole[..whole.len() - 2 - missing], b"\xff\xd9"].concat());
        folder.refuses("apply identity a.jpg -o a.png", "cannot read this JPEG");
    }
    let mut huge = fs::read("tests/files/lossy/progressive.jpg").unwrap();
    let size = find(&huge, b"\xff\xc2") + 5;
    huge[size..size + 4].copy_from_slice(&[0x3e, 0, 0x3e, 0]);
    folder.write("a.jpg", huge).refuses("which a.jpg a.jpg", "too little data for its size");
}

/// A JPEG that lists one more picture, of a type from CIPA DC-007.
fn with_second_picture(first: &[u8], kind: u32, second: &[u8]) -> Vec<u8> {
    let directory = b"MM\0*\0\0\0\x08\0\x01\xb0\x02\0\x07\0\0\0\x20\0\0\0\x1a\0\0\0\0";
    let offset = (directory.len() + 32 + first.len() - 2) as u32;
    let entries =
        [0x2003_0000, 0, 0, 0, kind, second.len() as u32, offset, 0].map(u32::to_be_bytes);
    [b"\xff\xd8\xff\xe2\0\x40MPF\0", &directory[..], entries.as_flattened(), &first[2..], second]
        .concat()
}

#[test]
fn a_stereo_pair_has_further_frames_and_a_gain_map_is_owned_up_to() {
    let (folder, stereo, gain_map, thumbnail) = (Folder::new(), 0x02_0002, 0x05_0000, 0x01_0001);
    for (name, kind, seed) in
        [("a", stereo, 2), ("b", stereo, 3), ("hdr", gain_map, 2), ("small", thumbnail, 2)]
    {
        folder.write(&format!("{name}.jpg"), with_second_picture(&jpeg(1), kind, &jpeg(seed)));
    }
    folder.run("dupes --similar a.jpg b.jpg", 1);
    folder.refuses("apply rot180 a.jpg -o a.png", "further frames");
    folder.refuses("apply rot180 hdr.jpg -o out.jpg", "drops its gain map");
    assert!(folder.run("apply rot180 hdr.jpg -o a.png", 0).err.contains("gain map"));
    assert_eq!(folder.run("apply rot180 small.jpg -o a.png", 0).err, "");
}

/// A grey TIFF of 4×1 pixels, with further tags of one short each.
fn tiff(strip: &[u8], byte_count: usize, more: &[[u16; 2]]) -> Vec<u8> {
    let start = 8 + 2 + 12 * (6 + more.len()) as u16 + 4;
    let usual = [[256, 4], [257, 1], [258, 8], [262, 1], [273, start], [279, byte_count as u16]];
    let mut tags = [&usual, more].concat();
    tags.sort_unstable();
    let entries = tags.iter().flat_map(|&[tag, value]| [tag, 3, 1, 0, value, 0]);
    let words = [0x4949, 42, 8, 0, tags.len() as u16].into_iter().chain(entries).chain([0, 0]);
    words.flat_map(u16::to_le_bytes).chain(strip.iter().copied()).collect()
}

#[test]
fn a_tiff_is_read_as_libtiff_reads_it() {
    let (folder, pixels) = (Folder::new(), [10, 20, 30, 40]);
    folder.write("a.pgm", "P2 4 1 255 10 20 30 40");
    let mut encoder = flate2::write::ZlibEncoder::new(Vec::new(), Default::default());
    encoder.write_all(&pixels).unwrap();
    let mut deflated = encoder.finish().unwrap();
    let no_length = tiff(&pixels, 0, &[]);
    let idle_predictor = tiff(&[3, 10, 20, 30, 40], 5, &[[259, 32773], [317, 2]]);
    for file in [no_length, idle_predictor, tiff(&deflated, deflated.len(), &[[259, 8]])] {
        assert!(
            folder.write("a.tif", file).run("which a.pgm a.tif", 0).out.starts_with("identity")
        );
    }
    *deflated.last_mut().unwrap() ^= 1;
    folder.write("a.tif", tiff(&deflated, deflated.len(), &[[259, 8]]));
    folder.refuses("which a.pgm a.tif", "cannot read this TIFF");
}

#[test]
fn the_checksum_of_a_strip_is_always_reached_and_compared() {
    let folder = Folder::new();
    folder.write("a.pgm", "P2 4 1 255 10 20 30 40");
    // The `zstd` command wrote this. Its pixels stand in it as they are.
    let mut strip = *b"\x28\xb5\x2f\xfd\x04\x58\x21\0\0\x0a\x14\x1e\x28\x7e\x0e\xce\xf1";
    folder.write("a.tif", tiff(&strip, strip.len(), &[[259, 50000]])).run("which a.pgm a.tif", 0);
    strip[find(&strip, &[20, 30])] = 21;
    folder.write("a.tif", tiff(&strip, strip.len(), &[[259, 50000]]));
    folder.refuses("which a.pgm a.tif", "checksum is wrong");

    let mut encoder = flate2::write::ZlibEncoder::new(Vec::new(), Default::default());
    encoder.write_all(&[10; 100]).unwrap();
    let overlong = encoder.finish().unwrap();
    folder.write("a.tif", tiff(&overlong, overlong.len(), &[[259, 8]]));
    folder.refuses("which a.pgm a.tif", "far more pixels");
}

#[test]
fn the_pixels_of_a_png_have_a_checksum_of_their_own() {
    let (mut file, mut checksum) = (png_file((2, 1), &[5, 6], |_| ()), flate2::Crc::new());
    let chunk = find(&file, b"IDAT")..find(&file, b"IEND") - 8;
    file[chunk.end - 1] ^= 1;
    checksum.update(&file[chunk.clone()]);
    file[chunk.end..][..4].copy_from_slice(&checksum.sum().to_be_bytes());
    Folder::new().write("a.png", file).refuses("which a.png a.png", "cannot read this PNG");
}

#[test]
fn transparency_counts_only_if_its_chunk_is_sound_and_in_time() {
    let (folder, mut file) =
        (Folder::new(), png_file((2, 1), &[5, 6], |info| info.trns = Some(vec![0, 5].into())));
    let (start, end) = (find(&file, b"tRNS") - 4, file.len() - 12);
    let late =
        [&file[..start], &file[start + 14..end], &file[start..start + 14], &file[end..]].concat();
    folder.write("a.pgm", "P2 2 1 255 5 6").write("late.png", late).run("which a.pgm late.png", 0);
    folder.write("a.png", &file).run("which a.pgm a.png", 1);
    file[start + 13] ^= 1;
    folder.write("a.png", file).refuses("which a.pgm a.png", "tRNS chunk has a wrong checksum");
}

/// A BMP of 3×2 pixels whose header has this length, and whose palette is grey 9 and grey 200.
fn bmp(header_len: u32, depth: u32, compression: u32, pixels: &[u8]) -> Vec<u8> {
    let mut header =
        [header_len, 3, 2, depth << 16 | 1, compression].map(u32::to_le_bytes).concat();
    header.resize(header_len as usize, 0);
    let start = [0, 0, 14 + header_len + 8].map(u32::to_le_bytes).concat();
    [b"BM", &start[..], &header, &[9, 9, 9, 0, 200, 200, 200, 0], pixels].concat()
}

#[test]
fn a_bmp_may_skip_pixels_or_come_from_os2() {
    let folder = Folder::new();
    folder.write("a.pgm", "P2 3 2 255 9 9 200 200 9 9");
    let plain = [1, 0, 0, 0, 0, 0, 1, 0];
    for file in [
        bmp(40, 8, 1, &[1, 1, 0, 2, 1, 1, 1, 1, 0, 1]),
        bmp(40, 4, 2, &[1, 0x10, 0, 0, 0, 3, 0x00, 0x10, 0, 1]),
        bmp(64, 8, 0, &plain),
        bmp(16, 8, 0, &plain),
    ] {
        assert!(
            folder.write("a.bmp", file).run("which a.pgm a.bmp", 0).out.starts_with("identity")
        );
    }
    folder.write("a.bmp", bmp(64, 24, 0, &[9; 24])).refuses("which a.pgm a.bmp", "OS/2");
}

#[test]
fn a_bmp_is_not_cut_to_eight_bits() {
    let folder = Folder::new();
    let with_masks = |masks: [u32; 3]| {
        let mut file = bmp(108, 32, 3, &[7; 24]);
        file[54..66].copy_from_slice(masks.map(u32::to_le_bytes).as_flattened());
        file
    };
    folder.write("a.bmp", with_masks([0xff << 16, 0xff << 8, 0xff])).run("apply rot180 a.bmp", 0);
    folder.write("a.bmp", with_masks([0x3ff << 20, 0x3ff << 10, 0x3ff]));
    folder.refuses("apply rot180 a.bmp", "more than 8 bits");
}

#[test]
fn text_may_follow_a_plain_pbm_but_more_pixels_may_not() {
    let folder = Folder::new();
    folder.write("a.pbm", "P1 2 1 0 1\nDrawn in May.\n").run("which a.pbm a.pbm", 0);
    folder.write("a.pbm", "P1 2 1 0 1\n1 0\n").refuses("which a.pbm a.pbm", "PBM");
}

#[test]
fn a_tolerance_is_offered_only_if_it_would_help() {
    let folder = Folder::new();
    folder.write("a.jpg", jpeg(1)).write("b.jpg", jpeg(2));
    assert!(!folder.run("which a.jpg b.jpg", 1).err.contains("--tolerance"));
    let mut nearly = folder.open("a.jpg");
    nearly[(0, 0)][0] ^= 64;
    assert!(folder.save("b.png", nearly).run("which a.jpg b.png", 1).err.contains("--tolerance 8"));
}
