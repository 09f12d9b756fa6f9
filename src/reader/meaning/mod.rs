//! From trees to model statements: which words name one field, of what type, and how rules rank.
//!
//! A sentence can rely on any other, so the text is gone through three times: for the fields that it
//! declares, for what it does with each, and then for good.

mod account;
mod agent;
mod aliases;
mod bands;
mod behaviour;
mod calculation;
mod choice;
mod comparing;
mod condition;
mod defaults;
mod description;
mod effect;
mod fields;
mod finish;
mod flag;
mod force;
mod forms;
mod implied;
mod links;
mod logic;
mod measure;
mod moments;
mod names;
mod number;
mod options;
mod overrides;
mod plain;
mod plausibility;
mod presence;
mod priority;
mod rate;
mod rejection;
mod substitution;
mod target;
mod withholding;

pub use finish::{Line, Outcome};
pub use logic::simplified;

use super::Alias;
use super::grammar::{Groupings, Logic, Request, Statement};
use super::language::{Class as C, Language};
use super::layout::Item;
use super::typed::{Message, Typed};
use super::words::{Word, Words};
use crate::model::syntax::{self, StatementKind};
use aliases::Aliases;
use fields::{Field, Fields, Sort};
use names::{Key, written};
use rustc_hash::{FxHashMap, FxHashSet};

pub type Expr = syntax::Expr<String>;
type Effect = syntax::Effect<String>;

/// An item of the feature or of a context, as the grammar read it.
pub struct Entry {
    pub item: Item,
    pub words: Vec<Word>,
    pub statement: Statement,
    /// What it says about typed fields, beside or in place of its statement.
    pub typed: Option<Typed>,
    /// The index of its context; `None` in the feature itself.
    pub context: Option<usize>,
}

#[derive(Clone, Debug)]
pub enum Remark {
    /// These words could not be read.
    Unread(Vec<Word>),
    /// The same, with how to write them.
    Reword(Vec<Word>, String),
    /// How it was read, where no statement of its own shows that.
    Said(String),
    Doubt {
        message: String,
        suggestion: String,
    },
    /// A doubt that any of these wordings, in the place of the span, would settle.
    Either(String, crate::text::Span, Vec<String>),
    Mixed(Groupings),
    Assumed(String),
    /// It repeats what holds anyway.
    Implied,
}

#[derive(Clone, Copy, PartialEq)]
enum Pass {
    Declarations,
    Survey,
    Final,
}

struct Meaning<'a> {
    language: &'a Language,
    entries: &'a [Entry],
    ids: FxHashSet<&'a str>,
    fields: Fields,
    /// The values that each subject is said to have.
    candidates: FxHashMap<String, FxHashSet<String>>,
    /// The results that name a price.
    prices: Vec<usize>,
    /// The results that some sentence says are something: "the discount is 5".
    stated: FxHashSet<usize>,
    /// The first few nouns of the text that name a price.
    price_words: Vec<&'a Word>,
    /// Whether the feature gives most of its sentences ids.
    has_ids: bool,
    pass: Pass,
    /// The entry being read.
    here: usize,
    text: Progress,
    machine: behaviour::Machine,
}

/// What one pass has made of the text so far.
#[derive(Default)]
struct Progress {
    lines: Vec<Line>,
    remarks: Vec<(usize, Remark)>,
    /// The text's own words for each simple condition, by its model text.
    wordings: FxHashMap<String, String>,
    /// Each entry with a field that it names, and its words for that.
    mentions: Vec<(usize, String, String)>,
    /// The words of each entry that were taken to mean a field or a value.
    resolved: Vec<(usize, Vec<Word>)>,
    /// The entries that were read as behaviour or as typed fields, and not from their trees.
    read_apart: FxHashSet<usize>,
    strangers: Vec<(String, Option<String>)>,
    /// What "it" stands for.
    subject: Vec<Word>,
    /// What "they" stands for.
    owner: Vec<Word>,
    owner_in: usize,
    /// The last thing named in the singular, and its entry.
    single: Vec<Word>,
    single_in: usize,
    /// What "it" stands for where something is done to it.
    object: Vec<Word>,
    result_subject: Vec<Word>,
    /// The quantity compared last.
    compared: Option<usize>,
    /// The entry that compared it.
    compared_in: usize,
    /// The result whose value is being worked out.
    own: Option<usize>,
    /// The results set so far, the latest last.
    results: Vec<usize>,
    /// The fields that the condition of the current rule reads.
    causes: Vec<usize>,
    /// Inputs that rules adjust, and the results that stand for them from then on.
    adjusted: FxHashMap<usize, usize>,
    history: priority::History,
    /// The entries that set a charge aside: "is free", "there is no fee".
    waivers: FxHashSet<usize>,
    /// Where marginal tiers end: the entry, the field and the value.
    tier_ends: Vec<(usize, usize, rust_decimal::Decimal)>,
    /// The choice set last.
    chosen: Option<usize>,
    /// The entries whose rule shows a message.
    complaints: Vec<(usize, Message)>,
    /// The message for the validity rules of each entry.
    messages: FxHashMap<usize, String>,
    /// The unread entries whose result is not known, each with its condition.
    orphans: Vec<(usize, Expr)>,
    /// The entries whose values are in too much doubt to be stated.
    unsure: FxHashSet<usize>,
    /// Where the condition of the current rule stands.
    group: crate::text::Span,
    /// The ends that each entry has given to the range of a field.
    bounds: Vec<(usize, (usize, syntax::Relation, rust_decimal::Decimal))>,
    steps: behaviour::Steps,
}

