import { useState } from "react";
import { combine } from "../api/combine";
import type { Curve, Paper, Setup, TableQuery } from "../api/types";
import { ClaimList } from "../claims/ClaimList";
import { useClaims } from "../claims/queries";
import { whereMeasured } from "../claims/verdicts";
import { Cautions } from "../compare/Cautions";
import { ComparisonTable } from "../compare/ComparisonTable";
import { rowsIn, UNITS, unitsOf } from "../compare/cells";
import { useComparison } from "../compare/queries";
import { Commands } from "../components/Commands";
import { Loaded } from "../components/Loaded";
import { Note } from "../components/Note";
import { Page } from "../components/Page";
import { Section } from "../components/Section";
import { TextLink } from "../components/TextLink";
import { bestKnown, OPERATIONS } from "../curves/names";
import { useShownSetup } from "../curves/shown";
import { joined } from "../format/names";
import { headlineQuery } from "../overview/headlines";
import { Leaders } from "../overview/Leaders";
import { useView } from "../overview/OverviewPage";
import { Scoreboard } from "../overview/Scoreboard";
import { usePapers } from "../papers/queries";
import { Glossary } from "../results/Glossary";
import { useCurves } from "../results/queries";
import { RunList } from "../runs/RunList";
import { fitting, type SetupChoice } from "../setups/choice";
import { useSetups } from "../setups/queries";
import { SetupFilters } from "../setups/SetupFilters";
import { CHECK_COMMAND } from "./command";
import { offersPaper, offersTable, site } from "./contents";

interface Sources {
  setups: Setup[];
  curves: Curve[];
  papers: Paper[];
}

/** A site's overview, which begins with what the author says. */
export function FrontPage() {
  const query = combine({ setups: useSetups(), curves: useCurves(), papers: usePapers() });
  return (
    <Page
      title="The results of this artifact"
      lead="They are computed from its records. Every number opens its evidence."
    >
      <Loaded what="the results" query={query}>
        {(sources) => (
          <>
            {site.views.map((view, index) => (
              <AuthorsTable key={view.title} {...view} {...sources} number={index + 1} />
            ))}
            <OnOneSetup {...sources} />
          </>
        )}
      </Loaded>
      <Section title="Runs">
        <RunList limit={site.runs.length} />
      </Section>
      <Section title="Check it" lead="In the artifact's folder, this builds and measures again.">
        <Commands lines={[CHECK_COMMAND]} />
      </Section>
      <Glossary />
    </Page>
  );
}

type TableProps = Sources & { title: string; query: TableQuery; number: number };

function AuthorsTable({ title, query, number, curves, papers }: TableProps) {
  return (
    <Section
      title={title}
      actions={
        <TextLink to="/compare" search={{ table: number }}>
          Chart, notes and exports
        </TextLink>
      }
    >
      <Loaded what="the table" query={useComparison(query)}>
        {(table) => (
          <>
            {unitsOf(table).map((unit) => (
              <div key={unit}>
                <Note>{UNITS[unit] ?? unit}. Fewer is faster.</Note>
                <ComparisonTable {...{ table, unit, papers, curves }} rows={rowsIn(unit, table)} />
              </div>
            ))}
            <Cautions table={table} />
          </>
        )}
      </Loaded>
      <Note size="xs">The artifact's folder tables/ has it laid out for print.</Note>
    </Section>
  );
}

function OnOneSetup({ setups, curves, papers }: Sources) {
  const { choice, operation, setting, onChange } = useView();
  const shown = useShownSetup(setups, choice);
  const setup = { processor: shown.processor, toolchain: shown.toolchain };
  const known = bestKnown(curves);
  const operations = [...OPERATIONS.keys()].filter((each) =>
    offersTable(headlineQuery(known, each, setup)),
  );
  const opened = operations.find((each) => each === operation) ?? operations[0];
  return (
    <>
      {fitting(setups, {}).length > 1 && (
        <SetupFilters setups={setups} choice={choice} onChange={onChange} />
      )}
      {papers
        .filter(({ file }) => file)
        .map((paper) => (
          <AuthorsClaims key={paper.id} paper={paper} setup={setup} choice={choice} />
        ))}
      {opened && (
        <Leaders
          {...{ operations, setting, onChange }}
          curves={known}
          setup={shown}
          operation={opened}
        />
      )}
      {papers.some((paper) => offersPaper(paper) && !paper.file) && (
        <Scoreboard setup={setup} choice={choice} />
      )}
    </>
  );
}

interface ClaimsProps {
  paper: Paper;
  setup: SetupChoice;
  choice: SetupChoice;
}

function AuthorsClaims({ paper, setup, choice }: ClaimsProps) {
  const query = useClaims({ paper: paper.id, ...setup });
  const [open, setOpen] = useState<string[]>([]);
  return (
    <Section
      title={joined(["The paper's claims", query.data && whereMeasured(query.data)], " on ")}
      lead={
        <TextLink to="/papers/$paperId" params={{ paperId: paper.id }} search={choice}>
          {paper.title}
        </TextLink>
      }
    >
      <Loaded what="the claims" query={query}>
        {(claims) =>
          claims.length > 0 ? (
            <ClaimList claims={claims} open={open} onChange={setOpen} />
          ) : (
            <Note>Its file states no claim.</Note>
          )
        }
      </Loaded>
    </Section>
  );
}
