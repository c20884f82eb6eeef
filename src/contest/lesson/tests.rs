use std::time::Duration;

use super::{advice::Advice, *};
use crate::{
    Transform::*,
    TransformSet,
    contest::{
        judging::{Concern, Crash, Ending, Missed, Mistake, Outcome, Run},
        suite::sample,
    },
};

#[test]
fn every_finding_has_two_sentences_of_its_own_in_each_language() {
    let missed = |transforms: TransformSet| {
        Mistake::AnswerMissed(Missed { transforms, instead_of_seven: Some("6".into()) })
    };
    let mistakes = [
        Mistake::LineEnds,
        Mistake::NoOutput,
        Mistake::Constant("7".into()),
        Mistake::SeveralAnswers,
        Mistake::Format("\n1".into()),
        Mistake::Size([9, 10].into()),
        Mistake::Priority { right: 1, printed: 6 },
        Mistake::IncompleteCombination(Transpose.into()),
        Mistake::UnchangedMissed,
        Mistake::CounterClockwise,
        Mistake::MirrorAxis,
        Mistake::WrongFormula { misnumbered: vec![(Identity, 4)], missed: FlipLr.into() },
        Mistake::WrongFormula { misnumbered: vec![(Transverse, 2)], missed: Rot180.into() },
        missed(TransformSet::EMPTY),
        missed(!TransformSet::ROTATIONS),
        missed(!TransformSet::FLIPS),
        missed(Rot180.into()),
        Mistake::PartialComparison([1].into()),
        Mistake::PartialComparison([5].into()),
    ];
    let concerns = [
        Concern::LineEnds { crlf: true },
        Concern::OutOfBounds(Some(10)),
        Concern::MissingReturn { happened: true },
        Concern::Undefined("x".into()),
        Concern::MixedIo { reads_file: true },
        Concern::UsacoHeader,
        Concern::JavaClass("A".into()),
        Concern::Standard { usual: "c++14", needed: "c++98" },
        Concern::Unstable([Some("1".into()), None]),
        Concern::LineNumbers,
        Concern::FullWidth('；'),
        Concern::WindowsOnly("gets_s"),
        Concern::Encoding,
    ];
    let runs =
        [Ending::Crashed(Crash::BadMemory), Ending::TimedOut, Ending::Flooded].map(|ending| Run {
            case: sample(),
            outcome: Outcome::new(ending, "", None, String::new()),
        });
    let mut said = std::collections::HashSet::new();
    for (_, language) in Language::NAMED {
        let mut all = vec![
            failures::does_not_build(language),
            failures::not_an_answer(language, "\x1b[2J"),
            failures::unexplained(language),
        ];
        let limit = Duration::from_secs(2);
        all.extend(runs.iter().map(|run| failures::bad_ending(language, run, limit).unwrap()));
        all.extend(mistakes.iter().map(|mistake| mistakes::advice(language, mistake)));
        all.extend(concerns.iter().map(|concern| warnings::advice(language, concern)));
        for Advice { seen, likely } in all {
            for sentence in [&seen, &likely] {
                assert_eq!(
                    sentence.contains(|it| ('一'..='鿿').contains(&it)),
                    language == Language::Chinese,
                    "{sentence}"
                );
                assert!(!sentence.contains('\x1b'));
            }
            assert!(said.insert(seen.clone()), "{seen}");
        }
    }
}

#[test]
fn a_locale_chooses_the_language() {
    let languages = ["zh-CN", "zh_TW.UTF-8", "zh", "en-US", "zha", ""].map(Language::of_locale);
    assert_eq!(
        languages.map(|it| it == Language::Chinese),
        [true, true, true, false, false, false]
    );
}
