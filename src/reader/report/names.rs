//! Which wordings became which field.

use crate::model::syntax::Type;
use crate::reader::meaning::{Entry, Outcome};
use crate::reader::{Name, Sort, Wording};
use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

fn name(field: &str, sort: Sort) -> Name {
    let own = Wording { text: field.to_owned(), requirements: Vec::new() };
    Name { field: field.to_owned(), sort, wordings: vec![own], is_unsure: false, maybe: None }
}

pub fn names(entries: &[Entry], outcome: &Outcome) -> Vec<Name> {
    let mut all: IndexMap<&str, Name, FxBuildHasher> = IndexMap::default();
    for (field, _) in &outcome.fields {
        let sort = match field.kind {
            Type::Number { .. } => Sort::Number,
            Type::Flag => Sort::Flag,
            Type::Choice(_) => Sort::Choice,
            _ => Sort::Other,
        };
        all.insert(&field.name, name(&field.name, sort));
    }
    for (own, other) in &outcome.strangers {
        let sort = other.as_ref().and_then(|other| all.get(other.as_str())).map_or(Sort::Other, |other| other.sort);
        all.insert(own, Name { is_unsure: true, maybe: other.clone(), ..name(own, sort) });
    }
    let sources = outcome.fields.iter().flat_map(|(field, sources)| {
        let is_worded = |entry: &&usize| outcome.mentions.binary_search_by_key(*entry, |mention| mention.0).is_ok();
        sources.iter().filter(move |entry| !is_worded(entry)).map(|entry| (*entry, &field.name, &field.name))
    });
    for (entry, field, text) in sources.chain(outcome.mentions.iter().map(|(entry, field, text)| (*entry, field, text)))
    {
        let Some(Name { wordings, .. }) = all.get_mut(field.as_str()) else { continue };
        let at = wordings.iter().position(|wording| wording.text.eq_ignore_ascii_case(text)).unwrap_or_else(|| {
            wordings.push(Wording { text: text.clone(), requirements: Vec::new() });
            wordings.len() - 1
        });
        let (ids, id) = (&mut wordings[at].requirements, &entries[entry].item.id);
        ids.extend((ids.last() != Some(id) && !id.is_empty()).then(|| id.clone()));
    }
    all.into_values().collect()
}
