import { Button, Group, Paper, SimpleGrid, Stack } from "@mantine/core";
import { Choice } from "../components/Choice";
import { Disclosure } from "../components/Disclosure";
import { PatternField } from "../components/PatternField";
import { type Choices, type Filter, filtersOf } from "./filters";
import { Presets } from "./Presets";
import { PRESETS } from "./presets";
import { questionOf, type View } from "./view";

interface Props {
  choices: Choices;
  /** As the address has it, and with its defaults filled in. */
  search: View;
  view: View;
  onChange: (change: View) => void;
  onToggle: (change: View) => void;
  onClear: () => void;
}

export const GRID = { cols: { base: 2, md: 4 }, spacing: "sm", verticalSpacing: "xs" };

export function Controls({ choices, search, view, onChange, onToggle, onClear }: Props) {
  const { first, more } = filtersOf(view, choices);
  const control = ({ name, choose, ...filter }: Filter) => (
    <Choice key={name} {...filter} onChange={(value) => onChange(choose(value))} />
  );
  const active: [words: string, undo: View][] = more
    .filter(({ name }) => search[name] !== undefined)
    .map(({ name, label, options, value }) => [
      `${label}: ${new Map(options).get(value ?? "") ?? value}`,
      { [name]: undefined },
    ]);
  if (view.benchmark) active.push([`Ids: ${view.benchmark}`, { benchmark: undefined }]);
  if (view.run) active.push([`Only the run ${view.run.slice(0, 8)}`, { run: undefined }]);

  return (
    <Paper component="search" aria-label="What to compare" withBorder p={{ base: "sm", sm: "lg" }}>
      <Stack gap="sm">
        <Presets search={search} presets={PRESETS} />
        <SimpleGrid {...GRID}>{first.map(control)}</SimpleGrid>
        <Disclosure label="More filters" open={view.more} onToggle={(more) => onToggle({ more })}>
          <SimpleGrid {...GRID}>
            {more.map(control)}
            <PatternField
              label="Ids or patterns"
              placeholder="*.ladder*"
              value={view.benchmark}
              onChange={(benchmark) => onChange({ benchmark })}
            />
          </SimpleGrid>
        </Disclosure>
        {Object.values(questionOf(search)).some((value) => value !== undefined) && (
          <Group gap={6} role="group" aria-label="Active filters">
            {active.map(([words, undo]) => (
              <Button
                key={words}
                size="compact-xs"
                variant="light"
                fw={500}
                maw="min(100%, 24rem)"
                title={words}
                rightSection={
                  <span role="img" aria-label="Remove">
                    ×
                  </span>
                }
                onClick={() => onChange(undo)}
              >
                <span style={{ overflow: "hidden", textOverflow: "ellipsis", lineHeight: 1.5 }}>
                  {words}
                </span>
              </Button>
            ))}
            <Button size="compact-xs" variant="default" fw={500} onClick={onClear}>
              Clear the filters
            </Button>
          </Group>
        )}
      </Stack>
    </Paper>
  );
}
