//! Tables: of rules in rows or in columns, of values by two inputs, of fields, and of requirements.

use super::clause::verb_at;
use super::coordination::{Use, logic};
use super::predicate::{predicate, starts_predicate};
use super::rule::about;
use super::sentence::sentence;
use super::tree::{Clause, Frame, Logic, Opening, Part, Statement};
use crate::limits::MAX_SENTENCE_WORDS;
use crate::reader::language::Class as C;
use crate::reader::words::{Word, Words};

type Cell = Vec<Word>;

pub struct Table {
    pub header: Vec<Cell>,
    pub rows: Vec<Vec<Cell>>,
}

impl Table {
    /// A column headed "Charge" under "The late charge depends on …" has the longer name.
    pub fn named_by(mut self, frame: &Frame) -> Self {
        let names = frame.topic.iter().chain(&frame.measured).map(|lead| lead.subject.skipping(&[C::Determiner]));
        for name in names.filter(|name| name.len() <= 3 && !name.has(C::Preposition)) {
            let is_head =
                |title: &&mut Cell| title.len() == 1 && name.last().is_some_and(|head| head.stem == title[0].stem);
            self.header.iter_mut().filter(is_head).for_each(|title| *title = name.to_vec());
        }
        self
    }

    /// One for the header, then one for each row.
    pub fn statements(&self, frame: &Frame) -> Vec<Statement> {
        let each_row = |first: Statement, read: &dyn Fn(&[Cell]) -> Option<Statement>| {
            let checked = |row: &Vec<Cell>| match row {
                _ if row.iter().chain(&self.header).any(|cell| cell.len() > MAX_SENTENCE_WORDS) => Statement::TooLong,
                _ if row.iter().skip(self.header.len()).any(|cell| !cell.is_empty()) => Statement::Unknown,
                _ => read(
                    &row.iter()
                        .cloned()
                        .chain(std::iter::repeat(Vec::new()))
                        .take(self.header.len())
                        .collect::<Vec<_>>(),
                )
                .unwrap_or(Statement::Unknown),
            };
            [first].into_iter().chain(self.rows.iter().map(checked)).collect()
        };
        let columns = self.columns();
        let titles = || columns.iter().skip(1).map(|column| &self.header[*column]);
        let is_prose = |column: &usize| {
            self.rows.iter().any(|row| row.get(*column).is_some_and(|cell| cell.len() > 4 && verb_at(cell).is_some()))
        };
        if self.rows.is_empty() {
            vec![Statement::Unknown]
        } else if self.header.iter().any(|title| title.is_just(&[C::NameColumn]))
            && titles().any(|title| title.starts(&[C::FactColumn, C::Minimum, C::Maximum]))
        {
            each_row(Statement::LeadIn, &|row| self.field(row, &columns))
        } else if let Some(column) = (0..self.header.len()).find(is_prose).filter(|column| {
            columns.len() <= 1 || self.header[*column].is_just(&[C::Label]) && !self.header[*column].has(C::CauseColumn)
        }) {
            each_row(Statement::LeadIn, &|row| Some(sentence(&row[column], frame)))
        } else if self.has_rules_in_columns() {
            let statement = self.by_columns(frame).map_or(Statement::Unknown, Statement::Rules);
            let mut all = vec![Statement::LeadIn; self.rows.len() + 1];
            all[0] = statement;
            all
        } else if self.is_matrix(&columns) {
            // Only the lead-in can say what the numbers are.
            each_row(Statement::LeadIn, &|row| {
                Some(Statement::Rules(self.matrix_row(row, frame.topic.as_ref()?, frame)))
            })
        } else {
            let first = self.first_result(&columns);
            let units: Vec<Part> = columns.iter().filter_map(|column| unit_statement(&self.header[*column])).collect();
            let header = if units.is_empty() { Statement::LeadIn } else { Statement::Rules(units) };
            each_row(header, &|row| {
                let pairs: Vec<_> =
                    columns.iter().map(|column| (&self.header[*column][..], &row[*column][..])).collect();
                Some(Statement::Rules(vec![rule(pairs.get(..first?)?, pairs.get(first?..)?, frame)?]))
            })
        }
    }

    /// The columns that are neither ids nor notes.
    fn columns(&self) -> Vec<usize> {
        let is_aside = |column: &usize| {
            let title = self.header[*column].trimmed();
            *column == 0 && title.is_just(&[C::IdColumn]) || title.is_just(&[C::NoteColumn])
        };
        (0..self.header.len()).filter(|column| !is_aside(column)).collect()
    }

    fn cells(&self, column: usize) -> impl Iterator<Item = &Cell> {
        self.rows.iter().filter_map(move |row| row.get(column))
    }

