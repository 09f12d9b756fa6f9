use casewright::model::Model;
use casewright::model::edit::rules::{ConditionForm, EffectForm};
use casewright::model::syntax::Relation;
use casewright::views::Sample;
use casewright::views::graph::{EdgeKind, Edit, Graph, Join, apply, layout, traces};

/// A model that is drawn step by step, with nodes known by their labels.
#[derive(Default)]
struct Drawing(String);

impl Drawing {
    fn node(&self, name: &str) -> usize {
        let found = Graph::new(&self.0).nodes.iter().position(|node| node.name() == name);
        found.unwrap_or_else(|| panic!("no node “{name}” in\n{}", self.0))
    }

    fn edge(&self, from: &str, to: &str) -> usize {
        let ends = (self.node(from), self.node(to));
        Graph::new(&self.0).edges.iter().position(|edge| (edge.from, edge.to) == ends).unwrap()
    }

    fn edit(&mut self, edit: Edit) {
        self.0 = apply(&self.0, &edit).unwrap();
    }

    fn connect(&mut self, from: &str, to: &str) {
        self.edit(Edit::Connect { from: self.node(from), to: self.node(to) });
    }
}

fn cause(field: &str, operator: Relation, value: &str) -> Edit {
    Edit::AddCause(ConditionForm { field: field.into(), operator, value: value.into() })
}

fn effect(field: &str, value: &str) -> Edit {
    Edit::AddEffect { form: EffectForm { field: field.into(), operator: None, value: value.into() }, default: false }
}

fn arrows(text: &str) -> Vec<String> {
    let graph = Graph::new(text);
    let arrow = |edge: &casewright::views::graph::Edge| {
        let sign = match edge.kind {
            EdgeKind::Operand { negated: true, .. } => "-not->",
            EdgeKind::Else => "-else->",
            EdgeKind::Data => "..>",
            _ => "->",
        };
        format!("{} {sign} {}", graph.nodes[edge.from].name(), graph.nodes[edge.to].name())
    };
    graph.edges.iter().map(arrow).collect()
}

#[test]
fn a_drawn_graph_is_an_ordinary_model() {
    let mut atm = Drawing::default();
    atm.edit(cause("card", Relation::Equal, ""));
    atm.edit(cause("amount", Relation::Greater, "500"));
    atm.edit(effect("pays out", ""));
    atm.connect("card", "pays out");
    atm.connect("amount > 500", "pays out");
    atm.edit(Edit::Negate { edge: atm.edge("amount > 500", "pays out") });
    let expected = "input card: yes/no\ninput amount: number\noutput pays out: yes/no\n\
                    M1: pays out = card and not (amount > 500)\n";
    assert_eq!(atm.0, expected);
}

#[test]
fn unconnected_nodes_and_their_joins_stay_in_the_text() {
    let mut drawing = Drawing::default();
    drawing.edit(cause("tier", Relation::Equal, "gold"));
    drawing.edit(cause("tier", Relation::Equal, "silver"));
    drawing.edit(effect("fee", "5"));
    drawing.edit(Edit::AddIntermediate { name: "member".into(), join: Join::Or });
    let drawn = drawing.0.clone();
    assert_eq!(arrows(&drawn), ["tier ..> tier = gold", "tier ..> tier = silver"]);
    drawing.connect("tier = gold", "member");
    drawing.connect("tier = silver", "member");
    drawing.connect("member", "fee = 5");
    assert!(
        drawing.0.ends_with("M1: member = tier = gold or tier = silver\nM2: if member then fee = 5\n"),
        "{}",
        drawing.0
    );
    for (from, to) in [("member", "fee = 5"), ("tier = gold", "member"), ("tier = silver", "member")] {
        drawing.edit(Edit::Disconnect { edge: drawing.edge(from, to) });
    }
    let sorted = |text: &str| text.lines().map(str::to_owned).collect::<std::collections::BTreeSet<_>>();
    assert_eq!(sorted(&drawing.0), sorted(&drawn));
}

const SHOP: &str = "\
input total: decimal 0..100
input member: yes/no
output fee: number
output free: yes/no
R1: if total >= 50 and (member or total >= 80) then fee = 0  # big orders
R2: else fee = 10% of total
R3: if fee = 0 then free else not free
R4: never member and total < 5
";