/// As behaviour if its steps bear that out, and else as rules alone.
pub fn interpret(language: &Language, entries: &[Entry], aliases: &[Alias]) -> Outcome {
    let aliases = Aliases::new(aliases, |text| super::tokens::own_words(language.lexicon, text));
    let passes = |machine| passes(language, entries, aliases.clone(), machine);
    let meaning = passes(behaviour::Machine::sensing(entries));
    let meaning = if meaning.machine.is_mistaken() { passes(Default::default()) } else { meaning };
    meaning.finish_with_behaviour()
}

fn passes<'a>(
    language: &'a Language,
    entries: &'a [Entry],
    aliases: Aliases,
    machine: behaviour::Machine,
) -> Meaning<'a> {
    let mut meaning = Meaning {
        language,
        entries,
        ids: entries.iter().map(|entry| entry.item.id.as_str()).collect(),
        fields: Fields::new(aliases),
        candidates: FxHashMap::default(),
        prices: Vec::new(),
        stated: FxHashSet::default(),
        price_words: number::price_words(entries),
        has_ids: entries
            .iter()
            .filter(|entry| entry.context.is_none())
            .map(|entry| if entry.item.named { 1 } else { -1 })
            .sum::<i64>()
            >= 0,
        pass: Pass::Declarations,
        here: 0,
        text: Progress::default(),
        machine,
    };
    meaning.prepare_behaviour();
    for pass in [Pass::Declarations, Pass::Survey, Pass::Final] {
        (meaning.pass, meaning.text) = (pass, Progress::default());
        for (at, entry) in entries.iter().enumerate() {
            meaning.here = at;
            meaning.statement(entry);
        }
    }
    meaning
}

