// Offers the keys and the words that the schema allows where the caret is.
import type { Completion, CompletionContext, CompletionResult } from "@codemirror/autocomplete";
import { shapeAt, shapeOf } from "../inspector/schema.js";

const TOKENS = /\/\/.*|\/\*[^]*?\*\/|"(?:[^"\\\n]|\\.)*"|[{}[\],:]/g;

/** For each open bracket before the caret, the key whose value it is in; undefined where a key is due. */
function keysBefore(text: string): (string | undefined)[] {
  const open: { list: boolean; key?: string }[] = [];
  let word = "";
  for (const [token] of text.matchAll(TOKENS)) {
    const inner = open.at(-1);
    if (token === "{" || token === "[") open.push({ list: token === "[" });
    else if (token === "}" || token === "]") open.pop();
    else if (token[0] === '"') word = token.slice(1, -1);
    else if (inner && token[0] !== "/") inner.key = token === ":" ? word : undefined;
  }
  return open.map(({ list, key }) => (list ? "0" : key));
}

export function complete(context: CompletionContext): CompletionResult | null {
  const begun = context.matchBefore(/"?[\w$-]*/)!;
  const line = context.state.doc.lineAt(begun.from);
  const insideText = context.state.sliceDoc(line.from, begun.from).split('"').length % 2 === 0;
  if (insideText || (!begun.text && !context.explicit)) return null;
  const keys = keysBefore(context.state.sliceDoc(0, begun.from));
  const wantsKey = keys.at(-1) === undefined;
  const shape = shapeAt((wantsKey ? keys.slice(0, -1) : keys) as string[]);
  if (!shape) return null;

  const quoted = begun.text.startsWith('"');
  const closed = quoted && context.state.sliceDoc(context.pos, context.pos + 1) === '"';
  const offer = (label: string, info: string, after = ""): Completion => ({
    label,
    info,
    apply(view, _, __, to) {
      const insert = `"${label}"${after}`;
      const changes = { from: begun.from, to: to + Number(closed), insert };
      view.dispatch({
        changes,
        selection: { anchor: begun.from + insert.length },
        userEvent: "input.complete",
      });
    },
  });
  const options = wantsKey
    ? Object.entries(shape.properties).map(([key, node]) =>
        offer(key, shapeOf(node).description, ": "),
      )
    : shape.words.map(([word, meaning]) => offer(word, meaning));
  if (!wantsKey && shape.kind === "boolean") options.push({ label: "true" }, { label: "false" });
  return { from: begun.from + Number(quoted), options, validFor: /^[\w$-]*$/ };
}
