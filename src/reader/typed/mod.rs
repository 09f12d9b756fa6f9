//! Sentences about typed fields: their type, their form, whether they are required, and their error messages.
//! What else such a sentence says, such as a range, is handed back to the general grammar.

mod dates;
mod facts;
mod lexicon;
mod message;
mod own;
mod table;
mod when;

pub use dates::spelled;
pub use facts::Facts;
pub use lexicon::Phrases;
pub use message::Message;
pub use when::{Base, Limit, named_calendar, when};

use super::grammar::{Frame, Statement, implied, predicate, sentence};
use super::language::{Class as C, Language};
use super::layout::Form;
use super::meaning::Entry;
use super::words::{AUXILIARIES, CONNECTORS, MODALS, Word, Words};
use crate::data::{Cause, Format, OwnClass};
use crate::text::Span;
use facts::Setting;

/// No field's name has more words than this.
const LONGEST_NAME: usize = 5;

#[derive(Clone, Debug)]
pub enum Typed {
    /// One for each field that the sentence is about.
    Fields(Vec<Described>),
    /// A rule that shows a message, which may be that of a limit. It is an ordinary rule otherwise.
    Complaint {
        fault: Option<(Vec<Word>, Cause)>,
        message: Message,
    },
    Class(OwnClass),
}

#[derive(Clone, Debug)]
pub struct Described {
    pub name: Vec<Word>,
    pub facts: Facts,
    /// What else is said of the field.
    pub rest: Vec<Statement>,
    pub message: Option<Message>,
    /// Whether this is all that is said of the field, as a row of a table is.
    pub is_whole: bool,
    /// Whether the rest says that it must match another text, or differ from it.
    pub compares: bool,
}

/// The words with each date, and each phrase about one, as a single word.
pub fn joined(words: Vec<Word>) -> Vec<Word> {
    if words.len() > crate::limits::MAX_SENTENCE_WORDS { words } else { when::with_phrases(dates::with_dates(words)) }
}

/// The word for the type that a field's name implies.
pub fn named_type(name: &[Word]) -> Option<&'static str> {
    let name = name.skipping(&[C::Determiner]);
    name.opening("NounStart")
        .map(|(word, _)| word)
        .or_else(|| name.closing("Noun"))
        .filter(|_| !name.starts(&[C::Counted]))
}

/// Whether a clause says that two texts are the same or that they differ, and their names.
pub fn compared<'w>(subject: &'w [Word], body: &'w [Word]) -> Option<(bool, [&'w [Word]; 2])> {
    let (relation, other) = body.opening("Compares")?;
    let sides = [subject, other].map(without_field_word);
    let is_name = |side: &&[Word]| {
        (1..=LONGEST_NAME).contains(&side.len())
            && !side.has_digits()
            && !side.has_any(&CONNECTORS)
            && !side.has_any(&[C::Quoted, C::Pronoun, C::Plural, C::Relative])
            && side.closing("Matches").or(side.closing("FieldWord")).is_none()
    };
    sides.iter().all(is_name).then_some((relation == "same", sides))
}

struct Reader<'a> {
    language: &'a Language,
    text: &'a str,
}

