import { api } from "../api/client";
import { allPages } from "../api/responses";
import { useLive } from "../results/queries";
import type { SetupChoice } from "../setups/choice";

export function useClaims(filters: SetupChoice & { paper?: string }) {
  return useLive(["claims", filters], () =>
    allPages((page) => api.GET("/api/v1/claims", { params: { query: { ...filters, ...page } } })),
  );
}
