//! The parameter table, the constraint builder, and what is pasted into them.

use casewright::model::Model;
use casewright::model::syntax::Relation;
use casewright::views::combinations::constraints::{self, Clause, Constraint, Shape, Test};
use casewright::views::combinations::paste::{self, Names};
use casewright::views::combinations::rows::{self, Group, Row};
use casewright::views::combinations::{Entry, Parameter, Table, parameters};

const MODEL: &str = "\
option only combinations
input OS: Linux | Mac | DOS
R7: require OS != DOS  # too old
alias OS = Mac: macOS
input Browser: Firefox | Safari
input RAM: 4 | 8 | 16
prefer RAM = 8: weight 3
combine OS, Browser, RAM: strength 3
C1: never Browser = Safari and not (OS = Mac)
C2: never OS = DOS and RAM > 4
seed OS = Mac, RAM = 16
";

fn changed(name: &str, change: impl FnOnce(&mut Parameter)) -> Result<String, String> {
    let mut parameter = Table::of(MODEL).parameter(name).unwrap().clone();
    change(&mut parameter);
    parameters::save(MODEL, Some(name), &parameter)
}

fn sentences(text: &str) -> Vec<String> {
    Table::of(text).constraints.into_iter().map(|constraint| constraint.sentence).collect()
}

fn summary(parameters: &[Parameter]) -> String {
    let value = |value: &Entry| format!("{}{}", if value.invalid { "~" } else { "" }, value.name);
    let line =
        |each: &Parameter| format!("{}: {}", each.name, each.values.iter().map(value).collect::<Vec<_>>().join("/"));
    parameters.iter().map(line).collect::<Vec<_>>().join("; ")
}

#[test]
fn the_table_shows_the_model() {
    let table = Table::of(MODEL);
    assert_eq!(summary(&table.parameters), "OS: Linux/Mac/~DOS; Browser: Firefox/Safari; RAM: 4/8/16");
    assert_eq!((&*table.parameters[2].values[1].weight, &*table.parameters[0].values[1].aliases[0]), ("3", "macOS"));
    assert_eq!(sentences(MODEL), ["If Browser is Safari, then OS is Mac", "Never: OS is DOS and RAM is more than 4"]);
    assert_eq!(table.rows[0].sentence, "OS: Mac · RAM: 16");
    let steered = Model::new(MODEL).steered;
    assert_eq!((steered.weight(2, 1), steered.weight(2, 0), &steered.groups[0].fields[..]), (3, 1, &[0, 1, 2][..]));
}

#[test]
fn saving_without_a_change_keeps_the_text() {
    for name in ["OS", "Browser", "RAM"] {
        assert_eq!(changed(name, |_| {}).unwrap(), MODEL);
    }
    for constraint in Table::of(MODEL).constraints {
        assert_eq!(constraints::save(MODEL, &constraint).unwrap(), MODEL);
    }
}

#[test]
fn everything_follows_a_new_name() {
    let renamed = changed("OS", |os| (os.name, os.values[1].name) = ("System".into(), "Apple".into()));
    assert_eq!(
        renamed.unwrap(),
        MODEL
            .replace("macOS", "@")
            .replace("DOS", "%")
            .replace("OS", "System")
            .replace("Mac", "Apple")
            .replace('@', "macOS")
            .replace('%', "DOS")
    );
}

#[test]
fn constraints_and_rows_do_without_a_removed_value() {
    let text = changed("OS", |os| os.values.truncate(1)).unwrap();
    assert_eq!(sentences(&text), ["Never: Browser is Safari"]);
    assert!(text.ends_with("seed RAM = 16\n") && !text.contains("alias") && !text.contains("require"), "{text}");
}

#[test]
fn a_removed_parameter_takes_its_constraints_along() {
    let text = parameters::delete(MODEL, "RAM").unwrap();
    assert_eq!(sentences(&text), ["If Browser is Safari, then OS is Mac"]);
    assert!(text.contains("combine OS, Browser: strength 2\n") && text.ends_with("seed OS = Mac\n"), "{text}");
}

#[test]
fn a_bad_parameter_is_refused() {
    assert!(changed("RAM", |ram| ram.values[0].weight = "0".into()).unwrap_err().contains("weight of “4”"));
    assert!(
        changed("RAM", |ram| ram.values.iter_mut().for_each(|value| value.invalid = true))
            .unwrap_err()
            .contains("must be valid")
    );
    assert!(changed("RAM", |ram| ram.name = "os".into()).unwrap_err().contains("already"));
    assert!(changed("RAM", |ram| ram.values.push(Entry::typed("lots"))).unwrap_err().contains("number"));
}

