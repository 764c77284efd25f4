import { useQuery } from "@tanstack/react-query";
import { api } from "../api/client";
import { unwrap } from "../api/responses";
import type { ResultSummary } from "../api/types";
import { loadResults, useLive } from "../results/queries";

export const HISTORY_LENGTH = 50;

/** The result with its samples, and its summary. Null if the run has no such result. */
export function useResult(run: string, benchmark = "", toolchain = "") {
  return useQuery({
    queryKey: ["run", run, "result", benchmark, toolchain],
    queryFn: async () => {
      if (!benchmark || !toolchain) return null;
      const summaries = await loadResults({ run, benchmark: [benchmark], toolchain });
      const summary = summaries.find((each) => each.benchmark === benchmark);
      if (!summary) return null;
      const params = { path: { id: run }, query: { benchmark, toolchain } };
      return { summary, result: await unwrap(api.GET("/api/v1/runs/{id}/result", { params })) };
    },
    staleTime: 60_000,
  });
}

/** Not limited to the series, so that a change of turbo or SMT shows as a change. */
export function useHistory({ benchmark, toolchain, processor }: ResultSummary) {
  const query = {
    benchmark,
    toolchain,
    processor: processor.id,
    limit: HISTORY_LENGTH,
  };
  return useLive(["history", query], () =>
    unwrap(api.GET("/api/v1/history", { params: { query } })),
  );
}
