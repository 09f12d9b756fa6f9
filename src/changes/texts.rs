//! The changes to requirements, to a model and to options, line by line and word by word.

use super::lines::{counts, follow, followed, lines, order, pair, statement, tags};
use super::{Cause, Fate, Text};
use crate::options::Options;
use rustc_hash::{FxHashMap, FxHashSet};
use similar::{Algorithm, DiffTag, capture_diff_slices};

/// How alike a requirement and its rewording must be, where others were added or removed beside it.
const REWORDED: f64 = 0.35;

#[derive(Clone, Debug, PartialEq)]
pub struct Line {
    pub fate: Fate,
    /// The old line of a model has the new requirement ids.
    pub old: Option<String>,
    pub new: Option<String>,
    /// The requirements that changed in it, as the old text and as the new text call them.
    pub ids: [Vec<String>; 2],
    pub causes: Vec<Cause>,
}

impl Line {
    fn new(old: Option<&str>, new: Option<&str>, differs: bool, ids: [Vec<String>; 2]) -> Self {
        let (old, new) = (old.map(str::to_owned), new.map(str::to_owned));
        Self { fate: if differs { Fate::of(&old, &new) } else { Fate::Same }, old, new, ids, causes: Vec::new() }
    }

    pub fn words(&self) -> Vec<(Fate, String)> {
        words(self.old.as_deref().unwrap_or_default(), self.new.as_deref().unwrap_or_default())
    }

    /// As `words`, but a line that is mostly new comes whole after the old one, which is easier to read.
    pub fn shown(&self) -> Vec<(Fate, String)> {
        let runs = self.words();
        let length = |is_same| {
            runs.iter().filter(|(fate, _)| (*fate == Fate::Same) == is_same).map(|(_, run)| run.len()).sum::<usize>()
        };
        let changes = runs.iter().filter(|(fate, _)| *fate != Fate::Same).count();
        match self.old.clone().zip(self.new.clone()).filter(|_| changes > 3 && length(false) > length(true)) {
            Some((old, new)) => vec![(Fate::Removed, old), (Fate::Same, " ".to_owned()), (Fate::New, new)],
            None => runs,
        }
    }

    /// "R3", or "R3, R4".
    pub fn label(&self) -> String {
        self.ids[usize::from(!self.ids[1].is_empty())].join(", ")
    }
}

/// The two texts as one, in runs that are the same, removed or new. The spaces around a change are the same.
pub fn words(old: &str, new: &str) -> Vec<(Fate, String)> {
    let (old, new) = (split(old), split(new));
    let [from, to] = [&old, &new].map(|words| words.iter().map(|word| word.trim_start()).collect::<Vec<_>>());
    let mut runs = Vec::new();
    for (tag, from, to) in capture_diff_slices(Algorithm::Myers, &from, &to).iter().map(|change| change.as_tag_tuple())
    {
        let [from, to] = [old[from].concat(), new[to].concat()];
        if tag == DiffTag::Equal {
            runs.push((Fate::Same, to));
            continue;
        }
        for (fate, words) in [(Fate::Removed, from), (Fate::New, to)].into_iter().filter(|(_, words)| !words.is_empty())
        {
            runs.extend(words.starts_with(char::is_whitespace).then(|| (Fate::Same, " ".to_owned())));
            runs.push((fate, words.trim_start().to_owned()));
        }
    }
    runs
}

/// Words, numbers and marks, each with the spaces in front of it.
fn split(text: &str) -> Vec<&str> {
    let letters: Vec<(usize, char)> = text.trim_end().char_indices().collect();
    let is_digit = |at: usize| letters.get(at).is_some_and(|(_, letter)| letter.is_ascii_digit());
    let class = |at: usize| match letters[at].1 {
        '.' | ',' if is_digit(at.wrapping_sub(1)) && is_digit(at + 1) => Some(true),
        '<' | '>' | '=' | '!' | '+' | '-' | '*' => Some(false),
        letter => letter.is_alphanumeric().then_some(true),
    };
    let is_start =
        |at: &usize| !letters[at - 1].1.is_whitespace() && (class(*at).is_none() || class(*at) != class(at - 1));
    let mut cuts: Vec<usize> = (1..letters.len()).filter(is_start).map(|at| letters[at].0).collect();
    cuts.extend(letters.last().map(|_| text.trim_end().len()));
    cuts.into_iter().scan(0, |start, end| Some(&text[std::mem::replace(start, end)..end])).collect()
}

/// A line of requirements.
struct Prose<'a> {
    whole: &'a str,
    /// Without the id or number in front.
    wording: &'a str,
    sentences: Vec<(&'a String, &'a str)>,
}

impl<'a> Prose<'a> {
    /// Its id, if that stands in front of it and is more than its place in a list.
    fn own_id(&self) -> Option<&'a String> {
        let (id, _) = self.sentences.first()?;
        let front = self.whole.trim_end().strip_suffix(self.wording)?;
        front.contains(id.as_str()).then_some(*id)
    }
}

fn prose(text: &Text) -> Vec<Prose<'_>> {
    let (mut start, mut all) = (0, Vec::new());
    for whole in lines(&text.requirements) {
        let end = start + whole.len();
        let from = text.sentences.partition_point(|(_, span)| span.end <= start);
        let own = text.sentences[from..].iter().take_while(|(_, span)| span.start < end);
        let part = |from: usize, to: usize| text.requirements.get(from.max(start)..to.min(end)).unwrap_or(whole);
        let wording = own.clone().next().map_or(whole, |(_, span)| part(span.start, end)).trim();
        all.push(Prose { whole, wording, sentences: own.map(|(id, span)| (id, part(span.start, span.end))).collect() });
        start = end + 1;
    }
    all
}

