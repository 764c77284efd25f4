import { groupBy } from "../format/names";

/** The characters of a set in brackets. A range that runs backwards holds none. */
function members(set: string): string {
  const literal = (character: string) => `\\u{${character.codePointAt(0)?.toString(16)}}`;
  return set.replace(/(.)(?:-(.))?/gsu, (_, first: string, last: string = first) =>
    first <= last ? `${literal(first)}-${literal(last)}` : "",
  );
}

/** A shell-style pattern. tests/contracts/patterns.json holds this to the server's reading. */
function toExpression(pattern: string): RegExp {
  const parts = /\*+|\[(?:!(.[^\]]*)|([^!][^\]]*))\]|./gsu;
  const source = pattern.replace(parts, (part, excluded?: string, included?: string) => {
    if (part.startsWith("*")) return ".*";
    if (part === "?") return ".";
    return excluded ? `[^${members(excluded)}]` : `[${members(included ?? part)}]`;
  });
  return new RegExp(`^${source}$`, "su");
}

export function expand(patterns: string[], ids: string[]): string[] {
  const expressions = patterns.map(toExpression);
  return ids.filter((id) => expressions.some((expression) => expression.test(id)));
}

/** The patterns after ticking or clearing `changed`. A whole curve becomes one pattern. */
export function toggle(
  patterns: string[],
  offered: { id: string; curve: string }[],
  changed: string[],
  on: boolean,
): string[] {
  const ids = offered.map(({ id }) => id);
  const before = expand(patterns, ids);
  const chosen = (id: string) => (changed.includes(id) ? on : before.includes(id));
  const curves = [...groupBy(offered, ({ curve }) => curve)].map(
    ([curve, own]) => [curve, own.map(({ id }) => id)] as const,
  );
  return [
    ...patterns.filter((pattern) => expand([pattern], ids).length === 0),
    ...curves.flatMap(([curve, own]) =>
      own.length > 1 && own.every(chosen) ? `${curve}.*` : own.filter(chosen),
    ),
  ];
}
