import { api } from "../api/client";
import { allPages } from "../api/responses";
import { useLive } from "../results/queries";

export function useSetups() {
  return useLive(["setups"], () =>
    allPages((query) => api.GET("/api/v1/setups", { params: { query } })),
  );
}
