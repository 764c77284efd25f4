// Stands in for the API. It finds and filters what Python wrote, and decides nothing.
import type { Claim, Result, Step } from "../api/types";
import { expand } from "../jobs/patterns";
import { keyOf, read, readText, type StoredRun, site } from "./contents";

type StoredStep = Step & { current: boolean };

const page = (items: unknown[]) => ({ items, next: null });

const problem = (status: number, detail: string) => Response.json({ detail }, { status });

export async function answer(request: Request): Promise<Response> {
  const { pathname, searchParams } = new URL(request.url);
  try {
    const found = await find(pathname.replace("/api/v1", ""), searchParams);
    if (found === undefined) return problem(404, "This copy of the dashboard does not hold it.");
    return typeof found === "string" ? new Response(found) : Response.json(found);
  } catch (error) {
    return problem(424, (error as Error).message);
  }
}

async function find(route: string, query: URLSearchParams): Promise<string | object | undefined> {
  const address = `${route}?${query}`;
  const [format, run] = [query.get("format"), site.runs.find(({ id }) => route.includes(id))];
  if (format) {
    const stored = site.exports[keyOf(address)];
    return stored && (await read<Record<string, string>>(stored.file))[format];
  }
  if (route === "/changes") return { stamp: "" };
  if (route === "/hosts") return page([]);
  if (route === "/claims") return claims(site.answers[keyOf(address, ["paper"])], query);
  if (route === "/results") return page((await steps(query)).map(({ result }) => result));
  if (route === "/history") return { steps: (await steps(query)).reverse(), complete: true };
  if (run && route === `/runs/${run.id}`) return record(run);
  if (run && route === `/runs/${run.id}/result`) return result(run, query);
  const file = site.answers[keyOf(address)];
  return file && readText(file);
}

async function claims(file: string | undefined, query: URLSearchParams) {
  if (!file) return undefined;
  const papers = query.has("paper") ? query.getAll("paper") : site.papers;
  const { items } = await read<{ items: Claim[] }>(file);
  return page(items.filter(({ paper }) => papers.includes(paper)));
}

/** Of the runs' parts that hold the query's benchmarks, in their order. */
async function itemsIn<Item>(runs: StoredRun[], kind: "results" | "steps", query: URLSearchParams) {
  const parts = runs.flatMap((run) => run.parts);
  const all = parts.flatMap(({ benchmarks }) => benchmarks);
  const ids = new Set(expand(query.getAll("benchmark"), all));
  const wanted = parts.filter(({ benchmarks }) => benchmarks.some((id) => ids.has(id)));
  return { ids, items: (await Promise.all(wanted.map((part) => read<Item[]>(part[kind])))).flat() };
}

const fits = (query: URLSearchParams, fields: Record<string, string>) =>
  Object.entries(fields).every(([name, value]) => (query.get(name) ?? value) === value);

async function steps(query: URLSearchParams): Promise<StoredStep[]> {
  const runs = site.runs.filter(({ id }) => fits(query, { run: id }));
  const { ids, items } = await itemsIn<StoredStep>(runs, "steps", query);
  return items.filter(
    ({ current, result: { benchmark, processor, toolchain } }) =>
      ids.has(benchmark) &&
      fits(query, { processor: processor.id, toolchain, current: String(current) }),
  );
}

async function result(run: StoredRun, query: URLSearchParams) {
  const { items } = await itemsIn<Result>([run], "results", query);
  return items.find(({ benchmark, toolchain }) => fits(query, { benchmark, toolchain }));
}

/** Joined as text, so that each number stays as the record wrote it. */
async function record({ head, parts }: StoredRun): Promise<string> {
  const lists = await Promise.all(parts.map(({ results }) => readText(results)));
  const results = lists.map((list) => list.trim().slice(1, -1));
  return `${(await readText(head)).trim().slice(0, -1)},"results":[${results.join(",")}]}`;
}
