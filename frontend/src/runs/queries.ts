import { useInfiniteQuery, useMutation } from "@tanstack/react-query";
import { api } from "../api/client";
import { unwrap } from "../api/responses";
import { saveFile } from "../format/save";
import { loadResults, useLive } from "../results/queries";
import { pollEvery } from "../site/contents";

/** A run never changes, but it may be retracted. */
export function useRun(id: string) {
  return useLive(["run", id], () =>
    unwrap(api.GET("/api/v1/runs/{id}/header", { params: { path: { id } } })),
  );
}

export function useRunResults(run: string, benchmark: string[]) {
  const subject = ["run", run, "results"];
  return useLive([...subject, benchmark], () => loadResults({ run, benchmark }), subject);
}

/** Saves the record through the client, since a plain link cannot carry a private server's token. */
export function useSaveRecord(id: string) {
  return useMutation({
    mutationFn: () =>
      unwrap(api.GET("/api/v1/runs/{id}", { params: { path: { id } }, parseAs: "blob" })),
    onSuccess: (record) => saveFile(record, `run-${id}.json`),
  });
}

export function useRuns(limit: number, host?: string) {
  return useInfiniteQuery({
    queryKey: ["runs", { limit, host }],
    queryFn: ({ pageParam: cursor }) =>
      unwrap(api.GET("/api/v1/runs", { params: { query: { limit, host, cursor } } })),
    initialPageParam: undefined as string | undefined,
    getNextPageParam: (page) => page.next,
    select: ({ pages }) => pages.flatMap((page) => page.items),
    refetchInterval: pollEvery(3000),
  });
}
