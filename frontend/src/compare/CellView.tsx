import { Group, Text } from "@mantine/core";
import type { Cell, Comparison, Paper } from "../api/types";
import { Note } from "../components/Note";
import { Tag } from "../components/Tag";
import { joined } from "../format/names";
import { formatCycles, formatRatio, formatRatios, plural } from "../format/numbers";
import { PublishedFigure } from "../papers/PublishedFigure";
import { Reading } from "../results/Reading";
import { SOURCES, termFor } from "../results/terms";
import { asResult, shortCompiler, showsRatios, sourceOf } from "./cells";
import { WithPostprocessing } from "./SimulatedCell";

/** The tags that a measured cell has beyond a result's own. */
export function CellTags({ cell, table }: { cell: Cell; table: Comparison }) {
  const source = sourceOf(cell, table);
  const compilers = table.settings.find(({ id }) => id === cell.setting)?.compilers ?? [];
  return (
    <>
      {cell.apart && (
        <Tag term={{ label: cell.apart, meaning: "It ranks only among cells with this mark." }} />
      )}
      {source && <Tag term={termFor(SOURCES, source)} />}
      {cell.own_build && (
        <Tag
          term={{
            label: `own build: ${shortCompiler(cell)}`,
            meaning: `Its project built it, with ${cell.compiler}. The toolchain built the harness.`,
          }}
        />
      )}
      {compilers.length > 1 && !cell.own_build && (
        <Tag
          term={{
            label: cell.compiler ?? "compiler not recorded",
            color: "yellow",
            meaning: `This toolchain's results mix compilers: ${compilers.join("; ")}.`,
          }}
        />
      )}
      {cell.hand_off !== null && (
        <Tag
          term={{
            label: `hand-off ${formatCycles(cell.hand_off)}`,
            meaning: "Cycles to a helper thread and back.",
          }}
        />
      )}
    </>
  );
}

export function Ties({ benchmarks }: { benchmarks: string[] }) {
  const [first, ...more] = benchmarks;
  if (!first) return null;
  return (
    <Text size="xs" c="dimmed" title={benchmarks.join("\n")}>
      Not distinguishable from{" "}
      {joined([first, more.length && plural(more.length, "other")], " and ")}
    </Text>
  );
}

interface Props {
  cell: Cell;
  table: Comparison;
  papers: Paper[];
  /** The benchmark is not the row's or the column's name. */
  named: boolean;
}

export function CellView({ cell, table, papers, named }: Props) {
  return (
    <div data-cell>
      {showsRatios(table) && <RatioLine cell={cell} />}
      {cell.figure ? (
        <PublishedFigure figure={cell.figure} papers={papers} />
      ) : (
        <>
          <Reading result={asResult(cell, table)}>
            <CellTags cell={cell} table={table} />
            {cell.rank !== null && (
              <Tag
                term={{
                  label: `rank ${cell.rank}`,
                  color: "blue",
                  meaning: `In this setting, among: ${cell.contest}.`,
                }}
              />
            )}
          </Reading>
          {cell.nonconforming_cases && (
            <Text size="xs" c="dimmed" lineClamp={2}>
              {cell.nonconforming_cases}
            </Text>
          )}
          {cell.simulated && <WithPostprocessing cell={cell} />}
          <Ties benchmarks={cell.tied_with} />
        </>
      )}
      {cell.figure && cell.figure.benchmark !== cell.benchmark && (
        <Note size="xs">Shared with {cell.figure.benchmark}</Note>
      )}
      {named && <Note size="xs">{cell.benchmark}</Note>}
    </div>
  );
}

function RatioLine({ cell }: { cell: Cell }) {
  const { ratio, no_ratio, published } = cell;
  if (!ratio) return no_ratio && !cell.figure && <Note size="xs">No ratio: {no_ratio}</Note>;
  const { value, dividend, divisor, low, high, distinguishable, provisional, caveats } = ratio;
  const itself =
    ratio.divisor_benchmark === cell.benchmark && ratio.divisor_setting === cell.setting;
  return (
    <Group gap="0 0.5rem" align="baseline" data-ratio>
      <Text
        fw={provisional ? 400 : 700}
        fs={provisional ? "italic" : undefined}
        c={published ? "var(--published)" : undefined}
      >
        {formatRatio(value)}×
      </Text>
      <Note size="xs">
        {joined(
          [
            `= ${formatCycles(dividend)} / ${formatCycles(divisor)}`,
            itself && "baseline",
            !itself && low !== null && high !== null && `95%: ${formatRatios({ low, high })}`,
            distinguishable === false && "not distinguishable",
            provisional && "provisional",
            ...caveats,
          ],
          ", ",
        )}
      </Note>
    </Group>
  );
}
