import { Alert } from "@mantine/core";
import type { Comparison } from "../api/types";

export function Cautions({ table: { cautions } }: { table: Comparison }) {
  if (cautions.length === 0) return null;
  return (
    <Alert color="yellow" role="note" aria-label="Cautions" px="sm" py={6}>
      {cautions.map((caution) => (
        <div key={caution}>{caution}</div>
      ))}
    </Alert>
  );
}
