//! Writes a change into a scene's text, and leaves its comments and layout as they are.

use corpuscle::Value;
use std::ops::Range;

/// Where a value stands in a text.
struct Node {
    /// Of its key, if it has one.
    start: usize,
    value: Range<usize>,
    members: Vec<Node>,
}

/// Goes past spaces, comments, commas and colons.
fn skip(text: &str, mut at: usize) -> usize {
    loop {
        let rest = text[at..].trim_start_matches([' ', '\t', '\r', '\n', ',', ':', '\u{feff}']);
        at = text.len() - rest.len();
        let comments = [("//", "\n"), ("/*", "*/")];
        let Some((_, end)) = comments.iter().find(|ends| rest.starts_with(ends.0)) else {
            return at;
        };
        at += rest[2..].find(end).map_or(rest.len(), |length| 2 + length + end.len());
    }
}

/// The value that begins at a byte of a text that is known to parse.
fn scan(text: &str, start: usize) -> Option<Node> {
    let (bytes, mut at, mut members) = (text.as_bytes(), start + 1, Vec::new());
    match *bytes.get(start)? {
        open @ (b'{' | b'[') => {
            at = skip(text, at);
            while !matches!(bytes.get(at)?, b'}' | b']') {
                let value = if open == b'{' { skip(text, scan(text, at)?.value.end) } else { at };
                let member = Node { start: at, ..scan(text, value)? };
                at = skip(text, member.value.end);
                members.push(member);
            }
            at += 1;
        }
        b'"' => {
            while *bytes.get(at)? != b'"' {
                at += if bytes[at] == b'\\' { 2 } else { 1 };
            }
            at += 1;
        }
        _ => at = start + text[start..].find(|c| ",]}/ \t\r\n".contains(c)).filter(|&n| n > 0)?,
    }
    Some(Node { start, value: start..at, members })
}

/// The start of the line that a byte is on, as a line break and its indentation.
fn margin(text: &str, at: usize) -> String {
    let line = text[..at].rsplit('\n').next().unwrap_or("");
    format!("\n{}", &line[..line.len() - line.trim_start().len()])
}

/// On one line if it fits.
fn written(value: &Value, margin: &str) -> String {
    let listed = Value::List(vec![value.clone()]).pretty();
    listed[1..listed.len() - 2].trim().replace("\n  ", margin)
}

/// The text of `node`, which stands for `old`, changed so that it stands for `new`.
fn rewritten(text: &str, node: &Node, old: &Value, new: &Value) -> String {
    let whole = &text[node.value.clone()];
    let anew = || written(new, &margin(text, node.start));
    let (Some(first), Some(last)) = (node.members.first(), node.members.last()) else {
        return if old == new { whole.to_owned() } else { anew() };
    };
    let below = margin(text, last.start);
    // What becomes of each member, and the members to add.
    let (kept, added): (Vec<Option<String>>, Vec<String>) = match (old, new) {
        _ if old == new => return whole.to_owned(),
        (_, Value::Object(entries)) if whole.starts_with('{') => {
            let key = |member: &Node| text[member.start..].split('"').nth(1).unwrap_or("");
            let kept = node.members.iter().map(|member| {
                match (old.get(key(member)), new.get(key(member))) {
                    (Some(_), None) => None,
                    (old, new) => {
                        let [old, new] = [old, new].map(|value| value.unwrap_or(&Value::Null));
                        Some(rewritten(text, member, old, new))
                    }
                }
            });
            let added = entries.iter().filter(|(name, value)| {
                old.get(name) != Some(value) && node.members.iter().all(|m| key(m) != name)
            });
            let entry = |(name, value): &(_, _)| format!("\"{name}\": {}", written(value, &below));
            (kept.collect(), added.map(entry).collect())
        }
        (Value::List(old), Value::List(new)) if old.len() == node.members.len() => {
            let same = old.iter().zip(new).take_while(|(old, new)| old == new).count();
            let gone = same..same + old.len().saturating_sub(new.len());
            let mut rest = new.iter();
            let kept = node.members.iter().zip(old).enumerate().map(|(index, (member, old))| {
                let new = if gone.contains(&index) { None } else { rest.next() };
                new.map(|new| rewritten(text, member, old, new))
            });
            (kept.collect(), rest.map(|value| written(value, &below)).collect())
        }
        _ => return anew(),
    };

    let mut inside = String::new();
    let mut end = first.start;
    for (member, value) in node.members.iter().zip(kept) {
        let from = if inside.is_empty() { member.start } else { end };
        inside.extend(value.map(|value| text[from..member.value.start].to_owned() + &value));
        end = member.value.end;
    }
    let own_lines = text[node.value.start..last.start].contains('\n');
    for member in added {
        if !inside.is_empty() {
            inside += &format!(",{}", if own_lines { &below } else { " " });
        }
        inside += &member;
    }
    if inside.is_empty() {
        return anew();
    }
    [&text[node.value.start..first.start], &inside, &text[last.value.end..node.value.end]].concat()
}

/// A text that stands for `old`, made to stand for `new`. Both values leave out what is default.
pub(crate) fn patched(text: &str, old: &Value, new: &Value) -> Option<String> {
    let root = scan(text, skip(text, 0))?;
    let inside = rewritten(text, &root, old, new);
    Some([&text[..root.value.start], &inside, &text[root.value.end..]].concat())
}
