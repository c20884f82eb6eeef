"""Counts the errors of `dupes --similar`, and prints the tables in docs/performance.md.

Run it from the project's root, after `cargo build --release`. It needs Debian's `mate-backgrounds`
and `pip install scikit-image`, for their photographs. With a folder as its argument, it keeps the
pictures there, and uses them again the next time.
"""

import itertools
import json
import random
import subprocess
import sys
import tempfile
from collections import Counter
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import numpy as np
import skimage.data
from PIL import Image, ImageDraw, ImageEnhance, ImageFilter, ImageFont

Picture = Image.Image
RANDOM = random.Random(1205)
SAMPLES = (
    "astronaut.png brick.png camera.png cell.png chelsea.png clock_motion.png coffee.png coins.png "
    "grass.png gravel.png hubble_deep_field.jpg ihc.png moon.png page.png retina.jpg rocket.jpg"
)
SCREEN = "a screen of text, saved again"
# Each kind of printed matter is made so many times.
SHEETS = 40
PRINT_EDITS = [
    "saved again",
    "at quality 30",
    "grey",
    "stretched",
    "20% darker",
    "trimmed by 2 pixels",
]
TURNS = {
    "identity": None,
    "rot90cw": Image.Transpose.ROTATE_270,
    "rot180": Image.Transpose.ROTATE_180,
    "rot270cw": Image.Transpose.ROTATE_90,
    "flip-lr": Image.Transpose.FLIP_LEFT_RIGHT,
    "flip-tb": Image.Transpose.FLIP_TOP_BOTTOM,
    "transpose": Image.Transpose.TRANSPOSE,
    "transverse": Image.Transpose.TRANSVERSE,
}
EDITS: dict[str, Callable[[Picture], Picture]] = {
    "saved again": lambda it: it,
    "at quality 30": lambda it: it,
    "WebP at quality 30": lambda it: it,
    "grey": lambda it: it.convert("L"),
    "grey by the weights of HDTV": lambda it: it.convert("L", (0.2126, 0.7152, 0.0722, 0)),
    "halved": lambda it: it.reduce(2),
    "a third, by skipping pixels": lambda it: scaled(it, 1 / 3, Image.Resampling.NEAREST),
    "shrunk to 96 pixels": lambda it: scaled(it, 96 / max(it.size), Image.Resampling.BILINEAR),
    "stretched": lambda it: it.resize((it.width * 3 // 4, it.height)),
    "20% brighter": lambda it: ImageEnhance.Brightness(it).enhance(1.2),
    "20% darker": lambda it: ImageEnhance.Brightness(it).enhance(0.8),
    "blurred by 1.5 pixels": lambda it: it.filter(ImageFilter.GaussianBlur(1.5)),
    "trimmed by 2 pixels": lambda it: it.crop((2, 0, it.width, it.height - 2)),
    "trimmed by 2%": lambda it: it.crop((0, it.height // 50, it.width - it.width // 50, it.height)),
    "trimmed by 1% and halved": lambda it: it.crop((it.width // 100, 0, *it.size)).reduce(2),
}


def scaled(picture: Picture, factor: float, method: Image.Resampling) -> Picture:
    return picture.resize((round(picture.width * factor), round(picture.height * factor)), method)


def photographs() -> Iterator[Picture]:
    paths = [Path(skimage.data.data_dir, name) for name in SAMPLES.split()]
    for path in paths + sorted(Path("/usr/share/backgrounds/mate/nature").iterdir()):
        yield Image.open(path).convert("RGB")


def screens(width: int, height: int) -> Iterator[Picture]:
    """Three screens full of text, which differ in one word."""
    font, size = ImageFont.load_default(height // 60), height // 60
    screen = Image.new("RGB", (width, height), "white")
    for top in range(3 * size, height - size, size * 3 // 2):
        ImageDraw.Draw(screen).text((size, top), words(40), "black", font)
    for word in "saved", "moved", "lost":
        copy = screen.copy()
        ImageDraw.Draw(copy).text((size, size), f"The file was {word}", "black", font)
        yield copy


def labels(width: int, height: int) -> Iterator[Picture]:
    """Thirty labels, each of which differs from several others in one digit."""
    font = ImageFont.load_default(3 * height)
    for number in range(3800, 3830):
        label = Image.new("RGB", (4 * width, 4 * height), "ivory")
        ImageDraw.Draw(label).text(
            (height + RANDOM.randint(0, 2), 0), f"AB-{number}", "black", font
        )
        yield label.resize((width, height), Image.Resampling.LANCZOS)


def words(count: int) -> str:
    return " ".join(
        "".join(RANDOM.choices("etaoinshrdlu", k=RANDOM.randint(2, 8))) for _ in range(count)
    )


def page(width: int, height: int, size: int, paper: str, ink: str) -> Picture:
    sheet, font = Image.new("RGB", (width, height), paper), ImageFont.load_default(size)
    for top in range(2 * size, height - 2 * size, 2 * size):
        ImageDraw.Draw(sheet).text((2 * size, top), words(RANDOM.randint(3, 12)), ink, font)
    return sheet


def chart() -> Picture:
    sheet = Image.new("RGB", (800, 600), "white")
    draw = ImageDraw.Draw(sheet)
    for top in range(40, 600, 60):
        draw.line((40, top, 800, top), "silver")
        draw.text((8, top - 6), str(600 - top), "black")
    for left in range(60, 760, 50):
        colour = RANDOM.choice(["steelblue", "darkorange", "seagreen"])
        draw.rectangle((left, RANDOM.randint(50, 540), left + 30, 580), colour)
    return sheet


def with_two_numbers(sheet: Picture, size: int, paper: str, ink: str) -> Iterator[Picture]:
    """The sheet twice, with numbers that differ in one digit, often at an edge or in a corner."""
    spare_x, spare_y = sheet.width - 4 * size, sheet.height - size * 5 // 4
    x, y = (RANDOM.choice([0, RANDOM.randint(0, spare), spare]) for spare in (spare_x, spare_y))
    for digit in RANDOM.choice(["05", "08", "68", "38", "56", "17"]):
        copy = sheet.copy()
        ImageDraw.Draw(copy).rectangle((x, y, x + 4 * size, y + size * 5 // 4), paper)
        ImageDraw.Draw(copy).text((x, y), f"No. 6{digit}", ink, ImageFont.load_default(size))
        yield copy


def scanned(sheet: Picture, grain: float, shadow: float) -> Picture:
    """A little blurred, with fresh grain, and darker to the right by the share `shadow`."""
    pixels = np.asarray(sheet.filter(ImageFilter.GaussianBlur(0.6)))
    light = 1 - shadow * np.linspace(0, 1, sheet.width)[:, None] ** 2
    noise = np.random.default_rng(RANDOM.getrandbits(32)).normal(0, grain, (*pixels.shape[:2], 1))
    return Image.fromarray(np.clip(pixels * light + noise, 0, 255).astype("u1"))


def printed_matter(photo: Picture) -> Iterator[tuple[str, list[Picture]]]:
    """Pairs that differ in one digit, in print of 12 to 40 pixels."""
    size, scale, grain = RANDOM.randint(12, 20), RANDOM.choice([1, 1, 2]), RANDOM.uniform(2, 10)
    for kind, width, height, paper, ink, shadow in [
        ("a grainy scan of a form", 850, 1100, "#e8e8e8", "#202020", 0),
        ("a faded receipt", 400, 900, "#ebe6d7", "#787878", 0),
        ("a page photographed in uneven light", 900, 700, "#e1d7c3", "#322d32", 0.4),
    ]:
        sheet = page(scale * width, scale * height, scale * size, paper, ink)
        pair = with_two_numbers(sheet, scale * size, paper, ink)
        yield kind, [scanned(it, grain, shadow) for it in pair]
    yield "a chart", list(with_two_numbers(chart(), size, "white", "black"))
    yield "a photograph with a caption", list(with_two_numbers(photo, size, "#333", "orange"))


def lookalikes(photo: Picture) -> Iterator[tuple[str, Picture]]:
    """Other pictures that are easily taken for this one."""
    pixels = np.asarray(photo)
    rows, columns = np.indices(pixels.shape[:2])
    ripple = photo.width / 100 * np.sin(rows / photo.height * 12)
    moved = np.clip(columns + ripple, 0, photo.width - 1).astype(int)
    yield "rippled by 1%, as the next slice of a scan is", Image.fromarray(pixels[rows, moved])
    yield "shaken by a pixel", Image.fromarray(pixels[rows, np.maximum(columns - 1, 0)])
    # A grey picture is rightly a copy of itself in any colours.
    if np.ptp(pixels, axis=2).any():
        yield "with red and blue exchanged", Image.fromarray(pixels[..., ::-1])
        tinted = np.clip(pixels + np.array([30, -15, 0]), 0, 255).astype("u1")
        yield "tinted by 30 levels", Image.fromarray(tinted)


def write_set(folder: Path) -> None:
    """A file's name is `picture+kind+transform`. Files of one picture belong together."""

    def save(picture: Picture, name: str, kind: str) -> None:
        turn = RANDOM.choice(list(TURNS))
        method = TURNS[turn]
        quality = 30 if "quality 30" in kind else RANDOM.randint(60, 90)
        turned = picture if method is None else picture.transpose(method)
        extension = "webp" if "WebP" in kind else "jpg"
        turned.save(folder / f"{name}+{kind}+{turn}.{extension}", quality=quality)

    # The originals sort first, so that each transform is measured from them.
    for number, photo in enumerate(photographs()):
        photo.save(folder / f"photo{number}++identity.png", compress_level=1)
        for kind, edit in EDITS.items():
            save(edit(photo), f"photo{number}", kind)
        for other, (kind, picture) in enumerate(lookalikes(photo)):
            save(picture, f"unlike{number}-{other}", kind)
    for width, height in (1280, 720), (1920, 1080), (2560, 1440), (3840, 2160):
        for number, screen in enumerate(screens(width, height)):
            screen.save(folder / f"screen{height}-{number}++identity.png", compress_level=1)
            save(screen, f"screen{height}-{number}", SCREEN)
    for width, height in (64, 16), (400, 100):
        for number, label in enumerate(labels(width, height)):
            save(label, f"label{height}-{number}", "a label that differs in one digit")


def write_printed_matter(folder: Path) -> None:
    """Each sheet has a folder with the original, a copy, and its twin after the same edit."""
    for number, photo in zip(range(SHEETS), itertools.cycle(photographs())):
        for kind, (original, twin) in printed_matter(photo):
            edit, sheet = RANDOM.choice(PRINT_EDITS), folder / kind / str(number)
            quality = 30 if "quality 30" in edit else RANDOM.randint(60, 90)
            sheet.mkdir(parents=True)
            original.save(sheet / "original.jpg", quality=RANDOM.randint(60, 95))
            EDITS[edit](Image.open(sheet / "original.jpg")).save(
                sheet / "copy.jpg", quality=quality
            )
            EDITS[edit](twin).save(sheet / "twin.jpg", quality=quality)


def groups_among(*paths: Path) -> Any:
    command = ["target/release/gridsym", "dupes", "--similar", "--json", *map(str, paths)]
    return json.loads(subprocess.run(command, capture_output=True, check=False).stdout)["groups"]


def report_printed_matter(folder: Path) -> None:
    print("\n| Picture | How many | Copies missed | Twins wrongly grouped |\n|---|---|---|---|")
    for kind in sorted(folder.iterdir()):
        sheets = list(kind.iterdir())
        missed = sum(not groups_among(it / "original.jpg", it / "copy.jpg") for it in sheets)
        false = sum(len(groups_among(it / "original.jpg", it / "twin.jpg")) for it in sheets)
        print(f"| {kind.name} | {len(sheets)} | {missed} | {false} |")


def report(folder: Path) -> None:
    files = Counter(path.stem.split("+")[1] for path in sorted(folder.iterdir()))
    found, misturned, false = Counter[str](), Counter[str](), Counter[str]()
    for group in groups_among(folder):
        names = [Path(file["path"]).stem.split("+") for file in group["files"]]
        for (picture, kind, turn), file in zip(names, group["files"], strict=True):
            if names[0] == [picture, "", "identity"]:
                found[kind] += 1
                misturned[kind] += file["transform"] != turn
            false[kind or SCREEN] += picture != names[0][0]

    print(
        "| Files | How many | Missed | Wrong transform | Wrongly grouped |\n|---|---|---|---|---|"
    )
    for kind in [*EDITS, *sorted(set(files) - {"", *EDITS})]:
        is_copy = kind in EDITS or kind == SCREEN
        errors = f"{files[kind] - found[kind]} | {misturned[kind]}" if is_copy else "– | –"
        print(f"| {kind} | {files[kind]} | {errors} | {false[kind]} |")


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(sys.argv[1] if len(sys.argv) > 1 else scratch)
        edited, printed = folder / "edited", folder / "printed"
        if not edited.exists():
            edited.mkdir(parents=True)
            write_set(edited)
            write_printed_matter(printed)
        report(edited)
        report_printed_matter(printed)


if __name__ == "__main__":
    main()
