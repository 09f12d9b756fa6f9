//! Cuts HTML into tags and text. Word's is not well-formed, and a full parser would double the importers' size.

/// The named characters that editors write. Others come as they are, or as numbers.
const ENTITIES: &str = "amp& lt< gt> quot\" apos' nbsp\u{a0} ndash– mdash— lsquo‘ rsquo’ ldquo“ rdquo” bdquo„ hellip… bull• \
    middot· euro€ pound£ deg° plusmn± times× divide÷ minus− le≤ ge≥ ne≠ rarr→ sect§ laquo« raquo» micro\u{b5} \
    auml\u{e4} ouml\u{f6} uuml\u{fc} Auml\u{c4} Ouml\u{d6} Uuml\u{dc} szlig\u{df} eacute\u{e9} egrave\u{e8} agrave\u{e0}";

pub enum Piece<'a> {
    Open(Tag<'a>),
    Close(String),
    Comment(&'a str),
    Text(String),
}

pub struct Tag<'a> {
    /// In lower case, and without the prefix of XHTML's namespace.
    pub name: String,
    pub is_empty: bool,
    attributes: &'a str,
}

impl Tag<'_> {
    pub fn attribute(&self, name: &str) -> Option<&str> {
        let start = self.attributes.match_indices(name).map(|(at, _)| at).find(|at| {
            self.attributes[..*at].ends_with(char::is_whitespace) && self.attributes[at + name.len()..].starts_with('=')
        });
        let value = &self.attributes[start? + name.len() + 1..];
        match value.chars().next()? {
            quote @ ('"' | '\'') => value[1..].split(quote).next(),
            _ => value.split_whitespace().next(),
        }
    }
}

pub fn pieces(html: &str) -> impl Iterator<Item = Piece<'_>> {
    let mut rest = html;
    std::iter::from_fn(move || {
        let (piece, after) = next(rest)?;
        rest = after;
        Some(piece)
    })
}

fn next(html: &str) -> Option<(Piece<'_>, &str)> {
    fn until<'a>(text: &'a str, end: &str) -> (&'a str, &'a str) {
        text.split_once(end).unwrap_or((text, ""))
    }
    let first = html.chars().next()?;
    let inner = html.strip_prefix('<').unwrap_or_default();
    Some(if let Some(data) = inner.strip_prefix("![CDATA[") {
        let (text, rest) = until(data, "]]>");
        (Piece::Text(text.to_owned()), rest)
    } else if inner.starts_with(['!', '?']) {
        let (comment, rest) =
            inner.strip_prefix("!--").map_or_else(|| until(&inner[1..], ">"), |inner| until(inner, "-->"));
        (Piece::Comment(comment), rest)
    } else if let Some(closing) = inner.strip_prefix('/') {
        let (name, rest) = until(closing, ">");
        (Piece::Close(local(name.trim())), rest)
    } else if inner.starts_with(|letter: char| letter.is_ascii_alphabetic()) {
        let end = crate::formats::import::xml::tag_end(inner).unwrap_or(inner.len());
        let (whole, rest) = (&inner[..end], inner.get(end + 1..).unwrap_or_default());
        let (name, attributes) = whole.split_at(whole.find([' ', '\n', '\t', '/']).unwrap_or(end));
        let tag = Tag { name: local(name), is_empty: whole.ends_with('/'), attributes };
        if ["style", "script", "title"].contains(&&*tag.name) && !tag.is_empty {
            return Some((Piece::Comment(""), until(until(rest, &format!("</{name}")).1, ">").1));
        }
        (Piece::Open(tag), rest)
    } else {
        let skip = first.len_utf8();
        let (text, rest) = html.split_at(html[skip..].find('<').map_or(html.len(), |at| at + skip));
        (Piece::Text(unescaped(text)), rest)
    })
}

fn local(name: &str) -> String {
    // Word's own <o:p> is no paragraph.
    name.split_once(':').filter(|(prefix, _)| *prefix != "o").map_or(name, |(_, own)| own).to_ascii_lowercase()
}

fn unescaped(text: &str) -> String {
    let letter = |name: &str| match name.strip_prefix('#') {
        Some(number) => {
            let code = number.strip_prefix(['x', 'X']).map_or(number.parse(), |hex| u32::from_str_radix(hex, 16));
            char::from_u32(code.ok()?).filter(|letter| *letter != '\0')
        }
        None => {
            ENTITIES.split(' ').find_map(|entity| entity.strip_prefix(name)?.parse().ok().filter(|_| name.len() > 1))
        }
    };
    let mut parts = text.split('&');
    let mut plain = parts.next().unwrap_or_default().to_owned();
    for part in parts {
        let (first, rest) =
            part.split_once(';').and_then(|(name, rest)| Some((letter(name)?, rest))).unwrap_or(('&', part));
        plain.push(first);
        plain += rest;
    }
    plain
}
