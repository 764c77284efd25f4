import { Button, Group, Paper, SimpleGrid, Stack, Text, TextInput } from "@mantine/core";
import type { Benchmark, Comparison, Curve, Host, Setup } from "../api/types";
import { Choice, inOrder, named, type Option } from "../components/Choice";
import { TextLink } from "../components/TextLink";
import { capitalised } from "../format/names";
import { hostOptions } from "../hosts/options";
import { processorOptions, toolchainOptions } from "../setups/SetupFilters";
import { cellsOf } from "./cells";
import { ANY, AXES, ORIGINS, operationOf, parseView, type View } from "./view";

/** What there is to choose from. */
interface Choices {
  benchmarks: Benchmark[];
  curves: Curve[];
  hosts: Host[];
  setups: Setup[];
}

interface Props extends Choices {
  table: Comparison | undefined;
  view: View;
  onChange: (change: View) => void;
  onClear: (() => void) | undefined;
}

const COLUMNS = { cols: { base: 2, sm: 3, md: 5 }, spacing: "sm", verticalSpacing: "xs" };

export function Controls({
  benchmarks,
  curves,
  hosts,
  setups,
  table,
  view,
  onChange,
  onClear,
}: Props) {
  const choice = (
    name: keyof View,
    label: string,
    options: Option[],
    none?: string,
    shown?: string,
  ) => (
    <Choice
      label={label}
      options={options}
      none={none}
      value={shown ?? view[name]?.toString()}
      onChange={(value) => {
        const numeric = value && (name === "security" || name === "threads");
        onChange({ [name]: parseView({ [name]: numeric ? Number(value) : value })[name] });
      }}
    />
  );
  const processors = processorOptions(setups);
  const cells = table ? cellsOf(table) : [];
  const part = (name: "curve" | "operation") =>
    inOrder([...benchmarks, ...cells].map((each) => named(each[name])));
  const measured = cells.filter((cell) => !cell.published && cell.value !== null);
  const baselines = [
    ...inOrder(measured.map(({ benchmark }) => named(benchmark))),
    ...(processors.length > 1 ? processors : []),
  ];
  const levels = inOrder(
    curves.map(({ security_level: level }): Option => [`${level}`, `About ${level} bits`]),
  );
  const rows = view.rows ?? "implementation";
  const columns = view.columns ?? (rows === "processor" ? "implementation" : "processor");
  // Choosing the other axis's subject swaps the two.
  const axis = (
    label: string,
    own: typeof rows,
    other: typeof rows,
    set: (own: string, other: string) => void,
  ) => (
    <Choice
      label={label}
      options={AXES.map((name) => [name, `${capitalised(name)}s`])}
      value={own}
      onChange={(chosen = own) => set(chosen, chosen === other ? own : other)}
    />
  );
  const setAxes = (rows: string, columns: string) => {
    const axes = parseView({ rows, columns });
    onChange({ rows: axes.rows, columns: axes.columns, sort: undefined });
  };
  const search = (field: HTMLInputElement) => {
    const benchmark = field.value.trim() || undefined;
    if (benchmark !== view.benchmark) onChange({ benchmark });
  };

  return (
    <Paper component="search" aria-label="What to compare" withBorder p={{ base: "sm", sm: "lg" }}>
      <Stack gap="xs">
        <SimpleGrid {...COLUMNS}>
          {choice(
            "operation",
            "Operation",
            [[ANY, "All"], ...part("operation")],
            undefined,
            operationOf(view),
          )}
          {choice("curve", "Curve or field", part("curve"), "All")}
          {choice("security", "Security level", levels, "All")}
          {choice(
            "timing",
            "Constant time",
            [
              ["constant", "Constant time"],
              ["variable", "Variable time"],
            ],
            "All",
          )}
          {choice(
            "threads",
            "Threads",
            inOrder(benchmarks.map(({ threads }) => named(`${threads}`))),
            "All",
          )}
          {choice("origin", "Origin", ORIGINS.map(named), "All")}
          {choice(
            "processor",
            "Processor",
            [[ANY, "All"], ...processors],
            undefined,
            view.processor ?? ANY,
          )}
          {choice("toolchain", "Toolchain", toolchainOptions(setups), "All")}
          <Choice
            label="Host"
            options={hostOptions(hosts)}
            none="All"
            value={view.host}
            // A processor that was chosen before may not be this host's.
            onChange={(host) => onChange({ host, processor: undefined })}
          />
          <TextInput
            key={view.benchmark}
            label="Ids or patterns"
            placeholder="*.ladder*"
            defaultValue={view.benchmark}
            onBlur={({ currentTarget }) => search(currentTarget)}
            onKeyDown={({ key, currentTarget }) => key === "Enter" && search(currentTarget)}
          />
          {axis("Rows", rows, columns, setAxes)}
          {axis("Columns", columns, rows, (columns, rows) => setAxes(rows, columns))}
          {choice("baseline", "Baseline", baselines, "None")}
          {view.baseline && choice("values", "Show", [["cycles", "Cycles"]], "Cycles and ratios")}
          {choice("published", "Published figures", [["hide", "Hidden"]], "Shown")}
        </SimpleGrid>
        {onClear && (
          <Group justify="space-between" mt={4}>
            <Text size="sm">
              {view.run && (
                <TextLink to="/runs/$runId" params={{ runId: view.run }}>
                  Only the results of one run
                </TextLink>
              )}
            </Text>
            <Button size="compact-sm" variant="default" onClick={onClear}>
              Clear the filters
            </Button>
          </Group>
        )}
      </Stack>
    </Paper>
  );
}
