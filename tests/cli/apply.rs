use std::io::Cursor;

use gridsym::Transform;
use png::{BitDepth, ColorType};

use crate::support::{Folder, exif, moved, noise, png_file};

fn info(file: Vec<u8>) -> png::Info<'static> {
    png::Decoder::new(Cursor::new(file)).read_info().unwrap().info().clone()
}

#[test]
fn every_kind_of_png_keeps_its_encoding_and_its_hidden_colours() {
    let kinds: [(_, &[u8]); 5] = [
        (ColorType::Grayscale, &[1, 2, 4, 8, 16]),
        (ColorType::Indexed, &[1, 2, 4, 8]),
        (ColorType::GrayscaleAlpha, &[8, 16]),
        (ColorType::Rgb, &[8, 16]),
        (ColorType::Rgba, &[8, 16]),
    ];
    let (folder, mut random) = (Folder::new(), fastrand::Rng::with_seed(1));
    let mut bytes = |len| Vec::from_iter((0..len).map(|_| random.u8(..).saturating_sub(40)));
    let kinds =
        kinds.into_iter().flat_map(|(kind, depths)| depths.iter().map(move |&depth| (kind, depth)));
    for ((kind, depth), transform) in kinds.zip(Transform::ALL.into_iter().cycle().skip(1)) {
        let rows = bytes((11 * kind.samples() * usize::from(depth)).div_ceil(8) * 5);
        let file = png_file((11, 5), &rows, |info| {
            (info.color_type, info.bit_depth) = (kind, BitDepth::from_u8(depth).unwrap());
            if kind == ColorType::Indexed {
                (info.palette, info.trns) = (Some(bytes(3 << depth).into()), Some(bytes(2).into()));
            }
        });
        folder.write("a.png", file).run(&format!("apply {transform} a.png -o b.png"), 0);
        assert_eq!(folder.open("b.png"), moved(&folder.open("a.png"), transform));
        let [a, b] = ["a.png", "b.png"].map(|name| info(folder.read(name)));
        assert_eq!(
            (b.color_type, b.bit_depth, b.palette, b.trns),
            (a.color_type, a.bit_depth, a.palette, a.trns)
        );
    }
}

#[test]
fn metadata_is_kept_and_stays_true() {
    let file = png_file((2, 1), &[1, 2], |info| {
        info.pixel_dims =
            Some(png::PixelDimensions { xppu: 100, yppu: 200, unit: png::Unit::Meter });
        info.source_gamma = Some(png::ScaledFloat::new(0.5));
        info.exif_metadata = Some(exif(2).into());
        info.uncompressed_latin1_text = vec![png::text_metadata::TEXtChunk::new("Title", "Two")];
    });
    let folder = Folder::new();
    assert!(
        folder
            .write("a.png", file)
            .run("apply rot90cw a.png -o a.png", 0)
            .err
            .contains("EXIF orientation 2")
    );
    assert_eq!(folder.open("a.png").pixels().map(|pixel| pixel[0]).collect::<Vec<_>>(), [2, 1]);
    let info = info(folder.read("a.png"));
    assert_eq!(info.pixel_dims.map(|it| (it.xppu, it.yppu)), Some((200, 100)));
    assert_eq!(info.gama_chunk, Some(png::ScaledFloat::new(0.5)));
    assert_eq!(info.uncompressed_latin1_text[0].text, "Two");
    assert_eq!(info.exif_metadata.unwrap(), exif(1));
}

#[test]
fn an_unknown_chunk_is_kept_only_if_its_name_says_that_it_stays_true() {
    let mut file = Vec::new();
    let mut writer = png::Encoder::new(&mut file, 2, 1).write_header().unwrap();
    for name in [*b"saFe", *b"usFE"] {
        writer.write_chunk(png::chunk::ChunkType(name), b"data").unwrap();
    }
    writer.write_image_data(&[1, 2]).unwrap();
    writer.finish().unwrap();
    let folder = Folder::new();
    folder.write("a.png", file).run("apply rot180 a.png -o a.png", 0);
    let written = String::from_utf8_lossy(&folder.read("a.png")).into_owned();
    assert!(written.contains("saFe") && !written.contains("usFE"));
}

fn gif_file(screen_width: u16, frame: &gif::Frame) -> Vec<u8> {
    let mut encoder =
        gif::Encoder::new(Vec::new(), screen_width, 1, &[9, 9, 9, 200, 0, 0]).unwrap();
    encoder.write_frame(frame).unwrap();
    encoder.into_inner().unwrap()
}

