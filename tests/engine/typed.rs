//! Typed fields against judges of their own.

use crate::suite;
use casewright::data::{Calendar, Pattern};
use casewright::model::{Model, parse};
use casewright::suite::{Outcome, Status, Step, Test, Value, Values};

fn is_leap(year: i64) -> bool {
    year % 4 == 0 && (year % 100 != 0 || year % 400 == 0)
}

#[test]
fn every_moment_reads_back() {
    assert_eq!(Calendar::Date.write(0), "2025-01-01");
    assert_eq!([-1, 0, 104].map(|week| Calendar::Week.write(week)), ["2024-W52", "2025-W01", "2026-W53"]);
    for calendar in [Calendar::Date, Calendar::Time, Calendar::DateTime, Calendar::Week, Calendar::Month] {
        let (first, last) = calendar.years(1900, 2099);
        for value in (first..=last).step_by((last - first) as usize / 1000) {
            assert_eq!(Calendar::read(&calendar.write(value)), Some(Ok((calendar, value))));
        }
    }
}

#[test]
fn years_move_a_date_by_the_calendar() {
    let mut random = fastrand::Rng::with_seed(1);
    for years in [-18, -4, -1, 1, 2, 3, 21] {
        let model = format!(
            "input day: date\noutput moved: date\nmoved = day {} {} years",
            if years < 0 { "-" } else { "+" },
            i64::abs(years)
        );
        let days =
            (0..60).map(|_| (random.i64(1930..2070), [(1, 1), (2, 28), (2, 29), (3, 1), (12, 31)][random.usize(..5)]));
        let days: Vec<_> = days.filter(|(year, day)| *day != (2, 29) || is_leap(*year)).collect();
        let test = |(year, (month, day)): &(i64, (i32, i32))| {
            let value = |name: &str, year| {
                Values::from_iter([(name.to_owned(), Value::Text(format!("{year}-{month:02}-{day:02}")))])
            };
            let step = Step {
                valid: true,
                inputs: value("day", *year),
                expected: value("moved", year + years),
                ..Step::default()
            };
            Test { steps: vec![step], ..Test::default() }
        };
        let score = casewright::score(&model, &Default::default(), &days.iter().map(test).collect::<Vec<_>>());
        for ((year, day), verdict) in days.iter().zip(score.tests) {
            let exists = *day != (2, 29) || is_leap(year + years);
            assert!(
                verdict.status != Status::Wrong && (verdict.status != Status::Unusable) == exists,
                "{year} {day:?} {years}: {verdict:?}"
            );
        }
    }
}

#[test]
fn typed_fields_are_combined_with_their_empty_values() {
    let suite =
        suite("input email: email ..30\ninput plan: free | pro, optional\ninput size: s | m\noption strength 2");
    assert!(suite.coverage.goals.iter().all(|goal| goal.outcome != Outcome::Missed), "{:#?}", suite.coverage.goals);
    let steps = || suite.tests.iter().map(|test| &test.steps[0]).filter(|step| step.valid);
    for (plan, size) in ["free", "pro", ""].into_iter().flat_map(|plan| [(plan, "s"), (plan, "m")]) {
        assert!(steps().any(|step| step.inputs["plan"].to_string() == plan && step.inputs["size"].to_string() == size));
    }
}

#[test]
fn a_comparison_of_two_dates_is_shown_in_dates() {
    let suite = suite("input start: date 2024-03-01..2024-03-01\ninput end: date\nrequire end > start");
    let on = &suite.domains[0].points[0];
    assert_eq!((on.wanted.as_str(), on.value.as_deref()), ("+1 day", Some("2024-03-02")));
}

#[test]
fn a_pattern_has_the_lengths_that_brute_force_finds() {
    type Judge = fn(&str) -> bool;
    let cases: [(&str, Judge); 4] = [
        ("^(ab)+$", |text| !text.is_empty() && text.replace("ab", "").is_empty()),
        ("a{2,3}1?", |text| ["aa", "aaa", "aa1", "aaa1"].contains(&text)),
        ("[^\\d]\\d*|", |text| !text.starts_with('1') && text.chars().skip(1).all(|letter| letter == '1')),
        ("(a*)*b", |text| text.trim_start_matches('a') == "b"),
    ];
    for (source, judge) in cases {
        let (pattern, mut texts) = (Pattern::new(source, 6).unwrap(), vec![String::new()]);
        for length in 0..=6 {
            assert!(texts.iter().all(|text| pattern.matches(text) == judge(text)), "{source}");
            let made = pattern.make(length, "");
            assert_eq!(made.is_some(), texts.iter().any(|text| judge(text)), "{source} {length}");
            assert!(made.is_none_or(|text| text.len() == length && pattern.matches(&text)));
            texts = texts.iter().flat_map(|text| ["a", "b", "1"].map(|letter| format!("{text}{letter}"))).collect();
        }
    }
}

