//! Import of GraphWalker's JSON: vertices become states, and edges steps. `docs/imports.md` has the details.

mod file;
mod memory;
mod statements;
mod states;

use super::import::feel::{self, Feel};
use super::import::{Import, Names, Remarks};
use crate::limits::MAX_BRANCHES;
use crate::model::behaviour::syntax::Behaviour;
use crate::model::{edit::key, lexer::is_tag_letter, quote};
use file::{Element, File};
use indexmap::{IndexMap, IndexSet};
use memory::{Memory, Script};
use states::States;

/// Where a walk can begin: at a vertex, or with an edge that leads to it.
struct Start<'a> {
    model: usize,
    edge: Option<&'a Element>,
    vertex: &'a Element,
    state: usize,
}

struct Step {
    /// Empty for an edge with no name.
    action: String,
    /// `None` is the state before the first vertex.
    from: Option<usize>,
    to: usize,
    guard: Option<Feel>,
    effects: Vec<String>,
    requirements: Vec<String>,
}

struct Importer<'a> {
    file: &'a File,
    states: States<'a>,
    memory: Memory,
    steps: Vec<Step>,
}

/// The error says why the file cannot be used at all.
pub fn import(json: &str) -> Result<Import, String> {
    let mut file = file::read(json)?;
    let own = if file.models.len() == 1 { file.models[0].name.clone() } else { String::new() };
    let title = if own.is_empty() { file.name.clone() } else { own };
    let mut model_names = Names::default();
    for model in &mut file.models {
        model.name = model_names.claim(if model.name.is_empty() { "model" } else { &model.name });
    }
    let states = States::new(&file)?;
    let (starts, is_stated) = starts(&file, &states);
    let opening = opening(&file, &starts);
    let mut importer = Importer { file: &file, states, memory: Memory::new(&file, &opening)?, steps: Vec::new() };
    if !is_stated {
        let first = starts[0].edge.unwrap_or(starts[0].vertex).title();
        importer
            .memory
            .remarks
            .assumed(format!("No model names a start element that it has, so tests start at “{first}”."));
    }
    importer.start(&starts, &opening);
    importer.edges(&starts);
    importer.jumps();
    remark_on_paths(&file, &mut importer.memory.remarks);
    let sections = importer.write(starts[0].state);
    importer.memory.remarks.finish(title, sections)
}

/// At least one, and whether the file names them.
fn starts<'a>(file: &'a File, states: &States<'a>) -> (Vec<Start<'a>>, bool) {
    let at = |model, edge, id: &str| states.find(model, id).map(|(state, vertex)| Start { model, edge, vertex, state });
    let with = |model, edge: &'a Element| at(model, Some(edge), &edge.target_vertex_id);
    let models = || file.models.iter().enumerate();
    let stated = models().filter(|(_, model)| !model.start_element_id.is_empty()).filter_map(|(index, model)| {
        let edge = model.edges.iter().find(|edge| edge.id == model.start_element_id);
        at(index, None, &model.start_element_id).or_else(|| with(index, edge?))
    });
    let stated: Vec<Start> = stated.collect();
    if !stated.is_empty() {
        return (stated, true);
    }
    let loose = models()
        .find_map(|(index, model)| with(index, model.edges.iter().find(|edge| edge.source_vertex_id.is_empty())?));
    let (model, vertex) = states.members[0][0];
    (vec![loose.unwrap_or(Start { model, edge: None, vertex, state: 0 })], false)
}

impl<'a> Start<'a> {
    fn scripts(&self) -> impl Iterator<Item = Script<'a>> {
        self.edge.into_iter().chain([self.vertex]).map(|element| Script::of(self.model, element))
    }
}

