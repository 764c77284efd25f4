import { Table, Text } from "@mantine/core";
import type { HostDetail } from "../api/types";
import { Note } from "../components/Note";
import { Section } from "../components/Section";
import { Tag } from "../components/Tag";
import classes from "../components/table.module.css";

const COLORS = { verified: "teal", wrong: "red", unknown: "yellow" };

export function Findings({ findings }: Pick<HostDetail, "findings">) {
  if (findings.length === 0) return null;
  return (
    <Section
      title="Doctor"
      lead="What curvebench doctor found when the host's worker last started."
    >
      <Table className={classes.table}>
        <Table.Thead>
          <Table.Tr>
            <Table.Th w={130}>Check</Table.Th>
            <Table.Th w={100}>State</Table.Th>
            <Table.Th>Finding and remedy</Table.Th>
          </Table.Tr>
        </Table.Thead>
        <Table.Tbody>
          {findings.map(({ check, state, detail, remedy }) => (
            <Table.Tr key={check}>
              <Table.Td fw={500}>{check}</Table.Td>
              <Table.Td>
                <Tag term={{ label: state, color: COLORS[state] }} />
              </Table.Td>
              <Table.Td style={{ overflowWrap: "anywhere" }}>
                <Text size="sm">{detail}</Text>
                {remedy && <Note>{remedy}</Note>}
              </Table.Td>
            </Table.Tr>
          ))}
        </Table.Tbody>
      </Table>
    </Section>
  );
}
