import { api } from "../api/client";
import { allPages, unwrap } from "../api/responses";
import { useLive } from "../results/queries";

export const RUNS_SHOWN = 200;

export function useProjects() {
  return useLive(["projects"], () =>
    allPages((query) => api.GET("/api/v1/projects", { params: { query } })),
  );
}

export function useProjectHistory(name: string, threshold?: number) {
  const params = { path: { name }, query: { threshold, limit: RUNS_SHOWN } };
  return useLive(
    ["project", params],
    () => unwrap(api.GET("/api/v1/projects/{name}/history", { params })),
    ["project", name],
  );
}
