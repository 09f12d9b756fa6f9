//! PICT models in and out.

use crate::{assert_has, assert_no_error, assert_remarks};
use casewright::formats::Import;
use casewright::formats::pict::{self, Flags};
use casewright::logic::{Evaluator, Logic};
use casewright::model::{ConstraintKind, Model};
use casewright::project::Opened;

pub fn import(text: &str) -> Import {
    pict::import(text, Flags::default()).unwrap()
}

/// Every row that no `never` rules out, as its values with spaces between.
fn allowed(model: &str) -> Vec<String> {
    let model = Model::new(model);
    assert_eq!(model.findings, []);
    let mut logic = Logic::new(&model);
    let never = model.constraints.iter().filter(|constraint| constraint.kind == ConstraintKind::Never);
    let kept: Vec<_> = never.map(|constraint| logic.condition(&constraint.condition).no).collect();
    let mut rows = vec![Vec::new()];
    for field in &model.fields {
        let values = 0..field.choices().len() as i128;
        rows = rows.iter().flat_map(|row| values.clone().map(move |value| [&row[..], &[value]].concat())).collect();
    }
    rows.retain(|row| {
        let mut at = Evaluator::at(row);
        kept.iter().all(|lit| at.holds(&logic.terms, *lit))
    });
    let named = |row: &Vec<i128>| {
        row.iter().zip(&model.fields).map(|(at, field)| field.choices()[*at as usize].clone()).collect::<Vec<_>>()
    };
    rows.iter().map(|row| named(row).join(" ")).collect()
}

const DISKS: &str = "\
# Disks
Kind:  Plain (10), Striped | RAID-0, ~Broken
Size:  10, 500, 9000
Spare: <Size>, 0
File system: FAT, FAT32, NTFS

{ Kind, size, File system } @ 3

