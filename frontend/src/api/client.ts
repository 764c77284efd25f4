import { QueryClient } from "@tanstack/react-query";
import createClient from "openapi-fetch";
import { getToken } from "../auth/token";
import { isSite } from "../site/contents";
import { pauseOver, pauseReading, secondsToWait } from "./pause";
import { withReference } from "./reference";
import { hasStatus, isTransient } from "./responses";
import type { paths } from "./schema";

export const SESSION = ["session"];

export const api = createClient<paths>(
  isSite ? { fetch: async (request) => (await import("../site/answer")).answer(request) } : {},
);

api.use({
  async onRequest({ request }) {
    if (request.method === "GET") await pauseOver();
    const token = getToken();
    if (token && !request.headers.has("Authorization")) {
      request.headers.set("Authorization", `Bearer ${token}`);
    }
    return request.method === "GET" ? new Request(withReference(request.url), request) : request;
  },
  onResponse({ request, response, schemaPath }) {
    if (response.status === 401 && getToken() && schemaPath !== "/api/v1/session") {
      void queryClient.invalidateQueries({ queryKey: SESSION }, { cancelRefetch: false });
    }
    // A refused job is another matter: its host's queue may be full, and the form says so.
    if (response.status === 429 && request.method === "GET") {
      pauseReading(secondsToWait(response.headers.get("Retry-After")));
    }
  },
});

export const queryClient = new QueryClient({
  defaultOptions: {
    // A browser on a network without internet may call itself offline, yet reach the server.
    queries: {
      networkMode: "always",
      retry: (failures, error) => hasStatus(error, 429) || (failures < 2 && isTransient(error)),
    },
    mutations: { networkMode: "always" },
  },
});
