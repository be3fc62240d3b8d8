// CodeMirror, set up for a scene.
import { acceptCompletion, autocompletion, closeBrackets } from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import {
  bracketMatching,
  HighlightStyle,
  indentOnInput,
  StreamLanguage,
  syntaxHighlighting,
} from "@codemirror/language";
import { json } from "@codemirror/legacy-modes/mode/javascript";
import { setDiagnostics } from "@codemirror/lint";
import { Transaction } from "@codemirror/state";
import { EditorView, keymap, lineNumbers } from "@codemirror/view";
import { tags } from "@lezer/highlight";
import { complete } from "./completion.js";

export interface Mistake {
  message: string;
  offset: number;
}

const colors = HighlightStyle.define([
  { tag: tags.string, color: "var(--code-text)" },
  { tag: tags.propertyName, color: "var(--code-key)" },
  { tag: [tags.number, tags.atom], color: "var(--code-number)" },
  { tag: tags.comment, color: "var(--muted)" },
]);

const look = EditorView.theme({
  "&": { height: "100%", fontSize: "calc(var(--input-size) - 0.5px)" },
  "&.cm-focused": { outline: "none" },
  ".cm-scroller": { fontFamily: "ui-monospace, Menlo, Consolas, monospace", lineHeight: "1.55" },
  ".cm-content": { caretColor: "var(--ink)" },
  ".cm-gutters": { border: "0", background: "var(--surface)", color: "var(--muted)" },
  ".cm-tooltip": {
    border: "1px solid var(--line)",
    borderRadius: "8px",
    background: "var(--well)",
  },
  ".cm-tooltip-autocomplete ul li[aria-selected]": {
    background: "var(--accent)",
    color: "var(--on-accent)",
  },
  ".cm-lintRange-error": { backgroundColor: "#ff4d6030" },
});

/** `typed` is called after each change that a person makes. */
export function createEditor(parent: HTMLElement, typed: () => void): EditorView {
  const extensions = [
    lineNumbers(),
    history(),
    indentOnInput(),
    bracketMatching(),
    closeBrackets(),
    autocompletion({ override: [complete], icons: false }),
    keymap.of([{ key: "Tab", run: acceptCompletion }, ...defaultKeymap, ...historyKeymap]),
    StreamLanguage.define({ ...json, tokenTable: { property: tags.propertyName } }),
    syntaxHighlighting(colors),
    look,
    EditorView.lineWrapping,
    EditorView.contentAttributes.of({ "aria-label": "Scene text", tabindex: "0" }),
    EditorView.updateListener.of(({ transactions }) => {
      if (
        transactions.some((change) => change.docChanged && !change.annotation(Transaction.remote))
      )
        typed();
    }),
  ];
  return new EditorView({ parent, extensions });
}

/** Replaces only the stretch that differs, so that the caret and the scrolling stay. */
export function showText(editor: EditorView, text: string): void {
  const [old, next] = [editor.state.doc.toString(), text.replace(/\r\n?/g, "\n")];
  let [from, kept] = [0, 0];
  const most = Math.min(old.length, next.length);
  while (from < most && old[from] === next[from]) from++;
  while (kept < most - from && old.at(-1 - kept) === next.at(-1 - kept)) kept++;
  editor.dispatch({
    changes: { from, to: old.length - kept, insert: next.slice(from, next.length - kept) },
    annotations: [Transaction.remote.of(true), Transaction.addToHistory.of(false)],
  });
}

export function markMistake(editor: EditorView, mistake: Mistake | null): void {
  const { state } = editor;
  const diagnostics = [mistake ?? []].flat().map(({ message, offset }) => {
    const from = Math.min(offset, state.doc.length);
    const token = /^("[^"\n]*"?|[\w.+-]+|.?)/.exec(state.sliceDoc(from, from + 80))![0];
    return { from, to: from + token.length, message, severity: "error" as const };
  });
  editor.dispatch(setDiagnostics(state, diagnostics));
}
