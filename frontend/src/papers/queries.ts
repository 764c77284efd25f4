import { useQuery } from "@tanstack/react-query";
import { api } from "../api/client";
import { allPages } from "../api/responses";
import { loadResults, useLive } from "../results/queries";
import type { SetupChoice } from "../setups/choice";

export function usePapers() {
  return useQuery({
    queryKey: ["papers"],
    queryFn: () => allPages((query) => api.GET("/api/v1/papers", { params: { query } })),
    staleTime: Number.POSITIVE_INFINITY,
  });
}

export function useFigures() {
  return useQuery({
    queryKey: ["published"],
    queryFn: () => allPages((query) => api.GET("/api/v1/published", { params: { query } })),
    staleTime: Number.POSITIVE_INFINITY,
  });
}

export function useCurrentResults(selections: (SetupChoice & { benchmark: string[] })[]) {
  return useLive(["results", "current", selections], async () => {
    const lists = selections.map((each) => loadResults({ ...each, current: true }));
    return (await Promise.all(lists)).flat();
  });
}