/// The scripts that every walk begins with.
fn opening<'a>(file: &'a File, starts: &[Start<'a>]) -> Vec<Script<'a>> {
    let of_model = |(model, each): (usize, &'a file::Model)| Script {
        model,
        actions: &each.actions,
        place: format!("“{}”", each.name),
    };
    let mut scripts: Vec<Script> = file.models.iter().enumerate().map(of_model).collect();
    if let [only] = starts {
        scripts.extend(only.scripts());
    }
    scripts
}

fn remark_on_paths(file: &File, remarks: &mut Remarks) {
    for model in &file.models {
        let generator = model.generator.to_lowercase().replace(['_', ' '], "");
        let unused = [
            (
                !generator.is_empty() && !generator.contains("edgecoverage(100)"),
                format!("generator “{}”", model.generator),
            ),
            (model.edges.iter().any(Element::is_weighted), "weights and dependencies".to_owned()),
            (!model.predefined_path_edge_ids.is_empty(), "predefined path".to_owned()),
        ];
        for (_, what) in unused.iter().filter(|(is_there, _)| *is_there) {
            remarks.assumed(format!("Tests cover every edge, and do not use the {what} of “{}”.", model.name));
        }
    }
}

/// Requirements as the ids in front of a statement.
fn tags<'a>(requirements: impl IntoIterator<Item = &'a String>) -> String {
    let id = |text: &str| {
        text.split(|letter| !is_tag_letter(letter)).filter(|part| !part.is_empty()).collect::<Vec<_>>().join("-")
    };
    let ids: IndexSet<String> =
        requirements.into_iter().flat_map(|text| text.split(',')).map(id).filter(|id| !id.is_empty()).collect();
    if ids.is_empty() { String::new() } else { Vec::from_iter(ids).join(", ") + ": " }
}

