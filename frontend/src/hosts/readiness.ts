import type { Host } from "../api/types";
import type { Term } from "../components/Tag";

/** An idle worker sends nothing, so no state promises that it is still there. */
export function stateOf(host: Host): Term {
  if (host.imported)
    return { label: "imported", meaning: "A machine that a file of others' figures names." };
  if (!host.enrolled)
    return { label: "not enrolled", meaning: "It has no worker, and takes no jobs." };
  if (host.obstacle) return { label: "cannot measure", color: "red", meaning: host.obstacle };
  if (host.running > 0) return { label: "measuring", color: "blue" };
  if (host.queued === 0)
    return { label: "idle", color: "teal", meaning: "It is enrolled, and has no job." };
  return {
    label: "waiting",
    color: "yellow",
    meaning: "Its worker has not taken the next job yet.",
  };
}