#[test]
fn a_gif_is_read_as_viewers_show_it() {
    let (folder, clear) = (Folder::new(), [0; 4]);
    let mut frame = gif::Frame::from_indexed_pixels(3, 1, [0, 1, 3], Some(0));
    folder.write("a.gif", gif_file(3, &frame)).run("apply identity a.gif -o a.png", 0);
    assert_eq!(*folder.open("a.png"), [[9, 9, 9, 0], [200, 0, 0, 255], [0, 0, 0, 255]].concat());
    assert_eq!(info(folder.read("a.png")).color_type, ColorType::Indexed);

    (frame.left, frame.width, frame.buffer) = (1, 1, vec![1].into());
    folder.write("a.gif", gif_file(3, &frame)).run("apply identity a.gif -o a.png", 0);
    assert_eq!(*folder.open("a.png"), [clear, [200, 0, 0, 255], clear].concat());
    assert_eq!(info(folder.read("a.png")).color_type, ColorType::Indexed);
}

#[test]
fn the_shape_of_a_pixel_is_kept_unless_it_is_square() {
    let (folder, frame) = (Folder::new(), gif::Frame::from_indexed_pixels(2, 1, [0, 1], None));
    for (byte, expected) in [(0, None), (49, None), (113, Some((2.0, png::Unit::Unspecified)))] {
        let mut file = gif_file(2, &frame);
        file[12] = byte;
        folder.write("a.gif", file).run("apply rot90cw a.gif -o a.png", 0);
        let found = info(folder.read("a.png")).pixel_dims;
        assert_eq!(found.map(|it| (f64::from(it.xppu) / f64::from(it.yppu), it.unit)), expected);
    }
}

#[test]
fn netpbm_keeps_its_samples() {
    let folder = Folder::new();
    folder
        .write("a.pgm", "P2\n# mine\n3 1 1000\n1 2 999\n")
        .run("apply rot270cw a.pgm -o b.pgm", 0);
    assert_eq!(folder.read("b.pgm"), b"P5\n# mine\n1 3\n1000\n\x03\xe7\0\x02\0\x01");
    for source in ["a.pgm", "a.pbm"] {
        folder.write("a.pbm", "P1 3 1 110").run(&format!("apply flip-lr {source} -o c.png"), 0);
        assert_eq!(folder.run(&format!("which {source} c.png"), 0).out, "rot180\nflip-lr\n");
    }
}

#[test]
fn text_that_would_be_misread_draws_a_warning() {
    let folder = Folder::new();
    let done = folder.write("a", "10,20\r\n").run("apply rot90cw a", 0);
    assert!(done.out == "10\r\n20\r\n" && done.err.contains("--cells fields"));
    assert_eq!(folder.run("apply rot90cw a -o b.csv", 0).err, "");
}

#[test]
fn a_refusal_leaves_the_old_file() {
    let folder = Folder::new();
    folder
        .save("a.png", noise(4, 4, 1))
        .write("two.pbm", "P1 1 1 0 P1 1 1 1")
        .write("text", "ab")
        .write("old.jpg", "old");
    folder.refuses("apply rot180 a.png -o old.jpg", "the result is PNG");
    folder.refuses("apply rot180 text -o old.jpg", "the result is text");
    folder.refuses("apply rot180 two.pbm", "further frames");
    folder.refuses("apply rot90 text", "rot90ccw");
    assert_eq!((folder.read("old.jpg"), folder.names("").len()), (b"old".to_vec(), 4));
}

#[cfg(unix)]
#[test]
fn links_permissions_and_devices_are_respected() {
    use std::{
        fs,
        os::unix::fs::{PermissionsExt, symlink},
    };

    let folder = Folder::new();
    folder.write("deep/real", "ab\n");
    fs::set_permissions(folder.path("deep/real"), fs::Permissions::from_mode(0o604)).unwrap();
    symlink("real", folder.path("deep/link")).unwrap();
    symlink("deep/new", folder.path("dangling")).unwrap();
    folder.run("apply mirror deep/link -o deep/link", 0);
    folder.run("apply identity deep/link -o dangling", 0);
    assert_eq!([folder.read("deep/real"), folder.read("deep/new")], [b"ba\n"; 2]);
    assert_eq!(fs::metadata(folder.path("deep/real")).unwrap().permissions().mode() & 0o777, 0o604);
    assert_eq!(folder.run("apply mirror deep/new -o /dev/stdout", 0).out, "ab\n");
}

#[cfg(unix)]
#[test]
fn a_failed_write_leaves_the_old_file() {
    let folder = Folder::new();
    let old = folder.save("a.png", noise(40, 40, 1)).read("a.png");
    let script = "ulimit -f 1; exec \"$0\" apply rot180 a.png -o a.png";
    let mut command = std::process::Command::new("sh");
    command.args(["-c", script]).arg(crate::support::program()).current_dir(folder.path(""));
    assert!(crate::support::finish(&mut command, 2).err.contains("cannot write a.png"));
    assert!(folder.read("a.png") == old && folder.names("") == ["a.png"]);

    let mut command = std::process::Command::new("sh");
    command.args(["-c", "ulimit -f 1; exec \"$0\" tiles a.png -o new/maps/"]);
    crate::support::finish(command.arg(crate::support::program()).current_dir(folder.path("")), 2);
    assert_eq!(folder.names(""), ["a.png"]);
}
