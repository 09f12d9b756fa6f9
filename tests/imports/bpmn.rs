use crate::{assert_has, assert_no_error, assert_remarks, paths};
use casewright::formats::{Import, bpmn};

pub fn file(content: &str) -> String {
    format!(r#"<definitions xmlns="http://www.omg.org/spec/BPMN/20100524/MODEL">{content}</definitions>"#)
}

/// Nodes as `tag id`, or `tag id trigger` for events, each named by its id. Flows as `a b c` or `a b: condition`.
pub fn parts(nodes: &str, flows: &[&str]) -> String {
    let node = |node: &str| {
        let words: Vec<&str> = node.split(' ').collect();
        let trigger = words.get(2).map(|kind| format!("<{kind}EventDefinition/>")).unwrap_or_default();
        format!(r#"<{0} id="{1}" name="{1}">{trigger}</{0}>"#, words[0], words[1])
    };
    let mut xml: String = nodes.split(", ").map(node).collect();
    for flow in flows {
        let (path, condition) = flow.split_once(": ").unwrap_or((flow, ""));
        for pair in path.split(' ').collect::<Vec<_>>().windows(2) {
            let (from, to) = (pair[0], pair[1]);
            xml += &format!(r#"<sequenceFlow id="{from}-{to}" sourceRef="{from}" targetRef="{to}">"#);
            xml += &format!("<conditionExpression><![CDATA[{condition}]]></conditionExpression></sequenceFlow>");
        }
    }
    xml
}

fn import(process: &str) -> Import {
    bpmn::import(&file(&format!("<process>{process}</process>"))).unwrap()
}

/// For each test, those of the one-letter `tasks` that it does, in order.
fn runs(import: &Import, tasks: &str) -> Vec<String> {
    let letter = |action: &String| {
        action.split(' ').next().filter(|word| word.len() == 1 && tasks.contains(word)).map(str::to_owned)
    };
    paths(import).iter().map(|path| path.iter().filter_map(letter).collect()).collect()
}

fn assert_runs(import: &Import, tasks: &str, allowed: &[&str]) {
    for run in runs(import, tasks) {
        assert!(allowed.contains(&run.as_str()), "{run} in\n{}", import.model);
    }
}

fn choice(condition: &str) -> Import {
    import(&parts("startEvent s, exclusiveGateway g, task A, task B", &["s g B", &format!("g A: {condition}")]))
}

#[test]
fn conditions_are_read_in_three_languages() {
    for (condition, guard) in [
        ("= amount > 100 and kind in (\"a\", \"b\")", "amount > 100 and (kind = a or kind = b)"),
        ("${amount ge 100 && !vip}", "amount >= 100 and not vip"),
        ("#{not vip or kind eq 'gold'}", "not vip or kind = gold"),
        ("${kind.equals(\"gold\") || execution.getVariable('n') % 2 == 0}", "kind = gold or n mod 2 = 0"),
        ("$rate div 2 < 0.5 and $vip = true()", "rate / 2 < 0.5 and vip"),
        ("not(bpmn:getDataObject('approved'))", "not approved"),
        ("return order.total != 3;", "\"order.total\" != 3"),
    ] {
        let import = choice(condition);
        assert_has(&import, &[&format!("flow g -> A if {guard}"), "flow g -> B else"]);
        assert_remarks(&import, &[]);
        paths(&import);
    }
}

#[test]
fn other_conditions_are_named_and_stay_coverable() {
    for (condition, flow) in [
        ("${!stock.has(item)}", "flow g -> A if not \"stock.has(item)\""),
        ("${note != null}", "flow g -> A if not \"note == null\""),
        ("over 100 €", "flow g -> A: \"over 100 €\""),
    ] {
        let import = choice(condition);
        assert_has(&import, &[flow]);
        assert_remarks(&import, &[condition]);
        paths(&import);
    }
}

#[test]
fn the_first_condition_that_holds_wins() {
    let flows = ["s g", "g A: ${n > 10}", "g B: ${n > 5}", "g C: ${n <= 5}"];
    let import = import(&parts("startEvent s, exclusiveGateway g, task A, task B, task C", &flows));
    assert_has(&import, &["flow g -> B if n > 5 and n <= 10", "flow g -> C if n <= 5"]);
    paths(&import);
}

fn two_decisions() -> String {
    let nodes = "startEvent s, exclusiveGateway g, exclusiveGateway h, task A, task B, task C, task D";
    parts(nodes, &["s g B h D", "g A: ${n > 10}", "A h", "h C: ${n > 10}"])
}

#[test]
fn no_path_has_contradictory_conditions() {
    assert_runs(&import(&two_decisions()), "ABCD", &["AC", "BD"]);
}

#[test]
fn a_value_can_change_in_a_loop_or_where_a_task_sets_it() {
    let looping = import(&parts("startEvent s, task A, exclusiveGateway g, endEvent e", &["s A g e", "g A: ${again}"]));
    assert_remarks(&looping, &["“again” is tested in a loop"]);
    assert!(runs(&looping, "A").iter().any(|run| run.len() > 1));
    let set = import(
        &two_decisions()
            .replace(r#"name="A">"#, r#"name="A"><extensionElements><output target="n"/></extensionElements>"#),
    );
    assert_remarks(&set, &["A task sets “n”"]);
    assert!(!set.model.contains("once n"));
}

#[test]
fn an_inclusive_gateway_takes_every_branch_that_holds_and_joins_once() {
    let nodes = "startEvent s, inclusiveGateway g, inclusiveGateway j, task A, task B, task C, task Z";
    let xml = parts(nodes, &["s g C j Z", "g A: ${n > 10}", "g B: ${n > 20}", "A j", "B j"]);
    assert_runs(&import(&xml.replace(r#"id="g""#, r#"id="g" default="g-C""#)), "ABCZ", &["AZ", "ABZ", "CZ"]);
    let unconditional = import(&parts(nodes, &["s g C j Z", "g A j", "g B j"]));
    assert_runs(&unconditional, "ABCZ", &["CZ", "AZ", "BZ", "CAZ", "CBZ", "ABZ", "CABZ"]);
}

#[test]
fn conditions_on_the_flows_of_a_task_add_paths() {
    let import = import(&parts("startEvent s, task A, task B, task C, task D", &["s A B", "A C: ${x}", "A D: ${y}"]));
    assert_runs(&import, "AB", &["AB"]);
}

#[test]
fn a_subprocess_ends_when_all_its_paths_have() {
    let inner = parts("startEvent t, parallelGateway p, task A, task B, endEvent e", &["t p A e", "p B"]);
    let import =
        import(&format!(r#"<subProcess id="sub">{inner}</subProcess>{}"#, parts("startEvent s, task Z", &["s sub Z"])));
    assert_remarks(&import, &[]);
    assert_runs(&import, "ABZ", &["ABZ", "BAZ"]);
}

#[test]
fn thrown_events_reach_the_boundary_event_that_matches() {
    let inner = parts(
        "startEvent t, exclusiveGateway g, task A, intermediateThrowEvent late escalation",
        &["t g late A", "g x", "g y"],
    );
    let process = format!(
        r#"<error id="e1"/><error id="e2"/><process><subProcess id="sub">{inner}
        <endEvent id="x"><errorEventDefinition errorRef="e1"/></endEvent>
        <endEvent id="y" name="Y"><errorEventDefinition errorRef="e2"/></endEvent></subProcess>
        <boundaryEvent id="any" attachedToRef="sub"><errorEventDefinition/></boundaryEvent>
        <boundaryEvent id="second" attachedToRef="sub"><errorEventDefinition errorRef="e2"/></boundaryEvent>
        <boundaryEvent id="up" attachedToRef="sub" cancelActivity="false"><escalationEventDefinition/></boundaryEvent>
        {}</process>"#,
        parts("startEvent s, task B, task C, task D, task Z", &["s sub Z", "any B", "second C", "up D"])
    );
    assert_runs(&bpmn::import(&file(&process)).unwrap(), "ABCDYZ", &["B", "YC", "DAZ", "ADZ", "AZD"]);
}

#[test]
fn boundary_events_interrupt_or_run_beside() {
    let events = r#"<boundaryEvent id="t" attachedToRef="A"><timerEventDefinition/></boundaryEvent>
        <boundaryEvent id="m" name="asked" attachedToRef="A" cancelActivity="false"/>"#;
    let import =
        import(&(parts("startEvent s, userTask A, task B, task C, task Z", &["s A Z", "t B", "m C"]) + events));
    assert_has(&import, &["flow A -> B: timer event"]);
    assert_remarks(&import, &["“asked” does not interrupt"]);
    assert_runs(&import, "BCZ", &["Z", "B", "CZ", "ZC"]);
}

#[test]
fn links_and_event_based_gateways_are_followed() {
    let nodes = "startEvent s, eventBasedGateway g, intermediateCatchEvent M message, intermediateCatchEvent T timer, \
        intermediateThrowEvent out link, intermediateCatchEvent in link, task Z";
    let xml = parts(nodes, &["s g M out", "g T", "in Z"])
        .replace("<linkEventDefinition/>", r#"<linkEventDefinition name="L"/>"#);
    assert_runs(&import(&xml), "MTZ", &["MZ", "T"]);
}

fn pools(seller: &str, messages: &[[&str; 2]]) -> Import {
    let buyer = parts("startEvent s, sendTask A, receiveTask Z", &["s A Z"]);
    let messages: String =
        messages.iter().map(|[from, to]| format!(r#"<messageFlow sourceRef="{from}" targetRef="{to}"/>"#)).collect();
    let collaboration = r#"<participant name="Buyer" processRef="p"/><participant name="Seller" processRef="q"/>"#;
    let processes = format!(r#"<process id="p">{buyer}</process><process id="q">{seller}</process>"#);
    bpmn::import(&file(&format!("<collaboration>{collaboration}{messages}</collaboration>{processes}"))).unwrap()
}

#[test]
fn messages_join_processes_into_one_test() {
    let seller = parts("startEvent t, task B, task C", &["t B C"]);
    for receiver in ["t", "B"] {
        let import = pools(&seller, &[["A", receiver], ["C", "Z"]]);
        assert_has(&import, &["node \"B (Seller)\": activity"]);
        assert_runs(&import, "ABCZ", &["ABCZ"]);
    }
}

#[test]
fn processes_that_could_wait_for_ever_are_tested_apart() {
    let import =
        pools(&parts("startEvent t, exclusiveGateway g, task B, task C", &["t g B", "g C"]), &[["A", "t"], ["C", "Z"]]);
    assert_remarks(&import, &["awaited in vain"]);
    assert_runs(&import, "ABCZ", &["AZ", "B", "C"]);
}

#[test]
fn names_are_distinct_and_say_who_acts() {
    let lanes = r#"<laneSet><lane name="Clerk"><flowNodeRef>A</flowNodeRef><flowNodeRef>B</flowNodeRef></lane>
        <lane name="Boss"><flowNodeRef>C</flowNodeRef></lane></laneSet><task id="A" name="Sign"/><task id="B" name="sign"/>
        <task id="C" name="if &quot;ok&quot;&#10;# sign"/><exclusiveGateway id="g"/><task id="D"/>"#;
    let import = import(&(parts("endEvent e", &["A B g C e", "g D"]) + lanes));
    let names =
        ["\"sign (Clerk) (2)\": activity", "\"decision after sign (Clerk)\": decision", "unnamed task: activity"];
    assert_has(&import, &names.map(|name| format!("node {name}")).each_ref().map(String::as_str));
    paths(&import);
}

#[test]
fn what_is_left_out_is_named() {
    let nodes =
        "startEvent s, parallelGateway p, callActivity A, complexGateway g, endEvent e terminate, choreographyThing x";
    let extra = r#"<task id="undo" isForCompensation="true"/><task id="B"><standardLoopCharacteristics/></task>"#;
    let import = import(&(parts(nodes, &["s p A g e", "p B nowhere"]) + extra));
    let named = [
        "calls a process",
        "complex",
        "stopping other",
        "choreographyThing",
        "compensation",
        "several times",
        "B-nowhere",
    ];
    assert_remarks(&import, &named);
    assert_no_error(&import);
}
