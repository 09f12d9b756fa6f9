use crate::{results, values};
use casewright::model::Model;
use casewright::suite::Values;
use casewright::views::Sample;
use casewright::views::decision_table::{Column, Edit, Entry, Form, Table, apply, groups, table, written};

const FIELDS: &str = "input age: integer 0..3\ninput tier: basic | plus | gold\ninput member: yes/no\n";

/// A test for every input.
fn samples() -> Vec<Sample> {
    let inputs = |n: usize| {
        values(&format!("age = {}, tier = {}, member = {}", n % 4, ["basic", "plus", "gold"][n / 4 % 3], n >= 12))
    };
    (0..24).map(|n| Sample { id: n.to_string(), valid: true, inputs: inputs(n), ..Sample::default() }).collect()
}

fn random_value(random: &mut fastrand::Rng, flag: bool) -> String {
    if flag { ["yes", "no"][random.usize(..2)].to_owned() } else { random.u8(..3).to_string() }
}

fn random_model(random: &mut fastrand::Rng, flag: bool) -> String {
    let simple = ["age >= 1", "age > 2", "tier = gold", "tier = plus", "member"];
    let mut text = format!("{FIELDS}output out: {}\n", if flag { "yes/no" } else { "number" });
    for rule in 0..random.usize(1..5) {
        let mut literal = || format!("{}{}", ["", "", "not "][random.usize(..3)], simple[random.usize(..simple.len())]);
        let parts = [literal(), literal()];
        let condition = parts[..random.usize(1..3)].join([" and ", " and ", " or "][random.usize(..3)]);
        let lead = ["", "", "", "else ", "except ", "otherwise "][random.usize(..if rule == 0 { 3 } else { 6 })];
        let sign = if !flag && lead.is_empty() && random.u8(..6) == 0 { "+=" } else { "=" };
        text += &format!("R{rule}: {lead}if {condition} then out {sign} {}\n", random_value(random, flag));
    }
    if random.bool() { text + &format!("out = {}\n", random_value(random, flag)) } else { text }
}

fn out(text: &str, inputs: &Values) -> String {
    results(text, inputs).replace("out = ", "")
}

fn tabulate(text: &str, form: Form) -> Table {
    table(text, &["out".to_owned()], form, &samples()).unwrap()
}

fn set_column(table: &Table, column: &Column, entry: &str) -> Edit {
    let cells =
        table.conditions.iter().zip(&column.cells).filter_map(|(row, cell)| Some((row.source.clone(), (*cell)?)));
    Edit::SetColumn {
        cells: cells.collect(),
        result: "out".into(),
        entry: entry.into(),
        gap: column.entries == [Entry::Gap],
    }
}

#[test]
fn every_input_is_in_one_column_which_gives_its_result() {
    for seed in 0..300 {
        let text = random_model(&mut fastrand::Rng::with_seed(seed), seed % 2 == 0);
        let [full, collapsed] = [Form::Full, Form::Collapsed].map(|form| tabulate(&text, form));
        assert_eq!(full.columns.len(), 1 << full.conditions.len(), "{text}");
        assert!(full.columns.iter().all(|column| column.entries.is_empty() == column.tests.is_empty()), "{text}");
        for (table, sample) in
            [&full, &collapsed].into_iter().flat_map(|table| samples().into_iter().map(move |each| (table, each)))
        {
            let hit: Vec<&Column> = table.columns.iter().filter(|column| column.tests.contains(&sample.id)).collect();
            let [column] = hit[..] else { panic!("{sample:?} is in {} columns of\n{text}", hit.len()) };
            let stated = if let Entry::Value(value) = &column.entries[0] { value } else { "?" };
            assert_eq!(stated, out(&text, &sample.inputs), "{sample:?} in\n{text}");
        }
    }
}

#[test]
fn setting_a_column_changes_the_result_there_and_nowhere_else() {
    for seed in 0..600 {
        let (mut random, flag) = (fastrand::Rng::with_seed(seed), seed % 2 == 0);
        let mut text = random_model(&mut random, flag);
        for _ in 0..3 {
            let table = tabulate(&text, [Form::Full, Form::Collapsed][random.usize(..2)]);
            let possible: Vec<&Column> = table.columns.iter().filter(|column| !column.entries.is_empty()).collect();
            let (column, entry) = (possible[random.usize(..possible.len())], random_value(&mut random, flag));
            let new = apply(&text, &set_column(&table, column, &entry)).unwrap();
            for sample in samples() {
                let wanted = if column.tests.contains(&sample.id) { entry.clone() } else { out(&text, &sample.inputs) };
                assert_eq!(out(&new, &sample.inputs), wanted, "{sample:?} after\n{text}became\n{new}");
            }
            text = new;
        }
    }
}

#[test]
fn a_toggled_cell_is_the_only_one_that_changes() {
    for seed in 0..300 {
        let mut random = fastrand::Rng::with_seed(seed);
        let text = random_model(&mut random, seed % 2 == 0);
        let mut wanted = written(&text, &["out".to_owned()]);
        let (row, column) = (random.usize(..wanted.conditions.len()), random.usize(..wanted.columns.len()));
        let (cell, column) = ([None, Some(true), Some(false)][random.usize(..3)], &mut wanted.columns[column]);
        column.cells[row] = cell;
        let edit = Edit::SetCell {
            rule: column.rule.clone().unwrap().0,
            condition: wanted.conditions[row].source.clone(),
            wanted: cell,
        };
        let new = apply(&text, &edit).unwrap();
        let cells = |table: Table| {
            (
                table.conditions,
                table.columns.into_iter().map(|column| (column.cells, column.entries)).collect::<Vec<_>>(),
            )
        };
        assert_eq!(Model::new(&new).findings, []);
        assert_eq!(cells(written(&new, &["out".to_owned()])), cells(wanted), "{edit:?} turned\n{text}into\n{new}");
    }
}

#[test]
fn collapsing_leaves_out_what_does_not_matter() {
    let text = format!(
        "{FIELDS}output out: number\nif tier = gold then out = 0\nelse if tier = plus and member then out = 1\nelse out = 2\n"
    );
    let table = tabulate(&text, Form::Collapsed);
    let gold = table.columns.iter().find(|column| column.entries == [Entry::Value("0".into())]).unwrap();
    assert_eq!((table.columns.len(), gold.cells.iter().flatten().count()), (4, 1));
}

#[test]
fn results_that_the_same_rules_set_share_a_table() {
    let text = format!(
        "{FIELDS}output a: number\noutput b: number\noutput c: number\nif member then a = 1, c = 2\nif age > 1 then b = 1\n"
    );
    assert_eq!(groups(&text), [vec!["a", "c"], vec!["b"]]);
}
