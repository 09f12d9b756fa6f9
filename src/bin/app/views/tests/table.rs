//! Tests, or their steps, as rows, and fields as columns.

use crate::state::{FeatureState, Related, Selection};
use crate::views::run::{Board, status_cell};
use crate::widgets::{Cell, Heading, Sheet, SheetData};
use casewright::runs::Status;
use casewright::suite::summary::techniques;
use casewright::suite::{Column, Step, Suite, Test, steps};
use leptos::prelude::*;
use std::sync::Arc;

/// Column widths are judged from this many tests.
const SAMPLE: usize = 40;

/// The test and the step in it that were picked last.
pub type Cursor = RwSignal<Option<(usize, usize)>>;

#[derive(Clone, Copy)]
enum Part {
    Id,
    Result,
    Number,
    Action,
    Responses,
    State,
    Reasons,
    Field(usize),
    Validity,
    Title,
    Requirements,
    Techniques,
    /// All that is expected, for where that has no room of its own.
    Expected,
}

struct Table {
    suite: Arc<Suite>,
    /// A test and one of its steps.
    rows: Vec<(usize, usize)>,
    parts: Vec<Part>,
    headings: Vec<Heading>,
    selection: RwSignal<Selection>,
    related: Option<Memo<Related>>,
    cursor: Cursor,
    board: Option<Board>,
    sequences: bool,
    /// Whether a precondition has a row for each step, not one for all.
    unfolded: bool,
    /// By test and step, where there are sequences.
    reasons: Vec<Vec<String>>,
}

#[component]
pub fn TestTable(
    label: &'static str,
    suite: Arc<Suite>,
    selection: RwSignal<Selection>,
    #[prop(optional)] cursor: Cursor,
    #[prop(optional)] unfolded: bool,
    /// The results to show beside the tests.
    #[prop(optional_no_strip)]
    board: Option<Board>,
) -> impl IntoView {
    let feature: FeatureState = expect_context();
    let fields = |input| {
        suite.fields.iter().enumerate().filter(move |(_, field)| field.input == input).map(|(at, _)| Part::Field(at))
    };
    let sequences = steps::has_sequences(&suite);
    let mut parts =
        if sequences { vec![Part::Id, Part::Title, Part::Number, Part::Action] } else { vec![Part::Id, Part::Title] };
    parts.splice(1..1, board.map(|_| Part::Result));
    parts.extend(fields(true).chain([Part::Validity]));
    let responds = |step: &Step| !step.responses.is_empty() || unfolded && step.precondition;
    parts.extend(steps::all(&suite).any(responds).then_some(Part::Responses));
    parts.extend(fields(false).chain(steps::has_derived_states(&suite).then_some(Part::State)));
    parts.extend(sequences.then_some(Part::Reasons));
    parts.extend([Part::Requirements, Part::Techniques, Part::Expected]);
    let rows = suite.tests.iter().enumerate().flat_map(|(at, test)| {
        let shown = (0..test.steps.len()).filter(move |&step| unfolded || step == 0 || !test.steps[step].precondition);
        shown.map(move |step| (at, step))
    });
    let reasons = |test: &Test| steps::reasons(test).iter().map(|texts| texts.join(" ")).collect();
    let reasons = suite.tests.iter().filter(|_| sequences).map(reasons).collect();
    let related = (selection == feature.selection).then_some(feature.related);
    let mut table = Table {
        rows: rows.collect(),
        suite: suite.clone(),
        parts,
        headings: Vec::new(),
        selection,
        related,
        cursor,
        board,
        sequences,
        unfolded,
        reasons,
    };
    table.headings = (0..table.parts.len()).map(|column| table.heading(column)).collect();
    view! { <Sheet label data=Arc::new(table) /> }
}

impl Table {
    fn test(&self, row: usize) -> &Test {
        &self.suite.tests[self.rows[row].0]
    }

    fn status(&self, row: usize) -> Status {
        self.board.map(|board| board.status(self.rows[row].0)).unwrap_or_default()
    }

