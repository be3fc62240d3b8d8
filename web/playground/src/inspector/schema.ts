// The scene's JSON Schema, as the inspector and the editor's completion need it.
import schema from "../../generated/scene.schema.json";

interface Node {
  $ref?: string;
  type?: string | string[];
  description?: string;
  const?: string;
  enum?: string[];
  properties?: Record<string, Node>;
  items?: Node;
  allOf?: Node[];
  anyOf?: Node[];
  oneOf?: Node[];
}

/** What may stand at one place of a scene. */
export interface Shape {
  kind:
    | "number"
    | "integer"
    | "boolean"
    | "text"
    | "word"
    | "words"
    | "vector"
    | "range"
    | "color"
    | "numbers"
    | "object"
    | "other";
  optional: boolean;
  description: string;
  /** Each allowed word, with its meaning. */
  words: [string, string][];
  properties: Record<string, Node>;
  items?: Node;
}

const definitions: Record<string, Node> = schema.definitions as object as Record<string, Node>;
const NAMED: Record<string, Shape["kind"]> = {
  Vector: "vector",
  Range: "range",
  Color: "color",
  OneOrManyColor: "color",
  Constant: "number",
};
const PLAIN: Record<string, Shape["kind"]> = {
  number: "number",
  integer: "integer",
  boolean: "boolean",
  string: "text",
  object: "object",
};

export function shapeOf(node: Node): Shape {
  const forms = node.allOf ?? node.anyOf ?? [node];
  const optional = forms.some(({ type }) => [type].flat().includes("null"));
  const name = forms[0].$ref?.split("/").pop() ?? "";
  const inner = definitions[name] ?? node;
  const description = (node.description ?? inner.description ?? "").replace(/\n/g, " ");
  const words = (inner.oneOf ?? inner.anyOf ?? []).flatMap((form): [string, string][] => {
    if (form.$ref) return shapeOf(form).words;
    return (form.enum ?? (form.const ? [form.const] : [])).map((word) => [
      word,
      form.description ?? "",
    ]);
  });
  const numbers = ["number", "integer"].includes(inner.items?.type as string);
  const worded = words.length > 0 && (name.startsWith("OneOrMany") ? "words" : "word");
  const kind =
    NAMED[name] ?? (worded || (numbers ? "numbers" : (PLAIN[[inner.type].flat()[0]!] ?? "other")));
  return {
    kind,
    optional,
    description,
    words,
    properties: inner.properties ?? {},
    items: inner.items,
  };
}

/** The shape at a path, in which any key steps into a list. */
export function shapeAt(keys: string[]): Shape | undefined {
  let shape = shapeOf(schema as object);
  for (const key of keys) {
    const node =
      shape.items ?? (Object.hasOwn(shape.properties, key) ? shape.properties[key] : undefined);
    if (node) shape = shapeOf(node);
    else if (shape.kind !== "words") return;
  }
  return shape;
}
