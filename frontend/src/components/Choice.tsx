import { NativeSelect } from "@mantine/core";
import { byName } from "../format/names";

export type Option = [value: string, label: string];

export const named = (name: string): Option => [name, name];

/** Each value once, in the order of the labels. */
export const inOrder = (options: Option[]): Option[] =>
  [...new Map(options)].sort(([, a], [, b]) => byName(a, b));

interface Props {
  label: string;
  value: string | undefined;
  options: Option[];
  /** The label of choosing nothing. Without it, a choice is required. */
  none?: string;
  /** The options speak for themselves, so only a screen reader gets the label. */
  bare?: boolean;
  error?: string;
  onChange: (value: string | undefined) => void;
}

export function Choice({ label, value, options, none, bare, error, onChange }: Props) {
  const labels = new Map(none ? [["", none], ...options] : options);
  // A shared link may name a value that this server lacks: show it, so that it can be undone.
  if (value && !labels.has(value)) labels.set(value, value);
  return (
    <NativeSelect
      {...(bare ? { "aria-label": label } : { label })}
      value={value ?? ""}
      error={error}
      data={[...labels].map(([value, label]) => ({ value, label }))}
      onChange={(event) => onChange(event.currentTarget.value || undefined)}
    />
  );
}
