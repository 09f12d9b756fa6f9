//! Which wordings became which field.

use crate::model::syntax::Type;
use crate::reader::meaning::{Entry, Outcome};
use crate::reader::{Name, Sort, Wording};
use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

pub fn names(entries: &[Entry], outcome: &Outcome) -> Vec<Name> {
    let mut all: IndexMap<&str, Name, FxBuildHasher> = IndexMap::default();
    for (field, _) in &outcome.fields {
        let sort = match field.kind {
            Type::Number { .. } => Sort::Number,
            Type::Flag => Sort::Flag,
            Type::Choice(_) => Sort::Choice,
            _ => Sort::Other,
        };
        let own = Wording { text: field.name.clone(), requirements: Vec::new() };
        all.insert(&field.name, Name { field: field.name.clone(), sort, wordings: vec![own] });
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
