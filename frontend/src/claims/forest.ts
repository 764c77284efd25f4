import * as Plot from "@observablehq/plot";
import type { Claim, ClaimRatio } from "../api/types";
import {
  BACKGROUND,
  DIAMOND,
  FONT_SIZE,
  INK,
  MARGIN_BOTTOM,
  MEASURED,
  PUBLISHED,
  STYLE,
  X_AXIS,
} from "../charts/style";
import { formatExact, formatRatio } from "../format/numbers";
import { termFor } from "../results/terms";
import { VERDICTS } from "./verdicts";

const LINE = 20;
const WRAPPED_LINE = 15;
// Generous mean widths, in ems.
const [LETTER, BOLD_LETTER] = [0.57, 0.63];
const NARROW = 700;
const VERDICT_WIDTH = 135;
const TICKS = [
  0.01, 0.02, 0.05, 0.1, 0.2, 0.33, 0.5, 0.67, 0.8, 0.9, 1, 1.1, 1.25, 1.5, 2, 3, 5, 10, 20, 50,
  100,
];

const FAR = 6;

type Numbered = Claim & { number: number };

/**
 * Claims about ratios far from 1 get a plot of their own, or they would squeeze all the others.
 * So do counted claims, whose ratios are not of cycles.
 */
export function splitByScale(claims: Claim[]): Numbered[][] {
  const numbered = claims.map((claim, index) => ({ ...claim, number: index + 1 }));
  const isFar = ({ ratios }: Claim) =>
    ratios.some(({ published }) => published && (published.high > FAR || published.low < 1 / FAR));
  const timed = numbered.filter(({ counted }) => !counted);
  return [
    numbered.filter(({ counted }) => counted),
    timed.filter((claim) => !isFar(claim)),
    timed.filter(isFar),
  ].filter(({ length }) => length > 0);
}

type Line = ClaimRatio & { y: number };
type Words = { y: number; text: string };

/** Breaks at spaces. Plot would wrap too, but does not say how many lines it took. */
function wrap(text: string, pixels: number, letterWidth: number): string[] {
  const letters = Math.max(1, Math.floor(pixels / FONT_SIZE / letterWidth));
  return text.match(new RegExp(`\\S.{0,${letters - 1}}(?=\\s|$)|\\S+`, "g")) ?? [""];
}

/** On a phone each label stands above its line, and not beside it. */
function layOut(claims: Numbered[], width: number, labelWidth: number) {
  const headings: Words[] = [];
  const labels: Words[] = [];
  const lines: (Line & { labelY: number })[] = [];
  let y = -LINE / 2;
  const next = (step = LINE) => (y += step);
  const write = (texts: string[]) =>
    texts.map((text, index) => ({ text, y: next(index > 0 ? WRAPPED_LINE : LINE) }));
  for (const { number, statement, ratios } of claims) {
    headings.push(...write(wrap(`${number}. ${statement}`, width, BOLD_LETTER)));
    for (const ratio of ratios) {
      labels.push(...write(wrap(ratio.label, labelWidth, LETTER)));
      lines.push({ ...ratio, labelY: y, y: width < NARROW ? next(WRAPPED_LINE) : y });
    }
    next(LINE / 2);
  }
  return { headings, labels, lines, height: y + LINE / 2 };
}

/** Round ratios, outwards from 1, that leave room for each other's labels. */
function ticksOf(low: number, high: number, pixels: number): number[] {
  const apart = (a: number, b: number) =>
    (Math.abs(Math.log(a / b)) / Math.log(high / low)) * pixels > 44;
  const distance = (tick: number) => Math.abs(Math.log(tick));
  const kept: number[] = [];
  for (const tick of TICKS.toSorted((a, b) => distance(a) - distance(b))) {
    if (tick >= low && tick <= high && kept.every((other) => apart(tick, other))) kept.push(tick);
  }
  return kept;
}

