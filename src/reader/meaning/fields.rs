//! The fields met so far, and finding one by any of its wordings.

use super::aliases::Aliases;
use super::names::Key;
use crate::model::syntax::Range;
use crate::reader::language::Class as C;
use crate::reader::typed::Facts;
use crate::reader::words::{Unit, Word, Words};
use rust_decimal::Decimal;
use rustc_hash::FxHashMap;
use std::ops::{Index, IndexMut};

/// A word that more fields than this share is too common to find one by; this keeps each search short.
const MOST_NAMESAKES: usize = 64;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Sort {
    #[default]
    Number,
    Flag,
    Choice,
    Text,
}

#[derive(Clone, Debug, Default)]
pub struct Field {
    pub name: String,
    pub words: Vec<Word>,
    pub key: Key,
    pub sort: Sort,
    pub unit: Option<Unit>,
    pub integer: Option<bool>,
    /// Whether some number that it meets has decimal places.
    pub fractional: bool,
    /// Whether a number counts it, as in "3 accidents".
    pub counted: bool,
    pub range: Range,
    pub step: Option<Decimal>,
    pub values: Vec<String>,
    pub typed: Facts,
    /// Whether a sentence gives its type, range or values.
    pub declared: bool,
    /// Whether some rule changes it.
    pub assigned: bool,
    /// Whether some rule sets it, not only adjusts it.
    pub based: bool,
    /// Whether a calculation reads it.
    pub used: bool,
    pub tested: bool,
    pub is_term: bool,
    /// Whether it is a charge of its own that is due only now and then, as a late fee is.
    pub occasional: bool,
    /// The items that describe it.
    pub described_in: Vec<usize>,
}

impl Field {
    /// Whether it is what a quantity should be, rather than what it is.
    pub fn is_setting(&self) -> bool {
        self.words.ends(&[C::Distinct]) || ["setpoint", "target", "set"].iter().any(|stem| self.key.has(stem))
    }

    /// A declared input stays one where rules only adjust it.
    pub fn is_result(&self) -> bool {
        self.assigned && (self.based || !self.declared)
    }
}

#[derive(Default)]
pub struct Fields {
    pub aliases: Aliases,
    all: Vec<Field>,
    /// Whether some field is more than a yes or no.
    has_values: bool,
    by_name: FxHashMap<String, usize>,
    by_signature: FxHashMap<String, Vec<usize>>,
    /// Under each stem of a field's name, and under what its unit measures.
    by_stem: FxHashMap<String, Vec<usize>>,
    by_value: FxHashMap<String, Vec<(usize, String)>>,
    values: FxHashMap<(usize, String), String>,
}

impl Index<usize> for Fields {
    type Output = Field;

    fn index(&self, at: usize) -> &Field {
        &self.all[at]
    }
}

impl IndexMut<usize> for Fields {
    fn index_mut(&mut self, at: usize) -> &mut Field {
        &mut self.all[at]
    }
}

pub fn only<T>(mut found: impl Iterator<Item = T>) -> Option<T> {
    found.next().filter(|_| found.next().is_none())
}

impl Fields {
    pub fn new(aliases: Aliases) -> Self {
        Self { aliases, ..Self::default() }
    }

    pub fn len(&self) -> usize {
        self.all.len()
    }

    pub fn named(&self, name: &str) -> Option<usize> {
        self.by_name.get(&name.to_lowercase()).copied()
    }

    /// Adds the field. A name that a field of another sort has taken passes to this one.
    pub fn add(&mut self, field: Field) -> usize {
        let at = self.all.len();
        self.has_values |= field.sort != Sort::Flag;
        self.by_name.insert(field.name.to_lowercase(), at);
        if self.aliases.is_apart(&field.words) {
            self.all.push(field);
            return at;
        }
        self.by_signature.entry(field.key.signature()).or_default().push(at);
        for stem in field.key.stems() {
            let namesakes = self.by_stem.entry(stem.clone()).or_default();
            namesakes.extend((namesakes.last() != Some(&at)).then_some(at));
        }
        self.all.push(field);
        at
    }

    /// Makes a question such as "code is empty" count as a use of the field.
    pub fn also_call(&mut self, at: usize, name: &str) {
        self.by_name.insert(name.to_lowercase(), at);
    }

    /// The one multiple choice that has this option, which is in lower case.
    pub fn offering(&self, option: &str) -> Option<usize> {
        only(self.having_value(&format!("#{option}")).map(|(at, _)| *at))
    }

    pub fn offer(&mut self, at: usize, option: &str) {
        let fields = self.by_value.entry(format!("#{}", option.to_lowercase())).or_default();
        fields.extend(fields.iter().all(|(other, _)| *other != at).then(|| (at, option.to_owned())));
    }

    pub fn set_unit(&mut self, at: usize, unit: Unit) {
        if self.all[at].unit.is_none() {
            self.all[at].unit = Some(unit);
            self.by_stem.entry(format!("#{}", unit.dimension)).or_default().push(at);
        }
    }