/// A declaration after its name, and whether it accepts a text that is not empty.
type Kind = (String, Box<dyn Fn(&str) -> bool>);

fn random_kind(random: &mut fastrand::Rng) -> Kind {
    let low = random.usize(1..16);
    let high = low.max(11) + random.usize(..90);
    let text = |word: &str, more: &str, form: fn(&str) -> bool| -> Kind {
        (
            format!("{word} {low}..{high}{more}"),
            Box::new(move |text| (low..=high).contains(&text.chars().count()) && form(text)),
        )
    };
    fn has(text: &str, kind: fn(&char) -> bool) -> bool {
        text.chars().any(|letter| kind(&letter))
    }
    match random.usize(..9) {
        0 => text("text", "", |_| true),
        1 => text("email", "", |text| {
            matches!(text.split('@').collect::<Vec<_>>()[..], [name, host] if !name.is_empty() && host.contains('.'))
                && !text.contains(' ')
        }),
        2 => text("password", ", needs upper digit symbol", |text| {
            has(text, char::is_ascii_uppercase)
                && has(text, char::is_ascii_digit)
                && has(text, char::is_ascii_punctuation)
        }),
        3 => text("text", ", pattern \"([a-z][0-9])+\"", |text| {
            text.as_bytes().chunks(2).all(|pair| matches!(pair, [b'a'..=b'z', b'0'..=b'9']))
        }),
        4 => text("url", "", |text| {
            text.starts_with("http") && text.contains("://") && text.contains('.') && !text.contains(' ')
        }),
        5 => text("username", "", |text| text.chars().all(char::is_alphanumeric)),
        6 => (
            format!("integer {low}..{high}"),
            Box::new(move |text| text.parse().is_ok_and(|number: usize| (low..=high).contains(&number))),
        ),
        7 => (
            "date 2023-02-27..2023-03-02".to_owned(),
            Box::new(|text| ["2023-02-27", "2023-02-28", "2023-03-01", "2023-03-02"].contains(&text)),
        ),
        _ => (
            "any of a | b | c, choose 2..2".to_owned(),
            Box::new(|text| text.len() == 4 && text.chars().all(|letter| "abc, ".contains(letter))),
        ),
    }
}

#[test]
fn a_valid_test_has_no_invalid_value_and_an_invalid_one_exactly_one() {
    for seed in 0..40 {
        let mut random = fastrand::Rng::with_seed(seed);
        let fields: Vec<(Kind, bool)> = (0..3).map(|_| (random_kind(&mut random), random.bool())).collect();
        let line = |(at, ((kind, _), required)): (usize, &(Kind, bool))| {
            let more = kind.find(", needs").or(kind.find(", pattern")).unwrap_or(kind.len());
            format!(
                "input f{at}: {}, {}{}\n",
                &kind[..more],
                if *required { "required" } else { "optional" },
                &kind[more..]
            )
        };
        let text: String = fields.iter().enumerate().map(line).collect();
        assert_eq!(parse(&text).0.iter().map(|statement| format!("{statement}\n")).collect::<String>(), text);
        let (model, suite) = (Model::new(&text), suite(&text));
        assert_eq!(model.findings, [], "{text}");
        for step in suite.tests.iter().flat_map(|test| &test.steps) {
            let is_invalid = |(value, ((_, accepts), required)): &(&Value, &(Kind, bool))| match value.to_string() {
                text if text.trim().is_empty() => *required,
                text => !accepts(&text),
            };
            assert_eq!(
                step.inputs.values().zip(&fields).filter(is_invalid).count(),
                usize::from(!step.valid),
                "{text}{step:#?}"
            );
            for (field, value) in model.fields.iter().zip(step.inputs.values()) {
                assert_eq!(
                    field.position_of(value).map(|position| field.value_at(position)).as_ref(),
                    Ok(value),
                    "{text}"
                );
            }
        }
        for name in ["f0", "f1", "f2"] {
            assert!(suite.tests.iter().any(|test| test.steps[0].inputs[name].to_string().is_empty()), "{text}");
        }
    }
}
