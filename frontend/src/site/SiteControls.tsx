import { Paper, SimpleGrid, Stack } from "@mantine/core";
import { GRID } from "../compare/Controls";
import { type Choices, filtersOf } from "../compare/filters";
import { Presets } from "../compare/Presets";
import { PRESETS } from "../compare/presets";
import { ANY, measuredProcessors, questionOf, toQuery, type View } from "../compare/view";
import { Choice } from "../components/Choice";
import { Note } from "../components/Note";
import { offersTable, site } from "./contents";

interface Props {
  choices: Choices;
  search: View;
  /** Fills in the defaults. */
  complete: (search: View) => View;
  onChange: (search: View) => void;
}

/** Compare's controls, as far as the site has their answers. */
export function SiteControls({ choices, search, complete, onChange }: Props) {
  const isOffered = (view: View) => offersTable(toQuery(complete(view)));
  const { curve, operation, processor, baseline, ...others } = questionOf(search);
  const isPlain = Object.values(others).every((value) => value === undefined);
  const named: [string, View][] = [
    ...site.views.map(({ title }, index): [string, View] => [title, { table: index + 1 }]),
    ["By curve and operation", {}],
    ...PRESETS.filter(([, preset]) => isOffered({ processor, ...preset })),
  ];
  const filters = filtersOf(complete(search), choices).first.flatMap(
    ({ name, choose, options, ...filter }) => {
      const after = (value?: string) => ({ curve, operation, processor, ...choose(value) });
      const offered = options.filter(([value]) => isOffered(after(value)));
      const isMoot =
        name === "processor"
          ? measuredProcessors(choices.setups) < 2 && (processor ?? ANY) === ANY
          : offered.length === 0;
      if (isMoot) return [];
      const change = (value?: string) => onChange({ ...after(value), chart: search.chart });
      return <Choice key={name} {...filter} options={offered} onChange={change} />;
    },
  );
  return (
    <Paper component="search" aria-label="What to compare" withBorder p={{ base: "sm", sm: "lg" }}>
      <Stack gap="sm">
        <Presets search={isPlain ? { processor } : search} presets={named} />
        {isPlain && <SimpleGrid {...GRID}>{filters}</SimpleGrid>}
        {search.table && (
          <Note>
            The nearest view of “{site.views[search.table - 1]?.title}” in the artifact's folder
            tables/.
          </Note>
        )}
        {search.run && <Note>Only the run {search.run.slice(0, 8)}.</Note>}
      </Stack>
    </Paper>
  );
}
