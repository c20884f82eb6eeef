use std::time::Duration;

use super::{advice::Advice, *};
use crate::{
    Transform::*,
    TransformSet,
    contest::words::Language,
    judge::{
        compiler::{refusal::Cause, typo::Typo},
        diagnosis::mistake::{Misnumbering, Missed, Mistake},
        judgement::Judgement,
        runs::{Crash, Exception, Limit, Limits},
        warning::Concern,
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
        Mistake::WrongFormula(Misnumbering {
            misnumbered: vec![(Identity, 4)],
            missed: FlipLr.into(),
        }),
        Mistake::WrongFormula(Misnumbering {
            misnumbered: vec![(Transverse, 2)],
            missed: Rot180.into(),
        }),
        Mistake::SizeAndOthers(1, vec![Mistake::UnchangedMissed]),
        Mistake::Size([1, 3, 4, 5, 6, 7, 8, 9, 10].into()),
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
        Concern::BadAddress(1),
        Concern::WrongType { wanted: "int*".into(), given: "int".into() },
        Concern::SplitOutput([6].into()),
        Concern::NotTheFiles { reads_stdin: true, prints: true },
        Concern::FileName("a".into()),
        Concern::Unsynced { stream: "cin", function: "scanf" },
        Concern::LibraryName("y1".into()),
        Concern::Python2 { was_stopped: true },
        Concern::Optimize,
        Concern::FullWidth('\u{200b}'),
        Concern::Slow { size: 1, time: Duration::from_secs(2) },
        Concern::FlushesInput { reads_characters: true },
    ];
    let typos = [
        Typo::Semicolon,
        Typo::SemicolonBeforeBrace,
        Typo::OpenBrace,
        Typo::SurplusBrace,
        Typo::Bracket,
        Typo::UnknownName("m".into()),
        Typo::NoNamespace("cin".into()),
        Typo::UnknownHeader("a.h".into()),
        Typo::NoMain,
        Typo::Indentation,
        Typo::Colon,
        Typo::SingleEquals,
        Typo::Other,
    ];
    let mut causes = vec![
        Cause::Overran(Limit::Time),
        Cause::Overran(Limit::Memory),
        Cause::Undeclared { name: "sort".into(), header: "algorithm".into() },
        Cause::OutdatedC,
    ];
    causes.extend(typos.map(Cause::Errors));
    let mut said = std::collections::HashSet::new();
    for (_, language) in Language::NAMED {
        let mut all = vec![
            failures::crash(language, 1, Crash::Status(1), None),
            failures::exception(
                language,
                1,
                Exception { name: "IndexError", message: "", line: None },
            ),
            failures::not_an_answer(language, "\x1b[2J"),
            failures::unexplained(language),
        ];
        let limits = [Limit::Time, Limit::Memory, Limit::Output];
        all.extend(limits.map(|limit| failures::overrun(language, 1, limit, Limits::LUOGU)));
        all.extend(causes.iter().map(|cause| refusals::advice(language, cause, Some(1))));
        all.push(refusals::advice(language, &Cause::Errors(Typo::Other), None));
        all.extend(mistakes.iter().map(|mistake| mistakes::advice(language, mistake, None)));
        all.extend(
            concerns
                .iter()
                .map(|concern| warnings::advice(language, concern, &Judgement::default())),
        );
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
