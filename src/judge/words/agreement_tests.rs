//! The sentences of a report, held against its own table and example.

use super::Report;
use crate::{
    Transform::{self, *},
    TransformSet,
    contest::{
        Answer, Case,
        words::{Language, names::listed},
    },
    judge::{
        judgement::Judgement,
        tests::{RIGHT, judge},
    },
};

#[derive(Clone)]
struct Solution {
    tests: Vec<(u8, Transform)>,
    otherwise: &'static str,
    prompt: &'static str,
    stops: bool,
    overlooks_a_cell: bool,
    gives_up_at: usize,
}

impl Solution {
    fn prints(&self, case: &Case) -> String {
        let fits = |test: &&(u8, Transform)| {
            let differing =
                crate::difference(test.1, case.before(), case.after()).unwrap().differing;
            differing <= usize::from(self.overlooks_a_cell && case.size() > 2)
                && case.size() != self.gives_up_at
        };
        let fitting = self.tests.iter().filter(fits).take(if self.stops { 1 } else { 8 });
        let digits = String::from_iter(fitting.map(|test| test.0.to_string()));
        format!("{}{}", self.prompt, if digits.is_empty() { self.otherwise } else { &digits })
    }

    fn mistakes_for(&mut self, a: Transform, b: Transform) {
        for (_, tested) in &mut self.tests {
            *tested = if *tested == a {
                b
            } else if *tested == b {
                a
            } else {
                *tested
            };
        }
    }

    fn omits(&mut self, omitted: impl Into<TransformSet> + Copy) {
        self.tests.retain(|test| !omitted.into().contains(test.1));
    }
}

const SLIPS: [fn(&mut Solution); 21] = [
    |it| it.tests.rotate_right(1),
    |it| it.tests.reverse(),
    |it| it.tests.sort_by_key(|test| test.0 != 4),
    |it| it.omits(FlipTb),
    |it| it.omits(Transpose),
    |it| it.omits([FlipTb, Transverse]),
    |it| it.omits(Identity),
    |it| it.omits(Rot180),
    |it| it.omits(!TransformSet::ROTATIONS),
    |it| it.omits(!TransformSet::FLIPS),
    |it| it.omits(!TransformSet::from([Identity, Transpose])),
    |it| it.mistakes_for(Rot90Cw, Rot270Cw),
    |it| it.mistakes_for(FlipLr, FlipTb),
    |it| it.mistakes_for(Rot180, Transverse),
    |it| it.tests.iter_mut().filter(|test| test.0 == 4).for_each(|test| test.1 = Identity),
    |it| it.otherwise = "6",
    |it| it.otherwise = "",
    |it| it.prompt = "n=",
    |it| it.stops = false,
    |it| it.overlooks_a_cell = true,
    |it| it.gives_up_at = 3,
];

