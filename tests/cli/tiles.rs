use std::path::Path;

use gridsym::{Transform, TransformSet};
use image::{DynamicImage, Rgba, RgbaImage, imageops};
use serde_json::{Value, json};

use crate::support::{Folder, moved, noise, png_file};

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
    let pair = json!({"a": {"x": 0, "y": 8}, "b": {"x": 0, "y": 16}, "transform": "transpose", "differing": 1, "uses": {"a": 1, "b": 1}});
    assert_eq!(folder.json("tiles a.png --near 3", 0)["near"], json!([pair]));
    assert_eq!(folder.json("tiles a.png --near 3 --allow flips --budget 3", 0)["near"], json!([]));
    folder.run("tiles a.png --allow all --budget 2", 1);
    folder.refuses("tiles a.png --budget 2", "--allow");
}

#[test]
fn images_share_one_tileset_however_they_are_stored() {
    let tiles = [1, 2, 3].map(|seed| noise(4, 4, seed));
    let [a, b] = [&tiles[..2], &tiles[1..]].map(|tiles| sheet(tiles, TransformSet::FLIPS));
    let folder = Folder::new();
    folder.save("a.png", a.clone()).save("b.bmp", DynamicImage::from(b.clone()).into_rgb8());
    let result = folder.json("tiles a.png b.bmp --size 4 -o new/maps", 0);
    assert_eq!((&result["tiles"], &result["unique"]["all"]), (&json!(16), &json!(3)));
    assert_eq!(folder.names("new/maps"), ["a.tmx", "b.tmx", "tileset.png"]);
    assert!(render(&folder, "new/maps/a.tmx") == a && render(&folder, "new/maps/b.tmx") == b);
}

#[test]
fn a_shared_palette_is_kept_with_its_repeated_colour() {
    let palette = [9, 9, 9, 200, 0, 0, 9, 9, 9];
    let indexed = |indices: &[u8]| {
        png_file((2, 1), indices, |info| {
            (info.color_type, info.palette) =
                (png::ColorType::Indexed, Some(palette.to_vec().into()));
        })
    };
    let folder = Folder::new();
    folder.write("a.png", indexed(&[2, 2])).write("b.png", indexed(&[0, 1]));
    folder.run("tiles a.png b.png --size 1 -o maps", 0);
    let file = std::io::Cursor::new(folder.read("maps/tileset.png"));
    let (mut reader, mut indices) = (png::Decoder::new(file).read_info().unwrap(), [0; 2]);
    reader.next_frame(&mut indices).unwrap();
    assert_eq!((reader.info().palette.as_deref(), indices), (Some(&palette[..]), [2, 1]));
}

#[test]
fn a_transparent_colour_of_sixteen_bits_becomes_alpha_for_tiled() {
    let keyed = png_file((2, 1), &[[1; 6], [2; 6]].concat(), |info| {
        (info.color_type, info.bit_depth) = (png::ColorType::Rgb, png::BitDepth::Sixteen);
        info.trns = Some(vec![1; 6].into());
    });
    let folder = Folder::new();
    folder.write("a.png", keyed).run("tiles a.png --size 2x1 -o a.tmx", 0);
    let file = std::io::Cursor::new(folder.read("a.tileset.png"));
    let reader = png::Decoder::new(file).read_info().unwrap();
    assert_eq!((reader.info().color_type, &reader.info().trns), (png::ColorType::Rgba, &None));
    folder.run("which a.png a.tileset.png", 0);
}

#[test]
fn a_map_in_json_says_what_the_tmx_does() {
    let folder = Folder::new();
    folder.save("a.png", sheet(&[noise(8, 8, 1)], [Transform::Identity, Transform::FlipLr].into()));
    folder.run("tiles a.png -o R&D.tmj", 0);
    let map: Value = serde_json::from_slice(&folder.read("R&D.tmj")).unwrap();
    assert_eq!((&map["width"], &map["height"]), (&json!(2), &json!(1)));
    assert_eq!(map["layers"][0]["data"], json!([1, 0x8000_0001_u32]));
    assert_eq!(map["tilesets"][0]["columns"], 1);
    assert!(folder.open(map["tilesets"][0]["image"].as_str().unwrap()) == noise(8, 8, 1));
}

#[test]
fn gaps_are_skipped_whatever_follows_the_last_tile() {
    for after in [0, 1, 2, 3] {
        let (folder, mut picture) = (Folder::new(), noise(2 + 8 + 1 + 8 + after, 2 + 8 + after, 1));
        imageops::replace(&mut picture, &noise(8, 8, 2), 2, 2);
        imageops::replace(&mut picture, &moved(&noise(8, 8, 2), Transform::FlipLr), 11, 2);
        let result = folder.save("a.png", picture).json("tiles a.png --margin 2 --spacing 1", 0);
        assert_eq!((&result["tiles"], &result["unique"]["lr"]), (&json!(2), &json!(1)));
    }
}

#[test]
fn only_gaps_that_the_picture_shows_are_offered() {
    let (folder, mut picture) = (Folder::new(), RgbaImage::new(3 + 8 + 2 + 8 + 3, 3 + 8 + 3));
    imageops::replace(&mut picture, &noise(8, 8, 1), 3, 3);
    imageops::replace(&mut picture, &noise(8, 8, 2), 13, 3);
    folder.save("a.png", picture).refuses("tiles a.png", "fits with --margin 3 --spacing 2\n");
    let said = folder.save("a.png", noise(168, 128, 1)).run("tiles a.png --size 16", 2).err;
    assert!(said.contains("leave 8 over at the right;") && !said.contains("--margin"), "{said}");
}