#[test]
fn chains_calculations_and_validity_rules_are_drawn() {
    let expected = [
        "total >= 50 -> R1 if",
        "member -> member or total >= 80",
        "total >= 80 -> member or total >= 80",
        "member or total >= 80 -> R1 if",
        "R1 if -> fee = 0",
        "R2 else -> fee = 10% of total",
        "R1 if -else-> R2 else",
        "fee = 0 -> free",
        "member -> cannot occur",
        "total < 5 -> cannot occur",
    ];
    assert_eq!(arrows(SHOP)[..expected.len()], expected);
    assert!(arrows(SHOP).contains(&"total ..> fee = 10% of total".to_owned()));
}

#[test]
fn circles_and_arrows_into_inputs_are_refused() {
    let shop = Drawing(SHOP.into());
    let connect = |from, to| apply(SHOP, &Edit::Connect { from: shop.node(from), to: shop.node(to) }).unwrap_err();
    assert!(connect("free", "R1 if").contains("depend on itself"));
    assert!(connect("total < 5", "member").contains("is an input"));
}

#[test]
fn no_two_nodes_overlap() {
    let circle =
        "input loose: yes/no\noutput also loose: yes/no\nif fee > 9 then fee = 9\nelse if member then fee += 1\n";
    let drawn = |seed| {
        let mut random = fastrand::Rng::with_seed(seed);
        let edit = |text: String, _| apply(&text, &random_edit(&Graph::new(&text), &mut random)).unwrap_or(text);
        (0..seed).fold(format!("{SHOP}{circle}"), edit)
    };
    (0..100).map(drawn).for_each(|text| assert_apart(&Graph::new(&text)));
}

fn assert_apart(graph: &Graph) {
    let frames: Vec<_> = layout(graph, &vec![true; graph.nodes.len()]).unwrap().nodes.into_iter().flatten().collect();
    assert_eq!(frames.len(), graph.nodes.len());
    for (index, a) in frames.iter().enumerate() {
        for b in &frames[..index] {
            assert!((a.x - b.x).abs() * 2.0 >= a.width + b.width || (a.y - b.y).abs() * 2.0 >= a.height + b.height);
        }
    }
}

fn random_edit(graph: &Graph, random: &mut fastrand::Rng) -> Edit {
    let (node, to) = (random.usize(..graph.nodes.len().max(1)), random.usize(..graph.nodes.len().max(1)));
    let edge = random.usize(..graph.edges.len().max(1));
    let join = [Join::And, Join::Or][random.usize(..2)];
    let number = random.u8(..4).to_string();
    match random.u8(..24) {
        0 => cause(&format!("flag {number}"), Relation::Equal, ""),
        1 => cause("total", Relation::ALL[random.usize(..6)], &number),
        2 => cause("tier", Relation::Equal, &format!("tier {number}")),
        3 => effect(&format!("result {number}"), ""),
        4 => effect("fee", &number),
        5 => Edit::AddIntermediate { name: format!("step {number}"), join },
        6 => Edit::Delete { node },
        7 => Edit::Rename { node, name: format!("if \"{}\" #", random.u8(..)) },
        8 | 9 => Edit::SetJoin { node, join },
        10 | 11 => Edit::Negate { edge },
        12 => Edit::Disconnect { edge },
        _ => Edit::Connect { from: node, to },
    }
}

