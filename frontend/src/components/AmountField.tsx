import { TextInput } from "@mantine/core";
import { useEffect, useState } from "react";
import { readAmount } from "../format/numbers";

const ADVICE = "Write a number such as 1200, 1,200 or 1.5.";

interface Props {
  label: string;
  description?: string;
  value: number | undefined;
  onChange: (amount: number | undefined) => void;
}

/** Keeps what was typed, and stops the form where that is not plainly a number. */
export function AmountField({ label, description, value, onChange }: Props) {
  const [typed, setTyped] = useState(value?.toString() ?? "");
  useEffect(() => {
    if (value !== undefined) setTyped((old) => (readAmount(old) === value ? old : String(value)));
  }, [value]);
  const isUnreadable = typed.trim() !== "" && readAmount(typed) === undefined;
  return (
    <TextInput
      ref={(input) => input?.setCustomValidity(isUnreadable ? ADVICE : "")}
      label={label}
      description={description}
      inputWrapperOrder={["label", "input", "description", "error"]}
      inputMode="decimal"
      placeholder={value === undefined ? "Default" : String(value)}
      value={typed}
      error={isUnreadable && ADVICE}
      onChange={({ currentTarget }) => {
        setTyped(currentTarget.value);
        onChange(readAmount(currentTarget.value));
      }}
    />
  );
}
