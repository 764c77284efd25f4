import type { Host } from "../api/types";
import { inOrder, type Option } from "../components/Choice";

export const hostOptions = (hosts: Host[]): Option[] =>
  inOrder(hosts.map(({ id, name, processor }) => [id, `${name}: ${processor.name}`]));
