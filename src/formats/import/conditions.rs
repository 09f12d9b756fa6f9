//! The conditions and values of a script. They have no declared types, so the model's checker judges each.

use super::feel::{Feel, Term};
use super::variables::{Kind, Variables};
use crate::finding::Severity;
use crate::logic::{Lit, Logic};
use crate::model::Model;
use crate::model::syntax::{Arith, Declaration, ExprKind, Role, Type};
use crate::solver::{Proof, Prover};
use indexmap::IndexSet;

/// Dead ends that the solver may meet for one question.
const BUDGET: i64 = 2_000;

#[derive(Default)]
pub struct Conditions {
    pub variables: Variables,
    /// Whether any number may be other than whole.
    has_fractions: bool,
}

/// The variables that `expression` reads, in order.
pub fn mentioned(expression: &Feel) -> IndexSet<&String> {
    let mut names = IndexSet::new();
    expression.walk(&mut |part| {
        if let ExprKind::Name(Term::Variable(name)) = &part.kind {
            names.insert(name);
        }
    });
    names
}

pub fn not(condition: Feel) -> Feel {
    match condition.kind {
        ExprKind::Not(inner) => *inner,
        ExprKind::Compare(relation, left, right) => ExprKind::Compare(relation.negated(), left, right).into(),
        _ => ExprKind::Not(condition.into()).into(),
    }
}

impl Conditions {
    /// Declares the variables of `condition`. The error names what keeps it out of the model.
    pub fn accept(&mut self, condition: Feel) -> Result<Feel, String> {
        if let Some(obstacle) = self.variables.obstacle(&condition) {
            return Err(obstacle);
        }
        let known = self.variables.all.len();
        if self.model_of(&condition).findings.iter().any(|finding| finding.severity == Severity::Error) {
            self.variables.truncate(known);
            return Err("values whose types do not fit".to_owned());
        }
        // Two variables that are only compared with each other have just been checked as numbers.
        for variable in self.variables.all.values_mut().skip(known) {
            variable.declared.kind.get_or_insert(Kind::Number);
        }
        condition.walk(&mut |part| match part.kind {
            ExprKind::Number(number) => self.has_fractions |= !number.fract().is_zero(),
            ExprKind::Arith(Arith::Divide, ..) => self.has_fractions = true,
            _ => {}
        });
        Ok(condition)
    }

    pub fn write(&mut self, condition: &Feel) -> String {
        self.variables.write(condition, Some(Kind::Flag), None)
    }

    /// False only where it is proved that no values meet `condition`.
    pub fn can_hold(&mut self, condition: &Feel) -> bool {
        let model = self.model_of(condition);
        let mut logic = Logic::new(&model);
        let Some(asked) = model.constraints.last() else { return true };
        let wanted = !logic.condition(&asked.condition).no;
        Prover::new(&logic.terms, 0, BUDGET).ask(&logic.terms, Lit::TRUE, wanted) != Proof::Impossible
    }

    /// A model that asks for one test of `condition`, with all its variables as inputs.
    fn model_of(&mut self, condition: &Feel) -> Model {
        let written = self.write(condition);
        let fields = mentioned(condition).into_iter().filter_map(|name| self.variables.get(name));
        let inputs = fields.map(|field| {
            let mut input = Declaration { role: Role::Input, ..field.declaration() };
            // Later scripts can add strings, and a choice of numerals alone would pass for a number.
            if let Type::Choice(values) = &mut input.kind {
                values.push("any further string".to_owned());
            }
            format!("{input}\n")
        });
        Model::new(&format!("{}test {written}\n", inputs.collect::<String>()))
    }

    /// Numbers are whole unless the file has a fraction or a division.
    pub fn declarations(&self) -> Vec<String> {
        let mut fields = self.variables.declarations();
        for field in &mut fields {
            if let Type::Number { integer, .. } = &mut field.kind {
                *integer = !self.has_fractions;
            }
        }
        fields.iter().map(ToString::to_string).collect()
    }
}
