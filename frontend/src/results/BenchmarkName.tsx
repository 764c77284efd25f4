import { Text } from "@mantine/core";
import type { ResultSummary } from "../api/types";
import { Id } from "../components/Id";
import { traits } from "./describe";

export function BenchmarkName({ name, result }: { name: string; result?: ResultSummary }) {
  return (
    <>
      <Text size="sm" fw={600}>
        <Id>{name}</Id>
      </Text>
      {result?.entry && (
        <>
          <Text size="xs">{result.entry.summary}</Text>
          <Text size="xs" c="dimmed">
            {traits(result).join(" · ")}
          </Text>
        </>
      )}
    </>
  );
}
