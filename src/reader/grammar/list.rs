//! Reads the items of a document, each in the frame that its list's lead-in sets.

use super::clause::{clause, verb_at};
use super::coordination::{Use, logic};
use super::cuts::{MARKERS, next_rule, opened};
use super::paraphrase::implied;
use super::rule::conditions;
use super::sentence::sentence;
use super::table::Table;
use super::tree::{Clause, Frame, Logic, Opening, Statement};
use crate::limits::{MAX_LIST_DEPTH, MAX_SENTENCE_WORDS};
use crate::reader::language::{Class as C, ENGLISH, Language};
use crate::reader::layout::{Form, Item};
use crate::reader::rewrite::Stage;
use crate::reader::tokens::words_at;
use crate::reader::words::{AUXILIARIES, CONNECTORS, PEOPLE, Token, Word, Words};
use crate::text::Span;
use std::rc::Rc;

const MOST_TIERS: usize = 20;
const QUANTIFIERS: [C; 3] = [C::AllOf, C::AnyOf, C::NoneOf];

/// The words and the tree of each item.
pub fn document(language: &Language, text: &str, items: &[Item]) -> Vec<(Vec<Word>, Statement)> {
    let words_of = |span: &Span| words_at(language, text, *span);
    let mut children = vec![Vec::new(); items.len()];
    for (at, item) in items.iter().enumerate() {
        item.parent.into_iter().for_each(|parent| children[parent].push(at));
    }
    let mut lists = Lists { items, words: items.iter().map(|item| words_of(&item.span)).collect(), children };
    let mut statements: Vec<Option<Statement>> = vec![None; items.len()];
    let first = items.iter().position(|item| item.shape != Form::Heading);
    let mut frames: Vec<(Frame, usize)> = Vec::new();
    for (at, item) in items.iter().enumerate() {
        let (mut frame, depth) = item.parent.map(|parent| frames[parent].clone()).unwrap_or_default();
        frame.is_first = Some(at) == first;
        let is_ordered = |lead: &usize| lists.words[*lead].has(C::FirstMatch) && lists.children[*lead][0] != at;
        let words = &lists.words[at];
        if item.parent.filter(is_ordered).is_some()
            && !words.is_empty()
            && !words.has_any(&[C::Otherwise, C::Remaining])
        {
            lists.words[at] = [&implied("otherwise", &words[0]), &words[..]].concat();
        }
        let joined = item
            .parent
            .and_then(|parent| if let Some(Statement::Joined(lead)) = statements[parent] { Some(lead) } else { None });
        let statement = match &item.shape {
            _ if statements[at].is_some() => statements[at].take(),
            _ if joined.is_some() => joined.map(Statement::Joined),
            _ if lists.is_aside(at) => Some(Statement::Prose),
            _ if depth > MAX_LIST_DEPTH
                || lists.words[at].has_any(&MARKERS) && lists.goes_too_deep(at, depth)
                || lists.words[at].len() > MAX_SENTENCE_WORDS && item.shape == Form::Sentence =>
            {
                frame = Frame::default();
                Some(Statement::TooLong)
            }
            Form::Header(header) => {
                let rows = items[at + 1..]
                    .iter()
                    .map_while(|row| if let Form::Row(cells) = &row.shape { Some(cells) } else { None });
                let cells = |row: &Vec<Span>| row.iter().map(words_of).collect();
                let table = Table { header: cells(header), rows: rows.map(cells).collect() }.named_by(&frame);
                table
                    .statements(&frame)
                    .into_iter()
                    .zip(&mut statements[at..])
                    .for_each(|(made, slot)| *slot = Some(made));
                statements[at].take()
            }
            Form::Heading => {
                frame = if lists.children[at].is_empty() { frame } else { titled(&lists.words[at]) };
                Some(Statement::Prose)
            }
            _ if lists.children[at].is_empty() => Some(match super::bands::folded(lists.run(at)) {
                Some((words, count)) => {
                    statements[at + 1..at + count].fill(Some(Statement::Joined(at)));
                    lists.words[at] = lists.words[at..at + count].concat();
                    sentence(&words, &frame)
                }
                None => sentence(&lists.words[at], &frame),
            }),
            _ => Some(match lists.joined(at, 0).or_else(|| lists.completed(at)) {
                Some(words) => {
                    lists.children[at].iter().for_each(|child| statements[*child] = Some(Statement::Joined(at)));
                    let statement = sentence(&words, &frame);
                    lists.words[at] = words;
                    statement
                }
                // Its items are conditions, and no rules of their own.
                None if lists.words[at].trimmed().ends(&[C::If, C::Unless, C::OnlyIf])
                    && lists.words[at].trimmed().len() > 1 =>
                {
                    lists.children[at].iter().for_each(|child| statements[*child] = Some(Statement::Joined(at)));
                    Statement::Unknown
                }
                None => lead_in(&lists.words[at], &mut frame),
            }),
        };
        statements[at] = statement;
        frames.push((frame, depth + 1));
    }
    lists
        .words
        .into_iter()
        .zip(statements.into_iter().map(|statement| statement.unwrap_or(Statement::Unknown)))
        .collect()
}

