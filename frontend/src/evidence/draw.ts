import * as Plot from "@observablehq/plot";
import type { Result, ResultSummary, Step } from "../api/types";
import { BACKGROUND, INK, MARGIN_BOTTOM, MEASURED, STYLE, X_AXIS } from "../charts/style";
import { formatCycles } from "../format/numbers";
import { describeDifference } from "../regressions/Differences";
import { unitName } from "../results/describe";
import { doubtsOf } from "../results/terms";

const BINS = 60;
const MARGIN_LEFT = 76;
const LABEL_WIDTH = 100;

/** The span worth drawing: one interrupted sample would squeeze all the others into one bin. */
export function bulkOf(samples: number[]): [number, number] {
  const sorted = samples.toSorted((a, b) => a - b);
  const at = (share: number) => sorted[Math.round(share * (sorted.length - 1))] ?? 0;
  const reach = Math.max(5 * (at(0.75) - at(0.25)), 0.01 * at(0.5));
  const [low, high] = [Math.max(at(0), at(0.25) - reach), Math.min(at(1), at(0.75) + reach)];
  return low < high ? [low, high] : [low - 1, high + 1];
}

export function drawSamples(
  result: Result,
  unit: string,
  [low, high]: [number, number],
  width: number,
): Element {
  const samples = result.samples.flat().filter((sample) => sample >= low && sample <= high);
  const step = (high - low) / BINS;
  const thresholds = Array.from({ length: BINS + 2 }, (_, index) => low + index * step);
  return Plot.plot({
    width,
    height: 220,
    marginRight: 30,
    marginTop: 26,
    marginBottom: MARGIN_BOTTOM,
    style: STYLE,
    x: { ...X_AXIS, label: `${unit} per operation`, tickFormat: formatCycles },
    y: { label: "samples", labelArrow: "none", grid: true, ticks: 4 },
    marks: [
      Plot.rectY(samples, {
        ...Plot.binX({ y: "count" }, { x: Plot.identity, thresholds }),
        className: "samples",
        fill: MEASURED,
      }),
      Plot.ruleY([0]),
      Plot.ruleX([result.cycles], { stroke: INK, strokeWidth: 1.5 }),
      Plot.ruleX([result.low, result.high], { stroke: INK, strokeDasharray: "3 3" }),
    ],
  });
}

const LONGEST_LABEL = 13;

/** A commit by its first digits, and any other long name by both its ends. */
export function shortRevision(revision: string): string {
  if (/^[0-9a-f]{14,}$/.test(revision)) return revision.slice(0, 7);
  const letters = [...revision];
  if (letters.length <= LONGEST_LABEL) return revision;
  return [...letters.slice(0, 6), "…", ...letters.slice(-6)].join("");
}

export const describeChanges = ({ changes }: Step) =>
  changes.map((each) => `${each.name}: ${describeDifference(each)}`).join("\n");

function historyAxis(steps: Step[], width: number) {
  const byRevision = steps.some(({ result }) => result.revision);
  const name = ({ result }: Step, index: number) =>
    result.revision ? shortRevision(result.revision) : `${byRevision ? "run " : ""}${index + 1}`;
  const labels = new Map(steps.map((step, index) => [step.version, name(step, index)]));
  const room = byRevision ? Math.max(1, Math.floor((width - MARGIN_LEFT) / LABEL_WIDTH)) : 10;
  const stride = Math.ceil(labels.size / room);
  return {
    ...X_AXIS,
    label: byRevision ? "revision, in the order first measured" : "run, oldest first",
    domain: [0.5, labels.size + 0.5],
    ticks: [...labels.keys()].filter((column) => (labels.size - column) % stride === 0),
    tickFormat: (column: number) => labels.get(column) ?? "",
  };
}

export function drawHistory(steps: Step[], shown: ResultSummary, width: number): Element {
  const points = steps.filter(
    ({ result }) => result.cycles !== null && !result.retracted && result.unit === shown.unit,
  );
  const doubts = ({ result }: Step) => doubtsOf(result.soundness).map(({ label }) => label);
  const unranked = ({ result: { soundness } }: Step) =>
    soundness.provisional || soundness.unverified || soundness.nonconforming;
  const cycles = ({ result }: Step) => result.cycles;
  return Plot.plot({
    width,
    height: 240,
    marginLeft: MARGIN_LEFT,
    marginTop: 26,
    marginBottom: MARGIN_BOTTOM,
    style: STYLE,
    x: historyAxis(steps, width),
    y: {
      label: unitName(shown.unit),
      labelArrow: "none",
      grid: true,
      nice: true,
      inset: 6,
      ticks: 5,
      tickFormat: formatCycles,
    },
    marks: [
      Plot.ruleX(
        steps.filter(({ unexplained }) => unexplained),
        {
          className: "change",
          x: ({ version }: Step) => version - 0.5,
          title: describeChanges,
          strokeDasharray: "4 3",
          strokeWidth: 1.5,
        },
      ),
      Plot.ruleX(points, {
        x: "version",
        y1: ({ result }: Step) => result.low,
        y2: ({ result }: Step) => result.high,
        stroke: INK,
      }),
      Plot.dot(points, {
        className: "measured",
        x: "version",
        y: cycles,
        r: 4,
        title: ({ result }: Step) => result.revision,
        stroke: MEASURED,
        fill: (step: Step) => (unranked(step) ? BACKGROUND : MEASURED),
      }),
      Plot.text(
        points.filter((step) => doubts(step).length > 0),
        {
          x: "version",
          y: cycles,
          text: (step: Step) => doubts(step).join("\n"),
          dx: 8,
          textAnchor: "start",
        },
      ),
    ],
  });
}
