//! Mangled, huge and deeply nested text.

use crate::cases;
use casewright::finding::Kind;
use casewright::limits::MAX_TEXT_BYTES;
use casewright::model::parse;
use casewright::reader::read;

#[test]
fn mangled_text_gives_a_model_that_parses() {
    let texts: Vec<String> = cases::all().into_iter().map(|case| case.text).collect();
    let odd = [
        "(",
        ")",
        "\"",
        "\n- ",
        "|",
        ":",
        "é",
        "日本",
        "-",
        "999999999999999",
        "0",
        "%",
        ",",
        "\t",
        "or",
        "not",
        "\n",
        "−5",
        "if",
        "*",
    ];
    let words: Vec<&str> = texts.iter().flat_map(|text| text.split(' ')).collect();
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..3_000 {
        let mut parts: Vec<&str> = texts[random.usize(..texts.len())].split(' ').collect();
        for _ in 0..random.usize(1..8) {
            let at = random.usize(..parts.len());
            match random.u8(..4) {
                0 => parts[at] = "",
                1 => parts.insert(at, odd[random.usize(..odd.len())]),
                2 => parts.insert(at, words[random.usize(..words.len())]),
                _ => parts.rotate_left(at),
            }
        }
        let text = parts.join(" ");
        let reading = std::panic::catch_unwind(|| read(&text, &[])).unwrap_or_else(|_| panic!("{text}"));
        assert!(parse(&reading.model).1.is_empty(), "{text}\n{}", reading.model);
        assert!(reading.sentences.iter().all(|sentence| text.get(sentence.span.range()).is_some()), "{text}");
    }
}

#[test]
fn long_and_nested_sentences_are_read_as_one() {
    let pieces = [
        "(",
        "a and ",
        "if a, ",
        "5 plus 10% plus ",
        "users who are ",
        "half of ",
        "a or b is 5, ",
        "not ",
        "5 for ",
        "with 3 ",
    ];
    for (piece, count) in pieces.iter().flat_map(|piece| [(piece, 30), (piece, 90), (piece, 20_000)]) {
        for text in
            [format!("If {} x, the fee is 5.", piece.repeat(count)), format!("The fee is {} 5.", piece.repeat(count))]
        {
            assert_eq!(read(&text, &[]).sentences.len(), 1);
        }
    }
}

#[test]
fn text_past_the_limits_is_refused() {
    let lists: String = (0..9).map(|depth| format!("{}- all of these hold:\n", "  ".repeat(depth))).collect();
    let deep = format!("The door opens if:\n{lists}{}- it rains", "  ".repeat(9));
    for text in ["x".repeat(MAX_TEXT_BYTES + 1), format!("The fee is {}1.", "1 plus ".repeat(200)), deep] {
        let reading = read(&text, &[]);
        assert!(reading.flagged && reading.findings[0].kind == Kind::Limit);
    }
}

#[test]
fn many_choices_can_share_their_values() {
    let text: String = (0..200).map(|count| format!("Size{count} is small, medium or large.\n")).collect();
    assert_eq!(crate::checked(&text).model.matches(": small | medium | large\n").count(), 200);
}

#[test]
fn a_limit_that_starts_with_a_verb_of_holding_is_no_crash() {
    let reading = read("Die Postleitzahl.besteht aus dann und nur dann   :  genau 5 Zeichen.\n", &[]);
    assert!(!reading.sentences.is_empty() && parse(&reading.model).1.is_empty());
}
