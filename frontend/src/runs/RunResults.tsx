import { Table, Text } from "@mantine/core";
import type { Run } from "../api/types";
import { Note } from "../components/Note";
import classes from "../components/table.module.css";
import { BenchmarkName } from "../results/BenchmarkName";
import { describeCheck } from "../results/describe";
import { Reading } from "../results/Reading";

export function RunResults({ run }: { run: Run }) {
  return (
    <Table className={classes.table} layout="fixed">
      <Table.Thead>
        <Table.Tr>
          <Table.Th w="36%">Benchmark</Table.Th>
          <Table.Th w="33%">{run.source === "import" ? "Imported" : "Measured"}</Table.Th>
          <Table.Th>Toolchain and checks</Table.Th>
        </Table.Tr>
      </Table.Thead>
      <Table.Tbody>
        {run.results.map((result) => {
          const { benchmark, toolchain, entry, checks } = result;
          return (
            <Table.Tr key={`${benchmark} ${toolchain}`}>
              <Table.Td>
                <BenchmarkName name={benchmark} entry={entry} />
              </Table.Td>
              <Table.Td>
                <Reading result={{ ...result, run_id: run.id }} />
              </Table.Td>
              <Table.Td>
                <Text size="sm">{toolchain}</Text>
                <Note size="xs">Known answers: {describeCheck(checks.known_answers)}</Note>
                {checks.constant_time && (
                  <Note size="xs">Constant time: {describeCheck(checks.constant_time)}</Note>
                )}
              </Table.Td>
            </Table.Tr>
          );
        })}
      </Table.Tbody>
    </Table>
  );
}