#[test]
fn a_built_constraint_opens_as_it_was_built() {
    let clause = |parameter: &str, test, values: &[&str], other: &str| Clause {
        parameter: parameter.into(),
        test,
        values: values.iter().map(ToString::to_string).collect(),
        other: other.into(),
    };
    let first = vec![clause("OS", Test::Is, &["Linux", "Mac"], ""), clause("RAM", Test::IsNot, &["4", "8"], "")];
    let second =
        vec![clause("RAM", Test::Compare(Relation::AtLeast), &[], "8"), clause("Browser", Test::Is, &["Safari"], "")];
    for (shape, when, then) in
        [(Shape::IfThen, first.clone(), second.clone()), (Shape::Never, first, vec![]), (Shape::Always, vec![], second)]
    {
        let built = Constraint { shape, when, then, ..Constraint::default() };
        let opened = Table::of(&constraints::save(MODEL, &built).unwrap()).constraints.pop().unwrap();
        assert_eq!((opened.shape, opened.when, opened.then), (built.shape, built.when, built.then));
    }
}

#[test]
fn groups_and_required_rows_are_added() {
    let group = Group { line: None, parameters: vec!["OS".into(), "RAM".into()], strength: Some(2) };
    assert!(rows::save_group(MODEL, &group).unwrap().ends_with("combine OS, RAM: strength 2\n"));
    assert!(rows::save_group(MODEL, &Group { strength: Some(3), ..group }).is_err());
    let row = Row {
        required: true,
        values: vec![("OS".into(), "Linux".into()), ("RAM".into(), "4".into())],
        ..Row::default()
    };
    assert!(rows::save(MODEL, &[row]).unwrap().ends_with("M1: test OS = Linux and RAM = 4\n"));
}

#[test]
fn a_pasted_table_gives_the_same_parameters_however_it_was_saved() {
    let cases = [
        ("OS\tRAM\nLinux\t4\nMac\t8\n~DOS\t\n", Names::FirstRow),
        ("\u{feff}Our matrix;\r\n\r\nOS;RAM\r\nLinux;4\r\nMac;4\r\n\"~DOS\";8\r\n", Names::FirstRow),
        (",OS,RAM,\n,Linux,4,\n,Mac,8,\n,~DOS", Names::FirstRow),
        ("OS\tLinux\tMac\t~DOS\nRAM\t4\t8\t\n", Names::FirstColumn),
        ("OS: Linux, Mac, ~DOS\nRAM: 4, 8", Names::FirstRow),
    ];
    for (text, names) in cases {
        assert_eq!(summary(&paste::parameters(text, names).unwrap()), "OS: Linux/Mac/~DOS; RAM: 4/8", "{text}");
    }
    let more = paste::parameters("RAM\tDisk\n8\tSSD\n32\tHDD", Names::FirstRow).unwrap();
    let table = Table::of(&parameters::add_all(MODEL, &more).unwrap());
    assert_eq!(summary(&table.parameters[2..]), "RAM: 4/8/16/32; Disk: SSD/HDD");
}

#[test]
fn seed_rows_lose_only_what_the_model_lacks() {
    let (seeds, remarks) =
        paste::seeds("os\tColour\tRAM\r\nmacOS\tred\t16\r\n~DOS\t\t2\r\n\t\t\r\n\tred\t8\r\n", &Table::of(MODEL))
            .unwrap();
    assert_eq!(
        remarks,
        [
            "“Colour” is not a parameter, so its column is left out.",
            "“2” is not a value of “RAM”, so that cell is left open."
        ]
    );
    assert_eq!(rows::save(MODEL, &seeds).unwrap(), format!("{MODEL}seed OS = DOS\nseed RAM = 8\n"));
}

#[test]
fn steering_statements_are_checked() {
    let cases = [
        ("combine OS, Browzer", "“Browzer” is not defined."),
        ("combine OS, RAM: strength 3", "Strength 3 needs 3 inputs, and this names 2."),
        ("seed OS = Mac, os = Linux", "“OS” is named twice here."),
        ("seed RAM > 4", "“RAM > 4” does not give an input one of its values."),
        ("alias OS = Max: Apple", "“Max” is not a value of “OS”."),
        ("prefer OS = Mac: weight 0", "Expected a whole number from 1 to 1000000, but found “0”."),
    ];
    for (line, message) in cases {
        let findings = Model::new(&format!("{MODEL}{line}")).findings;
        assert_eq!(findings.iter().map(|finding| &finding.message).collect::<Vec<_>>(), [message]);
        assert!(findings[0].span.unwrap().start >= MODEL.len());
    }
}
