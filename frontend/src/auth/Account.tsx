import { Button, Modal, Text } from "@mantine/core";
import { useDisclosure } from "@mantine/hooks";
import { useSession, useTokenRefused } from "./queries";
import { SignInForm } from "./SignInForm";
import { setToken, useToken } from "./token";

export function Account() {
  const refused = useTokenRefused();
  const signedIn = useToken() !== null && !refused;
  const session = useSession();
  const [opened, { open, close }] = useDisclosure();
  return (
    <>
      {session && (
        <Text size="sm" c="dimmed" truncate maw={220} visibleFrom="sm">
          {session.name === session.role ? session.name : `${session.name} (${session.role})`}
        </Text>
      )}
      <Button size="xs" variant="default" onClick={signedIn ? () => setToken(null) : open}>
        {signedIn ? "Sign out" : "Sign in"}
      </Button>
      <Modal
        opened={opened}
        onClose={close}
        title="Sign in"
        closeButtonProps={{ "aria-label": "Close" }}
      >
        <SignInForm onSignedIn={close} />
      </Modal>
    </>
  );
}
