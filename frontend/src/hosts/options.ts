import type { Host } from "../api/types";
import { inOrder, type Option } from "../components/Choice";

export type HostRef = Pick<Host, "id" | "name">;

/** With the start of its id, where another host has its name. */
export function nameAmong(hosts: HostRef[], { id, name }: HostRef): string {
  const isShared = hosts.some((other) => other.name === name && other.id !== id);
  return isShared ? `${name} (${id.slice(0, 8)})` : name;
}

export const hostOptions = (hosts: Host[], remark = (_: Host) => ""): Option[] =>
  inOrder(
    hosts.map((host) => [
      host.id,
      `${nameAmong(hosts, host)}: ${host.processor.name}${remark(host)}`,
    ]),
  );
