import { Alert, Button, Text } from "@mantine/core";
import type { ReactNode } from "react";
import { hasStatus } from "../api/responses";
import { Page } from "../components/Page";
import { usePapers } from "../papers/queries";
import { useLinkRefusal, useTokenRefused } from "./queries";
import { SignInForm } from "./SignInForm";
import { setToken } from "./token";

/** Asks for a token in place of the page where the server refuses reading. */
export function PrivateGate({ children }: { children: ReactNode }) {
  const readingRefused = hasStatus(usePapers().error, 401);
  const tokenRefused = useTokenRefused();
  const linkRefusal = useLinkRefusal();
  if (readingRefused && !tokenRefused) {
    return (
      <Page title="This server is private" lead="Reading its results needs a token.">
        <SignInForm />
      </Page>
    );
  }
  return (
    <>
      {linkRefusal && (
        <Alert color="yellow" title="The sign-in link was not used" mb="lg">
          <Text size="sm">{linkRefusal} Nothing has changed.</Text>
        </Alert>
      )}
      {tokenRefused && (
        <Alert color="yellow" title="The server does not accept your token" mb="lg">
          <Text size="sm">It may have been revoked, or belong to another server.</Text>
          <Button mt="sm" size="xs" variant="default" onClick={() => setToken(null)}>
            Forget this token
          </Button>
        </Alert>
      )}
      {readingRefused ? <SignInForm /> : children}
    </>
  );
}
