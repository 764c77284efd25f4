import { Alert } from "@mantine/core";
import { usePauseSeconds } from "../api/pause";
import { plural } from "../format/numbers";

export function PauseNotice() {
  const seconds = usePauseSeconds();
  if (seconds === undefined) return null;
  return (
    <Alert color="yellow" role="status" title="Too many requests" mb="lg">
      The server asked this browser to wait for {plural(seconds, "second")}. The page then carries
      on by itself.
    </Alert>
  );
}
