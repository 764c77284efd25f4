import { Checkbox, Group, SimpleGrid, Stack } from "@mantine/core";
import type { Host } from "../api/types";
import { Choice, type Option } from "../components/Choice";
import { Note } from "../components/Note";
import { plural } from "../format/numbers";
import { hostOptions, nameAmong } from "../hosts/options";
import { stateOf } from "../hosts/readiness";
import { type Draft, fansOut, itemsOf } from "./draft";
import { chosenHosts, featureChoices, hostFault, referencesOf } from "./targets";

const WAYS: Option[] = [
  ["hosts", "Several hosts"],
  ["features", "Every host with given CPU features"],
];

interface Props {
  hosts: Host[];
  draft: Draft;
  onChange: (change: Draft) => void;
}

/** Those that take jobs, and any other that the form still names. */
function offered(hosts: Host[], draft: Draft): Option[] {
  const listed = hosts.filter((host) => host.takes_jobs || referencesOf(draft).includes(host.id));
  return hostOptions(listed, (host) => ` (${stateOf(host).label})`);
}

export function HostChoice({ hosts, draft, onChange }: Props) {
  const ids = chosenHosts(draft, hosts).map(({ id }) => id);
  const way = (["features", "hosts"] as const).find((each) => draft[each] !== undefined);
  const options = offered(hosts, draft);
  return (
    <Choice
      label="Host"
      value={way ?? draft.host}
      error={way ? undefined : hostFault(draft, hosts)}
      options={[...(options.length > 1 || fansOut(draft) ? WAYS : []), ...options]}
      onChange={(value) =>
        onChange({
          host: value === "hosts" || value === "features" ? undefined : value,
          hosts: value === "hosts" ? ids.join(",") : undefined,
          features: value === "features" ? "" : undefined,
        })
      }
    />
  );
}

export function SeveralHosts({ hosts, draft, onChange }: Props) {
  const chosen = chosenHosts(draft, hosts);
  const none = chosen.length === 0;
  return (
    <Stack gap={0}>
      {draft.features === undefined ? (
        <Checkbox.Group
          label="Hosts"
          value={referencesOf(draft).filter((id) => hosts.some((host) => host.id === id))}
          error={hostFault(draft, hosts) ?? (none && "Choose at least one host.")}
          onChange={(ids) => onChange({ hosts: ids.join(",") })}
        >
          <SimpleGrid
            cols={{ base: 1, sm: 2, md: 3 }}
            spacing="xs"
            my={6}
            p={2}
            mah={260}
            style={{ overflowY: "auto" }}
          >
            {offered(hosts, draft).map(([id, label]) => (
              <Checkbox key={id} value={id} label={label} />
            ))}
          </SimpleGrid>
        </Checkbox.Group>
      ) : (
        <Checkbox.Group
          label="CPU features"
          value={itemsOf(draft.features)}
          error={none && "No enrolled host has all of these features."}
          onChange={(names) => onChange({ features: names.join(",") })}
        >
          <Group gap="0.5rem 1.5rem" my={6}>
            {featureChoices(draft, hosts).map((name) => (
              <Checkbox key={name} value={name} label={name} />
            ))}
          </Group>
        </Checkbox.Group>
      )}
      {!none && (
        <Note size="xs">
          {plural(chosen.length, "job")}, for{" "}
          {chosen.map((host) => nameAmong(hosts, host)).join(", ")}. The form offers only the suites
          and toolchains that each of them has.
        </Note>
      )}
    </Stack>
  );
}