#[test]
fn random_edits_keep_the_model_sound_and_do_what_they_say() {
    let mut made = 0;
    for seed in 0..150 {
        let mut random = fastrand::Rng::with_seed(seed);
        let mut text = if seed % 2 == 0 { SHOP } else { "# big orders\n" }.to_owned();
        for _ in 0..60 {
            let before = Graph::new(&text);
            let edit = random_edit(&before, &mut random);
            let Ok(new) = apply(&text, &edit) else { continue };
            let (after, story) = (Graph::new(&new), format!("{edit:?} turned\n{text}into\n{new}"));
            assert!(Model::new(&new).findings.is_empty() && new.contains("# big orders"), "{story}");
            let now = |node: usize| after.find(&before.nodes[node].id);
            let named =
                |node: &usize| ["flag", "cause", "effect"].iter().any(|kind| before.nodes[*node].id.starts_with(kind));
            match edit {
                Edit::Delete { node } => assert!(!named(&node) || now(node).is_none(), "{story}"),
                Edit::Rename { .. } => assert_eq!(after.nodes.len(), before.nodes.len(), "{story}"),
                _ => assert!(
                    (0..before.nodes.len())
                        .filter(named)
                        .all(|node| now(node).is_some() || before.nodes[node].label.ends_with("= no")),
                    "{story}"
                ),
            }
            match edit {
                Edit::Connect { from, to } if named(&from) && named(&to) => {
                    assert!(after.reach(&[now(from).unwrap()], false)[now(to).unwrap()], "{story}");
                }
                Edit::SetJoin { node, join } if named(&node) => {
                    assert_eq!(after.nodes[now(node).unwrap()].join, Some(join), "{story}");
                }
                _ => {}
            }
            (text, made) = (new, made + 1);
        }
    }
    assert!(made > 2000, "only {made} edits were accepted");
}

/// What a user reads off the picture: a node holds if its arrows do, as its `and` or `or` says.
#[test]
fn the_picture_and_the_evaluator_agree_on_randomly_drawn_graphs() {
    let mut compared = 0;
    for seed in 0..100 {
        let mut random = fastrand::Rng::with_seed(seed);
        let mut text = String::new();
        for _ in 0..120 {
            text = apply(&text, &random_edit(&Graph::new(&text), &mut random)).unwrap_or(text);
        }
        let (graph, model) = (Graph::new(&text), Model::new(&text));
        let inputs = model.fields.iter().filter(|field| field.is_input());
        let inputs = inputs.map(|field| (field.name.clone(), field.value_at(random.i128(0..2)))).collect();
        let trace = traces(&text, &[Sample { id: "T1".into(), valid: true, inputs, ..Sample::default() }]).remove(0);
        for (index, node) in graph.nodes.iter().enumerate() {
            let arrow = |edge: &casewright::views::graph::Edge| match edge.kind {
                EdgeKind::Operand { negated, .. } if edge.to == index => {
                    Some(trace.holds(edge.from).map(|holds| holds != negated))
                }
                _ => None,
            };
            let arrows: Option<Vec<bool>> = graph.edges.iter().filter_map(arrow).collect();
            let Some(arrows) = arrows.filter(|arrows| !arrows.is_empty()) else { continue };
            let read = if node.join == Some(Join::Or) { arrows.contains(&true) } else { !arrows.contains(&false) };
            assert_eq!(trace.holds(index), Some(read), "{} in\n{text}", node.name());
            compared += 1;
        }
    }
    assert!(compared > 100, "only {compared} nodes were compared");
}

#[test]
fn a_long_chain_is_shown_some_rules_at_a_time() {
    let rules: String = (1..20).map(|n| format!("else if x = {n} then y = {n}\n")).collect();
    let graph = Graph::new(&format!("input x: integer\noutput y: number\nif x = 0 then y = 0\n{rules}"));
    let parts = graph.parts();
    let labels: Vec<&str> = parts.iter().map(|part| &*part.label).collect();
    assert_eq!(labels, ["y, rules 1 to 8", "y, rules 9 to 16", "y, rules 17 to 20", "y"]);
    let shown = |part: usize| graph.shown_with(&parts[part]).into_iter().filter(|shown| *shown).count();
    assert_eq!((shown(2), shown(3)), (1 + 4 * 3, graph.nodes.len()));
}

#[test]
fn nodes_are_ordered_so_that_arrows_do_not_cross() {
    let fields = "input a: yes/no\ninput b: yes/no\ninput c: yes/no\ninput d: yes/no\noutput x: yes/no\noutput y: yes/no\noutput z: yes/no\n";
    let graph = Graph::new(&format!("{fields}x = b and d\ny = c and a\nz = d and a\n"));
    let frames = layout(&graph, &[true; 7]).unwrap().nodes;
    let below = |a: usize, b: usize| frames[a].unwrap().y - frames[b].unwrap().y;
    for first in &graph.edges {
        assert!(graph.edges.iter().all(|second| below(first.from, second.from) * below(first.to, second.to) >= 0.0));
    }
}