struct Lists<'a> {
    items: &'a [Item],
    words: Vec<Vec<Word>>,
    children: Vec<Vec<usize>>,
}

impl Lists<'_> {
    /// The plain sentences from this one on that share its list.
    fn run(&self, first: usize) -> impl Iterator<Item = &[Word]> {
        let is_sibling = move |at: &usize| {
            self.items[*at].shape == Form::Sentence
                && self.items[*at].parent == self.items[first].parent
                && self.children[*at].is_empty()
                && self.words[*at].len() <= MAX_SENTENCE_WORDS
        };
        (first..self.items.len()).take(MOST_TIERS).take_while(is_sibling).map(|at| &self.words[at][..])
    }

    /// Whether the item is one of a list of examples, the first paragraph under a heading such as "Background", or an
    /// opening that tells how things are today.
    fn is_aside(&self, at: usize) -> bool {
        let (item, words) = (&self.items[at], &self.words[at]);
        let is_under = |lead: usize| {
            let title = self.words[lead].trimmed().dropping(&[C::Symbol]).skipping(&[C::Determiner]);
            let is_near = self.items[lead].shape != Form::Heading || self.items[lead + 1].paragraph == item.paragraph;
            title.len() == 1 && title[0].detail(C::Aside).is_some() && is_near
        };
        let demands =
            words.has_any(&[C::Shall, C::Must, C::LeadingIf]) && !words.has(C::Relative) || words.starts(&MARKERS);
        let sets_scene = item.opens_text && tells_how_things_are(words);
        item.shape == Form::Sentence
            && !item.named
            && (sets_scene && (!demands || words.starts(&[C::Scene])) && !words.has(C::Shall)
                || !demands && item.parent.is_some_and(is_under))
    }

    /// "The alarm sounds:" with items that are only conditions, each of which is enough.
    fn completed(&self, lead: usize) -> Option<Vec<Word>> {
        let words = self.words[lead].trimmed();
        let is_condition = |child: &usize| {
            let own = self.words[*child].trimmed().dropping(&CONNECTORS);
            let opens = own.starts(&[C::If, C::Unless]) || own.starts(&[C::Scope]) && own.is_at(1, &[C::Each, C::Some]);
            let has_effect =
                own.has_any(&[C::Comma, C::Then]) || own.starts(&[C::If]) && next_rule(own, false).0.leading > 0;
            opens && (!has_effect || own.starts(&[C::Unless])) && !own.has(C::Colon) && self.children[*child].is_empty()
        };
        let is_whole =
            verb_at(words).is_some_and(|verb| verb > 0) && !words.has_any(&MARKERS) && !words.has(C::Follows);
        (is_whole && self.children[lead].iter().all(is_condition)).then_some(())?;
        let mut whole = words.to_vec();
        for (at, child) in self.children[lead].iter().enumerate() {
            let own = self.words[*child].trimmed().dropping(&CONNECTORS);
            let is_and = at > 0 && self.words[child - 1].trimmed().ends(&[C::And]);
            let link = if at == 0 || own.starts(&[C::Unless]) {
                ""
            } else if is_and {
                ", and"
            } else {
                ", or"
            };
            whole.extend(implied(link, &own[0]).into_iter().chain(own.iter().cloned()));
        }
        Some(whole)
    }

    fn goes_too_deep(&self, at: usize, depth: usize) -> bool {
        depth > MAX_LIST_DEPTH || self.children[at].iter().any(|child| self.goes_too_deep(*child, depth + 1))
    }

    /// The lead-in and its items as one sentence, if the items are conditions or values.
    fn joined(&self, lead: usize, depth: usize) -> Option<Vec<Word>> {
        let plain = ENGLISH.rewritten(Stage::Words, self.words[lead].trimmed());
        // In "if they:", each item continues the subject.
        let marker = plain.iter().rposition(|word| word.is_any(&[C::If, C::Unless, C::OnlyIf]));
        let is_subject = |rest: &[Word]| {
            rest.len() <= 4
                && verb_at(rest).is_none()
                && !rest.has_any(&QUANTIFIERS)
                && !rest.has_any(&[C::Follows, C::Comma, C::Then])
                && !rest.has_digits()
        };
        let (words, subject) = plain
            .split_at(marker.filter(|at| *at > 0 && is_subject(&plain[at + 1..])).map_or(plain.len(), |at| at + 1));
        let children = &self.children[lead];
        if depth > MAX_LIST_DEPTH
            || children.is_empty()
            || children.iter().any(|child| self.items[*child].shape != Form::Sentence)
        {
            return None;
        }
        let item = |child: &usize| self.words[*child].trimmed();
        let follows = words.iter().rposition(|word| word.is(C::Follows));
        let quantifier = words
            .iter()
            .rposition(|word| word.is_any(&QUANTIFIERS))
            .filter(|at| words[at + 1..].is_empty() || follows.is_some_and(|follows| follows <= at + 1));
        let start = quantifier.or(follows).unwrap_or(words.len());
        let cases = words.is_at(start, &[C::AnyOf]) && follows == Some(start);
        let conditional = words[..start].ends(&MARKERS) || depth > 0 && quantifier.is_some() || cases;
        let is_value = |words: &[Word]| {
            words.len() <= 3
                && verb_at(words).is_none()
                && !words.has_any(&MARKERS)
                && (!words.has_digits() || words.len() == 1)
        };
        let listed = children.len() > 1
            && (quantifier.is_some() || words.ends(&[C::Be]))
            && children.iter().map(item).all(is_value);
        if !conditional && !listed {
            return None;
        }
        let written = |class| children.iter().map(item).any(|words| words.starts(&[class]) || words.ends(&[class]));
        let any = words.is_at(start, &[C::AnyOf, C::NoneOf])
            || listed && !conditional
            || quantifier.is_none() && written(C::Or);
        let mut list = Vec::new();
        for child in children {
            let nested = self.joined(*child, depth + 1);
            if nested.is_none() && !self.children[*child].is_empty() {
                return None;
            }
            let own = nested
                .as_deref()
                .unwrap_or(item(child))
                .dropping(&CONNECTORS)
                .skipping(&CONNECTORS)
                .trimmed()
                .skipping(&[C::If]);
            if !list.is_empty() {
                let guessed = conditional
                    && !words.ends(&[C::OnlyIf])
                    && quantifier.is_none()
                    && !written(C::Or)
                    && !written(C::And);
                list.push(glue(if any { C::Or } else { C::And }, guessed));
            }
            list.extend(if conditional { enclosed(&[subject, own].concat()) } else { own.to_vec() });
        }
        let end = words[start..].find(&[C::Comma, C::Then]).map_or(words.len(), |at| start + at);
        let filler = words.get(start + 1..end).unwrap_or_default();
        if !filler.iter().all(|word| {
            word.is_any(&AUXILIARIES) || word.is_any(&[C::Follows, C::True, C::Apply, C::Label, C::Plural, C::Occur])
        }) {
            return None;
        }
        let mut whole = words[..start].to_vec();
        whole.extend(cases.then(|| glue(C::If, false)));
        whole.extend(words.is_at(start, &[C::NoneOf]).then(|| glue(C::Not, false)));
        whole.extend(if conditional { enclosed(&list) } else { list });
        whole.extend_from_slice(&words[end..]);
        Some(whole)
    }
}

