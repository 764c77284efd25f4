import { TextLink } from "../components/TextLink";
import type { HostRef } from "./options";
import { useHostNames } from "./queries";

export function HostLink({ host }: { host: HostRef }) {
  return (
    <TextLink to="/hosts/$hostId" params={{ hostId: host.id }}>
      {useHostNames()(host)}
    </TextLink>
  );
}