impl Meaning<'_> {
    fn statement(&mut self, entry: &Entry) {
        if self.typed(entry) || self.behaviour(entry) {
            self.text.read_apart.insert(self.here);
            return;
        }
        if self.describe_by_name(entry.words.trimmed()).is_some() {
            self.text.read_apart.insert(self.here);
            return;
        }
        match &entry.statement {
            Statement::Rules(parts) => parts.iter().for_each(|part| self.part(part)),
            Statement::Term(name, meaning) => self.term(name, meaning),
            _ if self.pass == Pass::Declarations => {}
            Statement::Never(logic) => self.constraint(logic, StatementKind::Never),
            Statement::Test(logic) => self.constraint(logic, StatementKind::Test),
            Statement::Instruction(requests) => {
                for request in requests.iter().flatten() {
                    if let Request::Set(setting) = request {
                        self.add(StatementKind::Option(*setting));
                    }
                }
            }
            Statement::Unknown => self.give_up(&entry.words, &entry.words, None),
            _ => {}
        }
    }

    fn constraint(&mut self, logic: &Logic, kind: fn(Expr) -> StatementKind) {
        let condition = self.condition(logic);
        if !logic::is_unknown(&condition) {
            self.add(kind(condition));
        }
    }

    fn add(&mut self, kind: StatementKind) {
        self.text.lines.push(Line { entry: self.here, kind, when: None, granted: false });
    }

    fn remark(&mut self, remark: Remark) {
        self.text.remarks.push((self.here, remark));
    }

    fn doubt(&mut self, message: String, suggestion: impl Into<String>) {
        self.remark(Remark::Doubt { message, suggestion: suggestion.into() });
    }

    /// A doubt so real that no test states what the sentence sets.
    fn distrust(&mut self, message: String, suggestion: impl Into<String>) {
        self.doubt(message, suggestion);
        self.text.unsure.insert(self.here);
    }

    /// Words of the reader's own, such as the name that a measure implies.
    fn words(&self, text: &str) -> Vec<Word> {
        super::tokens::own_words(self.language.lexicon, text)
    }

    /// The field that the words mean, if there is one; in doubt if there are several.
    fn find(&mut self, words: &[Word], fits: &dyn Fn(&Field) -> bool) -> Option<usize> {
        let found = self.fields.meant_by(words, fits);
        let recent = self.text.results.iter().rev().take(8).find(|at| found.contains(at));
        let chosen = recent.or(found.iter().max()).copied()?;
        if found.len() > 1 {
            let names: Vec<String> = found.iter().map(|at| format!("“{}”", self.fields[*at].name)).collect();
            let message = format!(
                "“{}” can mean {}. It was read as “{}”.",
                words.text(),
                crate::text::listing(&names, "or"),
                self.fields[chosen].name
            );
            let noun = words.skipping(&[C::Determiner]);
            let names = found.iter().map(|at| self.fields[*at].name.clone()).collect();
            self.remark(Remark::Either(message, noun.span(), names));
        }
        Some(self.named_by(words, chosen))
    }

    /// Notes that the words were taken to mean the field.
    fn named_by(&mut self, words: &[Word], at: usize) -> usize {
        let words = if self.fields[at].sort == Sort::Flag { words } else { words.skipping(&[C::Determiner]) };
        if self.pass == Pass::Final && !words.is_empty() {
            self.text.resolved.push((self.here, words.to_vec()));
            self.text.mentions.push((self.here, self.fields[at].name.clone(), written(words)));
        }
        at
    }

    /// A new quantity, choice or text; `None` if the words cannot name one.
    fn create(&mut self, words: &[Word], sort: Sort) -> Option<usize> {
        let alias = self.fields.aliases.name(words);
        let words = alias.as_deref().unwrap_or(words).skipping(&[C::Determiner]);
        let name = written(words);
        if let Some(at) = self.fields.named(&name).filter(|at| alias.is_some() && self.fields[*at].sort == sort) {
            return Some(at);
        }
        let taken = self.fields.named(&name).is_some_and(|at| {
            self.fields[at].sort != Sort::Flag || self.pass == Pass::Final || self.fields[at].declared
        });
        let is_ordinal = words.ends(&[C::First, C::Nearest])
            || words.starts(&[C::Extra]) && words.is_at(1, &[C::Unit]) && !words.ends(&[C::Plural]);
        let unfit = is_ordinal
            || words.has_any(&[
                C::Not,
                C::No,
                C::If,
                C::Unless,
                C::Pronoun,
                C::There,
                C::Only,
                C::Comma,
                C::Colon,
                C::But,
                C::Factor,
            ])
            || words.starts(&[C::Relative])
            || words.ends(&[C::Relative])
            || words.is_just(&[C::Preposition])
            || words.is_just(&[C::Past])
                && words.has(C::Verb)
                && sort == Sort::Number
                && self.pass != Pass::Declarations
            || words.has(C::Number) && words.has_any(&super::words::RELATIONS);
        if words.is_empty() || taken || unfit {
            return None;
        }
        Some(self.fields.add(Field { name, words: words.to_vec(), key: Key::of_noun(words), sort, ..Field::default() }))
    }

    fn number(&mut self, words: &[Word]) -> Option<usize> {
        let found = self
            .find(words, &|field| field.sort == Sort::Number)
            .or_else(|| Some(self.named_by(words, self.declared_as(words)?)));
        found.or_else(|| self.create(words, Sort::Number))
    }

    /// The declared input that a shorter or a general name means: "hours" for "hours worked", "units" for "quantity".
    fn declared_as(&self, words: &[Word]) -> Option<usize> {
        let noun = words.skipping(&[C::Determiner, C::Counted]);
        let is_input = |field: &Field| field.sort == Sort::Number && field.declared && !field.assigned;
        let starts_so = |field: &Field| {
            is_input(field)
                && !field.words.has(C::Distinct)
                && noun.first().is_some_and(|first| field.words[0].stem == first.stem)
        };
        let quantity = || fields::only(self.fields.meant_by(&self.words("quantity"), &is_input).into_iter());
        let longer = fields::only(self.fields.longer(&Key::of_noun(noun), &starts_so).into_iter());
        // "The amount", after "the payout amount is …".
        let latest = self.text.results.last().copied().filter(|at| {
            noun.is_just(&[C::Size])
                && noun.len() < words.len()
                && self.fields[*at].words.last().is_some_and(|head| head.stem == noun[0].stem)
        });
        let found = longer
            .filter(|_| noun.ends(&[C::Plural]))
            .or(latest)
            .or_else(|| noun.is_just(&[C::Piece]).then(quantity)?);
        found.filter(|_| self.pass != Pass::Declarations && self.fields.aliases.name(words).is_none())
    }

    /// The one input that can be what "the amount" means.
    fn worth(&self) -> Option<usize> {
        let heads = self.words("value price total");
        let named = heads.iter().flat_map(|head| self.fields.with_stem(head.detail(C::Same).unwrap_or(&head.stem)));
        let is_input = |at: &usize| self.fields[*at].declared && !self.fields[*at].assigned;
        let priced = self.words("euros")[0].unit().into_iter().flat_map(|unit| self.fields.measuring(unit));
        let found: std::collections::BTreeSet<usize> = named.chain(priced).filter(is_input).collect();
        fields::only(found.into_iter())
    }

    fn name(&self, field: usize) -> Expr {
        logic::name(&self.fields[field].name)
    }
}
