import * as Plot from "@observablehq/plot";
import type { ProjectCommit, ProjectPoint } from "../api/types";
import { BACKGROUND, INK, MARGIN_BOTTOM, MEASURED, STYLE, X_AXIS } from "../charts/style";
import { shortRevision } from "../evidence/draw";
import { joined } from "../format/names";
import { formatChange, formatCycles } from "../format/numbers";
import { unitName } from "../results/describe";
import { describeCommit, isMarked, shortName } from "./commits";

const MARGIN_LEFT = 76;
const LABEL_WIDTH = 90;
// So that a flat line looks flat, and its noise is not blown up to the chart's height.
const LEAST_REACH = 0.03;

const colorOf = ({ step }: ProjectPoint) =>
  `var(--mantine-color-${step?.verdict === "improvement" ? "blue" : "red"}-text)`;

export function drawLine(all: ProjectPoint[], commits: ProjectCommit[], width: number): Element {
  const places = new Map(commits.map(({ commit }, index) => [commit, index]));
  const x = ({ commit }: ProjectPoint) => places.get(commit) ?? 0;
  const commitOf = (point: ProjectPoint) => commits[x(point)] as ProjectCommit;
  const unit = all.findLast((point) => point.unit)?.unit ?? null;
  const points = all.filter((point) => point.cycles !== null && point.unit === unit);
  const onBranch = points.filter((point) => commitOf(point).on_default_branch);
  const values = points.flatMap(({ cycles, low, high }) => [cycles ?? 0, low, high]);
  const known = values.filter((value) => value !== null);
  const [least, most] = known.length > 0 ? [Math.min(...known), Math.max(...known)] : [0, 1];
  const middle = (least + most) / 2;
  const stride = Math.ceil(commits.length / Math.max(1, (width - MARGIN_LEFT) / LABEL_WIDTH));
  return Plot.plot({
    width,
    height: 220,
    marginLeft: MARGIN_LEFT,
    marginTop: 26,
    marginBottom: MARGIN_BOTTOM,
    style: STYLE,
    x: {
      ...X_AXIS,
      label: "commit, ancestors first",
      domain: [-0.5, commits.length - 0.5],
      ticks: [...commits.keys()].filter((index) => (commits.length - 1 - index) % stride === 0),
      tickFormat: (index: number) => shortRevision(shortName(commits[index] as ProjectCommit)),
    },
    y: {
      label: unitName(unit),
      labelArrow: "none",
      domain: [
        Math.min(least, middle * (1 - LEAST_REACH)),
        Math.max(most, middle * (1 + LEAST_REACH)),
      ],
      grid: true,
      insetTop: 22,
      insetBottom: 8,
      ticks: 4,
      tickFormat: formatCycles,
    },
    marks: [
      Plot.line(onBranch, { x, y: "cycles", stroke: MEASURED, strokeWidth: 1 }),
      Plot.ruleX(points, { x, y1: "low", y2: "high", stroke: INK }),
      Plot.dot(points, {
        className: "measured",
        x,
        y: "cycles",
        r: 4,
        stroke: MEASURED,
        fill: ({ soundness }: ProjectPoint) => (soundness.trusted ? MEASURED : BACKGROUND),
        title: (point: ProjectPoint) =>
          joined([describeCommit(commitOf(point)), formatCycles(point.cycles ?? 0)], "\n"),
      }),
      Plot.text(points.filter(isMarked), {
        className: "change",
        x,
        y: "cycles",
        dy: -14,
        fontWeight: 700,
        fill: colorOf,
        stroke: BACKGROUND,
        text: ({ step }: ProjectPoint) =>
          step?.change ? formatChange(step.change.percent) : step?.verdict,
      }),
      Plot.text(
        all.filter(({ cycles }) => cycles === null),
        { x, frameAnchor: "bottom", dy: -4, text: "status" },
      ),
    ],
  });
}
