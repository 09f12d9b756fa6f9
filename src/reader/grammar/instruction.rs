//! Sentences that say how to test, not what the product does.

use super::coordination::{Use, logic};
use super::cuts::opened;
use super::tree::{Opening, Statement};
use crate::model::syntax::Setting;
use crate::reader::language::Class as C;
use crate::reader::words::{Word, Words};
use crate::suite::Technique;

pub fn instruction(words: &[Word]) -> Option<Statement> {
    let words = opened(words, &mut Opening::Plain);
    let order = words.skipping(&[C::Do, C::Not, C::Filler]);
    if !order.starts(&[C::Instruct, C::Omit]) {
        return None;
    }
    let negated = words[..words.len() - order.len()].has(C::Not);
    if order.is_at(1, &[C::AddTest]) || order.starts(&[C::Testing]) && order.is_at(1, &[C::With, C::For]) {
        let wanted = order[1..].skipping(&[C::AddTest]).skipping(&[C::Scope, C::If, C::Relative]);
        return Some(if negated || wanted.is_empty() {
            Statement::Unknown
        } else {
            Statement::Test(logic(wanted, None, Use::Condition))
        });
    }
    let mut omitted = negated;
    let mut settings = Vec::new();
    for (at, word) in order.iter().enumerate() {
        if word.is(C::Omit) {
            omitted = true;
        } else if at > 0 && word.is(C::Instruct) && order[at - 1].is_any(&[C::And, C::Comma]) {
            omitted = false;
        }
        let pointed = at > 0 && order[at - 1].is(C::Points);
        settings.extend(setting(word, omitted && !pointed).filter(|found| !settings.contains(found)));
    }
    let about_testing = order.has_any(&[C::Technique, C::Points, C::Strength])
        || order.has(C::Columns) && order.starts(&[C::Testing])
        || settings.contains(&Setting::Columns)
            && order.iter().any(|word| word.is(C::Columns) && word.text.contains(' '));
    let understood = !(order.has_any(&[C::Only, C::If, C::Number]) || omitted && settings.is_empty());
    about_testing.then_some(if understood { Statement::Settings(settings) } else { Statement::Unknown })
}

fn setting(word: &Word, omitted: bool) -> Option<Setting> {
    if let Some(points) = word.detail(C::Points) {
        return Some(Setting::ThreeValue((points == "3") != omitted));
    }
    if omitted {
        let name = word.detail(C::Technique)?;
        return Technique::STANDARD.into_iter().find(|technique| technique.name() == name).map(Setting::Skip);
    }
    let strength = word.detail(C::Strength).and_then(|strength| strength.parse().ok());
    strength.map(Setting::Strength).or(word.is(C::Columns).then_some(Setting::Columns))
}
