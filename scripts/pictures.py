"""Draws the example images and the pictures in docs/, from art of the project's own.

Run it from the project's root, after `cargo build --release`. It needs Pillow and DejaVu Sans Mono.
"""

import random
import subprocess
import tempfile
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont

GRIDSYM = "target/release/gridsym"
FONT = ImageFont.truetype("DejaVuSansMono.ttf", 15)
INKS = {".": "6abe5a", ",": "4f9e48", "s": "ecd79a", "w": "4a90d9", "~": "a8d8f8", "o": "f28c28", "k": "22203a", "f": "ffffff"}
FISH = "wwwwwwww~www wwwwooowww~w owwooooooww~ ooooooofkoww ooooooooooow owwooooookww wwwwowwwwwww wwwwwwwwwwww"
KEY = "ssssssssssss skkkksssssss sksskkkkkkks skssksssksks skkkksssksks ssssssssssks ssssssssssss ssssssssssss"
TILES = {
    "g": "........ ..,..... ........ ......,. ........ .,...... ....,... ........",
    "w": "wwwwwwww w~~wwwww wwwwwwww wwwwwwww wwww~~ww wwwwwwww wwwwwwww wwwwwwww",
    "e": "........ ..,..... ss..ssss ssssssss ~~ss~~~~ ww~~wwww wwwwwwww wwwwwwww",
    "c": "........ .,...... .....sss ...sssss ...ss~~~ ..ss~www ..ss~www ..ss~www",
    "f": "........ ..f..... .fof.... ..f..... ..,..f.. ..,.fof. .....f.. .....,..",
}
# Each word is a tile and the EXIF number of its transform.
POND = """
g1 g1 f1 g1 g1 g1 g1 g1 f2 g1
g1 c1 e1 e1 e2 e1 e1 c2 g1 g1
f2 e5 w1 w1 w1 w1 w1 e6 g1 f1
g1 e8 w1 w1 w1 w1 w1 e7 g1 g1
g1 c4 e4 e3 e4 e4 e3 c3 f1 g1
g1 g1 g1 f1 g1 g1 g1 g1 g1 g1
"""
NAMES = "identity rot90cw rot180 rot270cw flip-lr flip-tb transpose transverse".split()


def gridsym(*arguments: str | Path) -> str:
    done = subprocess.run([GRIDSYM, *arguments], capture_output=True, text=True, check=False)
    if done.returncode > 1:
        raise SystemExit(done.stderr)
    return done.stdout


def art(rows: str) -> Image.Image:
    lines = rows.split()
    image = Image.frombytes("P", (len(lines[0]), len(lines)), bytes(list(INKS).index(ink) for ink in "".join(lines)))
    image.putpalette(bytes.fromhex("".join(INKS.values())))
    return image


def zoomed(image: Image.Image, factor: int) -> Image.Image:
    return image.resize((image.width * factor, image.height * factor), Image.Resampling.NEAREST)


def pond(scratch: Path) -> Image.Image:
    rows = [line.split() for line in POND.strip().splitlines()]
    image = art("." * 8).resize((8 * len(rows[0]), 8 * len(rows)))
    for y, row in enumerate(rows):
        for x, word in enumerate(row):
            art(TILES[word[0]]).save(scratch / "tile.png")
            gridsym("apply", f"exif:{word[1]}", scratch / "tile.png", "-o", scratch / "tile.png")
            image.paste(Image.open(scratch / "tile.png"), (8 * x, 8 * y))
    image.putpixel((43, 38), list(INKS).index(","))  # A slip of the pen, for --near to find.
    return image


def gallery(pictures: dict[str, Image.Image]) -> Image.Image:
    """Pictures in a row, each under its caption."""
    widths = [max(picture.width, int(FONT.getlength(caption))) + 20 for caption, picture in pictures.items()]
    page = Image.new("RGB", (sum(widths) + 20, max(picture.height for picture in pictures.values()) + 50), "white")
    for index, (caption, picture) in enumerate(pictures.items()):
        left = 20 + sum(widths[:index])
        ImageDraw.Draw(page).text((left, 8), caption, "black", FONT)
        page.paste(picture, (left, 32))
    return page


def clouds(seed: int) -> Image.Image:
    """Smooth enough to stand for a photograph."""
    dots = Image.frombytes("RGB", (16, 12), random.Random(seed).randbytes(16 * 12 * 3))
    return dots.resize((160, 120), Image.Resampling.BICUBIC)


def photos() -> None:
    """A training set and a test set, with one leak."""
    leak = clouds(1).crop((3, 0, 160, 118)).transpose(Image.Transpose.ROTATE_90)
    for name, picture in {"train/1": clouds(1), "train/2": clouds(2), "test/1": leak, "test/2": clouds(3)}.items():
        path = Path(f"examples/photos/{name}.jpg")
        path.parent.mkdir(parents=True, exist_ok=True)
        picture.save(path)


def main(scratch: Path) -> None:
    zoomed(art(FISH), 4).save(scratch / "fish.png")
    for name in NAMES:
        gridsym("apply", name, scratch / "fish.png", "-o", f"docs/img/{name}.png")

    sprites = Path("examples/sprites")
    art(FISH).save(sprites / "fish.png")
    art(FISH).convert("RGB").transpose(Image.Transpose.ROTATE_90).save(sprites / "jump.bmp")
    art(FISH.replace("fk", "kk")).transpose(Image.Transpose.FLIP_LEFT_RIGHT).save(sprites / "wink.png")
    art(KEY).save(sprites / "key.png")
    art(KEY).transpose(Image.Transpose.ROTATE_180).save(sprites / "lock.gif")
    gallery({path.name: zoomed(Image.open(path), 8) for path in sorted(sprites.iterdir())}).save("docs/img/dupes.png")

    photos()
    pond(scratch).save("examples/pond.png")
    gridsym("tiles", "examples/pond.png", "-o", scratch / "pond.tmx")
    shown = {"pond.png": Path("examples/pond.png"), "pond.tileset.png": scratch / "pond.tileset.png"}
    gallery({name: zoomed(Image.open(path), 5) for name, path in shown.items()}).save("docs/img/tiles.png")
    gridsym("tiles", "examples/pond.png", "--near", "2", "--diff", "docs/img/tiles-diff.png")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        main(Path(folder))
