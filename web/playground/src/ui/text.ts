// Numbers and names as people read and type them.

/** To so many significant digits, with an exponent only where that is shorter to read. */
export function short(value: number, digits = 4): string {
  const size = Math.abs(value);
  const rounded = Number(value.toPrecision(digits));
  const plain = size === 0 || (size >= 1e-3 && size < 1e6);
  return plain ? String(rounded) : rounded.toExponential().replace("e+", "e");
}

/** With as many digits as fit in so many characters, since a number that is cut off would hide its exponent. */
export function fitted(value: number, characters: number): string {
  const forms = [4, 3, 2].map((digits) => short(value, digits));
  return forms.find((text) => text.length <= characters) ?? short(value, 1);
}

/** `rest_length` as `Rest length`. */
export function words(key: string): string {
  return key.charAt(0).toUpperCase() + key.slice(1).replace(/[_-]/g, " ");
}

/**
 * What someone typed: null for nothing, a number, JSON, or else the text itself, which the engine
 * takes or explains. A comma is a decimal mark unless it could part thousands.
 */
export function typed(text: string): unknown {
  const plain = text.trim().replace("−", "-");
  if (!plain) return null;
  const number = Number(plain.replace(/^([-+]?0),|,(?!\d{3}$)/, "$1."));
  if (Number.isFinite(number)) return number;
  try {
    return JSON.parse(plain);
  } catch {
    return text.trim();
  }
}