/// Reads again those entries of one document that are about typed fields.
pub fn reread(language: &Language, text: &str, entries: &mut [Entry]) {
    let reader = Reader { language, text };
    let mut header: Option<Vec<Span>> = None;
    // An entry, and the end of the text that was read with it.
    let mut line_end: Option<(usize, usize)> = None;
    // What "it" stands for.
    let mut topic = Vec::new();
    for at in 0..entries.len() {
        let Entry { item, words, statement, .. } = &entries[at];
        let typed = match &item.shape {
            _ if item.span.start == item.span.end => None,
            _ if let Some((lead, _)) = line_end.filter(|(_, end)| item.span.start < *end) => {
                entries[at].statement = Statement::Joined(lead);
                continue;
            }
            Form::Header(titles) => {
                let rows = entries[at + 1..]
                    .iter()
                    .map_while(|row| if let Form::Row(cells) = &row.item.shape { Some(cells) } else { None });
                header = reader.is_typed_table(titles, &rows.collect::<Vec<_>>()).then(|| titles.clone());
                entries[at].statement = if header.is_some() { Statement::LeadIn } else { continue };
                continue;
            }
            _ if matches!(statement, Statement::TooLong) => None,
            Form::Row(cells) => {
                header.as_ref().and_then(|header| Some(Typed::Fields(vec![reader.row(header, cells)?])))
            }
            _ if words.past("Verdict").is_some()
                && let Some(line) = text[item.span.start..].lines().next()
                && let Some(class) = OwnClass::read(line) =>
            {
                line_end = Some((at, item.span.start + line.len()));
                Some(Typed::Class(class))
            }
            Form::Sentence if !matches!(statement, Statement::Joined(_) | Statement::Instruction(_)) => {
                let next = entries.get(at + 1).filter(|next| next.item.shape == Form::Sentence);
                let next = next
                    .and_then(|next| message::message(&next.words))
                    .filter(|next| next.is_otherwise || next.is_error);
                let fields = reader.fields(words.trimmed(), statement, next.clone(), &topic);
                let took_next = next.is_some() && message::split_off(words.trimmed()).is_none();
                line_end = fields.as_ref().filter(|_| took_next).map(|_| (at, entries[at + 1].item.span.end));
                fields.map(Typed::Fields).or_else(|| complaint(words.trimmed(), &topic))
            }
            _ => None,
        };
        let subject = match (&typed, &entries[at].statement) {
            (Some(Typed::Fields(all)), _) => all.last().map(|described| described.name.clone()),
            (_, Statement::Rules(parts)) => {
                parts.first().and_then(|part| Some(part.effect.clauses().first()?.subject.clone()))
            }
            _ => None,
        };
        topic = subject.filter(|subject| !subject.is_just(&[C::Pronoun])).unwrap_or(topic);
        if matches!(typed, Some(Typed::Fields(_) | Typed::Class(_))) {
            entries[at].statement = Statement::Rules(Vec::new());
        }
        entries[at].typed = typed;
    }
}

/// "If the email is empty, show 'Enter your email'".
fn complaint(words: &[Word], topic: &[Word]) -> Option<Typed> {
    let (front, message) = message::split_off(words).filter(|(_, message)| !message.is_otherwise)?;
    let condition = front.after(&[C::If])?;
    let fault = condition.around(&[C::Be]).and_then(|(name, state)| {
        let cause = match state.after(&[C::Not]) {
            Some(state) if state.being("Given").is_some() => Cause::Empty,
            Some(state) => {
                let rest = state.skipping(&[C::Indefinite]).past("WellFormed")?;
                (rest.is_empty() || rest.being("Type").is_some()).then_some(Cause::Format)?
            }
            None if state.being("Empty").is_some() => Cause::Empty,
            None => Cause::ALL.into_iter().find(|cause| Some(cause.word()) == state.being("Fault"))?,
        };
        let name = if name.is_just(&[C::Pronoun]) { topic } else { name };
        Some((without_field_word(name).to_vec(), cause))
    });
    Some(Typed::Complaint { fault, message })
}

/// "Email" for "the email field".
fn without_field_word(name: &[Word]) -> &[Word] {
    let name = name.skipping(&[C::Determiner]);
    let is_marked = name.len() > 1 && name.ends(&[C::Stated]) && name.closing("FieldWord").is_some();
    &name[..name.len() - usize::from(is_marked)]
}

