"""Writes tests/files: small files from other programs, for the readers to be tested on.

Each folder holds one grid in many forms, and that grid itself as `expected.png` or `expected.npy`.
In `refused`, each file's name is part of the message that it must get.
It needs `pip install numpy pillow tifffile imagecodecs`.
"""

import shutil
from pathlib import Path
from typing import Any

import imagecodecs
import numpy as np
import tifffile
from numpy.typing import NDArray
from PIL import Image, ImageCms

Array = NDArray[Any]
ROOT = Path(__file__).resolve().parents[1] / "tests" / "files"
RANDOM = np.random.default_rng(1205)
# Tiles of 16×16 hang over both edges, and the last strip of 7 rows is short.
SHAPE = (18, 20)
TILED: dict[str, Any] = {"tile": (16, 16)}


def noise(levels: int, *channels: int, dtype: str = "u1") -> Array:
    """Its top rows are all one colour, so that every compression has runs to find."""
    pixels = RANDOM.integers(levels, size=(*SHAPE, *channels)).astype(dtype)
    pixels[:3] = pixels[0, 0]
    return pixels


def folder(name: str, expected: Array, *, is_image: bool = True) -> Path:
    path = ROOT / name
    path.mkdir(parents=True)
    if is_image:
        (path / "expected.png").write_bytes(imagecodecs.png_encode(np.ascontiguousarray(expected)))
    else:
        np.save(path / "expected.npy", np.ascontiguousarray(expected, "<f8"))
    return path


def tiff(path: Path, name: str, pixels: Array, photometric: str, **options: Any) -> None:
    if options.get("planarconfig") == "separate":
        pixels = np.moveaxis(pixels, 2, 0)
    options = {"rowsperstrip": 7, "metadata": None, **options}
    tifffile.imwrite(path / f"{name}.tif", pixels, photometric=photometric, **options)


def colour() -> None:
    rgb = noise(256, 3)
    path = folder("rgb", rgb)
    for compression in "none", "packbits", "lzw", "adobe_deflate", "deflate", "zstd", "lzma":
        tiff(path, compression, rgb, "rgb", compression=compression)
    tiff(path, "webp", rgb, "rgb", compression="webp", compressionargs={"lossless": True})
    tiff(path, "bigtiff", rgb, "rgb", bigtiff=True)
    tiff(path, "bigtiff-big-endian", rgb, "rgb", bigtiff=True, byteorder=">", **TILED)
    tiff(path, "predictor", rgb, "rgb", compression="lzw", predictor=2, **TILED)
    tiff(path, "planar", rgb, "rgb", compression="lzw", planarconfig="separate", **TILED)
    tiff(path, "turned", np.rot90(rgb), "rgb", extratags=[(274, "H", 1, 6)])
    with tifffile.TiffWriter(path / "thumbnail-first.tif") as file:
        file.write(rgb[::4, ::4], subfiletype=1, subifds=1, metadata=None)
        file.write(rgb, metadata=None)
    profile = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    # The profile holds the time at which it was made.
    tiff(path, "profile", rgb, "rgb", iccprofile=profile[:24] + bytes(12) + profile[36:])
    Image.fromarray(rgb).save(path / "pillow.bmp")
    Image.fromarray(rgb).save(path / "pillow.webp", lossless=True)

    deep = noise(1 << 16, 3, dtype="u2")
    path = folder("rgb16", deep)
    tiff(path, "big-endian", deep, "rgb", byteorder=">", compression="lzw", predictor=2)
    tiff(path, "planar", deep, "rgb", planarconfig="separate")
    tiff(path, "turned", np.rot90(deep), "rgb", extratags=[(274, "H", 1, 6)])

    inks = noise(256, 4)
    expected = Image.frombytes("CMYK", SHAPE[::-1], inks.tobytes()).convert("RGB")
    path = folder("cmyk", np.asarray(expected))
    tiff(path, "tifffile", inks, "separated")
    Image.frombytes("CMYK", SHAPE[::-1], inks.tobytes()).save(path / "pillow.jpg", quality=100)


