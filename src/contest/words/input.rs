//! The words for input that is no case.

use std::fmt;

use super::{Language, grammar::count, say, sentence};
use crate::contest::error::{Fault, OddLine, ReadError, Shortfall};

impl fmt::Display for ReadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&error(Language::English, self))
    }
}

pub fn error(language: Language, error: &ReadError) -> String {
    let (line, column, cause) = (error.line(), error.column(), cause(language, error.fault()));
    say!(language, "line {line}, column {column}: {cause}", "第 {line} 行第 {column} 列：{cause}")
}

fn cause(language: Language, fault: &Fault) -> String {
    sentence! { language, fault;
        Fault::Io(_) => "the input cannot be read", "无法读取输入";
        Fault::Encoding => "this is not UTF-8 text, nor UTF-16 with a byte-order mark; save it as UTF-8",
            "这不是 UTF-8 文本，也不是带 BOM 的 UTF-16；请另存为 UTF-8";
        Fault::Symbol(symbol) => "{symbol:?} is neither '@' nor '-'",
            "{symbol:?} 既不是 '@' 也不是 '-'";
        Fault::LongDash(dash) => "{dash:?} is a long dash, which web pages print for '--' or '---'; type the hyphens",
            "{dash:?} 是破折号，网页常把 '--' 或 '---' 显示成它；请改回减号";
        Fault::AfterCtrlZ => "more follows this Ctrl-Z, which marks the end of a file",
            "Ctrl-Z 表示文件结束，但它后面还有内容";
        Fault::Empty => "the input is empty; a case starts with its size, N",
            "输入是空的；一组数据应以边长 N 开头";
        Fault::NoSize(symbol) => "a case starts with its size, a whole number of 1 or more, not with {symbol:?}",
            "开头应是边长 N（正整数），而不是 {symbol:?}";
        Fault::Surplus(symbol) => "the case before is complete, so a new size should stand here, not {symbol:?}",
            "上一组数据已经读完，这里应是新的 N，而不是 {symbol:?}";
        Fault::Zero => "the size is 0, but must be 1 or more", "N 不能是 0，至少要是 1";
        Fault::TooLarge(limit) => "a pattern of this size is over the limit of {limit} cells",
            "这么大的图案超过了 {limit} 个格子的上限";
        Fault::Short(shortfall) => { too_few_cells(language, shortfall) };
        Fault::ShortAfterOddLine(odd, shortfall) => {
            odd_line(language, odd, too_few_cells(language, shortfall))
        };
        Fault::TrailingAfterOddLine(odd) => {
            odd_line(language, odd, say!(language, "cells are left over at the end", "最后多出了格子"))
        };
        Fault::Trailing => "more follows the case", "这组数据后面还有多余的内容";
    }
}

fn odd_line(language: Language, &OddLine { cells, size, .. }: &OddLine, result: String) -> String {
    let counted = count(cells, "cell");
    say!(
        language,
        "this line has {counted}, but a row has {size}, and {result}",
        "这一行有 {cells} 个格子，而每行应有 {size} 个；{result}"
    )
}

fn too_few_cells(language: Language, &Shortfall { size, read, at_end }: &Shortfall) -> String {
    let cells = 2 * (size as u128).pow(2);
    let event = match at_end {
        true => say!(language, "the input ends", "输入就结束了"),
        false => say!(language, "a number comes", "就遇到了数字"),
    };
    say!(
        language,
        "{event} after {read} of the {cells} cells of two {size}×{size} patterns",
        "两个 {size}×{size} 的图案共需 {cells} 个格子，只读到 {read} 个{event}"
    )
}
