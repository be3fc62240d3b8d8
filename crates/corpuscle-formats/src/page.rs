//! A scene as one HTML file that plays offline.

use corpuscle::Scene;

/// The page for a scene. `script` is the element's `standalone.js`, which holds its own wasm.
pub fn standalone(scene: &Scene, script: &str) -> String {
    around(scene, &json(scene), script)
}

/// The same page, with other text for the element to open, which must hold no `<`.
pub fn around(scene: &Scene, content: &str, script: &str) -> String {
    let (title, description, tag) = (title(scene), escape(&scene.description), tag(scene, content));
    format!(
        r#"<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title}</title>
<link rel="icon" href="data:,">
<style>{STYLE}</style>
<main>
{tag}
<h1>{title}</h1>
<p>{description}</p>
</main>
<script type="module">{script}</script>
</html>
"#
    )
}

/// What to paste into another page. `script_url` is the address of the element's `corpuscle.js`.
pub fn snippet(scene: &Scene, script_url: &str) -> String {
    format!(
        "<script type=\"module\" src=\"{}\"></script>\n{}\n",
        escape(script_url),
        tag(scene, &json(scene))
    )
}

fn title(scene: &Scene) -> String {
    escape(if scene.title.is_empty() { "Corpuscle" } else { &scene.title })
}

fn json(scene: &Scene) -> String {
    // In JSON a `<` stands only inside strings, where the escape means the same and cannot end the script.
    scene.to_json().replace('<', "\\u003c")
}

fn tag(scene: &Scene, content: &str) -> String {
    let title = title(scene);
    format!(
        r#"<corpuscle-scene controls alt="{title}"><script type="application/json">
{content}</script></corpuscle-scene>"#
    )
}

const STYLE: &str = "
:root { color-scheme: dark; color: #e2e8f4; background: #0b0f1a; font: 16px/1.5 system-ui, sans-serif; }
body { margin: 0; }
main { display: flex; flex-direction: column; height: 100dvh; min-height: 30rem; }
corpuscle-scene { flex: 1; width: 100%; min-height: 0; aspect-ratio: auto; }
h1 { margin: 0.75rem 1rem 0; font-size: 1.1rem; }
p { margin: 0.15rem 1rem 0.9rem; max-width: 60rem; max-height: 20dvh; overflow: auto; font-size: 0.9rem; opacity: 0.8; }
";

/// Text as it may stand in HTML or XML, in an element or a quoted attribute.
pub fn escape(text: &str) -> String {
    let forbidden = |c: char| c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}');
    text.replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;")
        .replace('"', "&quot;")
        .replace(forbidden, " ")
}