    /// Results are the last column, and those before it that are named and filled like results.
    fn first_result(&self, columns: &[usize]) -> Option<usize> {
        let is_result = |column: &&usize| {
            let title = title(&self.header[**column]);
            let tests = |cell: &Cell| {
                cell.is_just(&[C::Any]) && !cell.starts(&[C::Dash])
                    || predicate(cell).is_some_and(|found| found.value().is_none())
            };
            (title.has_any(&[C::Charge, C::ResultColumn]) || self.header[**column].starts(&[C::Then]))
                && !self.cells(**column).any(tests)
        };
        let (_, others) = columns.split_last().filter(|(_, others)| !others.is_empty())?;
        Some(others.len() - others[1..].iter().rev().take_while(is_result).count())
    }

    fn field(&self, row: &[Cell], columns: &[usize]) -> Option<Statement> {
        let heading = &row[self.header.iter().position(|title| title.is_just(&[C::NameColumn]))?];
        let name = title(heading);
        let stated = columns
            .iter()
            .filter(|column| !self.header[**column].is_just(&[C::NameColumn]) && !is_open(&row[**column]));
        let facts = stated.map(|column| {
            let (title, cell) = (&self.header[*column], &row[*column]);
            let words = if title.starts(&[C::FactColumn]) { cell.clone() } else { [title.trimmed(), cell].concat() };
            let is_list = words.has(C::Comma) && !words.has_any(&[C::Integer, C::Decimal, C::Text]);
            let effect = if is_list {
                value(name, &words, Use::Effect)
            } else {
                logic(&words, Some(&Clause::noun(name)), Use::Effect)
            };
            plain(effect, &[name, &words].concat())
        });
        Some(Statement::Rules(facts.chain(unit_statement(heading)).collect()))
    }

    /// The textbook decision table: conditions and actions down the side, one rule to a column.
    fn has_rules_in_columns(&self) -> bool {
        let is_rule = |title: &Cell| {
            title.len() <= 2
                && title.has_digits()
                && (title.starts(&[C::IdColumn]) || title.len() == 1 && !title.starts(&[C::Unit]))
        };
        let marks = self.rows.iter().flat_map(|row| row.iter().skip(1)).any(|cell| cell.is_just(&[C::True, C::False]));
        self.header.len() > 2
            && self.header[1..].iter().all(is_rule)
            && (marks || !self.header[1].is_just(&[C::Number]))
    }

    fn by_columns(&self, frame: &Frame) -> Option<Vec<Part>> {
        let is_section = |row: &Vec<Cell>| row.iter().skip(1).all(Vec::is_empty);
        let starts_results = |row: &Vec<Cell>| {
            row.first().is_some_and(|title| title.starts(&[C::ResultColumn]) || title.ends(&[C::Charge]))
                || row.iter().skip(1).any(|cell| cell.is_just(&[C::Times]))
        };
        let first = self.rows.iter().position(starts_results).unwrap_or(self.rows.len() - 1);
        let short = self.rows.iter().flatten().all(|cell| cell.len() <= MAX_SENTENCE_WORDS);
        let column = |rows: &'_ [Vec<Cell>], at: usize| -> Vec<(Cell, Cell)> {
            rows.iter()
                .filter(|row| !is_section(row))
                .map(|row| (row[0].clone(), row.get(at).cloned().unwrap_or_default()))
                .collect()
        };
        let rules = (1..self.header.len()).map(|at| {
            let (causes, effects) = (column(&self.rows[..first], at), column(&self.rows[first..], at));
            rule(&causes, &effects, frame)
        });
        short.then(|| rules.flatten().collect())
    }

    /// Whether the headings after the first are values of a second input, and all cells are values of one result.
    fn is_matrix(&self, columns: &[usize]) -> bool {
        // "High season" and "Low season".
        let head = |column: &usize| {
            self.header[*column].last().filter(|_| self.header[*column].len() > 1).map(|word| &word.stem)
        };
        let is_one_kind = columns
            .iter()
            .skip(1)
            .all(|column| head(column).is_some() && head(column) == columns.last().and_then(head));
        let is_value = |column: usize| {
            let named = self.header[column].has_any(&[C::Charge, C::Price, C::ResultColumn, C::Countable])
                || self.header[column].ends(&[C::Unit, C::Category, C::Size])
                    && !self.header[column].has_digits()
                    && !is_one_kind;
            !named && self.cells(column).all(|cell| cell.is_just(&[C::Number, C::Free]))
        };
        columns.len() > 2 && columns.len() == self.header.len() && (1..columns.len()).all(is_value)
    }

    fn matrix_row(&self, row: &[Cell], topic: &Clause, frame: &Frame) -> Vec<Part> {
        let corner = &self.header[0];
        let (down, across) = corner.around(&[C::Divided]).unwrap_or((corner, &[]));
        let cell = |(heading, cell): (&Cell, &Cell)| Part {
            opening: frame.opening,
            condition: Logic::all([frame.condition.clone(), test(down, &row[0]), test(across, heading)]),
            ..plain(Logic::Clause(about(&topic.subject, cell)), cell)
        };
        self.header.iter().zip(row).skip(1).map(cell).collect()
    }
}

