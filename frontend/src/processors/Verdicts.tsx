import { SegmentedControl, Table, Text } from "@mantine/core";
import { Link } from "@tanstack/react-router";
import { combine } from "../api/combine";
import type { Claim, Paper, Setup } from "../api/types";
import { disagreement, hasOwnRuns, keyOf, referenceLabels } from "../claims/across";
import { useClaimsOnEach } from "../claims/queries";
import { Counts } from "../claims/Tally";
import { VerdictTag } from "../claims/VerdictTag";
import { isTested } from "../claims/verdicts";
import { Loaded } from "../components/Loaded";
import { Note } from "../components/Note";
import { Section } from "../components/Section";
import { usePlace } from "../components/usePlace";
import { Wide } from "../components/Wide";
import { distinct, groupBy, joined } from "../format/names";
import { plural } from "../format/numbers";
import { AddedTag } from "../papers/Byline";
import { paperName } from "../papers/describe";
import { usePapers } from "../papers/queries";
import { choiceOf } from "../setups/choice";
import { nameAmong } from "./choice";
import { GroupHeading, Small } from "./Headings";
import classes from "./matrix.module.css";
import type { View } from "./view";

interface Props {
  setups: Setup[];
  view: View;
  onChange: (view: View) => void;
}

export function Verdicts(props: Props) {
  const columns = useClaimsOnEach(props.setups.map(choiceOf));
  const query = combine({ papers: usePapers(), columns });
  usePlace(query.data !== undefined);
  return (
    <Section
      title="Each claim's verdict"
      lead="A verdict opens its evidence, which says whose code it concerns. For the papers that curvebench ships, that is mostly its own implementation, not the authors' code."
    >
      <Loaded what="the verdicts" query={query}>
        {(data) => <VerdictMatrix {...props} {...data} />}
      </Loaded>
    </Section>
  );
}

function summaryOf(rows: Claim[][]): string {
  const found = rows.map(disagreement).filter(Boolean);
  const same = found.filter((each) => each === "same builds").length;
  const claims = plural(rows.length, "claim");
  if (found.length === 0)
    return `None of the ${claims} has different verdicts on these processors.`;
  const count = `The verdicts differ for ${found.length} of ${claims}.`;
  if (same === found.length)
    return `${count} Each differs between processors that ran the same builds.`;
  const which = same === 0 ? "For each" : `For ${found.length - same} of them`;
  return `${count} ${which}, the builds differ too, so the cause may be the code and not the processor.`;
}

function VerdictMatrix(props: Props & { papers: Paper[]; columns: Claim[][] }) {
  const { setups, columns, papers, view, onChange } = props;
  const rows = [...groupBy(columns.flat(), ({ id }) => id).values()];
  const differing = rows.filter(disagreement);
  const shown = view.all || differing.length === 0 ? rows : differing;
  const isMixed = distinct(differing.map(disagreement)).length > 1;
  const processors = setups.map(({ processor }) => processor);
  const namesToolchains = distinct(setups.map(({ toolchain }) => toolchain)).length > 1;
  return (
    <>
      {setups.length > 1 && <Text maw={900}>{summaryOf(rows)}</Text>}
      {differing.length > 0 && (
        <SegmentedControl
          aria-label="Claims to show"
          style={{ alignSelf: "flex-start" }}
          size="xs"
          value={view.all ? "all" : "differing"}
          onChange={(value) => onChange({ all: value === "all" || undefined })}
          data={[
            { value: "differing", label: `Verdicts differ (${differing.length})` },
            { value: "all", label: `All (${rows.length})` },
          ]}
        />
      )}
      <Wide label="Claims by processors">
        <Table className={classes.matrix} verticalSpacing={6}>
          <Table.Thead>
            <Table.Tr>
              <Table.Th className={`${classes.name} ${classes.statement}`}>Claim</Table.Th>
              {setups.map(({ processor, toolchain }, index) => {
                const claims = columns[index] ?? [];
                const labels = joined(referenceLabels(claims), ", ");
                return (
                  <Table.Th key={processor.id} style={{ overflowWrap: "anywhere" }}>
                    {nameAmong(processor, processors)}
                    <Small>
                      {joined([
                        namesToolchains && toolchain,
                        labels && hasOwnRuns(claims) ? `partly ${labels}` : labels,
                      ])}
                    </Small>
                  </Table.Th>
                );
              })}
            </Table.Tr>
          </Table.Thead>
          <Table.Tbody>
            <Table.Tr>
              <Table.Th scope="row" className={`${classes.name} ${classes.statement}`}>
                All {plural(rows.length, "claim")}
              </Table.Th>
              {setups.map(({ processor }, index) => (
                <Table.Td key={processor.id} style={{ verticalAlign: "top" }}>
                  <Counts claims={columns[index] ?? []} size="xs" />
                </Table.Td>
              ))}
            </Table.Tr>
          </Table.Tbody>
          {[...groupBy(shown, ([{ paper }]) => paper)].map(([paper, own]) => (
            <Table.Tbody key={paper}>
              <GroupHeading span={setups.length + 1}>
                {paperName(paper, papers)}{" "}
                <AddedTag paper={papers.find(({ id }) => id === paper)} />
              </GroupHeading>
              {own.map((claims) => {
                const found = disagreement(claims);
                return (
                  <Table.Tr key={claims[0].id} data-claim={claims[0].id}>
                    <Table.Th scope="row" className={`${classes.name} ${classes.statement}`}>
                      {claims[0].statement}
                      {found && (view.all || isMixed) && (
                        <Text size="xs" fw={600} c="var(--ink-violet)">
                          ≠ The verdicts differ
                          {found === "other builds" && ", and so do the builds"}
                        </Text>
                      )}
                    </Table.Th>
                    {claims.map((claim) => (
                      <Table.Td key={claim.processor?.id}>
                        <VerdictLink claim={claim} />
                        {isTested(claim) && claim.relation === "reproduction" && (
                          <Small>reproduction</Small>
                        )}
                      </Table.Td>
                    ))}
                  </Table.Tr>
                );
              })}
            </Table.Tbody>
          ))}
        </Table>
      </Wide>
      {setups.length > 1 && (
        <Note size="xs">
          An untested or inconclusive claim does not count as differing. A reproduction is on the
          paper's own microarchitecture, and is judged by the paper's values for that alone.
        </Note>
      )}
    </>
  );
}

function VerdictLink({ claim }: { claim: Claim }) {
  const { paper, processor, toolchain } = claim;
  return (
    <Link
      to="/papers/$paperId"
      params={{ paperId: paper }}
      search={{ processor: processor?.id, toolchain: toolchain ?? undefined, claim: keyOf(claim) }}
      resetScroll={false}
      className={classes.verdict}
    >
      <VerdictTag verdict={claim.verdict} />
    </Link>
  );
}