impl Reader<'_> {
    /// The sentence as descriptions of fields, if it says anything that the general grammar does not know.
    fn fields(
        &self,
        words: &[Word],
        read: &Statement,
        next: Option<Message>,
        topic: &[Word],
    ) -> Option<Vec<Described>> {
        let own = message::split_off(words).filter(|(_, message)| message.is_otherwise || message.is_error);
        let (words, message) = own.map_or((words, next), |(front, message)| (front.trimmed(), Some(message)));
        let parts = if let Statement::Rules(parts) = read { &parts[..] } else { &[] };
        let is_outside = |other: &[Word]| !other.is_empty() && other.span().end <= words.span().start;
        let is_framed = parts
            .iter()
            .flat_map(|part| &part.condition)
            .flat_map(|logic| logic.clauses())
            .any(|clause| is_outside(&clause.words()));
        let is_scoped = words.starts(&[C::Scope]) && words.has(C::Comma);
        if is_framed || is_scoped || words.has_any(&[C::If, C::Unless, C::OnlyIf, C::Otherwise]) {
            return None;
        }
        if let Some(described) = self.selection(words) {
            return Some(vec![Described { message, ..described }]);
        }
        // An item of a list continues its lead-in: "The password must:".
        let lead = parts
            .first()
            .and_then(|part| part.effect.clauses().first().copied())
            .filter(|clause| is_outside(&clause.subject));
        let is_link = |at: &usize| {
            words[*at].is_any(&AUXILIARIES)
                || words[*at].is_any(&[C::Colon, C::Open, C::Dash])
                || words[*at..]
                    .past("Contains")
                    .or(words[*at..].past("StartsWith"))
                    .or(words[*at..].past("Matches"))
                    .is_some()
        };
        let (subject, body) = match lead {
            Some(clause) => (&clause.subject[..], words),
            None => words.split_at((1..words.len()).find(is_link)?),
        };
        let subject = if subject.is_just(&[C::Pronoun]) { topic } else { subject };
        let is_several = body.starts(&[C::Be, C::Must]) && subject.closing("Noun") != Some("date-time");
        let names: Vec<&[Word]> = subject
            .split(|word| is_several && word.is_any(&[C::And, C::Comma]))
            .filter(|name| !name.is_empty())
            .map(without_field_word)
            .collect();
        if names.iter().any(|name| {
            name.is_empty()
                || name.len() > LONGEST_NAME
                || name.has_digits()
                || name
                    .windows(2)
                    .any(|pair| pair[1].is(C::Determiner) && !pair[0].is(C::Preposition) && !pair[0].is(C::Of))
                || name.ends(&[C::System, C::There])
                || name.ends(&[C::Anyone]) && message.is_none()
        }) {
            return None;
        }
        let is_list = body.starts(&[C::Colon, C::Open, C::Dash]);
        let all: Vec<Described> = names
            .iter()
            .map(|name| Described { message: message.clone(), ..self.described(name, body, is_list) })
            .collect();
        let is_typed = |each: &Described| {
            let Facts { details, causes, .. } = &each.facts;
            let is_rule = message.is_some()
                && (words.has(C::Must)
                    || words.has_digits() && !words.has(C::Quoted)
                    || words.has(C::Not)
                    || details.required.is_some());
            causes.contains(&Cause::Format)
                || is_rule
                || each.compares
                || details.required.is_some()
                    && (is_list
                        || !each.rest.is_empty()
                            && (words.has_digits()
                                || words.has_any(&[C::Or, C::OneOf, C::Integer, C::Text, C::YesNo])
                                || details.format.is_some())
                        || named_type(&each.name).is_some())
        };
        all.iter().any(is_typed).then_some(all)
    }

    /// "The user can choose up to 3 toppings from cheese, ham and olives".
    fn selection(&self, words: &[Word]) -> Option<Described> {
        let object = (1..words.len().min(5)).find_map(|at| words[at..].past("Chooses"))?;
        let (head, list) = (2..object.len()).find_map(|at| Some((&object[..at], object[at..].past("From")?)))?;
        let counted = || (1..head.len()).rev().find_map(|at| Some((facts::count(&head[..at])?, &head[at..])));
        let (count, name) =
            head.opening("Many").map(|(least, name)| (facts::at_least(least), name)).or_else(counted)?;
        let mut facts = Facts::default();
        let is_several = name.ends(&[C::Plural]) && count.high.is_none_or(|high| high.value > 1.into());
        facts.options(count, list).filter(|rest| rest.is_empty() && is_several)?;
        Some(Described { name: name.to_vec(), facts, rest: Vec::new(), message: None, is_whole: true, compares: false })
    }

    /// Takes the facts out of `body`, and makes sentences of what is left.
    fn described(&self, name: &[Word], body: &[Word], is_list: bool) -> Described {
        const JOINTS: [C; 9] =
            [C::And, C::But, C::Comma, C::Semicolon, C::Colon, C::Open, C::Close, C::Dash, C::Relative];
        let (mut facts, mut runs) = (Facts::default(), vec![Vec::<Word>::new()]);
        let (mut rest, mut at_start, mut verb) = (body, true, &body[..0]);
        while let Some(first) = rest.first() {
            let inner = rest.skipping(&[C::Be, C::Do, C::Shall, C::Must, C::Can, C::Not, C::Filler]);
            let helpers = &rest[..rest.len() - inner.len()];
            verb = if helpers.has_any(&MODALS) || helpers.ends(&[C::Be]) && helpers[0].gloss() != "be" {
                helpers
            } else {
                verb
            };
            let (obliges, allows) = (is_list || verb.has_any(&[C::Must, C::Shall]), verb.has(C::Can));
            let named = facts.details.format.map(Format::word).or(named_type(name));
            let setting = Setting { text: self.text, named, is_list, negated: helpers.has(C::Not), obliges, allows };
            // "Is stamped with the time and position" gives no type.
            let goes_on = !is_list
                && helpers.is_empty()
                && runs[runs.len() - 1]
                    .windows(2)
                    .any(|pair| pair[0].is(C::Past) && !pair[0].is(C::Stated) && pair[1].is(C::Preposition));
            let can_start = at_start && !goes_on
                || first.is(C::With)
                || rest.past("Contains").or(rest.past("Matches")).is_some() && !runs[runs.len() - 1].ends(&[C::Not]);
            if let Some(after) = if can_start { facts.read(inner, setting) } else { facts.notation(rest) } {
                (rest, at_start) = (after, true);
                runs.push(Vec::new());
                continue;
            }
            let amount = rest.opening("Amount").and_then(|(word, _)| Format::named(word));
            facts.details.format = facts.details.format.or(amount);
            at_start = first.is_any(&JOINTS);
            match runs.last_mut() {
                Some(run) if !first.is(C::Semicolon) => run.push(first.clone()),
                _ => runs.push(Vec::new()),
            }
            rest = &rest[1..];
        }
        let runs = runs
            .iter()
            .map(|run| run.skipping(&JOINTS).dropping(&JOINTS))
            .filter(|run| !run.skipping(&AUXILIARIES).is_empty());
        let rest = runs.map(|run| self.rest(name, run)).collect();
        let is_text =
            |side: &&[Word]| named_type(side).is_some_and(|word| Format::named(word).is_none_or(Format::is_text));
        let compares = body.starts(&[C::Must, C::Shall])
            && compared(name, body.skipping(&AUXILIARIES).skipping(&[C::Not, C::Be]))
                .is_some_and(|(_, sides)| sides.iter().any(is_text));
        Described { name: name.to_vec(), facts, rest, message: None, is_whole: false, compares }
    }

    fn rest(&self, name: &[Word], run: &[Word]) -> Statement {
        let run = run.skipping(&[C::With, C::Of]);
        let flowing = run.without(&[C::Comma]);
        let is_one = predicate(&flowing).is_some_and(|found| found.states_type());
        let run = if is_one { &flowing } else { run };
        let verb = match run {
            _ if run.starts(&AUXILIARIES) || run.past("Contains").is_some() => "",
            _ if run.has_any(&CONNECTORS) && !run.has_digits() && when(run).is_none() => "is",
            _ if run.starts(&[C::Not]) => "must",
            _ => "must be",
        };
        let words = [name, &if verb.is_empty() { Vec::new() } else { implied(verb, &name[0]) }, run].concat();
        sentence(&when::with_phrases(words), &Frame::default())
    }
}
