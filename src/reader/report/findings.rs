//! The reader's findings about one sentence.

use crate::finding::{Finding, Fix, Kind, Severity};
use crate::limits::{MAX_LIST_DEPTH, MAX_SENTENCE_WORDS};
use crate::reader::grammar::{Groupings, Statement};
use crate::reader::language::Class as C;
use crate::reader::meaning::{Entry, Remark};
use crate::reader::words::{RELATIONS, Word, Words};
use crate::text::{Span, TextEdit};

const LONGEST_QUOTE: usize = 160;

pub fn of_entry(text: &str, entry: &Entry, remarks: &[&Remark], is_rule: bool) -> Vec<Finding> {
    let warning = |kind, message: String| Finding::new(kind, Severity::Warning, message);
    let mut all: Vec<Finding> = Vec::new();
    match entry.statement {
        Statement::Foreign if !is_rule => all.push(
            warning(Kind::Unread, format!("{} does not seem to be in the language of the text, English or German, and was not read.", quoted(&entry.words)))
                .suggest("Have an LLM read it (the LLM menu), or write its rule in the Model tab."),
        ),
        Statement::Instruction(None) => all.push(
            warning(Kind::Unread, format!("The instruction {} was not understood, and is not followed.", quoted(&entry.words)))
                .suggest("Give one instruction to a sentence, such as “Skip domain testing.” or “Add a test with age 40.”, or use Options."),
        ),
        Statement::TooLong => {
            let message = format!(
                "This sentence has more than {MAX_SENTENCE_WORDS} words, or lies more than {MAX_LIST_DEPTH} lists deep, and was not read."
            );
            all.push(warning(Kind::Limit, message).suggest("Split it into shorter sentences."));
        }
        _ => {}
    }
    if entry.words.has(C::Guessed) {
        let message = "The list does not say whether all of its conditions must hold, or any one. It was read as all.";
        all.push(
            warning(Kind::Ambiguous, message.to_owned())
                .suggest("Introduce it with “if all of the following hold:” or “if any of the following holds:”."),
        );
    }
    if let Some(word) = entry.words.iter().find(|word| word.is(C::Unsure)) {
        let message = format!("“{}” can mean more than one thing here.", word.text);
        all.push(
            warning(Kind::Ambiguous, message)
                .suggest("Write it as “If <condition>, <result>.” or “The system shall …”."),
        );
    }
    if let Some(at) = entry.words.iter().position(|word| word.is(C::Antecedent)) {
        let start = at - usize::from(at > 0 && !entry.words[at].spaced);
        let message = format!(
            "A pronoun was taken to stand for {}, but could mean something else.",
            quoted(&entry.words[start..=at])
        );
        all.push(warning(Kind::Ambiguous, message).suggest("Write the full name."));
    }
    if entry.words.has(C::Tangled) {
        let message = "It is not certain which parts of this sentence belong together.".to_owned();
        all.push(warning(Kind::Ambiguous, message).suggest("Split it into shorter sentences."));
    }
    for remark in remarks {
        let finding = match remark {
            Remark::Unread(words) => {
                warning(Kind::Unread, format!("{} was not understood.", quoted(as_written(entry, words))))
                    .suggest(rewording(words))
            }
            Remark::Doubt { message, suggestion } => warning(Kind::Ambiguous, message.clone()).suggest(suggestion),
            Remark::Either(message, span, wordings) => {
                let is_own = entry.context.is_none() && entry.item.span.start <= span.start && span.start < span.end;
                let fix = |new: &String| Fix {
                    label: format!("Read as “{new}”"),
                    requirements: Some(TextEdit::Replace(*span, new.clone())),
                    model: None,
                };
                let finding = warning(Kind::Ambiguous, message.clone()).suggest("Write the full name.");
                wordings.iter().filter(|_| is_own).map(fix).fold(finding, Finding::fixed_by)
            }
            Remark::Mixed(groupings) => mixed(text, entry, groupings),
            Remark::Assumed(message) => Finding::new(Kind::Assumption, Severity::Note, message),
            Remark::Reword(words, suggestion) => {
                warning(Kind::Unread, format!("{} was not understood.", quoted(as_written(entry, words))))
                    .suggest(suggestion)
            }
            Remark::Implied | Remark::Said(_) => continue,
        };
        if !all.iter().any(|other| other.message == finding.message) {
            all.push(finding);
        }
    }
    let is_instruction = matches!(entry.statement, Statement::Instruction(_));
    all.extend(vague(&entry.words).filter(|_| (is_rule || !all.is_empty()) && !is_instruction));
    let ids = Vec::from_iter(Some(entry.item.id.clone()).filter(|id| !id.is_empty()));
    all.into_iter().map(|finding| finding.about(&ids)).collect()
}

