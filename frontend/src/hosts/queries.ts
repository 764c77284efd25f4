import { queryOptions, useQuery } from "@tanstack/react-query";
import { api } from "../api/client";
import { allPages, unwrap } from "../api/responses";
import { byName } from "../format/names";
import { pollEvery } from "../site/contents";
import { type HostRef, nameAmong } from "./options";

const allHosts = queryOptions({
  queryKey: ["hosts"],
  queryFn: () => allPages((query) => api.GET("/api/v1/hosts", { params: { query } })),
});

/** Gives a host a name that tells it from every other. */
export function useHostNames() {
  const hosts = useQuery({ ...allHosts, staleTime: 60_000 }).data ?? [];
  return (host: HostRef) => nameAmong(hosts, host);
}

/** The server's own, or with `reference` those that only reference runs name. */
export function useHosts({ reference = false } = {}) {
  return useQuery({
    ...allHosts,
    select: (hosts) =>
      hosts
        .filter((host) => Boolean(host.reference_label) === reference)
        .sort((a, b) => byName(a.name, b.name)),
    refetchInterval: pollEvery(3000),
  });
}

export function useHost(id: string) {
  return useQuery({
    queryKey: ["hosts", id],
    queryFn: () => unwrap(api.GET("/api/v1/hosts/{id}", { params: { path: { id } } })),
    refetchInterval: 10_000,
  });
}