export function drawForest(claims: Numbered[], width: number): Element {
  const narrow = width < NARROW;
  const marginLeft = narrow ? 12 : Math.round(width * 0.36);
  const labelWidth = narrow ? width - VERDICT_WIDTH : marginLeft - 12;
  const { headings, labels, lines, height } = layOut(claims, width, labelWidth);
  const published = lines.flatMap(({ y, published }) => (published ? { ...published, y } : []));
  const measured = lines.flatMap(({ y, measured }) => (measured ? { ...measured, y } : []));
  const counted = lines.flatMap(({ y, counted }) => (counted ? { ...counted, y } : []));
  const ends = [
    ...[...published, ...measured].flatMap(({ low, high }) => [low, high]),
    ...counted.map(({ ratio }) => ratio),
    ...lines.flatMap(({ bound }) => (bound ? [bound / 1.05, bound * 1.05] : [])),
  ];
  const [low, high] = [Math.min(0.95, ...ends) / 1.04, Math.max(1.05, ...ends) * 1.04];
  const bounded = lines.flatMap(({ y, bound, expect }) =>
    bound ? { y, ...(expect === "below" ? { low, high: bound } : { low: bound, high }) } : [],
  );
  const marginRight = narrow ? 12 : VERDICT_WIDTH;
  const ticks = ticksOf(low, high, width - marginLeft - marginRight);
  const left = {
    frameAnchor: "left",
    dx: -marginLeft,
    fill: "currentColor",
    stroke: BACKGROUND,
    strokeWidth: 6,
    y: "y",
    text: "text",
  } as const;
  return Plot.plot({
    width,
    height: height + MARGIN_BOTTOM,
    marginTop: 0,
    marginLeft,
    marginRight,
    marginBottom: MARGIN_BOTTOM,
    style: STYLE,
    x: { type: "log", domain: [low, high] },
    y: { domain: [height, 0], axis: null },
    marks: [
      Plot.gridX(ticks),
      Plot.axisX(ticks, {
        ...X_AXIS,
        text: formatExact,
        label: `ratio of ${counted.length > 0 ? "counted steps" : "cycles"}; 1 is no difference`,
      }),
      Plot.ruleY(lines, { y: "y", strokeOpacity: 0.07 }),
      Plot.ruleX([1], { strokeOpacity: 0.6 }),
      Plot.ruleY([...published, ...bounded], {
        y: "y",
        x1: "low",
        x2: "high",
        stroke: PUBLISHED,
        strokeOpacity: 0.25,
        strokeWidth: 12,
      }),
      Plot.dot(
        published.flatMap(({ y, values }) =>
          values.flatMap(({ low, high }) => [
            { x: low, y },
            { x: high, y },
          ]),
        ),
        { ...DIAMOND, x: "x", y: "y", r: 4 },
      ),
      Plot.ruleY(measured, {
        className: "interval",
        y: "y",
        x1: "low",
        x2: "high",
        stroke: INK,
        marker: "tick",
      }),
      Plot.dot(measured, { className: "measured", x: "ratio", y: "y", r: 4, fill: MEASURED }),
      // Smaller, so that the paper's diamond shows around a count that agrees with it.
      Plot.dot(counted, { className: "counted", x: "ratio", y: "y", r: 2, fill: MEASURED }),
      Plot.text(headings, { ...left, fontWeight: 600 }),
      Plot.text(labels, left),
      Plot.text(lines, {
        y: "labelY",
        frameAnchor: "right",
        dx: marginRight,
        fill: ({ verdict }: Line) => `var(--ink-${termFor(VERDICTS, verdict).color ?? "gray"})`,
        fontWeight: 600,
        stroke: BACKGROUND,
        text: ({ measured, counted, verdict }: Line) => {
          const ours = measured ?? counted;
          return `${ours ? formatRatio(ours.ratio) : ""} ${termFor(VERDICTS, verdict).label}`;
        },
      }),
    ],
  });
}
