import { Group, Table } from "@mantine/core";
import type { RunSummary } from "../api/types";
import { Loaded } from "../components/Loaded";
import { Note } from "../components/Note";
import { Older } from "../components/Older";
import { Tag } from "../components/Tag";
import { TextLink } from "../components/TextLink";
import classes from "../components/table.module.css";
import { formatMoment } from "../format/time";
import { useHostNames } from "../hosts/queries";
import { FAILURES, SOURCES, termFor } from "../results/terms";
import { isSite } from "../site/contents";
import { useRuns } from "./queries";

export function RunList({ limit, host }: { limit: number; host?: string }) {
  const query = useRuns(limit, host);
  return (
    <Loaded what="the runs" query={query}>
      {(runs) =>
        runs.length === 0 ? (
          <Note>No run is stored yet.</Note>
        ) : (
          <>
            <Table className={classes.table} layout="fixed">
              <Table.Thead>
                <Table.Tr>
                  <Table.Th>Finished</Table.Th>
                  <Table.Th>Host</Table.Th>
                  <Table.Th>Results</Table.Th>
                </Table.Tr>
              </Table.Thead>
              <Table.Tbody>
                {runs.map((run) => (
                  <RunRow key={run.id} run={run} />
                ))}
              </Table.Tbody>
            </Table>
            <Older query={query}>Show older runs</Older>
          </>
        )
      }
    </Loaded>
  );
}

function RunRow({ run }: { run: RunSummary }) {
  return (
    <Table.Tr>
      <Table.Td>
        <TextLink to="/runs/$runId" params={{ runId: run.id }}>
          {run.source === "import"
            ? isSite
              ? "Imported figures"
              : `Imported ${formatMoment(run.received_at)}`
            : formatMoment(run.finished_at)}
        </TextLink>
        {run.reference_label && <Note size="xs">Of {run.reference_label}</Note>}
        {run.revision && (
          <Note size="xs">
            {run.project
              ? `${run.project} at ${run.revision.slice(0, 12)}`
              : `Revision ${run.revision}`}
          </Note>
        )}
      </Table.Td>
      <Table.Td>
        {useHostNames()(run.host)}
        <Note size="xs">{run.processor.name}</Note>
      </Table.Td>
      <Table.Td>
        <Group gap={4}>
          {Object.entries(run.statuses).map(([status, count]) => {
            const term = termFor(FAILURES, status);
            return <Tag key={status} term={{ ...term, label: `${count} ${term.label}` }} />;
          })}
          {run.source && run.source !== "worker" && <Tag term={termFor(SOURCES, run.source)} />}
          {run.retraction && <Tag term={{ label: "retracted", color: "red" }} />}
        </Group>
      </Table.Td>
    </Table.Tr>
  );
}
