import type { LinkOptions } from "@tanstack/react-router";
import type { Benchmark, Curve, Paper } from "../api/types";
import { ANY } from "../compare/view";
import { byProminence, namesOf, plain } from "../curves/names";
import { distinct, groupBy, joined } from "../format/names";
import { plural } from "../format/numbers";
import { isSite, offersPaper } from "../site/contents";

export interface Finding {
  group: "Curves" | "Libraries" | "Papers" | "Benchmarks";
  label: string;
  detail: string;
  /** All that it is found by. */
  words: string[];
  link: LinkOptions;
}

export interface Sources {
  curves: Curve[];
  papers: Paper[];
  benchmarks: Benchmark[];
}

export function everything({ curves, papers, benchmarks }: Sources): Finding[] {
  const names = new Map(curves.map((curve) => [curve.id, namesOf(curve)]));
  const ordered = byProminence(curves);
  const place = ({ curve }: Benchmark) =>
    names.has(curve) ? ordered.findIndex(({ id }) => id === curve) : curves.length;
  const peers = groupBy(
    benchmarks.filter(({ peer }) => peer && !isSite),
    ({ peer }) => peer ?? "",
  );
  return [
    ...ordered.map(
      (curve): Finding => ({
        group: "Curves",
        label: curve.familiar_name,
        detail: curve.aliases.join(", ") || curve.name,
        words: [...namesOf(curve), curve.name],
        link: { to: "/curves/$name", params: { name: curve.familiar_name } },
      }),
    ),
    ...[...peers].map(([peer, own]): Finding => {
      const patterns = distinct(own.map(({ id }) => id.replace(/^[^.]+\.[^.]+/, "*.*")));
      return {
        group: "Libraries",
        label: peer,
        detail: plural(own.length, "benchmark"),
        words: [peer],
        link: { to: "/compare", search: { benchmark: patterns.join(",") } },
      };
    }),
    ...papers.filter(offersPaper).map(
      ({ id, short_name, year, title, authors }): Finding => ({
        group: "Papers",
        label: `${short_name} ${year}`,
        detail: title,
        words: [short_name, `${year}`, title, ...authors],
        link: { to: "/papers/$paperId", params: { paperId: id } },
      }),
    ),
    ...benchmarks
      .toSorted((a, b) => place(a) - place(b))
      .map(
        ({ id, summary = "", curve, operation, platform }): Finding => ({
          group: "Benchmarks",
          label: id,
          detail: summary,
          words: [id, summary, ...(names.get(curve) ?? [])],
          link: {
            to: "/compare",
            // A simulated core is on no processor.
            search: {
              ...(isSite ? { curve, operation, processor: ANY } : { benchmark: id }),
              ...(platform === "fpga" && { unit: "fpga-cycles" }),
            },
          },
        }),
      ),
  ];
}

/** Those that have every typed word. Within a group, an exact name comes first. */
export function search(findings: Finding[], typed: string): Map<string, Finding[]> {
  const wanted = typed.split(/\s+/).map(plain).filter(Boolean);
  const matches = findings.filter(({ words, group }) => {
    const text = joined(words.map(plain), " ");
    return wanted.length > 0 ? wanted.every((word) => text.includes(word)) : group === "Curves";
  });
  const isExact = ({ words }: Finding) => Number(words.map(plain).includes(plain(typed) || " "));
  return new Map(
    [...groupBy(matches, ({ group }) => group)].map(([group, own]) => [
      group,
      own.toSorted((a, b) => isExact(b) - isExact(a)),
    ]),
  );
}
