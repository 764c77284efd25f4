import { skipToken, useMutation, useQuery } from "@tanstack/react-query";
import { api, SESSION } from "../api/client";
import { hasStatus, unwrap } from "../api/responses";
import { isSendable, tokenInLink } from "./signInLink";
import { getToken, setToken } from "./token";

export const LINK_REFUSAL = ["link refusal"];

/** Reading may need no token, so only asking shows that one has been revoked. */
function useSessionQuery() {
  return useQuery({
    queryKey: SESSION,
    queryFn: () => (getToken() ? unwrap(api.GET("/api/v1/session")) : null),
    refetchInterval: ({ state }) => !hasStatus(state.error, 401) && 10_000,
    refetchIntervalInBackground: true,
  });
}

/** Whether the server has turned down the token that this browser holds. */
export function useTokenRefused(): boolean {
  return hasStatus(useSessionQuery().error, 401);
}

export function useSession() {
  const { data, error } = useSessionQuery();
  return hasStatus(error, 401) ? null : data;
}

export function useMaySubmit(): boolean {
  const role = useSession()?.role;
  return role === "admin" || role === "submitter";
}

/** Why the last sign-in link was not used. */
export function useLinkRefusal() {
  return useQuery<string>({ queryKey: LINK_REFUSAL, queryFn: skipToken }).data;
}

/** The token, once the server has accepted it. */
export async function checkToken(token: string): Promise<string> {
  if (!isSendable(token)) throw new Error("That is not a token. Paste it again.");
  await unwrap(api.GET("/api/v1/session", { headers: { Authorization: `Bearer ${token}` } }));
  return token;
}

/** Keeps a pasted token or sign-in link. */
export function useSignIn() {
  return useMutation({
    mutationFn: (pasted: string) => checkToken(tokenInLink(pasted) ?? pasted.trim()),
    onSuccess: setToken,
  });
}
