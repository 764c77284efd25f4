import { Group, Stack } from "@mantine/core";
import { getRouteApi } from "@tanstack/react-router";
import { combine } from "../api/combine";
import type { Comparison, Curve, Paper, Setup, TableQuery } from "../api/types";
import { cellsOf } from "../compare/cells";
import { useComparison } from "../compare/queries";
import { ANY, listed } from "../compare/view";
import { Empty } from "../components/Empty";
import { Loaded } from "../components/Loaded";
import { Note } from "../components/Note";
import { Page } from "../components/Page";
import { TextLink } from "../components/TextLink";
import { joined } from "../format/names";
import { usePapers } from "../papers/queries";
import { Glossary } from "../results/Glossary";
import { useCurves } from "../results/queries";
import { useSetups } from "../setups/queries";
import { SetupFilters } from "../setups/SetupFilters";
import { isSite } from "../site/contents";
import { classesOf } from "./classes";
import { Implementations } from "./Implementations";
import { findCurve, OPERATIONS, plain } from "./names";
import { Provenance } from "./Provenance";
import { SettingChoice } from "./SettingChoice";
import { measuredIn, type ShownSetup, settingsOf, unmeasuredIn, useShownSetup } from "./shown";
import { Unmeasured } from "./Unmeasured";
import { figuresOn, Years } from "./Years";

const route = getRouteApi("/curves/$name");

function useView() {
  const view = route.useSearch();
  const navigate = route.useNavigate();
  const onChange = (change: typeof view) =>
    navigate({ search: { ...view, ...change }, resetScroll: false });
  const { setting, ...choice } = view;
  return { setting, choice, onChange };
}

export function CurvePage() {
  const { name } = route.useParams();
  return (
    <Loaded what="the curves" query={combine({ curves: useCurves(), setups: useSetups() })}>
      {({ curves, setups }) => {
        const curve = findCurve(name, curves);
        return curve ? <Known curve={curve} setups={setups} /> : <Unknown name={name} />;
      }}
    </Loaded>
  );
}

function Unknown({ name }: { name: string }) {
  return (
    <Page title={name}>
      <Empty title="There is no such curve">
        See <TextLink to="/curves">the list of curves</TextLink>. If an import or an external kernel
        brought this name,{" "}
        <TextLink to="/compare" search={{ curve: name, operation: ANY }}>
          Compare
        </TextLink>{" "}
        has its results.
      </Empty>
    </Page>
  );
}

function Known({ curve, setups }: { curve: Curve; setups: Setup[] }) {
  const { choice, onChange } = useView();
  const setup = useShownSetup(setups, choice);
  const query: TableQuery = {
    curve: [curve.id],
    operation: [...OPERATIONS.keys()],
    processor: listed(setup.processor),
    toolchain: listed(setup.toolchain),
  };
  const table = useComparison({ ...query, other_figures: true });
  const libraries = useComparison({ ...query, origin: ["peer"], published: false });
  const { familiar_name, aliases, id, name, security_bits, field } = curve;
  const others = [...aliases, id].filter(
    (each, place, all) => ![familiar_name, ...all.slice(0, place)].map(plain).includes(plain(each)),
  );
  return (
    <Page
      title={familiar_name}
      lead={joined([
        aliases.length === 0 && !name.startsWith(id) && name !== familiar_name && name,
        others.length > 0 && `Also ${others.join(", ")}`,
        `${field.bits}-bit ${field.type} field`,
        `${security_bits}-bit security`,
      ])}
      actions={<SetupFilters setups={setups} choice={choice} onChange={onChange} />}
    >
      <Loaded what="the results" query={combine({ table, libraries, papers: usePapers() })}>
        {(sources) => <Results {...sources} curve={curve} setup={setup} />}
      </Loaded>
      <Glossary />
    </Page>
  );
}

interface Sources {
  table: Comparison;
  libraries: Comparison;
  papers: Paper[];
  curve: Curve;
  setup: ShownSetup;
}

function Results({ table, libraries, papers, curve, setup }: Sources) {
  const { setting: chosen, onChange } = useView();
  const { settings, setting } = settingsOf(table, chosen);
  const cells = measuredIn(table, setting);
  const figures = figuresOn(curve.id, table);
  const onProcessors = figures.filter(({ platform }) => platform === "x86-64");
  const hasImports = cellsOf(table).some(({ imported }) => imported);
  const leadingLibraries = libraries.leads.flatMap((lead) =>
    lead.setting === setting?.id ? (lead.benchmark ?? []) : [],
  );
  const today = classesOf(cells)
    .flatMap((each) => each.cells)
    .filter(({ operation }) => operation === "scalarmult")
    .filter(({ leads, benchmark }) => leads || leadingLibraries.includes(benchmark));
  return (
    <>
      <Stack gap={6}>
        <Group justify="space-between" gap="xs">
          <div>
            <Note>
              {setting
                ? "Cycles for each operation. Fewer is faster, and each number opens its evidence."
                : `Nothing on this curve has been measured${setup.name ? ` on ${setup.name}` : ""}.`}
            </Note>
            <Provenance table={table} setting={setting} cells={cells} />
          </div>
          <Group fz="sm" gap="0.25rem 1rem">
            <SettingChoice
              settings={settings}
              setting={setting}
              onChange={(setting) => onChange({ setting })}
            />
            <TextLink to="/processors" search={{ curve: curve.id }}>
              Across processors
            </TextLink>
            <TextLink
              to="/compare"
              search={{ curve: curve.id, operation: ANY, ...(hasImports && { processor: ANY }) }}
            >
              {hasImports ? "Compare with imports" : "Compare and export"}
            </TextLink>
            {!isSite && figures.some(({ platform }) => platform === "fpga") && (
              <TextLink to="/curves" search={{ family: "fpga" }}>
                On FPGAs
              </TextLink>
            )}
          </Group>
        </Group>
        <Unmeasured benchmarks={unmeasuredIn(table, setting)} setup={setup} setting={setting} />
      </Stack>
      {classesOf(cells).map((each) => (
        <Implementations key={each.title} of={each} table={table} libraries={libraries} />
      ))}
      {onProcessors.length > 0 && (
        <Years figures={onProcessors} papers={papers} table={table} today={today} />
      )}
    </>
  );
}
