// In an artifact the dashboard is a static site, and reads the files that curvebench.site wrote.
import { createQuerySerializer } from "openapi-fetch";
import type { TableQuery } from "../api/types";

const folder = globalThis.document?.querySelector<HTMLMetaElement>("meta[name=curvebench-site]");

export const isSite = Boolean(folder);

export interface StoredRun {
  id: string;
  imported: boolean;
  head: string;
  parts: { benchmarks: string[]; results: string; steps: string }[];
}

interface Index {
  /** The author's tables. */
  views: { title: string; query: TableQuery }[];
  /** The author's, and those of which the records test a claim. */
  papers: string[];
  /** The paths of those that would show nothing. */
  empty_pages: string[];
  /** Newest first. */
  runs: StoredRun[];
  /** These three go by the API's addresses. */
  answers: Record<string, string>;
  filled: string[];
  exports: Record<string, { file: string; formats: string[] }>;
}

/** Empty on a server. */
export const site: Index = {
  views: [],
  papers: [],
  empty_pages: [],
  runs: [],
  answers: {},
  filled: [],
  exports: {},
};

const texts = new Map<string, Promise<string>>();

async function download(name: string): Promise<string> {
  // A file keeps its name when the site is made again, so an old copy must not be trusted.
  const response = await fetch(`${folder?.content}${name}`, { cache: "no-cache" }).catch(() => {});
  if (response?.ok) return response.text();
  texts.delete(name);
  throw new Error(`The file ${folder?.content}${name} of this site could not be read.`);
}

export function readText(name: string): Promise<string> {
  const text = texts.get(name) ?? download(name);
  texts.set(name, text);
  return text;
}

export const read = async <Data>(name: string): Promise<Data> => JSON.parse(await readText(name));

/** The same for every way of writing one request. */
export function keyOf(address: string, without: string[] = []): string {
  const [route, search] = address.split("?");
  const ignored = ["reference", "limit", "format", ...without];
  const pairs = [...new URLSearchParams(search)].filter(([name]) => !ignored.includes(name));
  return JSON.stringify([route, ...pairs.map(String).sort()]);
}

const byKey = <Value>(entries: Record<string, Value>) =>
  Object.fromEntries(Object.entries(entries).map(([address, value]) => [keyOf(address), value]));

export async function loadSite(): Promise<void> {
  const index = await read<Index>("index.json");
  Object.assign(site, index, {
    answers: byKey(index.answers),
    filled: index.filled.map((address) => keyOf(address)),
    exports: byKey(index.exports),
  });
}

const serialize = createQuerySerializer();
const tableKey = (query: TableQuery) => keyOf(`/table?${serialize(query)}`);

// A server has every table, export and paper.

export const hasTable = (query: TableQuery) => !isSite || tableKey(query) in site.answers;

/** It has the table, and there is a result in it. */
export const offersTable = (query: TableQuery) => !isSite || site.filled.includes(tableKey(query));

export const offersExport = (query: TableQuery, format: string) =>
  !isSite || Boolean(site.exports[tableKey(query)]?.formats.includes(format));

export const offersPaper = ({ id }: { id: string }) => !isSite || site.papers.includes(id);

/** Files never change while they are read. */
export const pollEvery = (milliseconds: number) => !isSite && milliseconds;
