import type { Result, ResultSummary } from "../api/types";
import { ChartFrame } from "../charts/ChartFrame";
import { Facts } from "../components/Facts";
import { Note } from "../components/Note";
import { Section } from "../components/Section";
import { formatCycles, formatExact, formatInterval, plural } from "../format/numbers";
import { unitName } from "../results/describe";
import { bulkOf, drawSamples } from "./draw";

export function Samples({ result, unit }: { result: Result; unit: ResultSummary["unit"] }) {
  const { benchmark, samples, sampling, metrics } = result;
  const all = samples.flat();
  const [low, high] = bulkOf(all);
  const outside = all.filter((sample) => sample < low || sample > high).length;
  const handOff = metrics.find(({ name }) => name === "hand-off");
  const groups = result.imported
    ? plural(samples.length, "line")
    : plural(samples.length, "launch", "launches");
  return (
    <Section title="Samples">
      {all.length === 0 ? (
        <Note>This result has no samples.</Note>
      ) : (
        <ChartFrame
          label={`Distribution of the samples of ${benchmark}`}
          fileName={`${benchmark}-samples`}
          legend={[["measured", "Samples. Solid line: the result. Dashed: its 95% interval"]]}
          draw={(width) => drawSamples(result, unitName(unit), [low, high], width)}
        />
      )}
      <Facts
        facts={[
          ["Kept", all.length > 0 && `${plural(all.length, "sample")} from ${groups}`],
          ["Off the chart", outside > 0 && plural(outside, "sample")],
          ["Quartiles", formatInterval(result.q1, result.q3)],
          [
            "Undisturbed",
            sampling &&
              `${formatExact(sampling.passed)} of ${plural(sampling.taken, "sample")} taken`,
          ],
          ["Pinned to CPUs", sampling?.cpus.join(", ")],
          [
            "Hand-off",
            handOff &&
              `${formatCycles(handOff.value)} ${handOff.unit} to a helper thread and back. ` +
                "Compare only with results of a like hand-off.",
          ],
        ]}
      />
    </Section>
  );
}