/// The sentence from the first to the last of these words, which have lost their negations.
fn as_written<'a>(entry: &'a Entry, words: &[Word]) -> &'a [Word] {
    let is_one = |word: &Word| words.iter().any(|other| other.span == word.span);
    let (first, last) = (entry.words.iter().position(is_one), entry.words.iter().rposition(is_one));
    first.zip(last).map_or(&entry.words, |(first, last)| &entry.words[first..=last])
}

fn quoted(words: &[Word]) -> String {
    let text = words.trimmed().text();
    match text.char_indices().nth(LONGEST_QUOTE) {
        Some((end, _)) => format!("“{}…”", &text[..end]),
        None => format!("“{text}”"),
    }
}

/// The form that the reader knows, for the kind of thing that the words seem to say.
fn rewording(words: &[Word]) -> String {
    let number = words.iter().find(|word| word.value.is_some()).map_or("5", |word| word.text.as_str());
    let result = words.iter().find(|word| word.is(C::Charge)).map_or("fee".to_owned(), |word| word.text.to_lowercase());
    let is_odd_number =
        |word: &Word| word.value.is_none() && word.text.starts_with(|letter: char| letter.is_ascii_digit());
    if words.iter().any(is_odd_number) {
        "Write numbers as 1250.50, and dates or times as a count, as in “the hour is from 9 to 17”.".to_owned()
    } else if words.has(C::Testing) {
        "Give one instruction to a sentence, such as “Skip domain testing.” or “Add a test with age 40.”".to_owned()
    } else if words.has_any(&RELATIONS) || words.has(C::Between) {
        format!("Name one quantity and compare it, as in “the weight is at least {number}”.")
    } else if words.has_digits() || words.has(C::Charge) {
        format!(
            "Name the result and say how it is worked out, as in “If …, the {result} is {number}.” or “The {result} is the price times the quantity.”"
        )
    } else {
        "Write it as “If <condition>, <result>.” or “The system shall …”.".to_owned()
    }
}

fn mixed(text: &str, entry: &Entry, groupings: &Groupings) -> Finding {
    let message = "“And” and “or” stand side by side with nothing to group them. “And” was taken to bind first.";
    let mut finding = Finding::new(Kind::Ambiguous, Severity::Warning, message)
        .suggest("Put brackets round the parts that belong together.");
    let readings = [&groupings.and_first, &groupings.or_first];
    let spans = || readings.into_iter().flatten();
    let whole = Span::new(
        spans().map(|span| span.start).min().unwrap_or_default(),
        spans().map(|span| span.end).max().unwrap_or_default(),
    );
    for groups in readings.into_iter().filter(|_| entry.context.is_none() && whole.start >= entry.item.span.start) {
        finding.fixes.extend(bracketed(text, whole, groups).map(|new| Fix {
            label: format!("Read as “{new}”"),
            requirements: Some(TextEdit::Replace(whole, new)),
            model: None,
        }));
    }
    finding
}

fn bracketed(text: &str, whole: Span, groups: &[Span]) -> Option<String> {
    let (mut new, mut done) = (String::new(), whole.start);
    for group in groups {
        new.extend([text.get(done..group.start)?, "(", text.get(group.range())?, ")"]);
        done = group.end;
    }
    Some(new + text.get(done..whole.end)?)
}

fn vague(words: &[Word]) -> Option<Finding> {
    let is_vague =
        |at: &usize| words[*at].is(C::Vague) || words[*at].is(C::Roughly) && words.is_at(at + 1, &[C::Number]);
    // In a list of sizes, "large" is a value.
    let word = &words[(0..words.len()).find(is_vague).filter(|_| !words.has(C::Category))?];
    let message = format!("“{}” is vague: no test can tell where it starts and ends.", word.text);
    Some(
        Finding::new(Kind::Vague, Severity::Note, message)
            .suggest("Give a number or a full list in its place, as in “within 2 seconds” or “more than 30 kg”."),
    )
}
