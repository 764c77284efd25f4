import type { RegressionCheck } from "../api/types";
import { Facts } from "../components/Facts";

const shown = (value: string | null) =>
  value?.replace(/\b([0-9a-f]{12})[0-9a-f]{52}\b/g, "$1") ?? "none";

export function Differences({ differences }: { differences: RegressionCheck["environment"] }) {
  return (
    <Facts
      facts={differences.map(({ name, baseline, candidate }) => [
        name,
        `${shown(baseline)} → ${shown(candidate)}`,
      ])}
    />
  );
}
