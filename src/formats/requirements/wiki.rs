//! Jira's wiki markup, to plain lines with Markdown's headings, lists and tables.

/// Markup reaches over this many bytes at most.
const REACH: usize = 2_000;
const MACROS: [&str; 7] = ["code", "noformat", "quote", "panel", "color", "anchor", "*"];

pub fn plain(markup: &str) -> String {
    let lines = markup.replace("\\\\", "\n");
    lines.lines().map(line).collect::<Vec<_>>().join("\n").trim().to_owned()
}

fn line(text: &str) -> String {
    let text = text.trim();
    let (mark, rest) = text.split_once(' ').unwrap_or_default();
    match mark.as_bytes() {
        _ if text.len() >= 4 && text.bytes().all(|byte| byte == b'-') => String::new(),
        [b'h', b'1'..=b'6', b'.'] => format!("# {}", inline(rest)),
        b"bq." => inline(rest),
        marks @ [_, ..] if marks.iter().all(|mark| b"*#-".contains(mark)) => {
            format!("{}- {}", "  ".repeat(marks.len().min(20) - 1), inline(rest.trim()))
        }
        _ if text.starts_with('|') => {
            let row = inline(&text.replace("||", "|"));
            format!("| {} |", super::markdown::cells(&row).join(" | "))
        }
        _ => inline(text).trim().to_owned(),
    }
}

fn inline(text: &str) -> String {
    let (mut plain, mut rest) = (String::new(), text);
    // The marks of emphasis that are open.
    let mut open: Vec<char> = Vec::new();
    while let Some(first) = rest.chars().next() {
        let after = &rest[first.len_utf8()..];
        let near = &after[..after.floor_char_boundary(REACH)];
        let starts_word = plain.chars().next_back().is_none_or(|last| !last.is_alphanumeric() && last != ')');
        let closing = || {
            let closes = |at: &usize| {
                !near[..*at].ends_with(' ') && *at > 0 && !near[at + 1..].starts_with(char::is_alphanumeric)
            };
            near.match_indices(first)
                .map(|(at, _)| at)
                .next()
                .filter(closes)
                .filter(|_| starts_word && !near.starts_with([' ', first]))
        };
        let used = match first {
            '\\' if after.starts_with(|next: char| next.is_ascii_punctuation()) => {
                plain += &after[..1];
                1
            }
            '{' if let Some((code, _)) = near.strip_prefix('{').and_then(|inner| inner.split_once("}}")) => {
                plain += code;
                code.len() + 3
            }
            '{' if let Some((name, _)) = near.split_once('}')
                && MACROS.contains(&name.split(':').next().unwrap_or_default()) =>
            {
                name.len() + 1
            }
            '[' if let Some((link, _)) =
                near.split_once(']').filter(|(link, _)| link.contains('|') || link.starts_with(['~', '^'])) =>
            {
                plain += link.split('|').next().unwrap_or_default().trim_start_matches(['~', '^']);
                link.len() + 1
            }
            '!' if let Some(end) = closing().filter(|end| near[..*end].contains('.') && !near.starts_with('=')) => {
                end + 1
            }
            // Struck through. A number's sign is no markup.
            '-' if let Some(end) = closing().filter(|_| near.starts_with(char::is_alphabetic)) => end + 1,
            '*' | '_' | '+' if open.last() == Some(&first) => {
                open.pop();
                0
            }
            '*' | '_' | '+' if closing().is_some() && (first != '+' || near.starts_with(char::is_alphabetic)) => {
                open.push(first);
                0
            }
            _ => {
                plain.push(first);
                0
            }
        };
        rest = &after[used..];
    }
    plain
}
