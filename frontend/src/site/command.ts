import type { Paper, TableQuery } from "../api/types";
import { commandLine } from "../format/shell";
import type { StoredRun } from "./contents";

export const CHECK_COMMAND = "curvebench artifact check . --rerun";

/** The options that `false` turns into another word. */
const OPPOSITES: Record<string, string> = {
  constant_time: "--variable-time",
  published: "--no-published",
};

function option(name: string, value: unknown): string[] {
  const flag = `--${name.replaceAll("_", "-")}`;
  if (value === undefined || value === null) return [];
  if (typeof value === "boolean") return value ? [flag] : [OPPOSITES[name] ?? []].flat();
  return [value].flat().flatMap((each) => [flag, String(each)]);
}

/** What writes the table, in the artifact's folder. */
export function exportCommand(query: TableQuery, runs: StoredRun[], papers: Paper[]): string {
  const { benchmark = [], ...options } = query;
  // A table's quoted figures are imported runs too, and have no file among the records.
  const own = runs.filter((run) => !run.imported);
  const record = (own.length > 0 ? own : runs).map(({ id }) => `records/${id}.json`);
  const paper = papers.flatMap(({ file }) => (file ? `papers/${file}` : []));
  return commandLine([
    ...["curvebench", "export"],
    ...Object.entries({ record, paper, ...options }).flatMap((each) => option(...each)),
    // Or a pattern in a link could pass for an option.
    ...(benchmark.length > 0 ? ["--", ...benchmark] : []),
  ]);
}
