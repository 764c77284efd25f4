import { useQuery } from "@tanstack/react-query";
import { api } from "../api/client";
import { allPages, unwrap } from "../api/responses";
import { byName } from "../format/names";

export function useHosts() {
  return useQuery({
    queryKey: ["hosts"],
    queryFn: () => allPages((query) => api.GET("/api/v1/hosts", { params: { query } })),
    select: (hosts) => hosts.toSorted((a, b) => byName(a.name, b.name)),
    refetchInterval: 3000,
  });
}

export function useHost(id: string) {
  return useQuery({
    queryKey: ["hosts", id],
    queryFn: () => unwrap(api.GET("/api/v1/hosts/{id}", { params: { path: { id } } })),
    refetchInterval: 10_000,
  });
}
