//! The schema as Markdown: a table for each kind of object, followed by the words that its keys take.

use serde_json::Value;

const HEAD: &str = "<!-- Made from the scene's JSON Schema by `cargo xtask reference`. -->

# Scene reference

Every key of a scene. [Scenes](scenes.md) says how they fit together, and [View and controls](view.md) how a scene is
drawn. For completion in an editor, point `$schema` at the npm package's `generated/scene.schema.json`.

| Value | Written as |
|---|---|
| vector | `[x, y]` or `[x, y, z]` |
| range | A number, or `[min, max]` |
| color | `#rgb` or `#rrggbb`, either with alpha; a CSS name; `ink` or `own` |
| target | A name, a member of a group such as `net[3,4]`, or a number: a body's index or a particle's id |
| command | One of the [commands](scenes.md#paths-and-commands) |
";
/// The definitions that the head explains.
const EXPLAINED: [&str; 5] = ["Vector", "Range", "Color", "Target", "Command"];

pub fn page(schema: &Value) -> String {
    let mut page = Page { definitions: &schema["definitions"], met: Vec::new(), text: HEAD.into() };
    page.section("Scene", schema);
    page.text
}

struct Page<'a> {
    definitions: &'a Value,
    /// The definitions that have been linked to, in that order.
    met: Vec<&'a str>,
    text: String,
}

impl<'a> Page<'a> {
    /// Writes a definition, then those that it is the first to link to.
    fn section(&mut self, name: &str, node: &'a Value) {
        let known = self.met.len();
        let (level, header, rows): (_, _, Vec<String>) = match node["properties"].as_object() {
            Some(keys) => (
                "##",
                "| Key | Value | Default | Meaning |\n|---|---|---|---|",
                keys.iter().map(|(key, value)| self.key_row(key, value, node)).collect(),
            ),
            None => {
                let row =
                    |word: &Value| format!("| {} | {} |", code(&word["const"]), meaning(word));
                ("###", "| Word | Meaning |\n|---|---|", list(&node["oneOf"]).map(row).collect())
            }
        };
        let rows = rows.join("\n");
        self.text += &format!("\n{level} {name}\n\n{}\n\n{header}\n{rows}\n", meaning(node));
        let mut linked = self.met[known..].to_vec();
        linked.sort_by_key(|&name| self.definitions[name].get("properties").is_some());
        for name in linked {
            self.section(name, &self.definitions[name]);
        }
    }

    fn key_row(&mut self, key: &str, node: &'a Value, owner: &Value) -> String {
        let default = match &node["default"] {
            _ if list(&owner["required"]).any(|required| required == key) => "needed".to_owned(),
            Value::Null | Value::Object(_) => String::new(),
            Value::String(text) if text.is_empty() => String::new(),
            Value::Array(items) if items.is_empty() => String::new(),
            default => code(default),
        };
        format!("| `{key}` | {} | {default} | {} |", self.kind(node), meaning(node))
    }

    /// What may be written in a place.
    fn kind(&mut self, node: &'a Value) -> String {
        if let Some(name) = node["$ref"].as_str().and_then(|path| path.rsplit('/').next()) {
            return self.named(name);
        }
        let forms = list(&node["allOf"]).chain(list(&node["anyOf"]));
        let forms = forms.filter(|form| form["type"] != "null").map(|form| self.kind(form));
        let forms: Vec<_> = forms.chain(list(&node["enum"]).map(code)).collect();
        match node["type"].as_str().or(node["type"][0].as_str()) {
            _ if !forms.is_empty() => forms.join(", "),
            Some("array") => format!("list of {}", self.kind(&node["items"])),
            Some("string") => "text".into(),
            kind => kind.unwrap_or("any").into(),
        }
    }

    fn named(&mut self, name: &'a str) -> String {
        let definition = &self.definitions[name];
        if EXPLAINED.contains(&name) {
            name.to_lowercase()
        } else if let Some(item) = name.strip_prefix("OneOrMany") {
            format!("{}, or a list", self.named(item))
        } else if definition.get("properties").or(definition.get("oneOf")).is_some() {
            if !self.met.contains(&name) {
                self.met.push(name);
            }
            format!("[{name}](#{})", name.to_lowercase())
        } else {
            self.kind(definition)
        }
    }
}

fn list(node: &Value) -> impl Iterator<Item = &Value> {
    node.as_array().into_iter().flatten()
}

fn meaning(node: &Value) -> String {
    node["description"].as_str().unwrap_or_default().replace('\n', " ").replace('|', "\\|")
}

fn code(value: &Value) -> String {
    fn plain(value: &Value) -> String {
        match value {
            Value::String(word) => word.clone(),
            Value::Array(_) => format!("[{}]", Vec::from_iter(list(value).map(plain)).join(", ")),
            other => other.as_f64().map_or(other.to_string(), |number| number.to_string()),
        }
    }
    format!("`{}`", plain(value))
}
