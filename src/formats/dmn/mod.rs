//! Import of DMN 1.1 to 1.5: decision tables and literal expressions become model text.
//! What the model language cannot say becomes `?`, with a finding and a comment that name it.

mod policy;
mod table;

pub use super::import::Import;

use super::import::{feel, variables, xml};
use crate::finding::{Finding, Kind as FindingKind, Severity};
use crate::model::syntax::{ExprKind, Role};
use crate::model::{lexer::is_tag_letter, quote};
use feel::Feel;
use variables::{Declared, Kind, Variables, variable};
use xml::Element;

/// The error says why the file cannot be used at all.
pub fn import(xml: &str) -> Result<Import, String> {
    let document = xml::document(xml)?;
    let root = document.root_element();
    if root.tag_name().name() != "definitions" || xml::child(root, "decision").is_none() {
        return Err("This XML file holds no DMN decision.".to_owned());
    }
    let mut importer = Importer::new(root);
    let decisions = importer.declare_all();
    importer.restrict_all();
    for decision in &decisions {
        importer.decision(decision);
    }
    let fields = importer.variables.declarations().into_iter().map(|field| field.to_string());
    Import::new(xml::attribute(root, "name").unwrap_or_default(), fields.chain(importer.lines), importer.findings)
}

struct Decision<'a> {
    element: Element<'a>,
    name: String,
    /// What the ids of its rules start with.
    prefix: String,
    /// The FEEL name of each result.
    results: Vec<String>,
}

struct Importer<'a> {
    root: Element<'a>,
    variables: Variables,
    names: Vec<String>,
    lines: Vec<String>,
    findings: Vec<Finding>,
}

impl<'a> Importer<'a> {
    fn new(root: Element<'a>) -> Self {
        Self { root, variables: Variables::default(), names: Vec::new(), lines: Vec::new(), findings: Vec::new() }
    }

