import type { Figure, Paper } from "../api/types";
import type { Term } from "../components/Tag";
import { formatExact } from "../format/numbers";
import { ATTRIBUTIONS } from "../results/terms";

export function paperName(id: string, papers: Paper[]): string {
  const paper = papers.find((each) => each.id === id);
  return paper ? `${paper.short_name} ${paper.year}` : id;
}

export function citation(figure: Figure, papers: Paper[]): string {
  return `${paperName(figure.paper, papers)}, Table ${figure.table}`;
}

export function attribution(figure: Figure): Term {
  if (!figure.measured_by_authors) return ATTRIBUTIONS.quoted;
  return figure.own ? ATTRIBUTIONS.own : ATTRIBUTIONS.remeasured;
}

export function figureValue({ value, unit }: Figure): string {
  return unit === "cycles" ? formatExact(value) : `${formatExact(value)} ${unit}`;
}
