use crate::{assert_has, assert_no_error, assert_remarks, paths};
use casewright::formats::{Import, graphwalker};
use serde_json::{Value, json};

/// Each edge is its source, name, target, guard and action. The walk starts at `A`, if there is one.
pub fn model(name: &str, actions: &str, edges: &[[&str; 5]]) -> Value {
    let mut ids: Vec<&str> = edges.iter().flat_map(|edge| [edge[0], edge[2]]).filter(|id| !id.is_empty()).collect();
    ids.sort();
    ids.dedup();
    let vertices: Vec<Value> = ids.iter().map(|id| json!({"id": id, "name": id})).collect();
    let edge = |[from, name, to, guard, action]: &[&str; 5]| json!({"id": name, "name": name, "sourceVertexId": from, "targetVertexId": to, "guard": guard, "actions": [action]});
    let edges: Vec<Value> = edges.iter().map(edge).collect();
    json!({"name": name, "startElementId": ids.contains(&"A").then_some("A"), "actions": [actions], "vertices": vertices, "edges": edges})
}

fn import(models: &[Value]) -> Import {
    graphwalker::import(&json!({"models": models}).to_string()).unwrap()
}

#[test]
fn scripts_become_guards_and_effects() {
    let import = import(&[model(
        "Lift",
        "var load = 0, LIMIT = 2\nopen = false; mode = 'idle' // at rest",
        &[
            ["A", "enter", "A", "open && load < LIMIT", "load++;"],
            ["A", "leave", "A", "!(load === 0) && open == true", "--load"],
            ["A", "door", "A", "", "open = !open"],
            ["A", "go", "B", "!open && (load % 2 == 1 || mode !== \"idle\")", "mode = 'up; fast'; load += 0"],
        ],
    )]);
    assert_has(
        &import,
        &[
            "hidden load: integer",
            "initially LIMIT = 2",
            "initially mode = idle",
            "on enter while A if open and load < LIMIT => load += 1 -> A",
            "on leave while A if not (load = 0) and open => load -= 1 -> A",
            "on door while A => open = not open -> A",
            "on go while A if not open and (load mod 2 = 1 or mode != idle) => mode = \"up; fast\", load += 0 -> B",
        ],
    );
    assert_remarks(&import, &[]);
    paths(&import);
}

#[test]
fn a_start_edge_sets_initial_values_and_vertices_act_on_entry() {
    let mut model = model(
        "M",
        "size = 2",
        &[["", "boot", "B", "", "left = size + 1; seen = 0"], ["B", "use", "C", "left > 0", "left--"]],
    );
    model["startElementId"] = json!("boot");
    model["vertices"][1]["actions"] = json!(["seen++"]);
    model["vertices"][1]["requirements"] = json!(["UC 2.1"]);
    model["edges"][1]["requirements"] = json!(["R1, R2", ""]);
    let import = import(&[model]);
    assert_has(
        &import,
        &[
            "initially seen = 0",
            "on boot while \"not started\" => left = size + 1 -> B",
            "R1, R2, UC-2.1: on use while B if left > 0 => left -= 1, seen += 1 -> C",
        ],
    );
    assert_remarks(&import, &[]);
    paths(&import);
}

#[test]
fn edges_with_one_name_or_none_all_stay_coverable() {
    let mut model = model(
        "M",
        "n = 0",
        &[
            ["A", "pay", "B", "", ""],
            ["A", "pay", "C", "n < 5", ""],
            ["B", "back", "A", "n == 0", "n = 1"],
            ["B", "back", "C", "n > 0", ""],
            ["C", "", "A", "", ""],
            ["C", "", "A", "", "n = 0"],
        ],
    );
    model["vertices"][2]["name"] = json!("b");
    let import = import(&[model]);
    assert_has(
        &import,
        &[
            "on \"pay (to B)\" while A => -> B",
            "on back while B if n > 0 => -> \"b (2)\"",
            "on \"go to A (2)\" while \"b (2)\" => n = 0 -> A",
        ],
    );
    assert_remarks(&import, &["“pay”", "“go to A”"]);
    paths(&import);
}

fn two_models() -> [Value; 2] {
    let mut shop = model(
        "Shop",
        "n = 0; global.paid = false",
        &[["A", "browse", "B", "", "n = 1"], ["B", "collect", "A", "global.paid", ""]],
    );
    let mut till = model("Till", "n = 5", &[["C", "pay", "C", "n == 5", "global.paid = true"]]);
    shop["vertices"][1]["sharedState"] = json!("desk");
    till["vertices"][0]["sharedState"] = json!("desk");
    [shop, till]
}

#[test]
fn models_meet_at_shared_states_and_keep_their_own_variables() {
    let import = import(&two_models());
    assert_has(&import, &["on pay while B if n of Till = 5 => paid = yes -> B", "initially n of Shop = 0"]);
    paths(&import);
}

#[test]
fn a_jump_to_a_shared_vertex_runs_its_actions() {
    let mut models = two_models();
    models[1]["vertices"][0]["actions"] = json!(["n = 5"]);
    let import = import(&models);
    assert_has(&import, &["on switch to Till while B => n of Till = 5 -> C", "on switch to Shop while C => -> B"]);
    paths(&import);
}

#[test]
fn unsupported_script_is_named_and_unknown() {
    let import = import(&[model(
        "M",
        "n = 0; m = 0; items = []",
        &[
            ["A", "a", "A", "items.length > 0", "print('x')"],
            ["A", "b", "A", "n", "n = m = 1"],
            ["A", "c", "A", "ready", "if (n > 1)\n m = 2"],
            ["A", "d", "", "", ""],
        ],
    )]);
    assert_has(
        &import,
        &["on a while A if ? => -> A", "on b while A if ? => n = ?, m = ? -> A", "on c while A if ready => m = ? -> A"],
    );
    let named = [
        "“items = []”",
        "“items.length > 0”",
        "print('x')",
        "types",
        "n = m = 1",
        "if (n > 1)",
        "“ready”",
        "no target",
    ];
    assert_remarks(&import, &named);
    assert_no_error(&import);
}