impl Importer<'_> {
    fn step(&self, edge: Option<&Element>, from: Option<usize>, to: usize, effects: Vec<String>) -> Step {
        let elements = edge.into_iter().chain(self.states.members[to].iter().map(|(_, vertex)| *vertex));
        let requirements = elements.flat_map(|element| element.requirements.clone()).collect();
        Step {
            action: edge.map(|edge| edge.name.clone()).unwrap_or_default(),
            from,
            to,
            guard: None,
            effects,
            requirements,
        }
    }

    /// GraphWalker takes a start edge whatever its guard says.
    fn start(&mut self, starts: &[Start], opening: &[Script]) {
        let common: Vec<String> = opening.iter().flat_map(|script| self.memory.open(script)).collect();
        for start in starts {
            let mut effects = common.clone();
            if starts.len() > 1 {
                effects.extend(start.scripts().flat_map(|script| self.memory.effects(&script)));
            }
            if starts.len() > 1 || start.edge.is_some() || !effects.is_empty() {
                self.steps.push(self.step(start.edge, None, start.state, effects));
            }
        }
    }

    fn edges(&mut self, starts: &[Start]) {
        for (at, model) in self.file.models.iter().enumerate() {
            let first = starts.iter().find(|start| start.model == at).and_then(|start| start.edge);
            for edge in &model.edges {
                match (self.states.find(at, &edge.source_vertex_id), self.states.find(at, &edge.target_vertex_id)) {
                    (Some((from, _)), Some((to, target))) => {
                        let effects =
                            [edge, target].map(|element| self.memory.effects(&Script::of(at, element))).concat();
                        let guard = self.memory.guard(at, edge);
                        self.steps.push(Step { guard, ..self.step(Some(edge), Some(from), to, effects) });
                    }
                    _ if first.is_some_and(|first| std::ptr::eq(first, edge)) => {}
                    (_, target) => {
                        let (edge, end) = (edge.title(), if target.is_none() { "target" } else { "source" });
                        self.memory
                            .remarks
                            .unsupported(format!("the edge “{edge}”, which has no {end} vertex. It is left out."));
                    }
                }
            }
        }
    }

    fn jumps(&mut self) {
        for &(from, to) in &self.states.jumps {
            let (model, vertex) = self.states.members[to][0];
            let effects = self.memory.effects(&Script::of(model, vertex));
            let action = format!("switch to {}", self.file.models[model].name);
            self.steps.push(Step { action, ..self.step(None, Some(from), to, effects) });
        }
    }

    /// Steps with one name from one state would conflict, unless their guards exclude each other.
    fn name_actions(&mut self, states: &[String]) {
        let mut groups: IndexMap<(Option<usize>, String), Vec<usize>> = IndexMap::new();
        for (at, step) in self.steps.iter_mut().enumerate() {
            if step.action.is_empty() {
                step.action = format!("go to {}", states[step.to]);
            }
            groups.entry((step.from, key(&step.action))).or_default().push(at);
        }
        let mut taken: IndexMap<Option<usize>, Names> = IndexMap::new();
        groups.keys().for_each(|(from, action)| drop(taken.entry(*from).or_default().claim(action)));
        for ((from, _), group) in groups {
            if group.len() == 1 || group.len() <= MAX_BRANCHES && self.exclude_each_other(&group) {
                continue;
            }
            let action = self.steps[group[0]].action.clone();
            let one_target = group.iter().all(|at| self.steps[*at].to == self.steps[group[0]].to);
            for &at in &group[usize::from(one_target)..] {
                let step = &mut self.steps[at];
                let wanted =
                    if one_target { step.action.clone() } else { format!("{} (to {})", step.action, states[step.to]) };
                step.action = taken[&from].claim(&wanted);
            }
            let names: Vec<String> = group.iter().take(5).map(|at| format!("“{}”", self.steps[*at].action)).collect();
            let (state, more) =
                (from.map_or("the start", |from| &states[from]), if group.len() > 5 { ", …" } else { "" });
            self.memory.remarks.assumed(format!(
                "Several edges “{action}” can leave {state} at once, so each is an action of its own: {}{more}.",
                names.join(", ")
            ));
        }
    }

    fn exclude_each_other(&mut self, group: &[usize]) -> bool {
        let Some(guards) = group.iter().map(|at| self.steps[*at].guard.clone()).collect::<Option<Vec<_>>>() else {
            return false;
        };
        (1..guards.len()).all(|at| {
            let with_earlier = feel::group(vec![guards[at].clone(), feel::group(guards[..at].to_vec(), false)], true);
            !self.memory.conditions.can_hold(&with_earlier)
        })
    }

    fn write(&mut self, first: usize) -> [Vec<String>; 2] {
        let opening = || self.steps.iter().filter(|step| step.from.is_none());
        let has_opening = opening().next().is_some();
        let mut fields = self.memory.declarations(&opening().flat_map(|step| step.effects.clone()).collect::<Vec<_>>());
        let mut taken = Names::default();
        self.memory.conditions.variables.all.values().for_each(|variable| drop(taken.claim(&variable.name)));
        let names = self.states.names(self.file, &mut taken);
        let start = if has_opening { taken.claim("not started") } else { names[first].clone() };
        let states = [&start].into_iter().chain(names.iter().filter(|name| **name != start)).cloned().collect();
        let at_start = self.states.members[first].iter().flat_map(|(_, vertex)| &vertex.requirements);
        let requirements = self.file.models.iter().flat_map(|model| &model.requirements).chain(at_start);
        fields.insert(
            0,
            format!("{}{}", tags(requirements), Behaviour::States { name: taken.claim("current state"), states }),
        );
        self.name_actions(&names);
        let line = |step: &Step| {
            let guard = step.guard.as_ref().map(|guard| format!(" if {}", self.memory.conditions.write(guard)));
            let from = quote(step.from.map_or(&start, |from| &names[from]));
            let head = format!(
                "{}on {} while {from}{} =>",
                tags(&step.requirements),
                quote(&step.action),
                guard.unwrap_or_default()
            );
            format!("{} -> {}", format!("{head} {}", step.effects.join(", ")).trim_end(), quote(&names[step.to]))
        };
        // An edge that is absent, or whose guard fails, cannot be walked.
        [fields, self.steps.iter().map(line).chain([Behaviour::OtherwiseImpossible.to_string()]).collect()]
    }
}
