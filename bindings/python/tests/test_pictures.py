"""`read`, `dupes` and `tiles`, against Pillow and NumPy."""

import _thread
import threading
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

import gridsym

FILES = Path(__file__).parents[3] / "tests" / "files"


def photo(seed):
    pixels = np.random.default_rng(seed).integers(0, 256, (12, 16, 3), np.uint8)
    return Image.fromarray(pixels).resize((160, 120), Image.Resampling.BICUBIC)


def saved(image, path, **options):
    path.parent.mkdir(exist_ok=True)
    image.save(path, **options)
    return path


@pytest.mark.parametrize(
    ("mode", "name", "expected"),
    [("RGB", "a.png", "RGB"), ("P", "a.gif", "RGB"), ("L", "a.bmp", "L"), ("1", "a.pbm", "L")]
    + [("LA", "a.png", "LA"), ("RGBA", "a.tif", "RGBA")],
)
def test_read_looks_colours_up(mode, name, expected, tmp_path):
    image = photo(1).convert(mode)
    pixels = gridsym.read(saved(image, tmp_path / name))
    assert np.array_equal(pixels, image.convert(expected)) and pixels.flags.writeable


def test_read_keeps_depth_and_types_and_obeys_exif(tmp_path):
    deep = np.arange(0, 60000, 10000, np.uint16).reshape(2, 3)
    exif = Image.Exif()
    exif[274] = 6
    path = saved(Image.fromarray(deep), tmp_path / "a.png", exif=exif)
    assert np.array_equal(gridsym.read(path, stored=True), deep)
    assert np.array_equal(gridsym.read(path), np.rot90(deep, -1))
    for path in FILES.glob("floats/*.npy"):
        np.testing.assert_array_equal(gridsym.read(path), np.load(path), strict=True)


def test_read_drops_nothing_in_silence():
    with pytest.warns(UserWarning, match="further frames"):
        gridsym.read(FILES / "refused" / "further frames.gif")
    with pytest.raises(FileNotFoundError, match="missing.png"):
        gridsym.read("missing.png")
    with pytest.raises(ValueError, match="neither an image"):
        gridsym.read(__file__)


def test_paths_compare_by_colour(tmp_path):
    grey = photo(1).convert("L")
    a = saved(grey, tmp_path / "a.png")
    b = saved(grey.convert("RGBA").transpose(Image.Transpose.TRANSPOSE), tmp_path / "b.png")
    assert gridsym.matches(a, str(b)) == ["transpose"]
    assert gridsym.classes([a, b])[0].tolist() == [0, 0]
    assert np.array_equal(gridsym.apply("flip-lr", a), np.fliplr(grey))


def test_dupes_among_paths_arrays_and_images(tmp_path):
    image = photo(1)
    path, lossy = saved(image, tmp_path / "a.png"), saved(image, tmp_path / "a.jpg")
    items = [photo(2), path, path, np.rot90(image), lossy, np.asarray(image, float)]
    [group] = gridsym.dupes(items)
    assert group == [
        (1, str(path), "identity", 1, 160, 120),
        (3, None, "rot270cw", 1, 120, 160),
        (5, None, "identity", 1, 160, 120),
    ]
    [group] = gridsym.dupes(items, likeness=0.9)
    assert [copy.index for copy in group] == [1, 3, 4, 5] and group[2].likeness < 1


def test_dupes_in_folders_goes_on_after_a_bad_file(tmp_path):
    for name in ["train/b.png", "test/c.bmp"]:
        saved(photo(1), tmp_path / name)
    (tmp_path / "test/a.png").write_text("not a picture")
    for folders in [tmp_path, [tmp_path / "train", tmp_path / "test"]]:
        with pytest.warns(UserWarning, match="a.png"):
            [group] = gridsym.dupes(folders)
        assert [(it.index, Path(it.path).name) for it in group] == [(1, "c.bmp"), (2, "b.png")]
    with pytest.raises(FileNotFoundError):
        gridsym.dupes(tmp_path / "missing")


def test_dupes_sees_all_that_differs():
    red = photo(1).convert("P")
    blue = red.copy()
    blue.putpalette(red.getpalette()[::-1])
    one_hot = np.eye(4, dtype=np.uint8)[np.array([[[0, 1]], [[0, 2]]])]
    masked = np.ma.array([[1, 2]], mask=[[True, False]])
    assert gridsym.dupes([red, blue, *one_hot, masked, masked.data]) == []


def test_ctrl_c_stops_dupes():
    items = [np.zeros((2000, 2000), np.uint8)] * 50_000
    threading.Timer(1, _thread.interrupt_main).start()
    with pytest.raises(KeyboardInterrupt):
        gridsym.dupes(items, similar=True)


@pytest.mark.parametrize("dtype", ["?", "u1", ">u2", "i8", "f4", "U2"])
@pytest.mark.parametrize("cell", [(), (3,), (4,)])
def test_tiles_rebuild_the_image(dtype, cell):
    a, b = np.random.default_rng(1).integers(0, 2, (2, 4, 4, *cell)).astype(dtype)
    sheet = np.vstack([np.hstack([a, np.rot90(a), b]), np.hstack([b[::-1], a, b])])
    for image in [sheet, np.rot90(sheet)]:
        for allow, count in [("none", 4), ("flips", 3), ("all", 2)]:
            found = gridsym.tiles(image, size=4, allow=allow)
            rows = [
                np.hstack(
                    [gridsym.apply(move, found.tiles[at]) for move, at in zip(*row, strict=True)]
                )
                for row in zip(found.transforms, found.indices, strict=True)
            ]
            assert np.array_equal(np.vstack(rows), image) and len(found.tiles) == count


def test_tiles_may_be_oblong_or_masked_but_must_fit():
    masked = np.ma.array([[1, 2, 1, 2]], mask=[[False, False, True, False]])
    assert gridsym.tiles(masked, size=(2, 1)).tiles.tolist() == [[[1, 2]], [[None, 2]]]
    with pytest.raises(ValueError, match="leave 1 over at the right"):
        gridsym.tiles(masked, size=(3, 1))
    with pytest.raises(ValueError, match="above 0"):
        gridsym.tiles(masked, size=0)