fn plain(effect: Logic, words: &[Word]) -> Part {
    Part { opening: Opening::Plain, condition: None, necessary: false, effect, effect_words: words.to_vec() }
}

fn is_open(cell: &[Word]) -> bool {
    cell.is_empty() || cell.is_just(&[C::Any])
}

/// A heading without its unit and marks.
fn title(heading: &[Word]) -> &[Word] {
    let heading = heading.trimmed();
    let marked = heading.len() > 1 && (heading.starts(&[C::If, C::Then]) || heading.is_at(1, &[C::Colon]));
    let heading = heading[usize::from(marked)..].trimmed();
    let unit = heading.dropping(&[C::Close]).split_last().filter(|(last, before)| {
        last.is(C::Unit) && last.value.is_none() && (last.is(C::Symbol) || before.ends(&[C::Open, C::Scope]))
    });
    unit.map_or(heading, |(_, before)| before.dropping(&[C::Open, C::Scope]))
}

/// "Weight (kg)" says that the weight is in kg.
fn unit_statement(heading: &[Word]) -> Option<Part> {
    let name = title(heading);
    let unit = heading.iter().rfind(|word| word.is(C::Unit) && word.span.start >= name.span().end)?;
    (!name.is_empty()).then(|| plain(Logic::Clause(about(name, std::slice::from_ref(unit))), heading))
}

/// What a cell says about its heading. A list in a cell gives alternatives.
fn value(name: &[Word], cell: &[Word], using: Use) -> Logic {
    if cell.is_just(&[C::True, C::False]) {
        let whole = if verb_at(name).is_some() { logic(name, None, using) } else { Logic::Clause(Clause::noun(name)) };
        return match whole {
            Logic::Clause(clause) => Logic::Clause(Clause { negated: clause.negated != cell.has(C::False), ..clause }),
            other => other.negated_if(cell.has(C::False)),
        };
    }
    let is_title = name.is_empty()
        || name.is_just(&[C::CauseColumn, C::ResultColumn])
            && (verb_at(cell).is_some() || using == Use::Condition || cell.len() > 1);
    if is_title {
        return logic(cell, None, using);
    }
    if starts_predicate(cell) && cell.has(C::And) {
        return logic(cell, Some(&Clause::noun(name)), using);
    }
    let options = cell.split(|word| word.is_any(&[C::Comma, C::Or])).filter(|option| !option.is_empty());
    let mut options: Vec<Logic> = options.map(|option| Logic::Clause(about(name, option))).collect();
    if options.len() == 1 { options.remove(0) } else { Logic::Any(options) }
}

fn test(heading: &[Word], cell: &[Word]) -> Option<Logic> {
    (!is_open(cell)).then(|| value(title(heading), cell, Use::Condition))
}

fn rule<W: AsRef<[Word]>>(causes: &[(W, W)], effects: &[(W, W)], frame: &Frame) -> Option<Part> {
    let is_rest = |cell: &[Word]| {
        cell.is_just(&[C::Otherwise, C::Remaining])
            || cell.starts(&[C::Other]) && cell.len() <= 2 && cell[0].text.contains(' ')
    };
    let remaining = causes.iter().any(|(_, cell)| is_rest(cell.as_ref()));
    let tests = causes
        .iter()
        .filter(|(_, cell)| !is_rest(cell.as_ref()))
        .map(|(heading, cell)| test(heading.as_ref(), cell.as_ref()));
    let stated = effects.iter().filter(|(_, cell)| !is_open(cell.as_ref()));
    let effect = Logic::all(
        stated.clone().map(|(heading, cell)| Some(value(title(heading.as_ref()), cell.as_ref(), Use::Effect))),
    )?;
    let words: Vec<Word> =
        stated.flat_map(|(heading, cell)| [title(heading.as_ref()), cell.as_ref()].concat()).collect();
    Some(Part {
        opening: if remaining { Opening::Remaining } else { frame.opening },
        condition: Logic::all([frame.condition.clone()].into_iter().chain(tests)),
        ..plain(effect, &words)
    })
}
