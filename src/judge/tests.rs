//! Judging, on solutions that are plain functions.

use std::{convert::Infallible, time::Duration};

use super::{
    Mistake::*,
    diagnosis::mistake::{Misnumbering, Missed, Shared},
    runs::Suits,
    warning::Concern,
    *,
};
use crate::{
    Transform::{self, *},
    TransformSet,
    contest::{Answer, Case},
};

const LIMIT: Limits = Limits::LUOGU;

/// A front whose programs are all one function, and whose compiler takes only one standard.
struct Pretend<R> {
    run: R,
    takes: &'static str,
    asked: Vec<(Option<&'static str>, Purpose)>,
}

impl<R: FnMut(Company, &Input) -> Outcome> Front for Pretend<R> {
    type Program = ();
    type Error = Infallible;

    async fn build(&mut self, recipes: &[Recipe<'_>]) -> Result<Vec<Build<()>>, Infallible> {
        self.asked.extend(recipes.iter().map(|it| (it.standard, it.purpose)));
        let build = |it: &Recipe| Build {
            program: (it.standard == Some(self.takes)).then_some(()),
            messages: match it.source.text().contains("__lg") {
                true => {
                    format!("{}:1:1: error: undeclared identifier '__lg'", it.source.file_name())
                }
                false => format!("a: warning: unused\n  quoted\nb: error: under {:?}", it.standard),
            },
            overrun: None,
        };
        Ok(recipes.iter().map(build).collect())
    }

    async fn run(
        &mut self,
        _: &(),
        inputs: &[Input],
        company: Company,
        _: Option<Duration>,
    ) -> Result<Vec<Outcome>, Infallible> {
        let mut outcomes: Vec<Outcome> = Vec::new();
        for input in inputs {
            if outcomes.last().is_none_or(|last| !last.ending.overran()) {
                outcomes.push((self.run)(company, input));
            }
        }
        Ok(outcomes)
    }

    fn needs_gcc(&self, messages: String) -> Infallible {
        panic!("{messages}")
    }
}

fn judge_runs(run: impl FnMut(Company, &Input) -> Outcome) -> Judgement {
    let mut front = Pretend { run, takes: "", asked: Vec::new() };
    let rules = Rules { limits: LIMIT, is_for_marks: true, ..Rules::default() };
    let Ok(judgement) = pollster::block_on(examine_program(&mut front, &(), &rules));
    judgement
}

fn prints(answer: impl ToString) -> Outcome {
    Outcome::new(Ending::Finished, &answer.to_string(), None, String::new())
}

fn case(input: &Input) -> Case {
    input.stdin.parse().unwrap()
}

pub fn judge<T: ToString>(solution: impl Fn(&Case) -> T) -> Judgement {
    judge_runs(|_, input| prints(solution(&case(input))))
}

/// A solution that prints the number of the first of `tests` that matches.
fn testing(tests: &[(u8, Transform)]) -> Vec<Mistake> {
    judge(|case| tests.iter().find(|test| case.matches().contains(test.1)).map_or(7, |it| it.0))
        .mistakes
}

pub const RIGHT: [(u8, Transform); 8] = [
    (1, Rot90Cw),
    (2, Rot180),
    (3, Rot270Cw),
    (4, FlipLr),
    (5, FlipTb),
    (5, Transpose),
    (5, Transverse),
    (6, Identity),
];

fn exchanging(a: usize, b: usize) -> [(u8, Transform); 8] {
    let mut tests = RIGHT;
    (tests[a].1, tests[b].1) = (RIGHT[b].1, RIGHT[a].1);
    tests
}

fn concerns(judgement: Judgement) -> Vec<Concern> {
    judgement.warnings.into_iter().map(|warning| warning.concern).collect()
}

#[test]
fn each_slip_in_the_rule_is_named() {
    assert_eq!(testing(&RIGHT), []);
    assert_eq!(testing(&[&RIGHT[7..], &RIGHT[..7]].concat()), [Priority { right: 2, printed: 6 }]);
    assert_eq!(
        testing(&[&RIGHT[..6], &RIGHT[7..]].concat()),
        [IncompleteCombination(Transverse.into())]
    );
    assert_eq!(testing(&RIGHT[..7]), [UnchangedMissed]);
    assert_eq!(testing(&exchanging(0, 2)), [CounterClockwise]);
    assert_eq!(testing(&exchanging(3, 4)), [MirrorAxis]);
}

#[test]
fn exchanged_numbers_are_one_slip_though_the_smaller_no_longer_wins() {
    for (a, b, mistake) in [(0, 2, CounterClockwise), (3, 4, MirrorAxis)] {
        let mut tests = RIGHT;
        (tests[a].0, tests[b].0) = (RIGHT[b].0, RIGHT[a].0);
        assert_eq!(testing(&tests), [mistake]);
    }
}

#[test]
fn slips_are_named_together() {
    let mut tests = exchanging(3, 4).to_vec();
    tests.retain(|test| ![FlipLr, Transpose, Identity].contains(&test.1));
    tests.reverse();
    let names = Vec::from_iter(testing(&tests).iter().map(Mistake::name));
    assert_eq!(names, ["priority", "incomplete-combination", "unchanged-missed", "mirror-axis"]);
}

#[test]
fn priority_is_any_fixed_order_and_nothing_else() {
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..10 {
        let mut tests = RIGHT;
        random.shuffle(&mut tests);
        assert!(matches!(testing(&tests)[..], [Priority { .. }]), "{tests:?}");
    }
    let largest =
        |case: &Case| case.matches().iter().map(Answer::from).max().unwrap_or(Answer::Invalid);
    let fickle = judge(|case| if case.size() % 2 == 0 { largest(case) } else { case.answer() });
    assert_eq!(fickle.mistakes, [Size([2, 4, 6, 8, 10].into())]);
}

#[test]
fn a_formula_is_told_by_what_it_accepts() {
    let misnumbered = vec![(FlipLr, 2), (Rot180, 4)];
    assert_eq!(
        testing(&exchanging(1, 3)),
        [WrongFormula(Misnumbering { misnumbered, missed: TransformSet::EMPTY })]
    );
    let shared = |kept: TransformSet| match &testing(&Vec::from_iter(
        RIGHT.into_iter().filter(|test| kept.contains(test.1)),
    ))[..]
    {
        [AnswerMissed(missed)] if missed.transforms == !kept => missed.shared(),
        other => panic!("{other:?}"),
    };
    assert_eq!(shared(TransformSet::ROTATIONS), Some(Shared::Mirror));
    assert_eq!(shared([Identity, Transpose].into()), Some(Shared::SizeInFormula));
    assert_eq!(shared(!TransformSet::from(Rot180)), None);
    let no_seven = Missed { transforms: TransformSet::EMPTY, instead_of_seven: Some("6".into()) };
    assert_eq!(judge(|case| case.answer().code().min(6)).mistakes, [AnswerMissed(no_seven)]);
}

#[test]
fn the_output_itself_comes_first() {
    assert_eq!(judge(|_| " \n").mistakes, [NoOutput]);
    assert_eq!(judge(|_| 3).mistakes, [Constant("3".into())]);
    assert_eq!(judge(|case| format!(" {}", case.answer())).mistakes, [Format(" 1".into())]);
    assert_eq!(judge(|case| format!("{} \r\n\n\0", case.answer())).verdict(), Verdict::Accepted);
    assert_eq!(judge(|case| format!("{}!", case.answer())).mistakes, []);
    let every = |case: &Case| match case.matches() {
        TransformSet::EMPTY => "7".into(),
        matches => matches.iter().map(|it| format!("{}\n", Answer::from(it))).collect::<String>(),
    };
    assert_eq!(judge(every).mistakes, [SeveralAnswers]);
}

#[test]
fn a_lenient_comparison_is_shown_its_near_miss() {
    let judgement = judge(|case| {
        let nearly = |&it: &Transform| {
            crate::difference(it, case.before(), case.after()).unwrap().differing < 2
        };
        Answer::of(Transform::ALL.into_iter().filter(nearly).collect())
    });
    assert!(
        matches!(&judgement.mistakes[..], [PartialComparison(claimed)] if claimed.contains(&1))
    );
    assert!(judgement.telling_candidate().unwrap().first_wrong.is_some());
}

#[test]
fn the_example_is_a_tie_only_where_ties_are_the_mistake() {
    let without = judge(|case| Answer::of(case.matches() - Transpose.into()));
    assert_eq!(without.first_failure().unwrap().case.matches().len(), 2);
    assert_eq!(without.example().unwrap().case.matches(), Transpose.into());
    let six_first =
        judge(|case| if case.matches().contains(Identity) { 6 } else { case.answer().code() });
    assert_eq!(six_first.mistakes, [Priority { right: 2, printed: 6 }]);
    let example = six_first.example().unwrap();
    assert_eq!((example.case.answer().code(), example.number()), (2, Some(6)));
}

#[test]
fn the_example_shows_the_mistake_that_is_named_first() {
    for (a, (lower_number, _)) in RIGHT.into_iter().enumerate() {
        for b in a + 1..8 {
            let tests = exchanging(a, b);
            let judgement = judge(|case| {
                tests.iter().find(|test| case.matches().contains(test.1)).map_or(7, |it| it.0)
            });
            if let [WrongFormula(wrong)] = &judgement.mistakes[..] {
                let (number, transform) = wrong.first_wrong_test();
                assert_eq!(number, lower_number);
                assert_eq!(judgement.example().unwrap().case.matches(), transform.into());
            }
        }
    }
}

#[test]
fn an_odd_size_does_not_hide_the_mistake_at_the_others() {
    let judgement = judge(|case| match case.answer() {
        answer if case.size() == 1 || answer.code() == 6 => Answer::Invalid,
        answer => answer,
    });
    assert_eq!(judgement.mistakes, [SizeAndOthers(1, vec![UnchangedMissed])]);
    assert_eq!(judgement.example().unwrap().case.matches(), Identity.into());
}

#[test]
fn only_luogus_four_blanks_may_follow_the_answer() {
    for byte in 0..128_u8 {
        let outcome = prints(format!("1{}", char::from(byte)));
        assert_eq!(outcome.printed == "1", b" \r\n\0".contains(&byte), "{byte}");
    }
}

#[test]
fn a_slow_case_is_a_warning_if_it_is_slow_alone_too() {
    let slow_when = |test: fn(Company) -> bool| {
        concerns(judge_runs(|company, input| {
            let seconds = if case(input).size() == 3 && test(company) { 1.5 } else { 0.9 };
            Outcome { time: Duration::from_secs_f64(seconds), ..prints(case(input).answer()) }
        }))
    };
    assert_eq!(slow_when(|_| true), [Concern::Slow { size: 3, time: Duration::from_millis(1500) }]);
    assert_eq!(slow_when(|company| company == Company::Together), []);
}

#[test]
fn no_judge_is_said_to_suit_a_program_that_ignores_its_input() {
    assert_eq!(judge(|_| 6).suits, None);
}

#[test]
fn an_answer_that_goes_to_the_screen_instead_of_the_file_is_named() {
    for makes_the_file_anyway in [false, true] {
        let judgement = judge_runs(|_, input| match case(input).answer().to_string() {
            six if six == "6" => Outcome::new(
                Ending::Finished,
                &six,
                makes_the_file_anyway.then_some(""),
                String::new(),
            ),
            other => Outcome::new(Ending::Finished, "3", Some(&other), String::new()),
        });
        assert_eq!(judgement.is_explained_by(&judgement.warnings[0]), makes_the_file_anyway);
        assert_eq!(concerns(judgement), [Concern::SplitOutput([6].into())]);
    }
}

#[test]
fn line_ends_are_a_mistake_or_a_warning() {
    let right_if = |test: fn(&str) -> bool| {
        judge_runs(|_, input| {
            prints(if test(&input.stdin) { case(input).answer().code() } else { 7 })
        })
    };
    assert_eq!(right_if(|text| text.contains('\r')).mistakes, [LineEnds]);
    assert_eq!(concerns(right_if(|text| !text.contains('\r'))), [Concern::LineEnds { crlf: true }]);
    assert_eq!(
        concerns(right_if(|text| !text.ends_with('@'))),
        [Concern::LineEnds { crlf: false }]
    );
}

/// Otherwise the repaired solution would draw a warning that the original lacked, and would not be shown.
#[test]
fn line_ends_are_warned_of_whichever_test_is_broken() {
    for broken in 1..=6 {
        let judgement = judge_runs(|_, input| {
            let right = case(input).answer().code();
            prints(if right == broken || input.stdin.contains('\r') { 7 } else { right })
        });
        assert_eq!(concerns(judgement), [Concern::LineEnds { crlf: true }], "{broken}");
    }
}

#[test]
fn a_failure_that_company_caused_is_no_verdict() {
    for ending in [Ending::Overran(Limit::Time), Ending::Crashed(Crash::Status(1))] {
        let judgement = judge_runs(|company, input| match case(input) {
            case if company == Company::Together && case.size() == 5 => {
                Outcome { ending, ..prints("") }
            }
            case => prints(case.answer()),
        });
        assert_eq!((judgement.verdict(), judgement.passed()), (Verdict::Accepted, judgement.total));
        assert_eq!(concerns(judgement), []);
    }
}

#[test]
fn a_pass_that_company_caused_is_no_verdict() {
    let judgement = judge_runs(|company, input| match company {
        Company::Together => prints(case(input).answer()),
        Company::Alone => Outcome { ending: Ending::Crashed(Crash::Status(1)), ..prints("") },
    });
    assert_eq!((judgement.verdict(), judgement.score()), (Verdict::RuntimeError, 0));
}

#[test]
fn a_slip_costs_what_it_breaks_and_a_hang_no_more() {
    type Fails = fn(usize, u8) -> bool;
    let slips: [(Fails, u8); 10] = [
        (|_, _| false, 100),
        (|_, _| true, 0),
        (|_, answer| answer == 6, 86),
        (|_, answer| answer != 7, 14),
        (|_, answer| answer > 1, 14),
        (|size, _| size == 1, 97),
        (|size, _| size == 10, 89),
        (|size, _| size < 10, 11),
        (|size, _| size % 2 == 1, 53),
        (|size, answer| size > 5 && answer == 5, 92),
    ];
    for (index, (fails, score)) in slips.into_iter().enumerate() {
        for ending in [Ending::Finished, Ending::Overran(Limit::Time)] {
            let mut failures = 0;
            let judgement = judge_runs(|_, input| match case(input) {
                case if fails(case.size(), case.answer().code()) => {
                    failures += 1;
                    Outcome { ending, ..prints(0) }
                }
                case => prints(case.answer()),
            });
            assert_eq!(judgement.score(), score, "{index}: {ending:?}");
            assert!(score > 0 || !ending.overran() || failures <= 12, "{failures}");
        }
    }
}

#[test]
fn changing_answers_are_a_warning_that_explains_the_failure() {
    let mut random = fastrand::Rng::with_seed(1);
    let judgement = judge_runs(|_, _| prints(random.u8(1..8)));
    assert!(judgement.is_explained_by(&judgement.warnings[0]));
    assert!(matches!(concerns(judgement)[..], [Concern::Unstable(_)]));
}

#[test]
fn a_sound_solution_costs_few_more_runs_than_the_suite() {
    let mut count = 0;
    let judgement = judge_runs(|_, input| {
        count += 1;
        prints(case(input).answer())
    });
    assert_eq!(judgement.suits, Some(Suits::Luogu));
    assert!(count - judgement.total <= judgement.total / 10, "{count}");
}

#[test]
fn each_standard_is_tried_in_turn_unless_one_is_wished_for() {
    let judge_cpp = |takes, wish| {
        let run = |_, input: &Input| prints(case(input).answer());
        let mut front = Pretend { run, takes, asked: Vec::new() };
        let source = Source::of_text(Syntax::Cpp, String::new());
        let Ok(judgement) = pollster::block_on(examine_source(
            &mut front,
            source,
            wish,
            &Rules { limits: LIMIT, ..Rules::default() },
        ));
        let for_verdict = front.asked.iter().filter(|it| it.1 == Purpose::Verdict);
        (judgement, Vec::from_iter(for_verdict.filter_map(|it| it.0)).join(" "))
    };
    let (judgement, tried) = judge_cpp("c++11", None);
    assert_eq!((&*tried, judgement.unchecked), ("c++14 c++98 c++17 c++20 c++11", false));
    assert_eq!(concerns(judgement), [Concern::Standard { usual: "c++14", needed: "c++11" }]);

    let (judgement, tried) = judge_cpp("c++14", Some("2021"));
    assert_eq!((&*tried, concerns(judgement)), ("c++14", vec![]));

    let (judgement, tried) = judge_cpp("c++14", Some("c++17"));
    assert_eq!(tried, "c++17");
    assert_eq!(judgement.compile_error.unwrap().messages, "b: error: under Some(\"c++17\")");
}

/// The front would end the whole search, and the account would be lost with it.
#[test]
fn a_changed_source_that_only_gcc_could_build_is_passed_over() {
    let mut front = Pretend { run: |_, _: &Input| prints(7), takes: "", asked: Vec::new() };
    let source = Source::of_text(Syntax::Cpp, "int main() { __lg(1); }".into());
    let rules = Rules { is_for_a_proof: true, ..Rules::default() };
    let Ok(judgement) = pollster::block_on(examine_source(&mut front, source, None, &rules));
    assert_eq!(judgement.verdict(), Verdict::CompileError);
}
