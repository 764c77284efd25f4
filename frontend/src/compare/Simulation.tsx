import { Text } from "@mantine/core";
import type { ResultSummary } from "../api/types";
import { Note } from "../components/Note";
import { joined } from "../format/names";
import { formatCycles } from "../format/numbers";

export const withPostprocessing = ({ metrics }: ResultSummary) =>
  metrics.find(({ name }) => name === "with-postprocessing")?.value;

/** What stands in place of a processor and its controls beside a simulated figure. */
export function Simulation({ result }: { result: ResultSummary }) {
  const whole = withPostprocessing(result);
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
      {result.area && <Note>{result.area}</Note>}
    </>
  );
}
