//! Parameters with their values, and sub-models.

use super::constraint::number_length;
use super::file::Item;
use super::{Flags, Notes, did_you_mean};
use crate::finding::{Kind, Severity};
use crate::formats::import::{Names, excerpt};
use crate::limits::{MAX_FIELDS, MAX_TEXT_BYTES, MAX_WEIGHT};
use crate::model::combining::syntax::Steering;
use crate::model::edit::conditions::is_value;
use crate::model::edit::joined;
use crate::model::quote;
use crate::model::syntax::{ExprKind, Relation, StatementKind, Type};
use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap};

/// In the order in which they win a tie.
pub const SEPARATORS: [char; 4] = [',', ';', '\t', '|'];
const MAX_STRENGTH: usize = 6;

#[derive(Clone)]
pub struct Value {
    pub name: String,
    /// The name as constraints compare it.
    pub compared: String,
    pub number: Option<f64>,
    pub invalid: bool,
    aliases: Vec<String>,
    weight: Option<u32>,
}

pub struct Parameter {
    pub name: String,
    pub values: Vec<Value>,
    /// Whether all its values are numbers.
    pub is_numeric: bool,
}

pub struct Parameters {
    pub all: Vec<Parameter>,
    index: FxHashMap<String, usize>,
    flags: Flags,
}

pub fn number(text: &str) -> Option<f64> {
    text.parse().ok().filter(|_| number_length(text) == Some(text.len()))
}

/// The separator that stands among the values of most of these parameter lines.
pub fn likely_separator<'a>(lines: impl Iterator<Item = &'a str> + Clone) -> char {
    let uses = |separator: &char| {
        let values = lines.clone().map(|line| line.split_once(':').map_or(line, |(_, values)| values));
        values.filter(|values| values.trim().trim_end_matches(*separator).contains(*separator)).count()
    };
    SEPARATORS.into_iter().rev().max_by_key(uses).unwrap_or(',')
}

impl Flags {
    /// With those that a comment gives, if it holds PICT's command line.
    fn with_those_in(mut self, comment: &str) -> Self {
        for word in comment.split_whitespace().skip_while(|word| !word.to_lowercase().contains("pict")) {
            match word.chars().filter(|letter| *letter != '"').collect::<Vec<_>>()[..] {
                ['/' | '-', 'd' | 'D', ':', mark] => self.values = self.values.or(Some(mark)),
                ['/' | '-', 'a' | 'A', ':', mark] => self.aliases = self.aliases.or(Some(mark)),
                ['/' | '-', 'n' | 'N', ':', mark] => self.negative = self.negative.or(Some(mark)),
                ['/' | '-', 'c' | 'C'] => self.case_sensitive = true,
                _ => {}
            }
        }
        self
    }
}

impl Parameters {
    pub fn read(items: &[(usize, Item)], mut flags: Flags, notes: &mut Notes) -> Result<Self, String> {
        let mut lines = Vec::new();
        for (number, item) in items {
            match item {
                Item::Comment(comment) => flags = flags.with_those_in(comment),
                Item::Parameter(line) => lines.push((*number, *line)),
                _ => {}
            }
        }
        match lines.len() {
            0 => return Err("It has no parameters. Write each on a line, like “Colour: red, green”.".to_owned()),
            count if count > MAX_FIELDS => {
                return Err(format!("It has {count} parameters, and the limit is {MAX_FIELDS}."));
            }
            _ => {}
        }
        let separator = flags.values.unwrap_or_else(|| likely_separator(lines.iter().map(|(_, line)| *line)));
        let mut parameters =
            Self { all: Vec::new(), index: FxHashMap::default(), flags: Flags { values: Some(separator), ..flags } };
        let (mut names, mut size) = (Names::default(), 0);
        for (number, line) in lines {
            notes.line = number;
            let (name, list) = line.split_once(':').or_else(|| line.split_once(separator)).ok_or_else(|| {
                notes.refusal(format!("“{}” is neither a parameter with its values nor a constraint.", excerpt(line)))
            })?;
            let name = own_name(name, notes)?;
            let values = parameters.values(name, list.trim().split(separator), notes);
            size += values.iter().map(|value| value.name.len() + 1).sum::<usize>();
            if size > MAX_TEXT_BYTES {
                return Err(notes.refusal("The values up to here are more than a model can hold."));
            }
            if parameters.index.insert(parameters.compared(name), parameters.all.len()).is_some() {
                return Err(notes.refusal(format!("There already is a parameter “{name}”.")));
            }
            let own = names.claim(name);
            if own != name {
                notes.warn(format!("Names here differ in more than case, so “{name}” became “{own}”."));
            }
            let is_numeric = values.iter().all(|value| value.number.is_some());
            parameters.all.push(Parameter { name: own, values, is_numeric });
        }
        Ok(parameters)
    }

    /// A name or a text as it is compared with others.
    pub fn compared(&self, text: &str) -> String {
        if self.flags.case_sensitive { text.trim().to_owned() } else { text.trim().to_lowercase() }
    }

    fn find(&self, name: &str) -> Option<&Parameter> {
        self.index.get(&self.compared(name)).map(|at| &self.all[*at])
    }

    /// A name that is not known ends the import: without its constraint, rows would come out wrong.
    pub fn named(&self, name: &str) -> Result<&Parameter, String> {
        let likely = || did_you_mean(name, self.all.iter().map(|parameter| parameter.name.as_str()));
        self.find(name).ok_or_else(|| format!("“{name}” is not a parameter.{}", likely()))
    }

