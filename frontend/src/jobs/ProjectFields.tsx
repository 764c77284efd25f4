import { SimpleGrid, TextInput } from "@mantine/core";
import { AmountField } from "../components/AmountField";
import type { Draft } from "./draft";

interface Props {
  draft: Draft;
  onChange: (change: Draft) => void;
}

const FIELDS = [
  ["revision", "Revision", "A branch, a tag or a commit", "The default branch"],
  ["baseline", "Baseline", "Another, to measure in pairs with it", "None"],
  ["benchmarks", "Benchmarks", "Ids or patterns, with commas between", "All of the project's"],
] as const;

export function ProjectFields({ draft, onChange }: Props) {
  return (
    <SimpleGrid cols={{ base: 2, sm: 4 }} spacing="sm">
      {FIELDS.map(([field, label, description, placeholder]) => (
        <TextInput
          key={field}
          label={label}
          description={description}
          inputWrapperOrder={["label", "input", "description", "error"]}
          placeholder={placeholder}
          value={draft[field] ?? ""}
          onChange={(event) => onChange({ [field]: event.currentTarget.value.trim() || undefined })}
        />
      ))}
      {draft.baseline && (
        <AmountField
          label="Threshold in percent"
          description="The slowdown that is tolerated"
          value={draft.threshold}
          onChange={(threshold) => onChange({ threshold })}
        />
      )}
    </SimpleGrid>
  );
}