IF [File system] LIKE \"fat*\"
  THEN [Size] <= 4096   # on two lines
  ELSE [Kind] IN {\"Plain\", \"Striped\"};
[Spare] <> [Size];
";

#[test]
fn every_part_of_a_model_is_carried_over() {
    let import = import(DISKS);
    assert_remarks(&import, &[]);
    assert_no_error(&import);
    assert_has(
        &import,
        &[
            "option only combinations",
            "# Disks",
            "input Kind: Plain | Striped | Broken",
            "require Kind != Broken",
            "prefer Kind = Plain: weight 10",
            "alias Kind = Striped: \"RAID-0\"",
            "input Spare: 10 | 500 | 9000 | 0",
            "combine Kind, Size, File system: strength 3",
            "C1: never File system != NTFS and not (Size <= 4096)",
            "C1: never File system = NTFS and not (Kind = Plain or Kind = Striped)",
            "C2: never Spare = Size",
        ],
    );
}

#[test]
fn constraints_allow_the_rows_that_pict_does() {
    let cases = [
        ("A: a, B, c\n[a] > \"b\";", "c"),
        ("A: x, X, y\n[A] = \"x\";", "x, X"),
        ("# pict model /c\nA: x, X, y\n[A] = \"x\";", "x"),
        ("V: 1.1, 1.10, 2\n[V] <> 1.1;", "2"),
        ("V: 1e3, 5, +7\n[V] > 6;", "1e3, +7"),
        ("V: ~-1, 0, 1\n[V] = -1 OR [V] > .5;", "-1, 1"),
        ("A: ab, abc, b, acb\n[A] LIKE \"a*b\";", "ab, acb"),
        ("A: ab, abc, b\n[A] NOT LIKE \"a?\";", "abc, b"),
        ("A: 1, 2, 3\n[A] NOT IN {1, 3};", "2"),
        ("A: 1, 2\nB: 1, 2\nNOT [A] = 1 AND [B] = 1 OR [A] = 1 AND [B] = 2;", "1 2, 2 1"),
        ("A: 1, 2\nB: 1.0, 3\n[A] = [B];", "1 1.0"),
        ("A: a, c\nB: B, a\n[A] < [B];", "a B"),
        ("A: B, x\nB: x, y\n[A] = [B];", "x x"),
        (
            "A: Yes, No\nB: true, false\nIF [A] = \"yes\" THEN [B] = \"TRUE\" ELSE [B] = \"false\";",
            "Yes true, No false",
        ),
        ("A: x | y, z\n[A] <> \"y\";", "x, z"),
        ("A: ok, ~bad\nB: 1, 2\nIF IsNegative(A) THEN [B] = 1;", "ok 1, ok 2, bad 1"),
        ("A: 5\", C#, a:b\n[A] = \"5\\\"\" OR [A] = \"a:b\";", "5\", a:b"),
        ("a: 10, 50\nb: 40, 20\nc: 50, 30\n[a] + [b] + [c] = 100;", "10 40 50, 50 20 30"),
        ("a: 1, 2, 3\nb: 1, 2\n([a] + 1) * 2 - [b] > 5 AND [a] % 2 = 1;", "3 1, 3 2"),
        ("A: 1, 2\nNOT [A] = [B]; [A] = 1;\nB: 1, 2", "1 2"),
        ("A: 1, 2\n[A] = 1", "1"),
        ("A: if, and, input, yes\n[A] IN {\"and\", \"yes\"};", "and, yes"),
        ("A: 1,5; 2,5\nB: x; y\n[B] = \"y\";", "1,5 y, 2,5 y"),
        ("A, 1, 2\n[A] = 2;", "2"),
    ];
    for (text, rows) in cases {
        let model = import(text).model;
        assert_eq!(allowed(&model).join(", "), rows, "{text}\n{model}");
    }
}

/// A condition as PICT's text, and whether it holds for each of the 27 rows.
fn random_condition(random: &mut fastrand::Rng, depth: usize) -> (String, Vec<bool>) {
    if depth > 0 && random.bool() {
        let [(a, first), (b, second)] = [0; 2].map(|_| random_condition(random, depth - 1));
        let both = first.iter().zip(&second);
        return match random.u8(..3) {
            0 => (format!("({a} AND {b})"), both.map(|(a, b)| *a && *b).collect()),
            1 => (format!("({a} OR {b})"), both.map(|(a, b)| *a || *b).collect()),
            _ => (format!("NOT {a}"), first.iter().map(|a| !a).collect()),
        };
    }
    // Each value stands for its place in the order: 2 and 20 as numbers, but "b" before "C".
    let value = |row: usize, parameter: usize| row / [9, 3, 1][parameter] % 3;
    let (parameter, place, relation) = (random.usize(..3), random.usize(..4), random.usize(..6));
    let is_between = parameter > 0 && random.bool();
    let other = match parameter {
        0 => ["3", "20", "100", "101"][place].to_owned(),
        _ if is_between => format!("[P{}]", 3 - parameter),
        _ => ["\"A\"", "\"B\"", "\"c\"", "\"d\""][place].to_owned(),
    };
    let holds = |row| {
        let (a, b) = (value(row, parameter), if is_between { value(row, 3 - parameter) } else { place });
        [a == b, a != b, a < b, a <= b, a > b, a >= b][relation]
    };
    (format!("[P{parameter}] {} {other}", ["=", "<>", "<", "<=", ">", ">="][relation]), (0..27).map(holds).collect())
}

#[test]
fn random_constraints_keep_their_meaning_on_the_way_in_and_out() {
    let parameters = "P0: 3, 20, 100\nP1: a, b, C\nP2: A, B, c\n";
    let all = allowed(&import(parameters).model);
    let mut exported = 0;
    for seed in 0..300 {
        let mut random = fastrand::Rng::with_seed(seed);
        let [(a, condition), (b, then), (c, otherwise)] = [0; 3].map(|_| random_condition(&mut random, 2));
        let text = format!("{parameters}IF {a} THEN {b} ELSE {c};");
        let holds = |row: &usize| if condition[*row] { then[*row] } else { otherwise[*row] };
        let expected: Vec<String> = (0..27).filter(holds).map(|row| all[row].clone()).collect();
        let model = import(&text).model;
        assert_eq!(allowed(&model), expected, "{text}\n{model}");
        if let Ok(written) = pict::write(&model) {
            assert_eq!(allowed(&import(&written).model), expected, "{model}\n{written}");
            exported += 1;
        }
    }
    assert!(exported > 280, "only {exported} could be exported");
}

#[test]
fn doubtful_parts_are_remarked_on() {
    let cases = [
        (
            "OS: Windows (10), Windows (11)\nB: 1, 2",
            "Line 1: A number in brackets is a weight, so “OS” has the same value “Windows” twice",
        ),
        (
            "OS: Linux, Mac\n[OS] <> \"Linus\";",
            "Line 2: “Linus” is not a value of “OS”, so no row has it. Did you mean “Linux”?",
        ),
        ("OS: Linux, Mac\n[OS] NOT LIKE \"W*\";", "No value of “OS” is like “W*”"),
        ("A: 1, 2,\nB: 1, 2", "“A” has an empty value"),
        ("Size: 9, 10, n/a\n[Size] > 9;", "compared as text"),
        ("Size: 1, 2\nB: <Sise>", "Did you mean “Size”?"),
        ("A: 1, 2\nB: 1, 2\n{ A, B } @ 3", "at most 2"),
        ("A @ 3: 1, 2\nB: 1, 2", "an order for one parameter"),
    ];
    for (text, remark) in cases {
        let import = import(text);
        assert_remarks(&import, &[remark]);
        assert_eq!(Model::new(&import.model).findings, [], "{}", import.model);
    }
}

#[test]
fn a_broken_file_is_refused_with_the_line() {
    let deep = format!("A: 1\n{}[A] = 1;", "(".repeat(5_000));
    let cases = [
        ("A: 1, 2\nIF [A] = 1\n  [A] = 2;", "Line 2: Expected “THEN”"),
        ("A: x, y\n\n[A] = x;", "Line 3: Expected a [parameter], a \"value\" in quotes or a number, but found “x;”."),
        ("A: x, y\n[A] = \"x\"\n[A] = \"y\";", "Line 2: Expected “;”"),
        ("A: x, y\n[A] = \"x;", "Line 2: A closing \" is missing."),
        ("A: x, y\n[A] + 1 = 2;", "Line 2: “A” has values that are not plain numbers"),
        ("A: x, y\na: z", "Line 2: There already is a parameter “a”."),
        ("A: x, y\nwhat now", "Line 2: “what now” is neither"),
        ("A: x\n{ A } @ many", "Line 2: Write a sub-model like"),
        (
            "Size: 1, 2\nKind: a, b\n\nIF [Sise] = 1 THEN [Kind] = \"a\";",
            "Line 4: “Sise” is not a parameter. Did you mean “Size”?",
        ),
        ("Size: 1, 2\nKind: a, b\n{ Size, Kin }", "Line 3: “Kin” is not a parameter. Did you mean “Kind”?"),
        ("# nothing", "It has no parameters."),
        (&deep, "Line 2: This is nested"),
    ];
    for (text, start) in cases {
        let refusal = pict::import(text, Flags::default()).unwrap_err();
        assert!(refusal.starts_with(start), "{refusal}");
    }
}

#[test]
fn a_file_saved_another_way_gives_the_same_model() {
    let clean = import(DISKS).model;
    let variants = [
        format!("\u{feff}{}", DISKS.replace('\n', "\r\n")),
        DISKS.replace('\n', "\r"),
        format!("\n\n{}\n\n", DISKS.replace("\n\n", "\n \t\n\n")),
        DISKS.replace("\"fat*\"", "“fat*”").replace("IF ", "if ").replace("THEN", "then"),
    ];
    for variant in variants {
        assert_eq!(import(&variant).model, clean);
    }
    let flags = Flags { values: Some('/'), aliases: Some('+'), negative: Some('!'), case_sensitive: false };
    let given = pict::import("A: x + y / !z", flags).unwrap();
    assert_eq!(given, import("A: x | y, ~z"));
    assert!(
        import("# pict a.txt /d:/ /a:+ /n:!\nA: x + y / !z").model.ends_with(given.model.split_once("\n\n").unwrap().1)
    );
}

#[test]
fn a_model_is_told_from_requirements_by_its_content() {
    let models =
        [DISKS, "A: ok, ~bad\nB: 1, 2, 3, 4", "Type: text, number\nSize: 1; 2\nC: <Type>", "X: 1, 2\nNOT [X] = 1;"];
    for text in models {
        assert!(Opened::from_file("a.txt", text.to_owned()).unwrap().model.is_some(), "{text}");
    }
    let requirements = [
        "R1: Age is a whole number from 18 to 65.\nR2: If the age is over 60, the discount is 10%.",
        "Name: text, required\nAge: integer, 18 to 65\nEmail: optional, max 64 characters",
        "R1: The fee is 5, or 9 for guests\nR2: Members pay half, children nothing",
        "- Colour: red, green\n- Size: S, M",
        "Colour: red, green\nIf the colour is red, the price is 5.",
        "Title: Checkout\n[R1] The total is at most 500.",
        "Colour: red, green",
    ];
    for text in requirements {
        assert!(!pict::is_model(text), "{text}");
    }
}

#[test]
fn a_model_is_written_as_pict() {
    let written = pict::write(&import(DISKS).model).unwrap();
    let expected = "\
Kind: Plain (10), Striped | RAID-0, ~Broken
Size: 10, 500, 9000
Spare: 10, 500, 9000, 0
File system: FAT, FAT32, NTFS

{ Kind, Size, File system } @ 3

IF [File system] <> \"NTFS\" THEN [Size] <= 4096;
IF [File system] = \"NTFS\" THEN [Kind] = \"Plain\" OR [Kind] = \"Striped\";
[Spare] <> [Size];
";
    assert_eq!(written, expected);

    let odd =
        "input a: \"1,5\" | \"x|y\" | \"~z\" | \"Windows (10)\"\ninput member: yes/no\nnever member and a = \"~z\"";
    let rows = allowed(&import(&pict::write(odd).unwrap()).model).join("/");
    assert_eq!(rows, "1,5 yes/1,5 no/x|y yes/x|y no/~z no/Windows (10) yes/Windows (10) no");
    assert!(pict::write("input age: integer 1..9").unwrap_err().contains("“age” has none"));
}