    fn values<'a>(&self, parameter: &str, list: impl Iterator<Item = &'a str>, notes: &mut Notes) -> Vec<Value> {
        let mut values = IndexMap::<String, Value, FxBuildHasher>::default();
        let mut reused = rustc_hash::FxHashSet::default();
        for written in list.map(str::trim) {
            let source = written.strip_prefix('<').and_then(|rest| rest.strip_suffix('>'));
            if let Some(other) = source.and_then(|name| self.find(name)) {
                for value in other.values.iter().take(if reused.insert(&other.name) { usize::MAX } else { 0 }) {
                    values.entry(value.name.clone()).or_insert_with(|| value.clone());
                }
                continue;
            }
            let likely = source.map(|name| did_you_mean(name, self.all.iter().map(|other| other.name.as_str())));
            if let Some(likely) = likely.filter(|likely| !likely.is_empty()) {
                notes.warn(format!("“{written}” names no parameter above it, so it is a value.{likely}"));
            }
            let value = self.value(written);
            let name = &value.name;
            match values.get(name) {
                _ if name.is_empty() => notes.warn(format!("“{parameter}” has an empty value, which is tested like any other.")),
                Some(first) if first.weight.is_some() || value.weight.is_some() => notes.warn(format!(
                    "A number in brackets is a weight, so “{parameter}” has the same value “{name}” twice, and it is used once. \
                     To make the number part of the value, leave out the brackets."
                )),
                Some(_) => notes.warn(format!("“{parameter}” has the value “{name}” twice. It is used once.")),
                None => {}
            }
            values.entry(name.clone()).or_insert(value);
        }
        values.into_values().collect()
    }

    /// `~first name | second name (weight)`
    fn value(&self, written: &str) -> Value {
        let weighted = written.strip_suffix(')').and_then(|rest| rest.rsplit_once('('));
        let weighted =
            weighted.and_then(|(names, weight)| Some((names, number(weight.trim()).filter(|weight| *weight >= 1.0)?)));
        let mut names =
            weighted.map_or(written, |(names, _)| names).split(self.flags.aliases.unwrap_or('|')).map(str::trim);
        let first = names.next().unwrap_or_default();
        let negative = first.strip_prefix(self.flags.negative.unwrap_or('~')).map(str::trim);
        let name = negative.unwrap_or(first);
        Value {
            name: name.to_owned(),
            compared: self.compared(name),
            number: number(name),
            invalid: negative.is_some(),
            aliases: names.map(str::to_owned).collect(),
            weight: weighted.map(|(_, weight)| (weight as u32).min(MAX_WEIGHT)),
        }
    }

    /// `{ a, b, c } @ 3`
    pub fn group(&self, line: &str, notes: &mut Notes) -> Result<Steering, String> {
        let (list, after) = line[1..].rsplit_once('}').unwrap_or_default();
        let order = match after.split('#').next().unwrap_or_default().trim().trim_end_matches(';') {
            "" => None,
            order => Some(
                (order
                    .strip_prefix('@')
                    .and_then(|order| order.trim().parse().ok())
                    .filter(|order: &usize| *order > 0))
                .ok_or_else(|| notes.refusal("Write a sub-model like “{ OS, Browser } @ 2”."))?,
            ),
        };
        let by_commas = list.split(',').all(|name| self.find(name).is_some());
        let separator = self.flags.values.filter(|own| !by_commas && list.contains(*own)).unwrap_or(',');
        let mut names = indexmap::IndexSet::<String, FxBuildHasher>::default();
        for name in list.split(separator).map(str::trim) {
            names.insert(self.named(name).map_err(|why| notes.refusal(why))?.name.clone());
        }
        let most = names.len().min(MAX_STRENGTH);
        if let Some(order) = order.filter(|order| *order > most) {
            notes.warn(format!(
                "This sub-model can have a strength of at most {most}, which is used in place of {order}."
            ));
        }
        Ok(Steering::Group(
            names.into_iter().map(|name| ExprKind::Name(name).into()).collect(),
            order.map(|order| order.min(most)),
        ))
    }
}

/// Without the `@ 3` that gives one parameter an order of its own.
fn own_name<'a>(written: &'a str, notes: &mut Notes) -> Result<&'a str, String> {
    let ordered = written.split_once('@').filter(|(_, order)| number(order.trim()).is_some());
    let name = ordered.map_or(written, |(name, _)| name).trim();
    if name.is_empty() {
        return Err(notes.refusal("This parameter has no name."));
    }
    let unsupported = if ordered.is_some() {
        "an order for one parameter. Put it in a sub-model for a strength of its own"
    } else if name.starts_with('$') {
        "a result parameter. It is combined like the others"
    } else {
        return Ok(name);
    };
    notes.add(Kind::Unread, Severity::Warning, format!("Not supported for “{name}”: {unsupported}."));
    Ok(name)
}

impl Parameter {
    /// Its declaration, and what is said of its values.
    pub fn statements(&self) -> Vec<String> {
        let list = Type::Choice(self.values.iter().map(|value| value.name.clone()).collect());
        let is = |relation, value: &Value| is_value(&self.name, relation, &value.name);
        let invalid = self.values.iter().filter(|value| value.invalid).map(|value| is(Relation::Unequal, value));
        let mut lines = vec![format!("input {}: {list}", quote(&self.name))];
        lines.extend(joined(invalid.collect()).map(|valid| StatementKind::Require(valid).to_string()));
        for value in &self.values {
            let weight = value
                .weight
                .filter(|weight| *weight > 1)
                .map(|weight| Steering::Weight(is(Relation::Equal, value), weight));
            let aliases =
                (!value.aliases.is_empty()).then(|| Steering::Alias(is(Relation::Equal, value), value.aliases.clone()));
            lines.extend(weight.iter().chain(&aliases).map(ToString::to_string));
        }
        lines
    }
}
