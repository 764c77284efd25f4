import { queryClient } from "../api/client";
import { checkToken, LINK_REFUSAL } from "./queries";
import { isSendable, tokenInLink } from "./signInLink";
import { getToken, setToken } from "./token";

/** Signs in from `#token=`, and takes the secret out of the address bar and the tab's history. */
export async function takeTokenFromAddress(): Promise<void> {
  const token = tokenInLink(location.hash);
  if (token === null) return;
  history.replaceState(history.state, "", location.pathname + location.search);
  try {
    // With no token to lose, the first requests need not wait for the check.
    setToken(getToken() === null && isSendable(token) ? token : await checkToken(token));
  } catch (refusal) {
    queryClient.setQueryData(LINK_REFUSAL, (refusal as Error).message);
  }
}
