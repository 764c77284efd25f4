import * as Plot from "@observablehq/plot";
import type { ResultCheck } from "../api/types";
import {
  BACKGROUND,
  FONT_SIZE,
  INK,
  MARGIN_BOTTOM,
  MEASURED,
  STYLE,
  X_AXIS,
} from "../charts/style";
import { formatChange, formatExact } from "../format/numbers";
import { describeToolchain } from "../results/describe";
import { termFor } from "../results/terms";
import { VERDICTS } from "./verdicts";

const LINE = 24;
const NARROW = 700;
const VERDICT_WIDTH = 160;
const RED = "var(--ink-red)";

/** The results that have a change to draw. */
export function drawable(results: ResultCheck[]) {
  return results.flatMap(({ benchmark, toolchain, own_build, change, verdict }) =>
    change
      ? {
          ...change,
          verdict,
          label: `${benchmark} (${describeToolchain({ toolchain, own_build })})`,
        }
      : [],
  );
}

export function drawChanges(
  changes: ReturnType<typeof drawable>,
  threshold: number,
  width: number,
): Element {
  // On a phone each label stands above its line, and the table alone gives the verdict.
  const narrow = width < NARROW;
  const step = narrow ? LINE * 1.75 : LINE;
  const lines = changes.map((each, index) => ({ ...each, y: (index + 1) * step - LINE / 2 }));
  type Line = (typeof lines)[number];
  const height = lines.length * step;
  const ends = lines.flatMap(({ percent, low, high }) => [low ?? percent, high ?? percent]);
  const [low, high] = [Math.min(-1, ...ends), Math.max(1, threshold * 1.5, ...ends)];
  const room = (high - low) * 0.04;
  const marginLeft = narrow ? 16 : Math.round(width * 0.32);
  const marginRight = narrow ? 16 : VERDICT_WIDTH;
  return Plot.plot({
    width,
    height: height + LINE + MARGIN_BOTTOM,
    marginTop: LINE,
    marginLeft,
    marginRight,
    marginBottom: MARGIN_BOTTOM,
    style: STYLE,
    x: {
      ...X_AXIS,
      domain: [low - room, high + room],
      grid: true,
      tickFormat: (tick: number) => `${tick > 0 ? "+" : ""}${formatExact(tick)}%`,
      label: "change in cycles; to the right is slower",
    },
    y: { domain: [height, 0], axis: null },
    marks: [
      Plot.rectX([threshold], { x1: threshold, x2: high + room, fill: RED, fillOpacity: 0.07 }),
      Plot.ruleY(lines, { y: "y", strokeOpacity: 0.07 }),
      Plot.ruleX([0], { strokeOpacity: 0.6 }),
      Plot.ruleX([threshold], { className: "threshold", stroke: RED, strokeDasharray: "4 3" }),
      Plot.text([threshold], {
        x: threshold,
        frameAnchor: "top",
        dy: -LINE * 0.75,
        fill: RED,
        text: () => `threshold ${formatExact(threshold)}%`,
      }),
      Plot.ruleY(lines, {
        className: "interval",
        filter: ({ low }: Line) => low !== null,
        y: "y",
        x1: "low",
        x2: "high",
        stroke: INK,
        marker: "tick",
      }),
      Plot.dot(lines, {
        className: "measured",
        x: "percent",
        y: "y",
        r: 4,
        stroke: MEASURED,
        fill: ({ provisional }: Line) => (provisional ? BACKGROUND : MEASURED),
      }),
      Plot.text(lines, {
        y: "y",
        text: "label",
        title: "label",
        frameAnchor: "left",
        dx: -marginLeft,
        dy: narrow ? -LINE * 0.7 : 0,
        fill: "currentColor",
        stroke: BACKGROUND,
        strokeWidth: 6,
        // Ids that are alike differ at their ends.
        textOverflow: "ellipsis-middle",
        lineWidth: (narrow ? width : marginLeft - 12) / FONT_SIZE / 1.05,
      }),
      Plot.text(narrow ? [] : lines, {
        y: "y",
        frameAnchor: "right",
        dx: marginRight,
        fontWeight: 600,
        fill: ({ verdict }: Line) => `var(--ink-${termFor(VERDICTS, verdict).color ?? "gray"})`,
        text: ({ percent, verdict }: Line) =>
          `${formatChange(percent)} ${termFor(VERDICTS, verdict).label}`,
      }),
    ],
  });
}
