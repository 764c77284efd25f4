import { api } from "../api/client";
import { unwrap } from "../api/responses";
import { useLive } from "../results/queries";

/** Either run may be retracted while the page is open. */
export function useRegressions(baseline: string, candidate: string, threshold?: number) {
  const query = { baseline, candidate, threshold };
  return useLive(
    ["regressions", query],
    () => unwrap(api.GET("/api/v1/regressions", { params: { query } })),
    ["regressions", baseline, candidate],
  );
}