/// Whether a sentence is true of the table. One of a kind that is not known here fails the test.
fn agrees(sentence: &str, judgement: &Judgement) -> bool {
    let (table, example) = (judgement.table().unwrap(), judgement.example().unwrap());
    let printed = |transform| {
        let column = table.columns.iter().find(|it| it.transform == transform).unwrap();
        column.printed.as_deref().unwrap()
    };
    let gives = |transform, digit: &str| printed(Some(transform)) == digit;
    let misses = |transform| !gives(transform, &Answer::from(transform).to_string());
    let plain = |text: &str| text.replace(", then ", "+").replace(" clockwise", "");
    let named = |name: &str| {
        let is_named = |&it: &Transform| listed(Language::English, [Some(it)], "") == name;
        Transform::ALL.into_iter().find(is_named).unwrap_or_else(|| panic!("{name} in {sentence}"))
    };
    let after = |start| sentence.strip_prefix(start);
    let has_run = |size: usize, passed| {
        judgement.runs.iter().filter(|it| it.case.size() == size).all(|it| it.passed()) == passed
    };
    let has_size =
        |text: &str, size: usize| text.split([' ', ',']).any(|it| it == size.to_string());

    if let Some(names) = after("It never recognises ") {
        return match names.split(':').next().unwrap() {
            "4 or 5" => (!TransformSet::ROTATIONS).iter().all(misses),
            "1, 2, 3 or 4, nor most of 5" => {
                [Rot90Cw, Rot180, Rot270Cw, FlipLr].into_iter().all(misses)
            }
            names => names.replace(" or ", ", ").split(", ").map(named).all(misses),
        };
    } else if let Some(tests) = after("Its test for ") {
        return tests.split(", and its test for ").all(|test| {
            let transform = named(&plain(test.split('"').nth(1).unwrap()));
            gives(transform, &test[..1]) == test.contains("accepts")
        });
    } else if let Some(rest) = after("In a case where several numbers fit, it prints ") {
        let is_shown =
            |run: &crate::judge::Run| run.case.matches().len() > 1 && run.outcome.printed == rest;
        return is_shown(example);
    } else if let Some(rest) = after("The smallest, ") {
        return rest.starts_with(&example.case.answer().to_string());
    } else if let Some(rest) = after("Where nothing matches it prints ") {
        return printed(None) == rest.trim_end_matches(", not 7").replace("nothing", "");
    } else if let Some(sizes) = after("It fails only when N is ") {
        return (1..=10).all(|size| has_run(size, !has_size(sizes, size)));
    } else if let Some(sizes) = after("It is right only when N is ") {
        return (1..=10).all(|size| has_run(size, has_size(sizes, size)));
    } else if let Some(rest) = after("When N is ") {
        return (1..=10)
            .all(|size| !has_size(rest, size) || has_run(size, false) && table.size != size);
    } else if let Some(rest) = after("For one case it printed ") {
        return judgement.runs.iter().any(|it| rest.trim_matches('"') == it.outcome.printed);
    }
    let columns =
        || table.columns.iter().map(|it| (it.printed.as_deref().unwrap(), it.right.to_string()));
    match sentence.split(':').next().unwrap() {
        "It exchanges 1 and 3" => gives(Rot90Cw, "3") && gives(Rot270Cw, "1"),
        "It gives 4 for an exchange of top and bottom, where 5 is right" => gives(FlipTb, "4"),
        "Where only \"unchanged\" fits, it does not print 6, or not 6 alone" => misses(Identity),
        "Its mirror changes nothing" => gives(Identity, "4") && misses(FlipLr),
        "It prints every number that fits" => columns().all(|(printed, right)| printed == right),
        "Its last digit is always right, but something comes before it" => {
            columns().all(|(printed, right)| printed.ends_with(&right))
        }
        "It finds a match where some cells differ" => {
            example.number() < Some(example.case.answer().code())
        }
        "For some cases it prints nothing" => {
            judgement.runs.iter().any(|it| it.outcome.printed.is_empty())
        }
        "Its answers fit no single common mistake" => judgement.mistakes.is_empty(),
        _ => panic!("{sentence}"),
    }
}

#[test]
fn the_sentences_agree_with_the_table_for_every_pair_of_mistakes() {
    let sound = Solution {
        tests: RIGHT.into(),
        otherwise: "7",
        prompt: "",
        stops: true,
        overlooks_a_cell: false,
        gives_up_at: 0,
    };
    for (first, second) in (0..SLIPS.len()).flat_map(|it| (0..=it).map(move |other| (other, it))) {
        let mut solution = sound.clone();
        SLIPS[first](&mut solution);
        if second != first {
            SLIPS[second](&mut solution);
        }
        let judgement = judge(|case| solution.prints(case));
        let [english, chinese] = Language::NAMED.map(|(_, it)| Report::new(it, &judgement, false));
        assert!(!english.findings.is_empty(), "{first} and {second}");
        for finding in english.findings {
            for sentence in finding.advice.seen.trim_end_matches('.').split(". ") {
                assert!(agrees(sentence, &judgement), "{first} and {second}: {sentence}");
            }
        }
        assert!(chinese.findings.iter().all(|it| !it.advice.seen.contains("再不改变")));
    }
}
