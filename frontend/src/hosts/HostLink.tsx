import { TextLink } from "../components/TextLink";
import { isSite } from "../site/contents";
import type { HostRef } from "./options";
import { useHostNames } from "./queries";

export function HostLink({ host }: { host: HostRef }) {
  const name = useHostNames()(host);
  if (isSite) return name;
  return (
    <TextLink to="/hosts/$hostId" params={{ hostId: host.id }}>
      {name}
    </TextLink>
  );
}
