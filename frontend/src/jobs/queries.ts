import { useInfiniteQuery, useMutation, useQuery, useQueryClient } from "@tanstack/react-query";
import { useRef } from "react";
import { api } from "../api/client";
import { allPages, unwrap } from "../api/responses";
import type { Host, Job, JobRequest, LogLine } from "../api/types";
import { type FanOutRequest, fansOut } from "./draft";
import { isActive } from "./states";
import { sharedBenchmarks } from "./targets";

const LIVE_INTERVAL = 1000;
const JOBS_AT_ONCE = 20;

export function useJobs(host?: string) {
  return useInfiniteQuery({
    queryKey: ["jobs", "list", host],
    queryFn: ({ pageParam: cursor }) =>
      unwrap(api.GET("/api/v1/jobs", { params: { query: { host, limit: JOBS_AT_ONCE, cursor } } })),
    initialPageParam: undefined as string | undefined,
    getNextPageParam: (page) => page.next,
    select: ({ pages }) => pages.flatMap((page) => page.items),
    refetchInterval: 3000,
  });
}

/** The running jobs, then the newest waiting ones in the order of their turn. */
export function useQueue(host: string) {
  const inState = async (state: Job["state"]) => {
    const query = { host, state, limit: JOBS_AT_ONCE };
    return (await unwrap(api.GET("/api/v1/jobs", { params: { query } }))).items;
  };
  return useQuery({
    queryKey: ["jobs", "queue", host],
    queryFn: async () => {
      // A job that starts between the two requests is in both answers, and never in neither.
      const queued = await inState("queued");
      const running = await inState("running");
      const waiting = queued.filter(({ id }) => !running.some((job) => job.id === id));
      return [...running, ...waiting.reverse()];
    },
    refetchInterval: 3000,
  });
}

export function useJob(id: string) {
  return useQuery({
    queryKey: ["job", id],
    queryFn: () => unwrap(api.GET("/api/v1/jobs/{id}", { params: { path: { id } } })),
    refetchInterval: ({ state }) => (state.data && isActive(state.data) ? LIVE_INTERVAL : false),
  });
}

/** Asks only for lines after those it has. The job's end changes the key, so no line is missed. */
export function useJobLog(job: Job) {
  const live = isActive(job);
  return useQuery({
    queryKey: ["job", job.id, "log", { live }],
    queryFn: async ({ client, queryKey }): Promise<LogLine[]> => {
      const known = client.getQueryData<LogLine[]>(queryKey) ?? [];
      const added = await allPages(({ limit, cursor = known.at(-1)?.line.toString() }) =>
        api.GET("/api/v1/jobs/{id}/log", {
          params: { path: { id: job.id }, query: { limit, cursor } },
        }),
      );
      return [...known, ...added];
    },
    placeholderData: (previous) => previous,
    refetchInterval: live && LIVE_INTERVAL,
  });
}

export function useSharedBenchmarks(hosts: Host[]) {
  const ids = hosts.map(({ id }) => id);
  return useQuery({
    queryKey: ["hosts", "shared benchmarks", ids],
    queryFn: () =>
      Promise.all(
        ids.map((id) => unwrap(api.GET("/api/v1/hosts/{id}", { params: { path: { id } } }))),
      ),
    select: sharedBenchmarks,
    refetchInterval: 10_000,
  });
}

// Not randomUUID, which a page served without TLS lacks.
const newKey = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

/** Until a request succeeds, sending it again keeps its key, so a lost answer queues nothing twice. */
export function useSubmitJobs() {
  const client = useQueryClient();
  const keys = useRef(new Map<string, string>()).current;
  return useMutation({
    mutationFn: async (body: JobRequest & FanOutRequest): Promise<Job[]> => {
      const key = keys.get(JSON.stringify(body)) ?? newKey();
      keys.set(JSON.stringify(body), key);
      const options = { body, params: { header: { "Idempotency-Key": key } } };
      if (fansOut(body)) return (await unwrap(api.POST("/api/v1/jobs/fan-out", options))).jobs;
      return [await unwrap(api.POST("/api/v1/jobs", options))];
    },
    onSuccess: () => {
      keys.clear();
      void client.invalidateQueries({ queryKey: ["jobs"] });
    },
  });
}

export function useCancelJob(id: string) {
  const client = useQueryClient();
  return useMutation({
    mutationFn: () => unwrap(api.POST("/api/v1/jobs/{id}/cancel", { params: { path: { id } } })),
    onSettled: () => client.invalidateQueries({ queryKey: ["job", id] }),
  });
}