    fn heading(&self, column: usize) -> Heading {
        let (text, group, class) = match self.parts[column] {
            Part::Id => ("Test".to_owned(), "", "id"),
            Part::Result => ("Result".to_owned(), "", "status"),
            Part::Number => ("Step".to_owned(), "Do", "number muted"),
            Part::Action => ("Action".to_owned(), "Do", ""),
            Part::Responses => ("Responses".to_owned(), "Expected", ""),
            Part::State => ("State after".to_owned(), "Expected", ""),
            Part::Reasons => ("Why this step".to_owned(), "Why", "starts-group"),
            Part::Validity if self.sequences => ("Outcome".to_owned(), "Expected", "starts-group"),
            Part::Validity => ("Input is".to_owned(), "Expected", "starts-group"),
            Part::Title => ("Purpose".to_owned(), "", "purpose"),
            Part::Requirements if self.sequences => ("Requirements".to_owned(), "Why", "muted"),
            Part::Requirements => ("Requirements".to_owned(), "Why", "muted starts-group"),
            Part::Techniques => ("Techniques".to_owned(), "Why", "muted"),
            Part::Expected => ("Expected, in short".to_owned(), "", "purpose is-held"),
            Part::Field(at) => {
                let Column { name, input, numeric, unit, .. } = &self.suite.fields[at];
                let text = unit.as_ref().map_or_else(|| name.clone(), |unit| format!("{name} ({unit})"));
                (text, if *input { "Inputs" } else { "Expected" }, if *numeric { "number" } else { "" })
            }
        };
        let wide = |text: &str| text.matches(['W', 'M', 'w', 'm']).count() / 2;
        let letters =
            |cell: Cell| cell.text.chars().count() + wide(&cell.text) + cell.note.map_or(0, |note| note.len());
        let sample = if self.sequences { SAMPLE * 10 } else { SAMPLE };
        let content = (0..self.rows.len().min(sample)).map(|row| letters(self.cell(row, column))).max().unwrap_or(0);
        // A heading has two lines to wrap into.
        let length = text.chars().count();
        let breaks = text.chars().enumerate().filter(|(_, letter)| *letter == ' ');
        let heading = breaks.map(|(at, _)| at.max(length - at - 1)).min().unwrap_or(length).min(24);
        let content = match self.parts[column] {
            // It has two lines of small print.
            Part::Title if crate::browser::is_wide() => content.min(28),
            Part::Title => content.min(if self.sequences { 15 } else { 17 }),
            Part::Id if self.suite.tests.iter().any(|test| !test.hand.is_empty()) => content.clamp(6, 7),
            Part::Expected => content.min(if crate::browser::is_wide() { 36 } else { 24 }),
            Part::Result => 8,
            // Digits are wider than most letters, and a lone input stands under its group's name.
            Part::Field(_) => (content + usize::from(class == "number")).clamp(6, 26),
            _ => content,
        };
        Heading { text, group, class, width: content.clamp(3, 40).max(heading) * 15 / 2 + 20 }
    }
}

impl SheetData for Table {
    fn headings(&self) -> &[Heading] {
        &self.headings
    }

    fn rows(&self) -> usize {
        self.rows.len()
    }

