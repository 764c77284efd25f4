import type { Difference } from "../api/types";
import { Facts } from "../components/Facts";

const shown = (value: string | null) =>
  value?.replace(/\b([0-9a-f]{12})[0-9a-f]{52}\b/g, "$1") ?? "none";

export const describeDifference = ({ baseline, candidate }: Difference) =>
  `${shown(baseline)} → ${shown(candidate)}`;

export function Differences({ differences }: { differences: Difference[] }) {
  return <Facts facts={differences.map((each) => [each.name, describeDifference(each)])} />;
}
