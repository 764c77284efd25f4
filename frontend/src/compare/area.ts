import type { ResultSummary } from "../api/types";
import { joined } from "../format/names";
import { plural } from "../format/numbers";

export const WITH_POSTPROCESSING = "with-postprocessing";

/** The metrics of area, which have the names of the published figures' units. */
const AREA = {
  luts: "LUT",
  "flip-flops": "flip-flop",
  multipliers: "multiplier",
  "brams-1kx18": "block RAM",
};

export const metricOf = ({ metrics }: Pick<ResultSummary, "metrics">, name: string) =>
  metrics.find((metric) => metric.name === name)?.value;

export const isSimulated = ({ clock, entry, imported }: ResultSummary) =>
  !imported && (clock ? clock === "simulated" : entry?.platform === "fpga");

const synthesisOf = ({ parameters }: Pick<ResultSummary, "parameters">) =>
  `${parameters.fpga_family ?? "an unnamed family"} by ${parameters.synthesis ?? "an unnamed tool"}`;

export function describeArea(result: Pick<ResultSummary, "metrics" | "parameters">) {
  const sizes = Object.entries(AREA).map(([name, noun]) => {
    const count = metricOf(result, name);
    return count !== undefined && plural(count, noun) + (name === "brams-1kx18" ? " of 1k×18" : "");
  });
  if (!sizes.some(Boolean)) return undefined;
  return `The simulated core's area on ${synthesisOf(result)}, before placement: ${joined(sizes, ", ")}.`;
}