/// "Guests often lose their keys", "costs have doubled since May", "we get about 900 letters a year".
fn tells_how_things_are(words: &[Word]) -> bool {
    let is_rough = words.windows(2).any(|pair| pair[0].is(C::Roughly) && pair[1].is(C::Number));
    let is_past = words.windows(3).any(|three| {
        three[0].is(C::Have)
            && three[1].is(C::Past)
            && (three[2].is_any(&[C::Determiner, C::By, C::Stop]) || three[2].gloss() == "since")
    });
    // "Frequently used items" and "most recent orders" are kinds.
    let is_hedged = |at: usize| {
        words[at].is(C::Scene)
            && words[at].detail(C::Scene).is_none()
            && (words[..at].ends(&[C::Be])
                || !words.is_at(at + 1, &[C::Past, C::Adjective]) && !words[..at].ends(&[C::Determiner]))
    };
    let is_ruling =
        words.has_any(&[C::If, C::Unless, C::Can, C::Wish, C::Only, C::Colon, C::Pay, C::Free, C::Relative]);
    !is_ruling && (is_rough || !words.has_digits() && (is_past || (0..words.len()).any(is_hedged)))
}

/// A word that the layout implies. `guessed` marks it as one that the text does not settle.
pub fn glue(class: C, guessed: bool) -> Word {
    let texts = [
        (C::And, "and"),
        (C::Or, "or"),
        (C::Open, "("),
        (C::Close, ")"),
        (C::If, "if"),
        (C::Not, "not"),
        (C::AtLeast, "at least"),
    ];
    let text = texts.iter().find(|(known, _)| *known == class).map_or("", |(_, text)| text);
    let mut token = Token::new(text.to_owned(), String::new(), Span::default(), true);
    token.mark((class, ""));
    if guessed {
        token.mark((C::Guessed, ""));
    }
    Rc::new(token)
}

