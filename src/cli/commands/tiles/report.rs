//! What `tiles` prints.

use std::path::PathBuf;

use crate::{
    Transform,
    cli::{
        draw, input, json,
        style::{BAD, GOOD, STRONG, paint},
    },
    contest::lesson::{
        Language::English,
        grammar::{self, count},
    },
    engine::geometry::Size,
    tasks::tiles::{Allow, Cut, Lattice, Slot, Tileset, advice::Redraw, near::NearPair},
};

/// Of a tile that is used more often, the other uses are only counted.
const NAMED_USES: usize = 4;

pub fn counts(cut: &Cut, counts: [usize; 5], chosen: Allow) -> String {
    let (tiles, tile) = (count(cut.positions(), "tile"), cut.lattice.tile);
    let whence = match &cut.sheets[..] {
        [only] => format!("{} across and {} down", only.shape.width, only.shape.height),
        several => format!("in {} images", several.len()),
    };
    let mut text = format!("{tiles} of {tile} pixels, {whence}\n\n--allow  distinct\n");
    for ((name, allow), needed) in Allow::NAMED.into_iter().zip(counts) {
        let line = format!("{name:<8} {needed:>8}");
        text += &if allow == chosen { paint(STRONG, line + "  <") } else { line };
        text.push('\n');
    }
    text
}

pub fn advice(tileset: &Tileset, redraws: &[Redraw], most: usize, images: &[PathBuf]) -> String {
    if redraws.is_empty() {
        return format!("\nNo tile is within {} of another.\n", count(most, "pixel"));
    }
    let name = |Slot { sheet, at }| match images {
        [_] => draw::place(at),
        _ => format!("{} of {}", draw::place(at), input::name(&images[sheet])),
    };
    let times = |tile| match tileset.uses(tile).len() {
        1 => "used once".into(),
        uses => format!("used {uses} times"),
    };
    let saved = count(redraws.iter().filter(|it| it.instead_of.is_none()).count(), "tile");
    let mut text = format!("\nRedraw these to save {saved}. Rows and columns count tiles.\n");
    let digits = redraws.len().to_string().len();
    let indent = " ".repeat(digits + 4);
    for (number, &Redraw { tile, model, transform, differing, instead_of }) in (1..).zip(redraws) {
        let or = instead_of.map_or_else(String::new, |other| format!("instead of {}, ", other + 1));
        let how = if transform == Transform::Identity {
            String::new()
        } else {
            format!("{transform} of ")
        };
        let first = name(tileset.first_use(tile));
        text += &format!("  {number:>digits$}. {or}{first} ({})\n", times(tile));
        for position in tileset.uses(tile).take(NAMED_USES).skip(1) {
            text += &format!("{indent}  also {}\n", name(tileset.cut.slot(position)));
        }
        if let more @ 1.. = tileset.uses(tile).len().saturating_sub(NAMED_USES) {
            text += &format!("{indent}  and {more} more\n");
        }
        let (pixels, first) = (count(differing, "pixel"), name(tileset.first_use(model)));
        text += &format!("{indent}is {pixels} from {how}{first} ({})\n", times(model));
    }
    text
}

pub fn budget(budget: usize, needed: usize) -> String {
    let verdict = match needed.saturating_sub(budget) {
        0 => paint(GOOD, format_args!("Within the budget of {budget}.")),
        over => paint(BAD, format_args!("Over the budget of {budget} by {over}.")),
    };
    format!("\n{verdict}\n")
}

pub fn pair<'a>(tileset: &Tileset, near: &NearPair, images: &'a [PathBuf]) -> json::Near<'a> {
    let [a, b] = [near.a, near.b].map(|tile| tileset.first_use(tile));
    let path = |slot: Slot| json::path(&images[slot.sheet]);
    json::Near {
        a: tileset.cut.lattice.corner(a.at),
        b: tileset.cut.lattice.corner(b.at),
        transform: json::Name(near.transform),
        differing: near.differing,
        uses: json::Pair { a: tileset.uses(near.a).len(), b: tileset.uses(near.b).len() },
        images: (images.len() > 1).then(|| json::Pair { a: path(a), b: path(b) }),
    }
}

/// Why an image cannot be cut, and how it could be.
pub fn misfit(lattice: Lattice, image @ Size { width, height }: Size) -> String {
    let Lattice { tile, margin, spacing } = lattice;
    let sizes =
        |sides: &[usize], asked| grammar::list(English, lattice.sizes_that_fit(sides, asked), "or");
    let mut offers = Vec::new();
    let (square, wide, high) = (
        sizes(&[width, height], tile.width),
        sizes(&[width], tile.width),
        sizes(&[height], tile.height),
    );
    if tile.width == tile.height && !square.is_empty() {
        offers.push(format!("--size can be {square}"));
    } else if !wide.is_empty() && !high.is_empty() {
        offers.push(format!("they can be {wide} wide, and {high} high"));
    }
    let flags = |it: Lattice| format!("--margin {} --spacing {}", it.margin, it.spacing);
    let gaps = grammar::list(English, lattice.gaps_that_fit(image).into_iter().map(flags), "or");
    if !gaps.is_empty() {
        offers.push(format!("this size fits with {gaps}"));
    }
    let with =
        if margin > 0 || spacing > 0 { format!(" with {}", flags(lattice)) } else { String::new() };
    let problem = format!("tiles of {tile}{with} do not divide its {image} pixels");
    offers.insert(0, problem);
    offers.join("; ")
}