def alpha() -> None:
    # Multiples of 15 survive being multiplied by a third or a fifth.
    opacity = RANDOM.choice(np.array([255, 85, 51], "u1"), (*SHAPE, 1))
    opacity[:7] = 255
    rgba = np.dstack([noise(18, 3) * 15, opacity])
    multiplied = np.dstack([rgba[..., :3].astype(int) * opacity // 255, opacity]).astype("u1")
    path = folder("rgba", rgba)
    tiff(path, "straight", rgba, "rgb", extrasamples=["unassalpha"])
    tiff(path, "associated", multiplied, "rgb", extrasamples=["assocalpha"])
    tiff(path, "associated-16", multiplied * np.uint16(257), "rgb", extrasamples=["assocalpha"])
    tiff(path, "webp", rgba, "rgb", compression="webp", compressionargs={"lossless": True})
    path = folder("grey-alpha", rgba[..., 2:])
    tiff(path, "straight", rgba[..., 2:], "minisblack", extrasamples=["unassalpha"])
    tiff(path, "associated", multiplied[..., 2:], "minisblack", extrasamples=["assocalpha"])


def grey() -> None:
    levels = noise(16)
    path = folder("grey", levels * 17)
    tiff(path, "4-bit", levels, "minisblack", bitspersample=4)
    tiff(path, "12-bit", levels * np.uint16(273), "minisblack", bitspersample=12)
    tiff(path, "white-is-zero", 15 - levels, "miniswhite", bitspersample=4)
    tiff(path, "white-is-zero-16", (15 - levels) * np.uint16(4369), "miniswhite")

    bits = noise(2).astype(bool)
    path = folder("bits", bits * np.uint8(255))
    for compression in "tiff_ccitt", "group3", "group4":
        Image.fromarray(bits).save(path / f"{compression}.tif", compression=compression)
    Image.fromarray(bits).save(path / "group3-2d.tif", compression="group3", tiffinfo={292: 1})
    Image.fromarray(bits).save(path / "pillow.bmp")
    tiff(path, "tiled", bits, "minisblack", **TILED)


def palette() -> None:
    indices, colours = noise(16), RANDOM.integers(256, size=(256, 3), dtype="u1")
    path = folder("palette", colours[indices])
    for name, factor in ("true", 257), ("shifted", 256), ("8-bit", 1):
        tiff(path, name, indices, "palette", colormap=colours.T * np.uint16(factor))
    picture = Image.fromarray(indices)
    picture.putpalette(colours[:16].tobytes())
    for extension in "bmp", "gif", "png":
        picture.save(path / f"pillow.{extension}")


def lossy() -> None:
    smooth = np.asarray(Image.fromarray(noise(256, 3)[3:5, :2]).resize(SHAPE[::-1]))
    path = folder("lossy", smooth)
    options: dict[str, Any] = {"compression": "jpeg", "subsampling": (1, 1), "rowsperstrip": 16}
    tiff(path, "ycbcr", smooth, "rgb", compressionargs={"level": 100}, **options, **TILED)
    Image.fromarray(smooth).save(path / "shared-tables.tif", compression="jpeg", quality=100)
    for name, is_progressive in ("baseline", False), ("progressive", True):
        picture = Image.fromarray(smooth)
        picture.save(path / f"{name}.jpg", quality=100, subsampling=0, progressive=is_progressive)


def subsampled() -> None:
    (ROOT / "subsampled").mkdir()
    for ratio in "4:4:4", "4:2:2", "4:2:0":
        path = ROOT / "subsampled" / f"{ratio.replace(':', '')}.jpg"
        Image.new("RGB", (24, 24), "teal").save(path, subsampling=ratio, optimize=True)


def fax() -> None:
    """Each has 204 dots to the inch across, and 98 down."""
    path, picture, dots = ROOT / "fax", Image.new("RGB", (4, 2), "teal"), (204, 98)
    path.mkdir()
    for extension in "bmp", "jpg", "png", "tif":
        picture.save(path / f"pillow.{extension}", dpi=dots, optimize=True)
    picture.quantize(2).save(path / "palette.bmp", dpi=dots)
    metric = {"resolution": np.divide(dots, 2.54), "resolutionunit": "centimeter"}
    tiff(path, "centimetres", np.asarray(picture), "rgb", byteorder=">", bigtiff=True, **metric)
    tiff(
        path,
        "turned",
        np.asarray(picture),
        "rgb",
        resolution=dots[::-1],
        extratags=[(274, "H", 1, 6)],
    )
    exif = Image.Exif()
    exif.update({282: dots[0], 283: dots[1], 296: 2})
    for extension in "jpg", "webp":
        picture.save(path / f"exif.{extension}", exif=exif, optimize=True)


def numbers() -> None:
    # Every type here holds these exactly.
    values = (noise(200, dtype="i2") - 100) / 4
    path = folder("floats", values, is_image=False)
    for name, dtype in ("half", "<f2"), ("single", "<f4"), ("double-big-endian", ">f8"):
        tiff(path, name, values.astype(dtype), "minisblack", byteorder=dtype[0])
        np.save(path / f"{name}.npy", values.astype(dtype))
    tiff(path, "predictor", values.astype("f4"), "minisblack", compression="zlib", predictor=3)
    np.save(path / "fortran.npy", np.asfortranarray(values, "f4"))
    with open(path / "version-2.npy", "wb") as file:
        np.lib.format.write_array(file, values.astype("f2"), version=(2, 0))

    bands = noise(200, 3, dtype="i2") - 100
    path = folder("bands", bands, is_image=False)
    several: dict[str, Any] = {"planarconfig": "contig", "compression": "lzw"}
    tiff(path, "signed", bands.astype("i1"), "minisblack", **several)
    tiff(path, "32-bit", bands.astype("i4"), "minisblack", byteorder=">", predictor=2, **several)
    tiff(path, "floats", bands.astype("f4"), "minisblack", predictor=3, **several, **TILED)
    np.save(path / "fortran-big-endian.npy", np.asfortranarray(bands, ">i2"))

    counts = noise(256, 3)
    counts[16:, 16:] = 0
    path = folder("unsigned-bands", counts, is_image=False)
    tiff(path, "planar", counts, "minisblack", planarconfig="separate")
    tiff(path, "32-bit", counts.astype("u4"), "rgb")
    tiles = iter([counts[:16, :16], counts[:16, 16:], counts[16:, :16], None])
    sparse: dict[str, Any] = {"shape": counts.shape, "dtype": "u1", "planarconfig": "contig"}
    tifffile.imwrite(path / "sparse.tif", tiles, photometric="minisblack", **sparse, **TILED)


def refused() -> None:
    path, rgb = ROOT / "refused", noise(256, 3)[2:6, :4]
    path.mkdir()
    for name, code in ("JPEG 2000", 34712), ("JPEG XL", 50002), ("LERC", 34887), ("PNG", 34933):
        tiff(path, f"{name} compression", rgb, "rgb", compression=code)
    tiff(path, "Lab colour", rgb, "cielab")
    tiff(path, "YCbCr", rgb, "ycbcr", subsampling=(1, 1))
    tiff(path, "raw data", rgb[..., 0], "cfa")
    tiff(path, "complex samples", rgb[..., 0].astype("c8"), "minisblack")
    tiff(path, "volumes", rgb, "minisblack", volumetric=True)
    tiff(path, "only thumbnails", rgb, "rgb", subfiletype=1)
    tiff(path, "further frames", np.stack([rgb, rgb]), "rgb")
    tiff(path, "channels besides", rgb[..., [0, 1, 2, 0]], "rgb", extrasamples=["unspecified"])
    first, second = Image.fromarray(rgb), Image.fromarray(255 - rgb)
    for extension in "gif", "png", "webp":
        first.save(path / f"further frames.{extension}", save_all=True, append_images=[second])
    np.save(path / "records.npy", np.zeros((2, 2), [("a", "u1"), ("b", "u1")]))
    np.save(path / "pickled.npy", np.zeros((2, 2), object))
    np.save(path / "its type is.npy", np.zeros((2, 2), "c8"))


if __name__ == "__main__":
    shutil.rmtree(ROOT, ignore_errors=True)
    for write in colour, alpha, grey, palette, lossy, subsampled, fax, numbers, refused:
        write()
