import { Text } from "@mantine/core";
import type { ResultSummary } from "../api/types";
import { Note } from "../components/Note";
import { joined } from "../format/names";
import { formatCycles } from "../format/numbers";
import { describeArea, metricOf, WITH_POSTPROCESSING } from "./area";

/** What stands in place of a processor and its controls beside a simulated figure. */
export function Simulation({ result }: { result: ResultSummary }) {
  const whole = metricOf(result, WITH_POSTPROCESSING);
  const area = describeArea(result);
  return (
    <>
      <Text size="sm">
        {joined(["Simulated FPGA core", result.build?.compiler ?? result.toolchain])}
      </Text>
      {whole !== undefined && (
        <Text size="sm">
          Like the paper's totals, this leaves out post-processing. With it: {formatCycles(whole)}{" "}
          FPGA cycles.
        </Text>
      )}
      {area && <Note>{area}</Note>}
    </>
  );
}
