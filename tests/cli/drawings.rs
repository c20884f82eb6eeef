//! The pictures that `--diff` writes.

use image::{Rgba, RgbaImage};

use crate::support::{Folder, npy};

const RED: [u8; 4] = [255, 0, 0, 255];
const BLUE: [u8; 4] = [0, 80, 255, 255];

/// The greys of a picture, without its marks, from dark to light.
fn shades(picture: &RgbaImage) -> Vec<u8> {
    let unmarked = picture.pixels().filter(|pixel| ![RED, BLUE].contains(&pixel.0));
    let mut greys = Vec::from_iter(unmarked.map(|pixel| pixel[0]));
    greys.sort_unstable();
    greys.dedup();
    greys
}

#[test]
fn any_grid_is_drawn_in_pale_greys() {
    let folder = Folder::new();
    let row = |start: &[u8], last| [start, &[start[0]; 60], &[last]].concat();
    let colours = [[0, 0, 0, 255], [0, 255, 0, 255], [0, 0, 0, 51], [255, 0, 0, 255]];
    for (name, last) in [("a", 0), ("b", 3)] {
        let cells = row(&[0, 1, 2, 3], last);
        let pixel = |x, _| Rgba(colours[usize::from(cells[x as usize])]);
        folder.save(&format!("{name}.png"), RgbaImage::from_fn(65, 1, pixel));
        folder
            .write(&format!("{name}.npy"), npy("|u1", "1, 65", &row(&[10, 20, 40, 50], 10 + last)));
        folder.write(&format!("{name}.txt"), row(b"abcd", b'a' + last));
    }
    let greys = [
        ("png", [128, 159, 207, 230]),
        ("npy", [128, 160, 224, 255]),
        ("txt", [159, 191, 223, 255]),
    ];
    for (extension, expected) in greys {
        folder.run(&format!("which a.{extension} b.{extension} --diff d.png"), 1);
        assert_eq!(shades(&folder.open("d.png")), expected, "{extension}");
    }
}

#[test]
fn bits_are_drawn_where_they_are() {
    let folder = Folder::new();
    folder.write("a", "P1 10 1 1101000010").write("b", "P1 10 1 1101000011");
    folder.run("which a b --diff d.png", 1);
    let drawn = Vec::from_iter(folder.open("d.png").pixels().map(|pixel| pixel[1]));
    assert_eq!(drawn, [128, 128, 255, 128, 255, 255, 255, 255, 128, RED[1]]);
}

#[test]
fn cells_are_enlarged_and_pixels_are_framed() {
    let folder = Folder::new();
    folder.write("a", "abc\ndef").write("b", "abc\ndex").run("which a b --diff d.png", 1);
    let picture = folder.open("d.png");
    assert_eq!((picture.dimensions(), picture[(48, 24)].0), ((72, 48), RED));
    assert_ne!(picture[(47, 24)].0, RED);

    // The mesh has squares of five pixels, and the frame goes round three by three of them.
    let mut picture = RgbaImage::from_pixel(320, 40, Rgba([255; 4]));
    folder.save("a.png", picture.clone());
    picture[(102, 22)][0] = 0;
    folder.save("b.png", picture).run("which a.png b.png --diff d.png", 1);
    for (x, y, pixel) in folder.open("d.png").enumerate_pixels() {
        let distance = x.abs_diff(102).max(y.abs_diff(22));
        assert_eq!([pixel.0 == RED, pixel.0 == BLUE], [distance == 0, distance == 7], "{x}, {y}");
    }
}

#[test]
fn a_tile_to_redraw_and_its_model_are_framed_and_numbered() {
    let folder = Folder::new();
    folder.write("a.pbm", "P1 4 2  1 0 1 0  1 1 1 0");
    folder.run("tiles a.pbm --size 2 --near 1 --diff d.png", 0);
    let picture = folder.open("d.png");
    // A symbol stands for a square of two pixels a side.
    let symbol = |x: u32, y: u32| match picture[(2 * x, 2 * y)].0 {
        RED => 'R',
        BLUE => 'B',
        [255, ..] => '.',
        _ => '#',
    };
    let drawn = |y| String::from_iter((6..58).map(|x| symbol(x, y)));
    let expected = [
        (0, "...................................................."),
        (1, ".BBBBB...................RRRRR......................"),
        (2, ".BB.BB...................RR.RR......................"),
        (3, ".B..BB...................R..RR......................"),
        (4, ".BB.BB...................RR.RR......................"),
        (6, ".B...B...................R...R......................"),
        (7, ".BBBBBBBBBBBBBBBBBBBBBBBBRRRRRRRRRRRRRRRRRRRRRRRRRR."),
        (8, ".B############...........RB###########............R."),
        (20, ".B#######################RB###########RRRRRRRRRRRRR."),
        (32, ".BBBBBBBBBBBBBBBBBBBBBBBBRRRRRRRRRRRRRRRRRRRRRRRRRR."),
        (33, "...................................................."),
    ];
    for (y, row) in expected {
        assert_eq!(drawn(y), row, "row {y}");
    }
}
