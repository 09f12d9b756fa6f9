use casewright::formats::dmn::{Import, import};
use casewright::model::Model;

fn document(body: &str) -> String {
    format!(r#"<definitions xmlns="https://www.omg.org/spec/DMN/20191111/MODEL/" name="Shop">{body}</definitions>"#)
}

fn text(element: &str, feel: &str) -> String {
    format!("<{element}><text><![CDATA[{}]]></text></{element}>", feel.trim())
}

/// A decision from lines of `input entries => output entries`, with `;` between entries. The first line names
/// the columns, and `first_output` goes inside the first output column.
fn table(name: &str, attributes: &str, first_output: &str, rows: &str) -> String {
    let mut lines = rows.trim().lines().map(|line| line.split_once("=>").unwrap());
    let (inputs, outputs) = lines.next().unwrap();
    let mut xml: String =
        inputs.split(';').map(|input| format!("<input>{}</input>", text("inputExpression", input))).collect();
    for (index, output) in outputs.split(';').enumerate() {
        xml += &format!(r#"<output name="{}">{}</output>"#, output.trim(), if index == 0 { first_output } else { "" });
    }
    for (inputs, outputs) in lines {
        let entries = |element, list: &str| list.split(';').map(|entry| text(element, entry)).collect::<String>();
        xml += &format!("<rule>{}{}</rule>", entries("inputEntry", inputs), entries("outputEntry", outputs));
    }
    format!(r#"<decision name="{name}"><decisionTable {attributes}>{xml}</decisionTable></decision>"#)
}

fn imported(body: &str) -> Import {
    let result = import(&document(body)).unwrap();
    assert_eq!(Model::new(&result.model).findings, [], "{}", result.model);
    result
}

fn condition(entry: &str) -> (String, Vec<String>) {
    let result = imported(&table("Fee", "", "", &format!("x => fee\n{entry} => 1")));
    let rule = result.model.lines().find_map(|line| line.strip_prefix("R1: if ")).unwrap();
    (
        rule.trim_end_matches(" then fee = 1").to_owned(),
        result.findings.into_iter().map(|finding| finding.message).collect(),
    )
}

#[test]
fn unary_tests_become_conditions() {
    let cases = [
        ("-", "yes"),
        ("-5", "x = -5"),
        ("<=.5", "x <= 0.5"),
        ("[1..5)", "x >= 1 and x < 5"),
        ("]1..5[", "x > 1 and x < 5"),
        ("(1.5..limit]", "x > 1.5 and x <= limit"),
        ("<0, [3..4], 9", "x < 0 or (x >= 3 and x <= 4) or x = 9"),
        (r#"not("a, b", "and")"#, r#"not (x = "a, b" or x = "and")"#),
        (r#""a","A""#, r#"x = a or x = "A (2)""#),
        ("false", "not x"),
        ("(y + 1) * 2", "x = (y + 1) * 2"),
        ("? > 3 and modulo(?, 2) = 0 // even", "x > 3 and x mod 2 = 0"),
        ("? between 1 and 2 or ? in (7, 8)", "(x >= 1 and x <= 2) or x = 7 or x = 8"),
    ];
    for (entry, expected) in cases {
        assert_eq!(condition(entry), (expected.to_owned(), Vec::new()));
    }
}

#[test]
fn unsupported_feel_is_named_and_unknown() {
    let deep = format!("{}1{}", "(".repeat(5000), ")".repeat(5000));
    let cases = [
        (r#"< date("2024-01-01")"#, "date()"),
        (r#"starts with(?, "a")"#, "starts with()"),
        ("decimal(y, 2)", "decimal()"),
        ("not(null)", "null"),
        ("y ** 2", "**"),
        (r#"< "m""#, "order of strings"),
        ("[1..", "unfinished"),
        (&deep, "nesting"),
    ];
    for (entry, named) in cases {
        let (condition, findings) = condition(entry);
        assert!(condition == "?" && findings.len() == 1 && findings[0].contains(named), "{condition} {findings:?}");
    }
}

#[test]
fn item_definitions_give_types_and_limits() {
    let types = format!(
        r#"<itemDefinition name="tAge"><typeRef>feel:number</typeRef>{}</itemDefinition>
           <itemDefinition name="tPerson">
             <itemComponent name="Age now"><typeRef>tAge</typeRef></itemComponent>
             <itemComponent name="Tier"><typeRef>string</typeRef>{}</itemComponent>
             <itemComponent name="Born"><typeRef>date</typeRef></itemComponent>
             <itemComponent name="Partner"><typeRef>tPerson</typeRef></itemComponent>
           </itemDefinition>
           <inputData name="Buyer"><variable name="Buyer" typeRef="tPerson"/></inputData>"#,
        text("allowedValues", "[0..120)"),
        text("allowedValues", r#""gold", "basic""#)
    );
    let rows = "Buyer.Age now; Buyer.Tier; Buyer.Born => fee\n>= 18; \"gold\"; - => 1\n-; -; > 3 => 2";
    let result = imported(&(types + &table("Fee", "", "", rows)));
    assert!(result.model.starts_with("input \"Buyer.Age now\": decimal 0..<120\ninput \"Buyer.Tier\": gold | basic\n"));
    assert!(result.model.contains("R2: if ? then fee = 2"), "{}", result.model);
    assert!(result.findings[0].message.contains("“Buyer.Born”, which is of the type date"));
}

#[test]
fn files_that_cannot_be_used_are_refused_with_the_cause() {
    let deep = document(&format!("{}{}", "<a>".repeat(50_000), "</a>".repeat(50_000)));
    for (xml, cause) in [("", "XML"), ("<a><b></a>", "XML"), (&document(""), "no DMN decision"), (&deep, "nested")] {
        assert!(import(xml).unwrap_err().contains(cause));
    }
}

/// The results for x = 0, 1, 2 and 3.
fn outcomes(body: &str) -> String {
    let model = imported(body).model;
    [0, 1, 2, 3].map(|x| crate::results(&model, &crate::values(&format!("x = {x}")))).join("; ")
}

#[test]
fn hit_policies_give_the_results_that_dmn_defines() {
    let rows = "x => y\n>= 1 => 20\n>= 2 => 30\n3 => 10";
    let (order, default) = (text("outputValues", "30, 10, 20"), text("defaultOutputEntry", "7"));
    let collect = |aggregation: &str| format!(r#"hitPolicy="COLLECT" aggregation="{aggregation}""#);
    let cases = [
        (String::new(), "", "? 20 ? ?"),
        (r#"hitPolicy="ANY""#.to_owned(), &default, "7 20 ? ?"),
        (r#"hitPolicy="FIRST""#.to_owned(), "", "? 20 20 20"),
        (r#"hitPolicy="PRIORITY""#.to_owned(), &order, "? 20 30 30"),
        (r#"hitPolicy="PRIORITY""#.to_owned(), "", "? 20 ? ?"),
        (collect("SUM"), "", "? 20 50 60"),
        (collect("SUM"), &default, "7 20 50 60"),
        (collect("COUNT"), "", "0 1 2 3"),
        (collect("MIN"), "", "? 20 20 10"),
        (collect("MAX"), &default, "7 20 30 30"),
    ];
    for (policy, output, expected) in cases {
        let found = outcomes(&table("Y", &policy, output, rows));
        assert_eq!(found.replace("y = ", "").replace(';', ""), expected, "{policy} {output}");
    }
    assert_eq!(
        outcomes(&table("Y", &collect("MIN"), "", "x => y\n- => 2\n>= 1 => x")),
        "y = 2.00; y = 1.00; y = 2.00; y = 2.00"
    );
}

#[test]
fn a_yes_no_result_is_open_where_no_rule_matches() {
    assert_eq!(outcomes(&table("Y", "", "", "x => y\n> 1 => true")), "y = ?; y = ?; y = yes; y = yes");
}

#[test]
fn a_list_becomes_a_yes_no_result_for_each_entry() {
    let model =
        imported(&table("Gifts", r#"hitPolicy="RULE ORDER""#, "", "x => gift\n>= 1 => \"pen\"\n>= 2 => \"mug\"")).model;
    assert_eq!(crate::results(&model, &crate::values("x = 1")), "Gifts includes pen = yes, Gifts includes mug = no");
}

#[test]
fn decisions_read_each_other_in_any_order() {
    let price = text("literalExpression", r#"if band = "high" then x * rate else 0"#);
    let band = table("Band", r#"hitPolicy="FIRST""#, "", "x => band; rate\n< 2 => \"low\"; 1\n- => \"high\"; 1.5");
    let model = imported(&format!(r#"<decision name="Net price">{price}</decision>{band}"#)).model;
    assert_eq!(crate::results(&model, &crate::values("x = 3")), "Net price = 4.50, band = high, rate = 1.50");
}
