use gridsym::{Transform, TransformSet};
use image::{Rgba, RgbaImage, imageops};
use serde_json::json;

use crate::support::{Folder, moved, noise};

/// Draws a map as the `tiled` crate reads it, by the flip rules of the TMX format.
fn render(folder: &Folder, name: &str) -> RgbaImage {
    let map = tiled::Loader::new().load_tmx_map(folder.path(name)).unwrap();
    let (tileset, (width, height)) = (&map.tilesets()[0], (map.tile_width, map.tile_height));
    let source = image::open(&tileset.image.as_ref().unwrap().source).unwrap().into_rgba8();
    let layer = map.get_layer(0).unwrap().as_tile_layer().unwrap();
    RgbaImage::from_fn(map.width * width, map.height * height, |x, y| {
        let tile = layer.get_tile((x / width) as i32, (y / height) as i32).unwrap();
        let x = if tile.flip_h { width - 1 - x % width } else { x % width };
        let y = if tile.flip_v { height - 1 - y % height } else { y % height };
        let (x, y) = if tile.flip_d { (y, x) } else { (x, y) };
        *source.get_pixel(
            tile.id() % tileset.columns * width + x,
            tile.id() / tileset.columns * height + y,
        )
    })
}

/// A row for each tile, and a column for each transform.
fn sheet(tiles: &[RgbaImage], transforms: TransformSet) -> RgbaImage {
    let (width, height) = tiles[0].dimensions();
    let mut sheet = RgbaImage::new(width * transforms.len() as u32, height * tiles.len() as u32);
    for (row, tile) in (0..).zip(tiles) {
        for (column, transform) in (0..).zip(transforms) {
            imageops::replace(
                &mut sheet,
                &moved(tile, transform),
                (column * width).into(),
                (row * height).into(),
            );
        }
    }
    sheet
}

#[test]
fn a_map_rebuilds_the_image() {
    for (width, height, transforms, counts) in [
        (5, 5, TransformSet::ALL, [29, 16, 16, 9, 5]),
        (4, 6, TransformSet::FLIPS, [15, 8, 9, 5, 5]),
    ] {
        let mut tiles = Vec::from_iter((0..3).map(|seed| noise(width, height, seed)));
        tiles.push(RgbaImage::from_pixel(width, height, Rgba([0; 4])));
        tiles.push(RgbaImage::from_fn(width, height, |x, _| Rgba([x as u8, 0, 0, 255])));
        let (folder, picture) = (Folder::new(), sheet(&tiles, transforms));
        folder.save("a.png", picture.clone());
        for (allow, count) in ["none", "lr", "tb", "flips", "all"].into_iter().zip(counts) {
            let result = folder.json(
                &format!("tiles a.png --size {width}x{height} --allow {allow} -o R&D's.tmx"),
                0,
            );
            assert_eq!(
                (&result["tiles"], &result["unique"][allow]),
                (&json!(5 * transforms.len()), &json!(count)),
                "{allow}"
            );
            assert!(render(&folder, "R&D's.tmx") == picture);
        }
    }
}

#[test]
fn bits_are_cut_within_bytes() {
    let folder = Folder::new();
    let result = folder
        .write("a.pbm", "P1 9 3 110011111 100001000 000000000")
        .json("tiles a.pbm --size 3 -o a.tmx", 0);
    assert_eq!((&result["unique"]["none"], &result["unique"]["lr"]), (&json!(3), &json!(2)));
    assert_eq!(
        folder.save("b.png", render(&folder, "a.tmx")).run("which a.pbm b.png", 0).out,
        "identity\n"
    );
}

#[test]
fn near_tiles_and_the_budget() {
    let first = noise(8, 8, 1);
    let mut near = moved(&first, Transform::Transpose);
    near[(2, 5)][0] ^= 1;
    let folder = Folder::new();
    folder.save("a.png", sheet(&[noise(8, 8, 2), first, near], Transform::Identity.into()));
    let pair = json!({"a": {"x": 0, "y": 8}, "b": {"x": 0, "y": 16}, "transform": "transpose", "differing": 1});
    assert_eq!(folder.json("tiles a.png --near 3", 0)["near"], json!([pair]));
    assert_eq!(folder.json("tiles a.png --near 3 --allow flips --budget 3", 0)["near"], json!([]));
    folder.run("tiles a.png --allow all --budget 2", 1);
    folder.refuses("tiles a.png --budget 2", "--allow");
}

#[test]
fn refusals_and_failures_write_nothing() {
    let folder = Folder::new();
    folder.save("a.tileset.png", noise(12, 18, 1)).write("b.tmx/in-the-way", "");
    folder.refuses("tiles a.tileset.png", "--size can be 1, 2, 3 or 6");
    folder.refuses("tiles a.tileset.png --size 6 -o a.tmx", "would be overwritten");
    folder.refuses("tiles a.tileset.png --size 6 -o b.tmx", "cannot write b.tmx");
    assert_eq!(folder.names(""), ["a.tileset.png", "b.tmx"]);
}
