import { keepPreviousData, type QueryKey, useQuery } from "@tanstack/react-query";
import { api } from "../api/client";
import { allPages, unwrap } from "../api/responses";
import type { operations } from "../api/schema";

/** A query over results. Only the newest runs are polled, and it reloads when they change. */
export function useLive<Data>(key: QueryKey, load: () => Promise<Data>) {
  const newestRuns = useQuery({
    queryKey: ["runs", "newest"],
    queryFn: () => unwrap(api.GET("/api/v1/runs", { params: { query: { limit: 10 } } })),
    select: (page) => page.items.map((run) => [run.id, run.retraction !== null]),
    refetchInterval: 3000,
  });
  return useQuery({
    queryKey: [...key, newestRuns.data],
    queryFn: load,
    enabled: newestRuns.isFetched,
    placeholderData: keepPreviousData,
  });
}

type ResultQuery = NonNullable<operations["list_results"]["parameters"]["query"]>;

/** Reads every page, so the filters must name benchmarks and keep the history out. */
export const loadResults = (filters: ResultQuery & { benchmark: string[] }) =>
  filters.benchmark.length === 0
    ? Promise.resolve([])
    : allPages((page) =>
        api.GET("/api/v1/results", { params: { query: { ...filters, ...page } } }),
      );

export function useCurves() {
  return useQuery({
    queryKey: ["curves"],
    queryFn: () => allPages((query) => api.GET("/api/v1/curves", { params: { query } })),
    staleTime: Number.POSITIVE_INFINITY,
  });
}

export function useBenchmarks() {
  return useLive(["benchmarks"], () =>
    allPages((query) => api.GET("/api/v1/benchmarks", { params: { query } })),
  );
}
