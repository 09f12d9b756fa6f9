//! Works out the stock of an input from its declaration.

use super::catalogue::{Candidate, Intent};
use super::stock::{Class, Verdict};
use super::{Calendar, OwnClass, Pattern};
use crate::limits::{MAX_OPTIONS_IN_RULES, MAX_PATTERN_LENGTH};
use crate::logic::{Interval, UNBOUNDED};
use crate::model::Field;
use crate::model::syntax::{Range, Type};
use crate::value::Value;
use rust_decimal::Decimal;
use rust_decimal::prelude::ToPrimitive;

/// How far below its range the ordinary positions of a number go where it has classes beneath them.
const DEPTH: i128 = 1_000_000_000_000_000;

/// What a field's stock depends on besides the field.
pub struct Wanted<'a> {
    /// Whether the built-in classes are tested.
    pub classes: bool,
    pub own: Vec<&'a OwnClass>,
    /// Whether a rule asks which options are chosen.
    pub every_selection: bool,
    /// A date or a time that the validity rules are likely to accept.
    pub likely: Option<i64>,
}

impl Field {
    /// Works out its stock, once its grid is known. The error follows the field's name.
    pub(crate) fn take_stock(&mut self, wanted: &Wanted) -> Result<(), String> {
        match (&self.kind, self.details.calendar()) {
            (Type::Text(range), _) => self.measure_text(*range)?,
            (_, Some(calendar)) => self.measure_moments(calendar, wanted.likely),
            _ => self.stock.usual = (Decimal::from(20) / self.grid.step).to_i128().unwrap_or(0),
        }
        let valid = self.valid_positions();
        if !valid.contains(self.stock.usual) && !valid.is_empty() {
            let inside = (valid.width() / 2).min(if matches!(self.kind, Type::Text(_)) { 0 } else { 20 });
            self.stock.usual = self.stock.usual.clamp(valid.low + inside, valid.high - inside);
        }
        let (usual, holes) = (self.stock.usual, &self.stock.holes);
        let usable = (0..=holes.len() as i128).flat_map(|by| [usual + by, usual - by]);
        self.stock.usual = usable.into_iter().find(|at| valid.contains(*at) && !holes.contains(at)).ok_or(
            "has no value that is both well-formed and within its limits. Widen the limits, or change the pattern",
        )?;
        let mut classes = self.classes(wanted);
        classes.sort_by_key(|(_, class)| class.verdict);
        if classes.iter().any(|(ordinary, _)| !ordinary) {
            let depth = || valid.lowest().unwrap_or(valid.high).min(0) - DEPTH;
            self.stock.span.low = self.positions().lowest().unwrap_or_else(depth);
        }
        let mut below = (1..).map(|depth| self.stock.span.low - depth);
        classes
            .iter_mut()
            .filter(|(ordinary, _)| !ordinary)
            .zip(&mut below)
            .for_each(|((_, class), at)| class.position = at);
        self.stock.classes = classes.into_iter().map(|(_, class)| class).collect();
        Ok(())
    }

    fn measure_moments(&mut self, calendar: Calendar, likely: Option<i64>) {
        let position = |value: i64| (Decimal::from(value) - self.grid.origin) / self.grid.step;
        let between = |(first, last): (i64, i64)| {
            Interval::new(position(first).ceil().to_i128().unwrap_or(0), position(last).floor().to_i128().unwrap_or(0))
        };
        // Tests keep to the years that people meet, unless the range itself goes further.
        let (mut span, stated) = (between(calendar.years(1900, 2099)), self.stated_positions());
        for end in [stated.lowest(), stated.highest()].into_iter().flatten() {
            span = span.hull(Interval::new(end - 100, end + 100));
        }
        self.stock.usual = position(likely.unwrap_or(calendar.usual())).floor().to_i128().unwrap_or(0);
        self.stock.span = span.meet(between(calendar.years(1, 9998)));
    }

    fn measure_text(&mut self, range: Range) -> Result<(), String> {
        let stated = self.stated_positions();
        let (mut shortest, mut longest, usual) = self.natural_lengths();
        let mut lengths = Vec::new();
        if let Some(source) = &self.details.pattern {
            let most = MAX_PATTERN_LENGTH as i128;
            if stated.highest().unwrap_or(stated.low) > most {
                return Err(format!("has a pattern, and so can be given a length of at most {most}"));
            }
            let reach = stated.highest().unwrap_or(most) as usize + 1;
            let pattern = Pattern::new(source, reach).map_err(|problem| format!("has a pattern that {problem}"))?;
            lengths.extend((0..=reach).filter(|length| pattern.has_length(*length)));
            // A pattern without an end is tested with texts of everyday size.
            if range.high.is_none() && lengths.last().is_some_and(|last| *last > reach / 2) {
                let end = lengths[0].max(stated.low.max(0) as usize) + 64;
                lengths.retain(|length| *length <= end);
                self.stock.endless = true;
            }
            self.stock.pattern = Some(pattern);
            lengths.retain(|length| self.details.needs.is_empty() || self.is_well_formed(&self.text_of(*length)));
            (shortest, longest) = (lengths.first().copied().unwrap_or(1), lengths.last().copied().or(Some(0)));
        }
        let shortest = shortest.max(usize::from(self.details.required.is_some())) as i128;
        let longest = longest.map_or(UNBOUNDED, |longest| longest as i128);
        // One length past each limit is always tested, though no such text need be well-formed.
        let is_empty = stated.low == 1 && self.details.required.is_some();
        let low = if stated.low >= shortest && !is_empty { shortest.min(stated.low - 1).max(0) } else { shortest };
        let can_grow = !self.details.is_selection() && range.high.is_some();
        let high = if stated.high == longest && can_grow { longest + 1 } else { longest };
        self.stock.span = Interval::new(low, high);
        self.stock.usual = usual as i128;
        if self.stock.pattern.is_some() {
            let valid = self.valid_positions();
            self.stock.holes =
                (valid.low..=valid.high).filter(|at| lengths.binary_search(&(*at as usize)).is_err()).collect();
        }
        Ok(())
    }

