import * as Plot from "@observablehq/plot";
import type { Comparison, Row } from "../api/types";
import { ChartFrame } from "../charts/ChartFrame";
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
import { formatTick } from "../format/numbers";
import { cellsOf, showsRatios, UNITS } from "./cells";
import { layOut, type Mark } from "./layout";

const CAPTION_WIDTH = 400;
const NARROW = 800;
const NAME_WIDTH = 290;

interface Props {
  table: Comparison;
  rows: Row[];
  unit: string;
}

export function ComparisonChart(props: Props) {
  const { bars, diamonds } = layOut(props.table, props.rows, true);
  if (bars.length + diamonds.length === 0) return null;
  const origin = cellsOf(props).some(({ imported }) => imported)
    ? "published or imported"
    : "published";
  const fpga = props.unit === UNITS["fpga-cycles"];
  return (
    <ChartFrame
      label={`Comparison of ${axisLabel(props)}`}
      fileName="comparison"
      legend={[
        bars.some((bar) => !bar.unranked) && [
          "measured",
          fpga ? "Bar: simulated, and so exact" : "Bar: measured, with its 95% interval",
        ],
        bars.some((bar) => bar.unranked) && [
          "provisional",
          "Dashed: provisional, unverified or nonconforming",
        ],
        diamonds.length > 0 && [
          "published",
          `Diamond: ${origin}, on the ${fpga ? "FPGA" : "processor"} named`,
        ],
      ]}
      draw={(width) => draw(props, width)}
    />
  );
}

function axisLabel({ table, unit }: Props): string {
  return showsRatios(table) ? `${unit} over those of ${table.baseline}` : `${unit} per operation`;
}

function draw(props: Props, width: number): Element {
  const beside = width >= NARROW;
  const { kinds, names, captions, bars, diamonds, height } = layOut(
    props.table,
    props.rows,
    beside,
  );
  const marginLeft = beside ? NAME_WIDTH : 6;
  const inner = width - marginLeft - 16;
  // The axis runs on past the longest bar, to leave room for its caption.
  const end =
    Math.max(...captions.map(({ after }) => after)) / (1 - Math.min(0.55, CAPTION_WIDTH / inner));
  const label = {
    y: "y",
    text: "text",
    title: "text",
    fill: "currentColor",
    stroke: BACKGROUND,
  } as const;
  const atLeft = {
    ...label,
    frameAnchor: "left",
    dx: -marginLeft,
    textOverflow: "ellipsis-middle",
  } as const;
  const ems = (pixels: number) => pixels / FONT_SIZE / 1.1;
  return Plot.plot({
    width,
    height: height + MARGIN_BOTTOM,
    marginTop: 0,
    marginLeft,
    marginRight: 16,
    marginBottom: MARGIN_BOTTOM,
    style: STYLE,
    x: { ...X_AXIS, domain: [0, end], label: axisLabel(props), tickFormat: formatTick, grid: true },
    y: { domain: [height, 0], axis: null },
    marks: [
      showsRatios(props.table) ? Plot.ruleX([1], { strokeOpacity: 0.5 }) : null,
      Plot.rect(bars, {
        className: "measured",
        x1: 0,
        x2: "value",
        y1: (bar: Mark) => bar.y - 6,
        y2: (bar: Mark) => bar.y + 6,
        fill: MEASURED,
        fillOpacity: (bar: Mark) => (bar.unranked ? 0.15 : 1),
        stroke: (bar: Mark) => (bar.unranked ? MEASURED : "none"),
        strokeDasharray: "3 2",
      }),
      Plot.ruleY(bars, {
        className: "interval",
        y: "y",
        x1: "low",
        x2: "high",
        stroke: INK,
        strokeWidth: 1.5,
        marker: "tick",
      }),
      Plot.ruleY(diamonds, {
        y: "y",
        x1: 0,
        x2: "value",
        stroke: PUBLISHED,
        strokeDasharray: "1 3",
      }),
      Plot.dot(diamonds, { ...DIAMOND, y: "y", x: "value" }),
      Plot.text(kinds, { ...atLeft, fontWeight: 700, lineWidth: ems(width) }),
      Plot.text(names, { ...atLeft, lineWidth: ems(beside ? NAME_WIDTH : width) }),
      // A mark each, since the room for a caption depends on where it starts.
      captions.map((caption) =>
        Plot.text([caption], {
          ...label,
          x: "after",
          dx: 10,
          textAnchor: "start",
          fill: caption.published ? PUBLISHED : "currentColor",
          lineWidth: ems((1 - caption.after / end) * inner),
          textOverflow: "ellipsis",
        }),
      ),
    ],
  });
}
