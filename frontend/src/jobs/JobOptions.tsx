import { Checkbox, Group, SimpleGrid, TextInput } from "@mantine/core";
import type { Host } from "../api/types";
import { AmountField } from "../components/AmountField";
import { Choice, named } from "../components/Choice";
import { chosenToolchains, type Draft, sharedCoreTypes, sharedToolchains } from "./draft";

const CONTROLS = { turbo: "Turbo", smt: "SMT" } as const;
const LIMITS = [
  ["budget", "Budget in seconds", "The most to spend on waiting and extra launches"],
  ["timeout", "Job time-out", "Seconds until the job fails"],
  ["benchmark_timeout", "Kernel time-out", "Seconds that a kernel may take to answer"],
] as const;

interface Props {
  hosts: Host[];
  draft: Draft;
  onChange: (change: Draft) => void;
}

function commandsOf(toolchain: string, hosts: Host[]): string {
  const commands = hosts
    .flatMap((host) => host.toolchains.filter(({ name }) => name === toolchain))
    .map(({ compiler, flags }) => [compiler, ...flags].join(" "));
  return [...new Set(commands)].join("\n");
}

export function JobOptions({ hosts, draft, onChange }: Props) {
  const toolchains = chosenToolchains(draft, hosts);
  const offered = sharedToolchains(hosts);
  const coreTypes = sharedCoreTypes(hosts);
  const remedy =
    offered.length > 0 ? "Choose at least one toolchain." : "These hosts share no toolchain.";
  return (
    <>
      <Checkbox.Group
        label="Toolchains"
        value={toolchains}
        error={toolchains.length === 0 && remedy}
        onChange={(names) => onChange({ toolchains: names.join(",") })}
      >
        <Group gap="0.5rem 1.5rem" my={6}>
          {offered.map((name) => (
            <Checkbox key={name} value={name} label={name} title={commandsOf(name, hosts)} />
          ))}
        </Group>
      </Checkbox.Group>
      <SimpleGrid cols={{ base: 2, sm: 4 }} spacing="sm">
        {LIMITS.map(([limit, label, description]) => (
          <AmountField
            key={limit}
            label={label}
            description={description}
            value={draft[limit]}
            onChange={(seconds) => onChange({ [limit]: seconds })}
          />
        ))}
        {!draft.project && (
          <TextInput
            label="Revision"
            placeholder="Optional"
            value={draft.revision ?? ""}
            onChange={(event) => onChange({ revision: event.currentTarget.value || undefined })}
          />
        )}
        {(["turbo", "smt"] as const).map((control) => (
          <Choice
            key={control}
            label={CONTROLS[control]}
            none="As it is"
            options={["off", "on"].map(named)}
            value={draft[control]}
            onChange={(value) => onChange({ [control]: value })}
          />
        ))}
        {coreTypes.length > 1 && (
          <Choice
            label="Core type"
            none="Default"
            options={coreTypes.map(named)}
            value={coreTypes.find((type) => type === draft.core_type)}
            onChange={(core_type) => onChange({ core_type })}
          />
        )}
      </SimpleGrid>
      <Checkbox
        label="Go on past the budget until no result is contended"
        checked={draft.until_quiet ?? true}
        onChange={(event) =>
          onChange({ until_quiet: event.currentTarget.checked ? undefined : false })
        }
      />
      <Checkbox
        label="Explain: record each kernel's instruction mix and functions"
        checked={draft.explain ?? false}
        onChange={(event) => onChange({ explain: event.currentTarget.checked || undefined })}
      />
      <Checkbox
        label="Fail unless the host proves these settings and has a cycle counter"
        checked={draft.strict ?? false}
        onChange={(event) => onChange({ strict: event.currentTarget.checked || undefined })}
      />
    </>
  );
}
