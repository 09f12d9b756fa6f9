//! The JavaScript of actions, as a list of assignments.

use crate::formats::import::feel::Feel;
use crate::formats::import::script::{self, Dialect, is_comment, is_string, is_word};
use crate::model::syntax::{Arith, ExprKind};

const ASSIGNING: [(&str, Option<Arith>); 6] = [
    ("=", None),
    ("+=", Some(Arith::Add)),
    ("-=", Some(Arith::Subtract)),
    ("*=", Some(Arith::Multiply)),
    ("/=", Some(Arith::Divide)),
    ("%=", Some(Arith::Remainder)),
];
const CONTROL: [&str; 7] = ["if", "else", "for", "while", "do", "switch", "function"];

pub struct Statement {
    pub text: String,
    /// The variables that it assigns to; exactly one where it can be read.
    pub targets: Vec<String>,
    /// The error names what cannot be read.
    pub change: Result<(Option<Arith>, Feel), String>,
}

pub fn statements(script: &str) -> Vec<Statement> {
    let (mut all, mut depth) = (vec![Vec::<&str>::new()], 0_usize);
    let (mut last, mut has_control) = ("", false);
    for token in script::tokens(script).filter(|token| !is_comment(token)) {
        let is_complete = is_word(last) || is_string(last) || [")", "]", "}", "++", "--"].contains(&last);
        let ends_line = token == "\n" && is_complete && (!has_control || last == "}");
        if depth == 0 && (token == ";" || token == "," && !has_control || ends_line) {
            all.push(Vec::new());
            (last, has_control) = ("", false);
            continue;
        }
        match token {
            "(" | "[" | "{" => depth += 1,
            ")" | "]" | "}" => depth = depth.saturating_sub(1),
            _ => has_control |= CONTROL.contains(&token),
        }
        last = if token.trim().is_empty() { last } else { token };
        all.last_mut().into_iter().for_each(|tokens| tokens.push(token));
    }
    all.iter().filter_map(|tokens| statement(tokens)).collect()
}

fn statement(tokens: &[&str]) -> Option<Statement> {
    let text = tokens.concat().trim().to_owned();
    let is_filler = |token: &str| token.trim().is_empty() || ["var", "let", "const"].contains(&token);
    let solid: Vec<&str> = tokens.iter().copied().filter(|token| !is_filler(token)).collect();
    let operator = |sign: &str| ASSIGNING.iter().find(|(own, _)| *own == sign).map(|(_, operator)| *operator);
    let change = match solid[..] {
        [] => return None,
        [name] if is_word(name) => return None,
        [name, sign @ ("++" | "--")] | [sign @ ("++" | "--"), name] if is_word(name) => {
            Ok((Some(if sign == "++" { Arith::Add } else { Arith::Subtract }), ExprKind::Number(1.into()).into()))
        }
        [name, sign, ..] if is_word(name) && operator(sign).is_some() => {
            let value = text.split_once(sign).map_or("", |(_, value)| value);
            script::expression(value, Dialect::JavaScript).map(|value| (operator(sign).flatten(), value))
        }
        _ => Err("a statement other than an assignment".to_owned()),
    };
    let target = |pair: &[&str]| match *pair {
        [name, "++" | "--"] | ["++" | "--", name] if is_word(name) => Some(name.to_owned()),
        [name, sign] if is_word(name) && operator(sign).is_some() => Some(name.to_owned()),
        _ => None,
    };
    Some(Statement { targets: solid.windows(2).filter_map(target).collect(), text, change })
}