    fn cell(&self, row: usize, column: usize) -> Cell {
        let test = self.test(row);
        let (step, number) = (&test.steps[self.rows[row].1], self.rows[row].1);
        let folded = step.precondition && !self.unfolded;
        let is_by_hand = |name| !step.precondition && test.hand.states(number - steps::precondition(test).len(), name);
        match self.parts[column] {
            Part::Id if number > 0 => Cell::new(&test.id, "continues-test"),
            Part::Id => {
                Cell { note: remark(test), ..Cell::new(&test.id, if self.sequences { "starts-test" } else { "" }) }
            }
            Part::Result | Part::Title | Part::Requirements | Part::Techniques if number > 0 => Cell::default(),
            Part::Result => status_cell(untrack(|| self.status(row))),
            Part::Number if folded => Cell::new("P", ""),
            Part::Number => Cell::new(steps::number(test, number), ""),
            Part::Action if folded => {
                let all: Vec<String> = steps::precondition(test).iter().map(steps::action).collect();
                Cell { title: Some(all.join("\n")), ..Cell::new("Precondition", "is-precondition") }
            }
            Part::Action => Cell::new(steps::action(step), if step.precondition { "is-precondition" } else { "" }),
            Part::Responses | Part::Validity | Part::Expected if folded => Cell::default(),
            Part::Responses => {
                Cell::new(steps::responses(step), if step.precondition { "is-precondition" } else { "is-result" })
            }
            Part::State => Cell::new(step.state.clone().unwrap_or_default(), ""),
            Part::Reasons => Cell::new(&self.reasons[self.rows[row].0][number], ""),
            Part::Field(_) if step.precondition => Cell::default(),
            Part::Field(at) if self.suite.fields[at].input => input(step, &self.suite.fields[at].name),
            Part::Field(at) if is_by_hand(Some(&self.suite.fields[at].name)) => {
                by_hand(result(step, &self.suite.fields[at].name))
            }
            Part::Validity if is_by_hand(None) => by_hand(Cell::new(steps::outcome(step), "")),
            Part::Field(at) => result(step, &self.suite.fields[at].name),
            Part::Validity if step.valid => Cell::new(steps::outcome(step), "muted"),
            Part::Validity => Cell { title: step.rejection.clone(), ..Cell::new(steps::outcome(step), "is-rejected") },
            Part::Expected => Cell::new(steps::in_short(step), if step.valid { "" } else { "is-rejected" }),
            Part::Title => Cell::new(&test.title, ""),
            Part::Requirements => Cell::new(test.requirements.join(", "), ""),
            Part::Techniques => {
                Cell::new(techniques(test).iter().map(|used| used.name()).collect::<Vec<_>>().join(", "), "")
            }
        }
    }

    fn select(&self, row: usize) {
        self.cursor.set(Some(self.rows[row]));
        self.selection.set(Selection::Test(self.test(row).id.clone()));
    }

    fn selected(&self) -> Option<usize> {
        let selection = self.selection.read();
        let id = selection.test()?;
        let picked = self.cursor.get().and_then(|place| self.rows.binary_search(&place).ok());
        picked.into_iter().chain(0..self.rows.len()).find(|&row| self.test(row).id == id)
    }

    fn is_related(&self, row: usize) -> bool {
        self.related.is_some_and(|related| related.read().tests.contains(&self.test(row).id))
    }

    fn summed_up(&self) -> Option<usize> {
        let mut expected = (0..self.headings.len()).filter(|at| self.headings[*at].group == "Expected");
        let outcome = expected.next();
        expected.next().or(outcome)
    }

    fn revision(&self, row: usize) -> usize {
        self.status(row) as usize
    }
}

/// What the user has done to a test.
fn remark(test: &Test) -> Option<String> {
    let remarks =
        [(!test.collisions.is_empty(), "collides"), (test.hand.pinned, "pinned"), (!test.hand.is_empty(), "edited")];
    remarks.into_iter().find(|(applies, _)| *applies).map(|(_, remark)| remark.to_owned())
}

fn by_hand(cell: Cell) -> Cell {
    Cell { note: Some("✎".to_owned()), title: Some("Set by hand".to_owned()), class: "is-by-hand", ..cell }
}

fn input(step: &Step, name: &String) -> Cell {
    match step.inputs.get(name).map(ToString::to_string) {
        Some(text) if text.is_empty() => Cell::new("(empty)", "is-open"),
        Some(text) if text.trim().is_empty() => Cell::new(format!("({} spaces)", text.len()), "is-open"),
        Some(text) if step.irrelevant.contains(name) => Cell {
            note: Some("any".to_owned()),
            title: Some("This input does not matter here: any valid value will do.".to_owned()),
            ..Cell::new(text, "muted")
        },
        text => Cell::new(text.unwrap_or_default(), ""),
    }
}

fn result(step: &Step, name: &String) -> Cell {
    match step.expected.get(name) {
        Some(value) if step.approximate.contains(name) => Cell::new(format!("≈ {value}"), "is-result"),
        Some(value) => Cell::new(value.to_string(), "is-result"),
        None if step.undetermined.contains(name) => Cell {
            title: Some("The requirements do not settle this result. See the findings.".to_owned()),
            ..Cell::new("left open", "is-open")
        },
        None => Cell::new("–", "muted"),
    }
}