#[test]
fn each_image_is_counted_as_if_alone() {
    let tiles = [1, 2, 3].map(|seed| noise(8, 8, seed));
    let folder = Folder::new();
    folder.save("set/a.png", sheet(&tiles[..2], TransformSet::FLIPS));
    folder.save("set/b.png", sheet(&tiles[1..], [Transform::FlipLr, Transform::Rot90Cw].into()));
    folder.save("set/c.bmp", DynamicImage::from(tiles[0].clone()).into_rgb8());
    let together = folder.write("set/notes.txt", "").json("tiles set", 0);
    let alone = ["a.png", "b.png", "c.bmp"].map(|name| {
        let result = folder.json(&format!("tiles {}", Path::new("set").join(name).display()), 0);
        json!({"path": result["each"][0]["path"], "tiles": result["tiles"], "unique": result["unique"]})
    });
    assert_eq!(together["each"], json!(alone));
}

#[test]
fn a_budget_gets_just_the_redrawing_that_meets_it() {
    // One tile is used once, and each of four others is used twice and is a little more unlike it.
    let mut tiles = vec![noise(8, 8, 1)];
    for y in 1..=4 {
        let mut near = noise(8, 8, 1);
        (0..y).for_each(|x| near[(x, y)][0] ^= 1);
        tiles.extend([near.clone(), near]);
    }
    let folder = Folder::new();
    folder.save("a.png", sheet(&tiles, Transform::Identity.into()));
    let advice = |budget: usize| {
        let out = folder
            .run(
                &format!("tiles a.png --near 4 --allow all --budget {budget}"),
                i32::from(budget < 5),
            )
            .out;
        let redrawn = out.lines().filter_map(|line| line.split_once(". row ")?.1.split_once(','));
        (Vec::from_iter(redrawn.map(|it| it.0)).join(" "), out.contains("A larger --near"))
    };
    let expected = [
        ("2 4 6 8", true),
        ("2 4 6 8", false),
        ("2 4 6", false),
        ("2 4", false),
        ("1", false),
        ("", false),
    ];
    assert_eq!(
        [0, 1, 2, 3, 4, 5].map(advice),
        expected.map(|(rows, is_short)| (rows.to_owned(), is_short))
    );
}

#[test]
fn the_rarer_tile_is_the_one_to_redraw_and_each_use_is_marked() {
    let common = noise(8, 8, 1);
    let mut rare = moved(&common, Transform::Rot90Cw);
    rare[(2, 5)][0] ^= 1;
    let folder = Folder::new();
    folder.save("a.png", sheet(&[rare], [Transform::Identity, Transform::FlipLr].into()));
    folder.save("b.png", sheet(&[common], TransformSet::FLIPS));
    let pair = &folder.json("tiles a.png b.png --near 1", 0)["near"][0];
    assert_eq!(pair["uses"], json!({"a": 2, "b": 4}));
    assert_eq!(pair["images"], json!({"a": "a.png", "b": "b.png"}));
    let advice = "
  1. row 1, column 1 of a.png (used 2 times)
       also row 1, column 2 of a.png
     is 1 pixel from rot90cw of row 1, column 1 of b.png (used 4 times)
";
    assert!(folder.run("tiles a.png b.png --near 1 --diff d.png", 0).out.ends_with(advice));

    // Six times enlarged, in a border of 16.
    let picture = folder.open("d.png");
    let is_red =
        |&(x, y): &(u32, u32)| picture[(16 + 6 * x + 3, 16 + 6 * y + 3)].0 == [255, 0, 0, 255];
    assert_eq!(
        Vec::from_iter((0..128).map(|at| (at % 16, at / 16)).filter(is_red)),
        [(2, 5), (13, 5)]
    );
}

#[test]
fn a_tile_is_not_redrawn_after_one_that_is_itself_to_change() {
    let mut tiles = [(); 3].map(|()| noise(8, 8, 1));
    for (tile, x) in [(1, 0), (2, 0), (2, 1)] {
        tiles[tile][(x, 0)][0] ^= 1;
    }
    let folder = Folder::new();
    let out = folder
        .save("a.png", sheet(&tiles, Transform::Identity.into()))
        .run("tiles a.png --near 1", 0)
        .out;
    assert!(out.contains("save 1 tile.") && out.contains("2. instead of 1, row 3"), "{out}");
}

#[test]
fn refusals_and_failures_write_nothing() {
    let folder = Folder::new();
    folder.save("a.tileset.png", noise(12, 18, 1)).write("b.tmx/in-the-way", "");
    folder.refuses("tiles a.tileset.png", "--size can be 1, 2, 3 or 6");
    folder.refuses("tiles a.tileset.png --size 6 -o a.tmx", "would be overwritten");
    folder.refuses("tiles a.tileset.png --size 6 -o b.tmx", "cannot write b.tmx");
    folder.refuses(
        "tiles a.tileset.png ./a.tileset.png --size 6 -o maps",
        "both become a.tileset.tmx",
    );
    folder.refuses("tiles a.tileset.png b.png --size 6 -o c.tmx", "names a folder");
    folder.refuses("tiles a.tileset.png missing.png --size 6 -o maps", "missing.png");
    folder.refuses("tiles a.tileset.png --near 1 --diff a.tileset.png", "would be overwritten");
    assert_eq!(folder.names(""), ["a.tileset.png", "b.tmx"]);
}

#[test]
fn a_diff_replaces_only_an_earlier_diff() {
    let (folder, fish) = (Folder::new(), std::fs::read("examples/sprites/fish.png").unwrap());
    folder.write("a.png", &fish).write("b.png", &fish);
    folder.refuses("tiles --near 2 --diff a.png b.png", "--diff did not draw");
    assert_eq!(folder.read("a.png"), fish);
    for _ in 0..2 {
        folder.run("which --diff marks.png a.png b.png", 0);
    }
}
