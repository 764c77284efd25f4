import { hashKey, type QueryKey, useQuery } from "@tanstack/react-query";
import { api } from "../api/client";
import { allPages, unwrap } from "../api/responses";
import type { operations } from "../api/schema";
import { pollEvery } from "../site/contents";

/**
 * A query over results, which reloads when any of them changes. The last answer stands in meanwhile
 * only if it is of the same `subject`, so that no figure appears under another's name.
 */
export function useLive<Data>(key: QueryKey, load: () => Promise<Data>, subject = key) {
  const changes = useQuery({
    queryKey: ["changes"],
    queryFn: () => unwrap(api.GET("/api/v1/changes")),
    refetchInterval: pollEvery(3000),
  });
  const meta = { subject: hashKey(subject) };
  return useQuery<Data>({
    queryKey: [...key, changes.data?.stamp],
    queryFn: load,
    enabled: changes.isFetched,
    meta,
    placeholderData: (last, query) => (query?.meta?.subject === meta.subject ? last : undefined),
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