    /// Declares every input and result first, since a decision can read one that comes later in the file.
    fn declare_all(&mut self) -> Vec<Decision<'a>> {
        let own_name = |element| xml::child(element, "variable").and_then(|variable| xml::attribute(variable, "name"));
        for input in xml::children(self.root, "inputData") {
            // With no variable the element is only a shape in the diagram.
            let (Some(name), Some(variable)) = (own_name(input), xml::child(input, "variable")) else { continue };
            for (path, declared) in variables::parts(self.root, variable) {
                self.variables.declare(&format!("{name}{path}"), Role::Input, declared);
            }
        }
        let elements: Vec<Element> = xml::children(self.root, "decision").collect();
        let mut decisions: Vec<Decision> = Vec::new();
        for (index, &element) in elements.iter().enumerate() {
            let name =
                own_name(element).or(xml::attribute(element, "name")).unwrap_or(format!("Decision {}", index + 1));
            let slug: String = name.replace(' ', "-").chars().filter(|letter| is_tag_letter(*letter)).collect();
            let prefix = match elements.len() {
                1 => "R".to_owned(),
                _ if decisions.iter().any(|other| other.prefix.eq_ignore_ascii_case(&format!("{slug}."))) => {
                    format!("{slug}{index}.")
                }
                _ => format!("{slug}."),
            };
            let results = self.declare_results(element, &name, own_name(element).is_some());
            decisions.push(Decision { element, name, prefix, results });
        }
        self.names = self.variables.names();
        decisions
    }

    fn declare_results(&mut self, element: Element<'a>, name: &str, has_variable: bool) -> Vec<String> {
        let parts = xml::child(element, "variable").map(|variable| variables::parts(self.root, variable));
        let part = |path: &str| parts.iter().flatten().find(|(own, _)| own == path).map(|(_, part)| part.clone());
        let table = xml::child(element, "decisionTable");
        let outputs: Vec<Element> = table.into_iter().flat_map(|table| xml::children(table, "output")).collect();
        if outputs.is_empty() {
            let structure = Declared { unsupported: Some("a structure".to_owned()), ..Declared::default() };
            let declared = part("").unwrap_or(if parts.is_some() { structure } else { Declared::default() });
            self.variables.declare(name, Role::Output, declared);
            return vec![name.to_owned()];
        }
        let mut results = Vec::new();
        for (index, &output) in outputs.iter().enumerate() {
            let own = xml::attribute(output, "name");
            let path = match &own {
                _ if outputs.len() == 1 => String::new(),
                Some(own) => format!(".{own}"),
                None => format!(".output {}", index + 1),
            };
            // Without a variable, as Camunda writes them, other tables know a result by its column's name.
            let free = |own: &String| !has_variable && self.variables.get(own).is_none();
            let result = own.clone().filter(free).unwrap_or(format!("{name}{path}"));
            let mut declared = variables::parts(self.root, output).into_iter().next().unwrap_or_default().1;
            declared.allowed = xml::feel(output, "outputValues").or(declared.allowed);
            if table.is_some_and(policy::gives_list) {
                declared.unsupported = Some("a list".to_owned());
            } else if table.is_some_and(policy::counts) {
                declared = Declared { kind: Some(Kind::Number), ..Declared::default() };
            }
            self.variables.declare(&result, Role::Output, declared);
            self.variables.declare(&result, Role::Output, part(&path).unwrap_or_default());
            let by_id = xml::attribute(element, "id").map(|id| format!("{id}{path}"));
            for alias in [own, by_id, Some(format!("{name}{path}"))].into_iter().flatten() {
                self.variables.aliases.entry(alias).or_insert(result.clone());
            }
            results.push(result);
        }
        results
    }

    fn restrict_all(&mut self) {
        let allowed = |(name, each): (&String, &variables::Variable)| {
            Some((
                name.clone(),
                each.role,
                each.declared.allowed.clone().filter(|_| each.declared.unsupported.is_none())?,
            ))
        };
        for (name, role, text) in self.variables.all.iter().filter_map(allowed).collect::<Vec<_>>() {
            if role == Role::Input {
                self.allow(&variable(&name), &text, &format!("the allowed values of “{name}”"));
            } else if let Ok(tests) = feel::unary_tests(&text, &self.names, &variable(&name)) {
                self.variables.restrict(&name, &tests);
            }
        }
    }

    /// Limits `subject` to the values that the unary tests in `text` allow.
    fn allow(&mut self, subject: &Feel, text: &str, place: &str) {
        if text == "-" {
            return;
        }
        let tests = self.checked(feel::unary_tests(text, &self.names, subject), text, place, &[]);
        let typed = match &subject.kind {
            ExprKind::Name(feel::Term::Variable(name)) => self.variables.restrict(name, &tests),
            _ => false,
        };
        if !typed {
            let line = format!("require {}", self.variables.write(&tests, Some(Kind::Flag), None));
            if !self.lines.contains(&line) {
                self.lines.push(line);
            }
        }
    }

    fn decision(&mut self, decision: &Decision<'a>) {
        self.lines.push(String::new());
        if let Some(table) = xml::child(decision.element, "decisionTable") {
            return self.table(decision, table);
        }
        self.lines.push(format!("# {}", decision.name));
        let (result, id) = (&decision.results[0], [format!("{}1", decision.prefix)]);
        let place = format!("the decision “{}”", decision.name);
        let unknown = || vec![(None, ExprKind::Unknown.into())];
        let cases = match xml::feel(decision.element, "literalExpression") {
            Some(text) => {
                let obstacle = |cases: &feel::Cases| {
                    let mut parts = cases.iter().flat_map(|(condition, value)| condition.iter().chain([value]));
                    parts.find_map(|part| self.variables.obstacle(part)).or(self.variables.obstacle(&variable(result)))
                };
                let parsed = feel::cases(&text, &self.names).and_then(|cases| obstacle(&cases).map_or(Ok(cases), Err));
                parsed.map_err(|what| self.unsupported(&what, &text, &place, &id)).unwrap_or_else(|()| unknown())
            }
            None => {
                let boxed = [
                    "context",
                    "invocation",
                    "relation",
                    "list",
                    "functionDefinition",
                    "conditional",
                    "filter",
                    "for",
                    "some",
                    "every",
                ];
                let what = match boxed.into_iter().find(|name| xml::child(decision.element, name).is_some()) {
                    Some(name) => format!("a boxed {name}"),
                    None => "a decision with no logic".to_owned(),
                };
                self.unsupported(&what, "", &place, &id);
                unknown()
            }
        };
        let mut branches = Vec::new();
        for (condition, value) in &cases {
            let Some(effect) = self.assignment(result, "=", value) else { return };
            let condition = condition.as_ref().map(|condition| self.variables.write(condition, Some(Kind::Flag), None));
            branches.push(condition.map_or(effect.clone(), |condition| format!("if {condition} then {effect}")));
        }
        self.lines.push(format!("{}: {}", id[0], branches.join(" else ")));
    }

    /// `None` for a result whose type the model lacks.
    fn assignment(&mut self, result: &str, sign: &str, value: &Feel) -> Option<String> {
        let declared = Declared { kind: self.variables.kind_of(value), ..Declared::default() };
        let target = self.variables.declare(result, Role::Output, declared);
        let (name, kind) = (quote(&target.name), target.declared.kind);
        target
            .declared
            .unsupported
            .is_none()
            .then(|| format!("{name} {sign} {}", self.variables.write(value, kind, Some(result))))
    }

    /// The parsed expression, or `?` and a finding.
    fn checked(&mut self, parsed: Result<Feel, String>, text: &str, place: &str, ids: &[String]) -> Feel {
        parsed.and_then(|parsed| self.variables.obstacle(&parsed).map_or(Ok(parsed), Err)).unwrap_or_else(|what| {
            self.unsupported(&what, text, place, ids);
            ExprKind::Unknown.into()
        })
    }

    fn unsupported(&mut self, what: &str, text: &str, place: &str, ids: &[String]) {
        let text: String = xml::one_line(text).chars().take(200).collect();
        let quoted = if text.is_empty() { text } else { format!(", “{text}”") };
        let message = format!("Not supported: {what} (in {place}{quoted}). Tests state no result that depends on it.");
        let finding = Finding::new(FindingKind::Unread, Severity::Warning, message).about(ids);
        self.report(
            finding
                .suggest("Replace the ? in the model, for example with a yes/no input that stands for the condition."),
        );
    }

    /// Says it in the model too, where it stays with the project.
    fn report(&mut self, finding: Finding) {
        self.lines.push(format!("# {}", xml::one_line(&finding.message)));
        self.findings.push(finding);
    }
}