fn enclosed(words: &[Word]) -> Vec<Word> {
    [&[glue(C::Open, false)], words, &[glue(C::Close, false)]].concat()
}

/// A title names what its list is about.
fn titled(words: &[Word]) -> Frame {
    let (name, measured) = words.around(&[C::DependsOn]).unwrap_or((words, &[]));
    let name = name.dropping(&[C::Label]);
    let topic = name.ends(&[C::Charge, C::Price, C::Category, C::Unit]).then(|| Clause::noun(name));
    let is_group = name.ends(&PEOPLE)
        && name.len() <= 3
        && !name.starts(&[C::Story])
        && !name.has(C::Of)
        && verb_at(name).is_none();
    let condition = is_group.then(|| Logic::Label(name.to_vec()));
    Frame { topic, condition, measured: (!measured.is_empty()).then(|| Clause::noun(measured)), ..Frame::default() }
}

/// Adds to `frame` what the lead-in says about its items, and reads the rest of it.
fn lead_in(words: &[Word], frame: &mut Frame) -> Statement {
    if ENGLISH.rewritten(Stage::Rules, words.trimmed()).starts(&[C::Talk]) && !words.has_any(&[C::Charge, C::DependsOn])
    {
        return Statement::Prose;
    }
    let (outer, words) = (frame.clone(), &ENGLISH.rewritten(Stage::Words, words.trimmed())[..]);
    let ordered = words.iter().position(|word| word.is(C::FirstMatch));
    let named = |end: usize| words[..end].dropping(&[C::DependsOn, C::Open, C::Comma, C::Follows]).dropping(&[C::Past]);
    let words = ordered.map_or(words, named).trimmed();
    if let Some(own) = words.split_last().filter(|(last, _)| last.is(C::Exceptions)).map(|(_, own)| own) {
        let statement = if own.is_empty() { Statement::LeadIn } else { sentence(own, &outer) };
        frame.opening = Opening::However;
        return statement;
    }
    let core = opened(words, &mut frame.opening);
    let (mut cut, rest) = next_rule(core, false);
    if cut.conditions.is_empty() && (core.starts(&MARKERS) || core.starts(&[C::Scope])) {
        (cut.conditions, cut.effect) = (vec![core.dropping(&[C::Then]).trimmed()], &[]);
    } else if !rest.is_empty() {
        return sentence(words, &outer);
    }
    let stated = cut.conditions.iter().map(|words| conditions(words, &outer).0);
    frame.condition = Logic::all([outer.condition.clone()].into_iter().chain(stated));
    let effect = cut.effect.dropping(&[C::Follows, C::Comma]);
    // What "depends on" something is a noun phrase, whatever verbs it holds.
    let is_noun = effect.iter().any(|word| word.is(C::DependsOn) && word.is(C::Plural)) && !effect.is_glossed();
    let (effect, measured) =
        effect.around(&[C::DependsOn]).filter(|(_, measured)| !measured.is_empty()).unwrap_or((effect, &[]));
    if !measured.is_empty() && !measured.has_any(&CONNECTORS) && !measured.has(C::Follows) {
        frame.measured = Some(Clause::noun(measured));
    }
    // "The credit that we offer depends on …".
    let named = effect
        .find(&[C::Pronoun, C::Relative])
        .filter(|at| !measured.is_empty() && effect[..*at].ends(&[C::Charge, C::Price]));
    let effect = &effect[..named.unwrap_or(effect.len())];
    let mut topic = if is_noun && !effect.has_any(&AUXILIARIES) { Clause::noun(effect) } else { clause(effect) };
    if topic
        .body
        .iter()
        .all(|word| word.is(C::Stated) || word.is_any(&[C::Get, C::Pay]) && word.is(C::Past) || word.is(C::Apply))
    {
        topic.body.clear();
    }
    if effect.has_digits() && topic.is_noun() || !topic.is_noun() && topic.body.has_digits() && frame.topic.is_some() {
        frame.condition =
            Logic::all([frame.condition.take(), Some(logic(effect, outer.measured.as_ref(), Use::Condition))]);
    } else if effect.has_digits() || measured.has_digits() {
        *frame = Frame { topic: Some(Clause { body: Vec::new(), ..topic }), ..outer.clone() };
        return sentence(words, &outer);
    } else if topic.is_noun()
        && (frame.topic.is_some() || effect.ends(&PEOPLE))
        && !effect.is_empty()
        && !effect.ends(&[C::Label, C::Charge, C::Price])
        && measured.is_empty()
    {
        frame.condition = Logic::all([frame.condition.take(), Some(super::nominal(effect))]);
    } else if topic.is_noun() && effect.ends(&[C::Label]) || effect.has(C::Follows) {
        frame.topic = effect
            .iter()
            .find(|word| word.is(C::Charge))
            .map(|name| Clause::noun(std::slice::from_ref(name)))
            .or(frame.topic.take());
    } else if topic.body.len() <= 1 || topic.body.ends(&[C::Preposition]) {
        frame.topic = Some(topic).filter(|topic| !topic.words().is_empty()).or(frame.topic.take());
    } else if let Some(class) =
        effect.last().filter(|_| !measured.is_empty() && effect[..effect.len() - 1].ends(&[C::Indefinite]))
    {
        // "Players are placed in a league by rating".
        frame.topic =
            Some(clause(&[&implied("the", class), std::slice::from_ref(class), &implied("is", class)].concat()));
    } else if effect.has_any(&[C::Shall, C::Must]) || !cut.conditions.is_empty() {
        return sentence(words, &outer);
    }
    Statement::LeadIn
}
