import type { Cell } from "../api/types";
import { Note } from "../components/Note";
import { formatCycles } from "../format/numbers";
import { useRunResults } from "../runs/queries";
import { withPostprocessing } from "./Simulation";

/** A cell carries no metrics, so they come from its run, in one request for all of a core's cells. */
function useResultOf({ run_id, benchmark, variant }: Cell) {
  return useRunResults(run_id ?? "", [`*.*.${variant}`]).data?.find(
    (result) => result.run_id === run_id && result.benchmark === benchmark,
  );
}

export function WithPostprocessing({ cell }: { cell: Cell }) {
  const result = useResultOf(cell);
  const whole = result && withPostprocessing(result);
  if (whole === undefined) return null;
  return (
    <Note size="xs">Without post-processing, as in the paper. With it: {formatCycles(whole)}</Note>
  );
}

export function AreaOf({ cell }: { cell: Cell }) {
  const area = useResultOf(cell)?.area;
  return area && <Note size="xs">{area}</Note>;
}
