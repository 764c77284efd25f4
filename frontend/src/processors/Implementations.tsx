import { Group } from "@mantine/core";
import type { Benchmark, Curve, Setup } from "../api/types";
import { Choice, type Option } from "../components/Choice";
import { Loaded } from "../components/Loaded";
import { Note } from "../components/Note";
import { Section } from "../components/Section";
import { usePlace } from "../components/usePlace";
import { byProminence, curveName, findCurve, OPERATIONS, operationName } from "../curves/names";
import { byName, distinct } from "../format/names";
import { AllCurves } from "./AllCurves";
import { curvesInBatches } from "./choice";
import { Matrices } from "./Matrix";
import { useAllWinners, useWinners } from "./queries";
import type { View } from "./view";

interface Props {
  setups: Setup[];
  benchmarks: Benchmark[];
  curves: Curve[];
  view: View;
  onChange: (view: View) => void;
}

/** Those in `first` keep its order, and the rest follow by name. */
const ordered = (ids: string[], first: string[]) => [
  ...first.filter((id) => ids.includes(id)),
  ...distinct(ids.filter((id) => !first.includes(id))).sort(byName),
];

export function Implementations({ setups, benchmarks, curves, view, onChange }: Props) {
  const timed = benchmarks.filter(({ platform }) => platform !== "fpga");
  const operationsOn = (id: string | undefined) =>
    ordered(
      timed.flatMap((each) => (each.curve === id ? each.operation : [])),
      [...OPERATIONS.keys()],
    );
  const curveIds = ordered(
    timed.map((each) => each.curve),
    byProminence(curves).map(({ id }) => id),
  );
  const curve = view.curve
    ? (findCurve(view.curve, curves)?.id ?? view.curve)
    : (curveIds[0] ?? "");
  const operation = view.operation ?? operationsOn(curve)[0] ?? "scalarmult";
  const chooseCurve = (curve?: string) =>
    onChange({ curve, operation: operationsOn(curve).find((each) => each === view.operation) });

  const matrix = useWinners(setups, curve, operation);
  const all = useAllWinners(setups, curvesInBatches(timed, operation, setups.length), operation);
  usePlace(matrix.data !== undefined && all.data !== undefined);
  const name = operationName(operation);
  return (
    <>
      <Section
        title={`${curveName(curve, curves)}: ${name.toLowerCase()}`}
        lead="The ratio to the fastest measured on each processor, and the core cycles. Cycles of different processors are not times, since their clock rates differ."
        actions={
          <Group gap="xs">
            <Choice
              bare
              label="Curve"
              value={curve}
              options={curveIds.map((id): Option => [id, curveName(id, curves)])}
              onChange={chooseCurve}
            />
            <Choice
              bare
              label="Operation"
              value={operation}
              options={operationsOn(curve).map((id): Option => [id, operationName(id)])}
              onChange={(operation) => onChange({ operation })}
            />
          </Group>
        }
      >
        <Loaded what="the results" query={matrix}>
          {(winners) =>
            winners.contests.length > 0 ? (
              <Matrices winners={winners} />
            ) : (
              <Note>None of these processors has a result of it.</Note>
            )
          }
        </Loaded>
      </Section>
      <Section
        title={setups.length > 1 ? "Where the winner changes" : "The winners"}
        lead={`${name} on every curve. A contest is one curve's implementations of one kind.`}
      >
        <Loaded what="the winners" query={all}>
          {(answers) =>
            answers.some(({ contests }) => contests.length > 0) ? (
              <AllCurves answers={answers} curves={curves} view={view} onChange={onChange} />
            ) : (
              <Note>No curve has a result of it.</Note>
            )
          }
        </Loaded>
      </Section>
    </>
  );
}