    /// Each with whether it is an ordinary value, and so has its position already.
    fn classes(&mut self, wanted: &Wanted) -> Vec<(bool, Class)> {
        let mut all: Vec<(bool, Class)> = Vec::new();
        let mut add = |label: &str, text: &str, (position, verdict): (Option<i128>, Verdict), tested| {
            if all.iter().all(|(_, known)| known.text != text) {
                let (label, text) = (label.to_owned(), text.to_owned());
                all.push((position.is_some(), Class { label, text, position: position.unwrap_or(0), verdict, tested }));
            }
        };
        match self.details.required {
            Some(true) => {
                add("empty", "", (None, Verdict::Missing), true);
                if wanted.classes && matches!(self.kind, Type::Text(_)) && !self.details.is_selection() {
                    let spaces =
                        " ".repeat(self.valid_positions().low.max(3).min(self.valid_positions().high) as usize);
                    add("blank, with only spaces", &spaces, (None, Verdict::Missing), true);
                }
            }
            Some(false) if self.kind != Type::Flag => add("empty", "", (None, Verdict::Omitted), true),
            _ => {}
        }
        for (own, text) in wanted.own.iter().flat_map(|own| own.values.iter().map(move |text| (own, text))) {
            if let Some(judged) = self.judge_own(own.valid, text) {
                self.stock.holes.extend(judged.0.filter(|_| judged.1 == Verdict::Malformed));
                add(&format!("“{text}” ({})", own.name), text, judged, true);
            }
        }
        let has_form = matches!(self.kind, Type::Text(_));
        for Candidate { label, intent, texts } in
            if wanted.classes || has_form { self.candidates() } else { Vec::new() }
        {
            let meant = |(_, verdict): &(_, Verdict)| verdict.is_valid() != (intent == Intent::Invalid);
            let fitting = texts.iter().find_map(|text| Some((text, self.judge(text).filter(meant)?)));
            match fitting {
                Some((text, (_, Verdict::Valid))) if wanted.classes && intent == Intent::Kept => {
                    add(&label, text, (None, Verdict::Kept), true)
                }
                Some((text, judged)) if wanted.classes || judged.1 == Verdict::Malformed => {
                    add(&label, text, judged, wanted.classes)
                }
                _ => {}
            }
        }
        let options = &self.details.options;
        for set in (1..1_u32 << options.len().min(MAX_OPTIONS_IN_RULES)).filter(|_| wanted.every_selection) {
            let chosen = options.iter().enumerate().filter(|(at, _)| set >> at & 1 == 1).map(|(_, name)| name.as_str());
            let text = chosen.collect::<Vec<_>>().join(self.separator());
            self.judge(&text).into_iter().for_each(|judged| add(&text, &text, judged, false));
        }
        // It stands for every malformed value that is no class.
        let any = all.iter().find(|(ordinary, class)| !ordinary && class.verdict == Verdict::Malformed);
        let any =
            any.map(|(_, class)| (false, Class { label: "malformed".to_owned(), tested: false, ..class.clone() }));
        all.extend(any);
        all
    }

    /// The ordinary position of a value, if it has one, and its verdict. `None` if it has two faults, or says nothing new.
    fn judge(&self, text: &str) -> Option<(Option<i128>, Verdict)> {
        let valid = self.valid_positions();
        if !matches!(self.kind, Type::Text(_)) {
            return match self.ordinary_position(&Value::Text(text.to_owned())) {
                Ok(at) if valid.contains(at) => Some((Some(at), Verdict::Valid)),
                Ok(at) => self.positions().contains(at).then_some((Some(at), Verdict::Outside)),
                Err(_) => Some((None, Verdict::Malformed)),
            };
        }
        let size = self.size_of(text) as i128;
        if text.trim().is_empty() || !self.stated_positions().contains(size) {
            return None;
        }
        let is_ordinary = valid.contains(size) && self.is_same(&self.text_of(size as usize), text);
        Some(if self.is_well_formed(text) {
            (is_ordinary.then_some(size), Verdict::Valid)
        } else {
            (None, Verdict::Malformed)
        })
    }

    /// The user's word counts for more than a type's own rules, but for less than a field's limits and pattern.
    fn judge_own(&self, valid: bool, text: &str) -> Option<(Option<i128>, Verdict)> {
        let is_stated = self.details.pattern.is_some() || !self.details.needs.is_empty() || self.details.is_selection();
        match (self.judge(text)?, valid) {
            ((at, Verdict::Valid), false) => Some((at, Verdict::Malformed)),
            ((_, Verdict::Malformed), true) if matches!(self.kind, Type::Text(_)) && !is_stated => {
                Some((None, Verdict::Valid))
            }
            (judged, _) => (judged.1.is_valid() == valid).then_some(judged),
        }
    }
}
