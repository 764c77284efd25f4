import type { Cell } from "../api/types";
import { Note } from "../components/Note";
import { variantOf } from "../format/names";
import { formatCycles } from "../format/numbers";
import { useRunResults } from "../runs/queries";
import { describeArea, metricOf, WITH_POSTPROCESSING } from "./area";

/** A cell carries no metrics, so they come from its run, in one request for all of a core's cells. */
function useResultOf({ run_id, benchmark }: Cell) {
  return useRunResults(run_id ?? "", [`*.*.${variantOf(benchmark)}`]).data?.find(
    (result) => result.run_id === run_id && result.benchmark === benchmark,
  );
}

export function WithPostprocessing({ cell }: { cell: Cell }) {
  const result = useResultOf(cell);
  const whole = result && metricOf(result, WITH_POSTPROCESSING);
  if (whole === undefined) return null;
  return (
    <Note size="xs">Without post-processing, as in the paper. With it: {formatCycles(whole)}</Note>
  );
}

export function AreaOf({ cell }: { cell: Cell }) {
  const result = useResultOf(cell);
  const area = result && describeArea(result);
  return area && <Note size="xs">{area}</Note>;
}