pub fn of_requirements(before: &Text, after: &Text) -> Vec<Line> {
    let (old, new) = (prose(before), prose(after));
    let [from, to] = [&old, &new].map(|all| all.iter().map(|line| line.wording).collect::<Vec<_>>());
    let line = |(was, is): (Option<usize>, Option<usize>)| {
        let (was, is) = (was.map(|at| &old[at]), is.map(|at| &new[at]));
        let changed = |own: Option<&Prose>, other: Option<&Prose>| {
            let is_kept = |text: &str| other.is_some_and(|other| other.sentences.iter().any(|(_, own)| *own == text));
            let sentences = own.iter().flat_map(|own| &own.sentences).filter(|(_, text)| !is_kept(text));
            let mut ids: Vec<String> = sentences.map(|(id, _)| (*id).clone()).collect();
            ids.dedup();
            ids
        };
        let differs = was.map_or("", |line| line.wording) != is.map_or("", |line| line.wording);
        Line::new(was.map(|line| line.whole), is.map(|line| line.whole), differs, [changed(was, is), changed(is, was)])
    };
    let mut fate = follow(&from, &to, true);
    follow_rewordings(&old, &new, &mut fate);
    order(&fate, new.len()).into_iter().map(line).collect()
}

/// Pairs the requirements that are too unlike for `follow`: those with the same id of the user's own, wherever they
/// stand, and then those that stand between the same neighbours.
fn follow_rewordings(old: &[Prose], new: &[Prose], fate: &mut [Option<usize>]) {
    let taken: FxHashSet<usize> = fate.iter().flatten().copied().collect();
    let free = new.iter().enumerate().filter(|(to, _)| !taken.contains(to));
    let mut by_id: FxHashMap<&String, usize> = free.filter_map(|(to, line)| Some((line.own_id()?, to))).collect();
    for (line, fate) in old.iter().zip(&mut *fate).filter(|(_, fate)| fate.is_none()) {
        *fate = line.own_id().and_then(|id| by_id.remove(id));
    }
    let is_loose = |line: &Prose| !line.sentences.is_empty() && line.own_id().is_none();
    for gap in
        order(fate, new.len()).split(|(was, is)| is.is_some() && was.is_some_and(|at| !old[at].wording.is_empty()))
    {
        let from: Vec<usize> =
            gap.iter().filter_map(|(was, is)| was.filter(|at| is.is_none() && is_loose(&old[*at]))).collect();
        let to: Vec<usize> =
            gap.iter().filter_map(|(was, is)| is.filter(|at| was.is_none() && is_loose(&new[*at]))).collect();
        let likeness = |a: usize, b: usize| strsim::sorensen_dice(old[from[a]].wording, new[to[b]].wording);
        let pairs = if from.len() == to.len() {
            (0..from.len()).map(|at| (at, at)).collect()
        } else {
            pair(from.len(), to.len(), REWORDED, likeness)
        };
        pairs.into_iter().for_each(|(a, b)| fate[from[a]] = Some(to[b]));
    }
}

/// `renamed` is the old model with the new names. Comments and requirement ids count only in the user's own lines.
pub fn of_models(before: &Text, renamed: &str, after: &str) -> Vec<Line> {
    let (old, new) = (lines(renamed), lines(after));
    let (retagged, fate) = followed(&old, &new);
    let (read, stated): (FxHashSet<&str>, FxHashSet<&str>) =
        (lines(&before.reading).into_iter().collect(), before.sentences.iter().map(|(id, _)| &**id).collect());
    let own: FxHashSet<&str> = lines(&before.edited).into_iter().filter(|line| !read.contains(line)).collect();
    let written = lines(&before.model);
    let line = |(was, is): (Option<usize>, Option<usize>)| {
        let ids: [Vec<String>; 2] = [was.map(|at| old[at]), is.map(|at| new[at])]
            .map(|line| line.into_iter().flat_map(tags).map(str::to_owned).collect());
        let is_own =
            was.and_then(|at| written.get(at)).is_some_and(|line| own.contains(line) && !line.trim().is_empty());
        // An id of the requirements follows their numbering.
        let keeps_ids = is_own && ids[0].iter().all(|id| !stated.contains(&**id));
        let (was, is) = (was.map(|at| if keeps_ids { old[at] } else { &*retagged[at] }), is.map(|at| new[at]));
        let [from, to] = [was, is].map(|line| line.map(statement).filter(|line| is_own || counts(line)));
        Line::new(was, is, from != to || keeps_ids && ids[0] != ids[1], ids)
    };
    order(&fate, new.len()).into_iter().map(line).collect()
}

pub fn of_options(before: &Options, after: &Options) -> Vec<[String; 3]> {
    use serde_json::Value;
    fn settings(name: &str, value: &Value, all: &mut Vec<(String, String)>) {
        let shown = match value {
            Value::Object(parts) => return parts.iter().for_each(|(name, part)| settings(name, part, all)),
            Value::Bool(on) => if *on { "on" } else { "off" }.to_owned(),
            Value::Null => String::new(),
            _ => value.to_string().replace(['"', '[', ']'], "").replace(',', ", "),
        };
        all.push((name.replace('_', " "), if shown.is_empty() { "none".to_owned() } else { shown }));
    }
    let [old, new] = [before, after].map(|options| {
        let mut all = Vec::new();
        settings("", &serde_json::to_value(options).unwrap_or_default(), &mut all);
        all
    });
    let was = |name: &String| old.iter().find(|(own, _)| own == name).map_or("none", |(_, value)| value).to_owned();
    new.into_iter().map(|(name, value)| [name.clone(), was(&name), value]).filter(|[_, old, new]| old != new).collect()
}
