//! What the names in a line stand for, as far as the line tells.

use std::cmp::Ordering;

use super::{error::FormulaError, expression::Expression, loops::Loop};

const SIZES: &str = "n m size sz siz len length strlen side width height w h dim";
/// The last few of each are Chinese, in pinyin.
const BEFORE: &str = "a s before bef src source old orig origin original ori org start st from first \
    in input pre prev begin init initial qian yuan";
const AFTER: &str = "b t e after aft dst dest target tar new end ed to second out output res result \
    ans final goal aim hou mubiao";

/// The two variables of the loops, outer first, and the name for N if the line has one.
pub struct Variables {
    pub counters: [String; 2],
    pub size: Option<String>,
}

impl Variables {
    /// Whatever is no counter must be the size.
    pub fn of(indices: &[&Expression], loops: &[Loop]) -> Result<Self, FormulaError> {
        let bounds = loops.iter().flat_map(|it| [&it.first, &it.end]);
        let mut names = Vec::new();
        for (name, _) in indices.iter().copied().chain(bounds).flat_map(Expression::names) {
            if !names.contains(&name) {
                names.push(name);
            }
        }
        // N is never a whole index, nor subtracted.
        let acts_as_counter = |name: &str| {
            indices.iter().any(|index| {
                matches!(index, Expression::Name(it) if it == name)
                    || index.names().contains(&(name, true))
            })
        };
        let mut counters = Vec::from_iter(loops.iter().map(|it| &*it.counter));
        names.retain(|name| !counters.contains(name));
        names.sort_by_key(|name| (!acts_as_counter(name), is_usual_size(name)));
        while counters.len() < 2
            && names.first().is_some_and(|it| acts_as_counter(it) || !is_usual_size(it))
        {
            counters.push(names.remove(0));
        }
        let is_doubtful =
            |name: &&&str| !is_usual_size(name) && (names.len() > 1 || acts_as_counter(name));
        if let Some(name) = names.iter().find(is_doubtful) {
            return Err(FormulaError::UnknownName((*name).into()));
        }
        // A line that forgets to use one of its counters does not tell its name.
        for usual in ["i", "j"] {
            if counters.len() < 2 && !counters.contains(&usual) {
                counters.insert(
                    if usual == "i" && loops.is_empty() { 0 } else { counters.len() },
                    usual,
                );
            }
        }
        Ok(Self {
            counters: [counters[0].into(), counters[1].into()],
            size: names.first().map(|&it| it.into()),
        })
    }
}

/// Whether `left` is likelier than `right` to hold the pattern before, and whether that is a mere guess.
pub fn is_before(left: &str, right: &str) -> (bool, bool) {
    let lean = |name| count_among(AFTER, name).cmp(&count_among(BEFORE, name));
    let (left_lean, right_lean) = (lean(left), lean(right));
    let is_plain = left_lean == right_lean.reverse() && left_lean != Ordering::Equal;
    ((left_lean, left) < (right_lean, right), !is_plain)
}

fn is_usual_size(name: &str) -> bool {
    count_among(SIZES, name) > 0
}

/// How many words of `name` are in `list`. `gridBefore`, `grid_before` and `grid.before` have two words.
fn count_among(list: &str, name: &str) -> usize {
    let mut spaced = String::new();
    for symbol in name.chars() {
        if symbol.is_uppercase() && spaced.ends_with(char::is_lowercase) {
            spaced.push(' ');
        }
        spaced.push(symbol);
    }
    let is_listed = |word: &&str| list.split(' ').any(|it| it.eq_ignore_ascii_case(word));
    spaced.split(|symbol: char| !symbol.is_alphabetic()).filter(is_listed).count()
}
