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

type Line = ClaimRatio & { y: number; labelY: number };

/** On a phone each label stands above its line, and not beside it. */
function layOut(claims: Numbered[], narrow: boolean) {
  const headings: { y: number; text: string }[] = [];
  const lines: Line[] = [];
  let y = -LINE / 2;
  const next = (step = LINE) => (y += step);
  for (const { number, statement, ratios } of claims) {
    headings.push({ y: next(), text: `${number}. ${statement}` });
    for (const ratio of ratios) {
      const labelY = next();
      lines.push({ ...ratio, labelY, y: narrow ? next(LINE * 0.75) : labelY });
    }
    next(LINE / 2);
  }
  return { headings, lines, height: y + LINE / 2 };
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
  const { headings, lines, height } = layOut(claims, narrow);
  const published = lines.flatMap(({ y, published }) => (published ? { ...published, y } : []));
  const measured = lines.flatMap(({ y, measured }) => (measured ? { ...measured, y } : []));
  const counted = lines.flatMap(({ y, counted }) => (counted ? { ...counted, y } : []));
  const ends = [
    ...[...published, ...measured].flatMap(({ low, high }) => [low, high]),
    ...counted.map(({ ratio }) => ratio),
  ];
  const [low, high] = [Math.min(0.95, ...ends) / 1.04, Math.max(1.05, ...ends) * 1.04];
  const marginLeft = narrow ? 12 : Math.round(width * 0.36);
  const marginRight = narrow ? 12 : VERDICT_WIDTH;
  const ticks = ticksOf(low, high, width - marginLeft - marginRight);
  const left = {
    frameAnchor: "left",
    dx: -marginLeft,
    fill: "currentColor",
    stroke: BACKGROUND,
    strokeWidth: 6,
    textOverflow: "ellipsis",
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
      Plot.ruleY(published, {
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
      Plot.text(headings, {
        ...left,
        y: "y",
        text: "text",
        title: "text",
        fontWeight: 600,
        lineWidth: width / FONT_SIZE / 1.12,
      }),
      Plot.text(lines, {
        ...left,
        y: "labelY",
        text: "label",
        title: "label",
        lineWidth: (narrow ? width - VERDICT_WIDTH : marginLeft - 12) / FONT_SIZE / 1.05,
      }),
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
