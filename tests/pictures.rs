//! `read`, `dupes` and `tiles`, as a Rust program uses them. Such a program must keep working.

use gridsym::{
    FileReader, Grid, Raster, Transform, apply, apply_into,
    dupes::{self, Files, Progress},
    tiles::{Allow, Cutter},
};

fn pond() -> Grid<[u8; 3]> {
    gridsym::read("examples/pond.png").unwrap().samples().unwrap().grid().unwrap().to_grid()
}

#[test]
fn a_file_gives_its_colours_or_its_numbers() {
    assert_eq!(pond().as_bytes(), &*image::open("examples/pond.png").unwrap().into_rgb8());

    let deep = gridsym::read("tests/files/rgb16/turned.tif").unwrap().samples().unwrap();
    let expected = image::open("tests/files/rgb16/expected.png").unwrap().into_rgb16();
    assert_eq!(deep.grid::<[u16; 3]>().unwrap().to_grid().as_slice().as_flattened(), &*expected);
    assert!(deep.grid::<[u8; 3]>().is_none());

    let numbers = gridsym::read("tests/files/floats/single.npy").unwrap();
    let samples = numbers.samples().unwrap();
    assert_eq!((samples.number_type().as_str(), samples.channels()), ("<f4", 1));
    assert_eq!(samples.as_bytes().len(), 4 * numbers.width() * numbers.height());
    assert!(!numbers.is_image() && !numbers.has_more());
}

#[test]
fn errors_name_their_cause() {
    let error = |reader: FileReader, path| reader.read(path).err().unwrap();
    let usual = FileReader::default().stored(true);
    assert_eq!(
        error(usual, "missing.png").io_error().unwrap().kind(),
        std::io::ErrorKind::NotFound
    );
    assert!(error(usual, "examples/letters.txt").to_string().contains("neither an image"));
    assert!(error(usual.max_cells(9), "examples/pond.png").to_string().contains("over the limit"));
    for side in [0, 7, 99] {
        let error = Cutter::new(side, side).add(&pond().view().into()).unwrap_err();
        assert!(error.to_string().contains("do not divide its 80×48 pixels"));
    }
    assert_eq!(Cutter::new(0, 0).with_gaps(1, 1).finish().unwrap().count(Allow::All), 0);
}

#[test]
fn pictures_in_memory_are_copies_of_files() {
    let turned = apply(Transform::Rot90Cw, &pond());
    let mut files = Files::new(FileReader::default());
    files.push("missing.png");
    files.push("examples/pond.png");
    files.push_with(|| Ok(Raster::from(turned.view())));
    let copies = dupes::find(&files, Some(dupes::USUAL_LIKENESS), &());
    let copy = copies.groups()[0][1];
    assert_eq!((copy.file, copy.transform, copy.likeness), (2, Transform::Rot90Cw, 1.0));
    assert_eq!((copy.width, copy.height, files.path(2)), (48, 80, None));
    assert_eq!(copies.unreadable()[0].0, 0);
    assert!(files.skipped().is_empty() && files.passed_over().is_empty());

    struct Cancelled;
    impl Progress for Cancelled {
        fn is_cancelled(&self) -> bool {
            true
        }
    }
    assert_eq!(dupes::find(&files, None, &Cancelled).unreadable().len(), 3);
}

#[test]
fn a_tileset_rebuilds_its_image() {
    let mut cutter = Cutter::new(8, 8);
    cutter.add(&gridsym::read("examples/pond.png").unwrap()).unwrap();
    let cut = cutter.finish().unwrap();
    for (_, allow) in Allow::NAMED {
        let (tileset, mut rebuilt) = (cut.tileset(allow).unwrap(), Grid::new(80, 48));
        for (at, member) in tileset.map(0).enumerate() {
            let (tile, (columns, _)) =
                (tileset.tile(member.class).samples().unwrap(), cut.shape(0));
            let place = rebuilt.view_mut().crop(at % columns * 8, at / columns * 8, 8, 8).unwrap();
            apply_into(member.transform, tile.grid().unwrap(), place).unwrap();
            assert!(allow.transforms().contains(member.transform));
        }
        assert_eq!((rebuilt, tileset.count()), (pond(), cut.count(allow)));
    }
}

#[test]
fn cells_can_be_changed_in_place() {
    let mut grid = Grid::<u8>::new(3, 2);
    grid.as_mut_slice()[5] = 7;
    let mut part = grid.view_mut().crop(1, 1, 2, 1).unwrap();
    part.set(0, 0, part.get(1, 0).unwrap() + 1);
    assert!(part.get(2, 0).is_none() && part.crop(1, 0, 2, 1).is_none());
    assert_eq!(grid.as_slice(), [0, 0, 0, 0, 8, 7]);
}
