import {
  Anchor,
  Checkbox,
  Group,
  Paper,
  SimpleGrid,
  Stack,
  TagsInput,
  TextInput,
} from "@mantine/core";
import { useSet } from "@mantine/hooks";
import type { HostDetail } from "../api/types";
import { Note } from "../components/Note";
import { byName, groupBy, hasWords } from "../format/names";
import { plural } from "../format/numbers";
import { chosenPatterns, type Draft, itemsOf } from "./draft";
import { expand, toggle } from "./patterns";

interface Props {
  offered: HostDetail["benchmarks"];
  draft: Draft;
  onChange: (change: Draft) => void;
}

export function BenchmarkPicker({ offered, draft, onChange }: Props) {
  const [patterns, search] = [chosenPatterns(draft), draft.find ?? ""];
  const unfolded = useSet<string>();
  const ids = offered.map(({ id }) => id);
  const chosen = new Set(expand(patterns, ids));
  const found = offered
    .filter(({ id, summary, paper }) => hasWords(`${id} ${summary} ${paper ?? ""}`, search))
    .sort((a, b) => byName(a.id, b.id));
  const ticks = (changed: string[]) => ({
    checked: changed.every((id) => chosen.has(id)),
    onChange: ({ currentTarget }: { currentTarget: HTMLInputElement }) =>
      onChange({
        benchmarks: toggle(patterns, offered, changed, currentTarget.checked).join(","),
        typed: undefined,
      }),
  });

  return (
    <Stack gap="xs">
      <SimpleGrid cols={{ base: 1, sm: 2 }} spacing="xl" verticalSpacing="xs">
        <TextInput
          type="search"
          label="Find in the catalogue"
          placeholder="A curve, a method or a paper"
          value={search}
          onChange={(event) => onChange({ find: event.currentTarget.value || undefined })}
          onKeyDown={(event) => event.key === "Enter" && event.preventDefault()}
        />
        <TagsInput
          label="Benchmarks"
          placeholder="Ids, or patterns such as ted256189.*"
          splitChars={[",", " "]}
          // A new tag would move whatever the click that blurs the field is aimed at.
          acceptValueOnBlur={false}
          value={itemsOf(draft.benchmarks ?? "")}
          onChange={(tags) => onChange({ benchmarks: tags.join(",") })}
          searchValue={draft.typed ?? ""}
          onSearchChange={(typed) => onChange({ typed: typed || undefined })}
        />
      </SimpleGrid>
      <Paper withBorder p="sm" mah={320} style={{ overflowY: "auto" }}>
        <SimpleGrid cols={{ base: 1, sm: 2, md: 3 }} spacing="xs">
          {found.length === 0 && <Note>No benchmark fits the search.</Note>}
          {[...groupBy(found, ({ curve }) => curve)].map(([curve, group]) => {
            const all = ticks(group.map(({ id }) => id));
            const open = search !== "" || unfolded.has(curve);
            const count = group.filter(({ id }) => chosen.has(id)).length;
            return (
              <div key={curve} style={{ gridColumn: open ? "1 / -1" : undefined }}>
                <Group gap="sm">
                  <Checkbox
                    {...all}
                    fw={600}
                    label={curve}
                    indeterminate={!all.checked && count > 0}
                  />
                  {search === "" && (
                    <Anchor
                      component="button"
                      type="button"
                      size="xs"
                      aria-expanded={open}
                      onClick={() => (open ? unfolded.delete(curve) : unfolded.add(curve))}
                    >
                      {open ? "Hide" : "Show"} {plural(group.length, "benchmark")}
                    </Anchor>
                  )}
                  {count > 0 && <Note size="xs">{count} chosen</Note>}
                </Group>
                {open && (
                  <SimpleGrid cols={{ base: 1, sm: 2, md: 3 }} spacing={6} mt={6} ml="xl">
                    {group.map(({ id, summary, available, reason }) => (
                      <Checkbox
                        key={id}
                        {...ticks([id])}
                        size="xs"
                        title={summary}
                        label={id}
                        description={!available && `Unavailable. ${reason ?? ""}`}
                      />
                    ))}
                  </SimpleGrid>
                )}
              </div>
            );
          })}
        </SimpleGrid>
      </Paper>
      <Note size="xs">
        {chosen.size} of {ids.length} chosen
      </Note>
    </Stack>
  );
}
