import { useMutation } from "@tanstack/react-query";
import { api } from "../api/client";
import { unwrap } from "../api/responses";
import type { Comparison, TableQuery } from "../api/types";
import { saveFile } from "../format/save";
import { useLive } from "../results/queries";

/** While only the order changes, the last table stays. */
export function useComparison(
  query: TableQuery,
  subject: object = { ...query, sort: undefined, descending: undefined },
) {
  return useLive(
    ["table", query],
    () => unwrap(api.GET("/api/v1/table", { params: { query } })) as Promise<Comparison>,
    [subject],
  );
}

/** Saves through the client, since a plain link cannot carry a private server's token. */
export function useSaveTable() {
  return useMutation({
    mutationFn: async ({ query, name }: { query: TableQuery; name: string }) =>
      saveFile(
        await unwrap(api.GET("/api/v1/table", { params: { query }, parseAs: "blob" })),
        name,
      ),
  });
}
