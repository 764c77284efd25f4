import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { api } from "../api/client";
import { unwrap } from "../api/responses";

export function useRegressions(baseline: string, candidate: string, threshold?: number) {
  const query = { baseline, candidate, threshold };
  return useQuery({
    queryKey: ["regressions", query],
    queryFn: () => unwrap(api.GET("/api/v1/regressions", { params: { query } })),
    placeholderData: keepPreviousData,
    // Either run may be retracted while the page is open.
    refetchInterval: 3000,
  });
}