    pub fn with_stem(&self, stem: &str) -> impl Iterator<Item = usize> + '_ {
        self.by_stem.get(stem).filter(|found| found.len() <= MOST_NAMESAKES).into_iter().flatten().copied()
    }

    pub fn measuring(&self, unit: Unit) -> impl Iterator<Item = usize> + '_ {
        self.with_stem(&format!("#{}", unit.dimension)).collect::<Vec<_>>().into_iter()
    }

    /// The value as first written, adding it to the field if it is new.
    pub fn add_value(&mut self, at: usize, key: String, written: String) -> String {
        if let Some(known) = self.value(at, &key) {
            return known.clone();
        }
        // An effect that was taken for a statement has turned out to be this value.
        if self.named(&written).is_some_and(|flag| {
            self[flag].sort == Sort::Flag && !self[flag].tested && self[at].name != written && self[flag].assigned
        }) {
            self.by_name.remove(&written.to_lowercase());
        }
        self.values.insert((at, key.clone()), written.clone());
        self.by_value.entry(key).or_default().push((at, written.clone()));
        self.all[at].values.push(written.clone());
        written
    }

    pub fn value(&self, at: usize, key: &str) -> Option<&String> {
        self.values.get(&(at, key.to_owned()))
    }

    /// The choices that have a value with this key, and how each writes it.
    pub fn having_value(&self, key: &str) -> impl Iterator<Item = &(usize, String)> {
        self.by_value.get(key).into_iter().flatten().rev().take(MOST_NAMESAKES)
    }

    /// The fields whose names say the same as `key`, the closest first.
    pub fn alike(&self, key: &Key, fits: &dyn Fn(&Field) -> bool) -> Vec<usize> {
        let same = self.by_signature.get(&key.signature()).into_iter().flatten().rev().take(MOST_NAMESAKES).copied();
        let found: Vec<usize> = same.filter(|at| fits(&self[*at]) && self[*at].key.shares_owner(key)).collect();
        found.iter().find(|at| self[**at].key.owners == key.owners).map_or_else(|| found.clone(), |at| vec![*at])
    }

    /// The fields whose names have all the words of `key`, and more.
    pub fn longer(&self, key: &Key, fits: &dyn Fn(&Field) -> bool) -> Vec<usize> {
        let lists: Option<Vec<&Vec<usize>>> = key.stems().map(|stem| self.by_stem.get(stem)).collect();
        let mut lists = lists.unwrap_or_default();
        lists.sort_by_key(|list| list.len());
        let Some((rarest, others)) = lists.split_first().filter(|(rarest, _)| rarest.len() <= MOST_NAMESAKES) else {
            return Vec::new();
        };
        let covers = |at: &usize| others.iter().all(|list| list.binary_search(at).is_ok());
        rarest.iter().copied().filter(|at| fits(&self[*at]) && covers(at)).collect()
    }

    /// The quantities or choices that a noun phrase can mean.
    pub fn meant_by(&self, words: &[Word], fits: &dyn Fn(&Field) -> bool) -> Vec<usize> {
        let alias = self.aliases.name(words);
        let words = alias.as_deref().unwrap_or(words);
        let core = words.skipping(&[C::Determiner]);
        let fits = |field: &Field| field.sort != Sort::Flag && fits(field);
        // Much of a text's search is for quantities where it has none.
        if !self.has_values {
            return Vec::new();
        }
        if let Some(at) = self.named(&super::names::written(core)).filter(|at| fits(&self[*at])) {
            return vec![at];
        }
        if self.aliases.is_apart(words) {
            return Vec::new();
        }
        let key = Key::of_noun(words);
        let shortens = |field: &Field| {
            if !fits(field) {
                return false;
            }
            let mut dropped = field.words.iter().filter(|word| !words.iter().any(|own| own.stem == word.stem));
            let head_kept = field.words.last().is_some_and(|head| key.has(head.detail(C::Same).unwrap_or(&head.stem)));
            let head_implied = (field.words.ends(&[C::Charge, C::Size, C::Category])
                || field.words.ends(&[C::Unit]) && field.words.starts(&[C::Counted]))
                && !core.ends(&[C::Plural])
                && !field.words.ends(&[C::Reduction, C::Surcharge])
                || field.words.has(C::Of);
            !dropped.any(|word| word.is(C::Distinct)) && (head_kept || head_implied)
        };
        let without_head = || {
            let (_, rest) = core
                .split_last()
                .filter(|(head, rest)| !rest.is_empty() && (head.is(C::Category) || head.is(C::Price)))?;
            let suits = |field: &Field| {
                fits(field) && if core.ends(&[C::Category]) { field.sort == Sort::Choice } else { field.based }
            };
            Some(self.alike(&Key::of_noun(rest), &suits))
        };
        // "LTV" for "loan-to-value ratio".
        let abbreviated = || {
            let [short] = core else { return Vec::new() };
            let is_short =
                (3..=5).contains(&short.text.len()) && short.text.bytes().all(|byte| byte.is_ascii_uppercase());
            let spells = |at: &usize| {
                let initials: String =
                    self[*at].name.split([' ', '-']).filter_map(|part| part.chars().next()).collect();
                initials.to_uppercase().starts_with(&short.text) && fits(&self[*at])
            };
            (0..self.len().min(MOST_NAMESAKES)).filter(|at| is_short && spells(at)).collect()
        };
        let tries: [&dyn Fn() -> Vec<usize>; 4] = [
            &|| self.alike(&key, &fits),
            &|| self.longer(&key, &shortens),
            &|| without_head().unwrap_or_default(),
            &abbreviated,
        ];
        tries.iter().map(|find| find()).find(|found| !found.is_empty()).unwrap_or_default()
    }
}
