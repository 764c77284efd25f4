import { Table, Text } from "@mantine/core";
import type { Result, ResultSummary } from "../api/types";
import { ChartFrame } from "../charts/ChartFrame";
import { Loaded } from "../components/Loaded";
import { Note } from "../components/Note";
import { Section } from "../components/Section";
import { Tag } from "../components/Tag";
import classes from "../components/table.module.css";
import { joined } from "../format/names";
import { formatMoment } from "../format/time";
import { Reading } from "../results/Reading";
import { drawHistory } from "./draw";
import { stepsOf } from "./history";
import { HISTORY_LENGTH, useHistory } from "./queries";

export function RunHistory({ result, summary }: { result: Result; summary: ResultSummary }) {
  const { benchmark, toolchain, processor } = summary;
  const setting =
    result.entry?.platform === "fpga"
      ? `Simulated on hosts with ${processor.name}.`
      : `On ${processor.name}, under ${toolchain}.`;
  return (
    <Section title="History" lead={setting}>
      <Loaded what="the history" query={useHistory(summary)}>
        {({ items, next }) => {
          const steps = stepsOf(items);
          if (steps.length < 2) return <Note>No other run has measured this here.</Note>;
          return (
            <>
              {result.status === "ok" && (
                <ChartFrame
                  label={`History of ${benchmark}. ${setting}`}
                  fileName={`${benchmark}-history`}
                  legend={[
                    ["dot", "Dot: a result and its 95% interval, hollow if provisional"],
                    [
                      "change",
                      "Dashed line: the environment changed, or the code without a new revision",
                    ],
                  ]}
                  draw={(width) => drawHistory(steps, result, width)}
                />
              )}
              <Table className={classes.table} layout="fixed">
                <Table.Thead>
                  <Table.Tr>
                    <Table.Th>Run</Table.Th>
                    <Table.Th>Measured</Table.Th>
                    <Table.Th>Changed since the run before</Table.Th>
                  </Table.Tr>
                </Table.Thead>
                <Table.Tbody>
                  {steps.toReversed().map(({ position, result, changes }) => (
                    <Table.Tr key={result.run_id}>
                      <Table.Td>
                        {position}. {formatMoment(result.measured_at)}
                        <Note size="xs">
                          {joined([result.host.name, result.source, result.revision])}
                        </Note>
                      </Table.Td>
                      <Table.Td>
                        <Reading result={result}>
                          {result.run_id === summary.run_id && (
                            <Tag term={{ label: "this result", color: "blue" }} />
                          )}
                          {result.retracted && <Tag term={{ label: "retracted", color: "red" }} />}
                        </Reading>
                      </Table.Td>
                      <Table.Td>
                        <Text size="xs" className="verbatim">
                          {changes.join("\n")}
                        </Text>
                      </Table.Td>
                    </Table.Tr>
                  ))}
                </Table.Tbody>
              </Table>
              {next && <Note size="xs">These are the newest {HISTORY_LENGTH} runs.</Note>}
            </>
          );
        }}
      </Loaded>
    </Section>
  );
}
