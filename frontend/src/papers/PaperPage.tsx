import { Text } from "@mantine/core";
import { getRouteApi } from "@tanstack/react-router";
import { useState } from "react";
import { combine } from "../api/combine";
import type { Benchmark, Claim, Figure, Paper, Setup } from "../api/types";
import { ChartFrame } from "../charts/ChartFrame";
import { measuredRatios } from "../claims/across";
import { ClaimList } from "../claims/ClaimList";
import { drawForest, splitByScale } from "../claims/forest";
import { useClaims } from "../claims/queries";
import { Counts } from "../claims/Tally";
import { isDecided, whereMeasured } from "../claims/verdicts";
import { Empty } from "../components/Empty";
import { Loaded } from "../components/Loaded";
import { Note } from "../components/Note";
import { Page } from "../components/Page";
import { Section } from "../components/Section";
import { TextLink } from "../components/TextLink";
import { usePlace } from "../components/usePlace";
import { distinct, joined } from "../format/names";
import { useBenchmarks } from "../results/queries";
import { ReferenceNote } from "../runs/ReferenceNote";
import { choiceOf, completed, fitting, type SetupChoice, simulators } from "../setups/choice";
import { useSetups } from "../setups/queries";
import { SetupFilters } from "../setups/SetupFilters";
import { isSite } from "../site/contents";
import { Byline } from "./Byline";
import { paperName } from "./describe";
import { FigureDialog } from "./FigureDialog";
import { PrintedGrid } from "./PrintedGrid";
import { benchmarksBeside, gridsOf } from "./printed";
import { useCurrentResults, useFigures, usePapers } from "./queries";

const route = getRouteApi("/papers/$paperId");

/** Each adds columns to every table. */
const MAX_SETUPS = 3;

export function PaperPage() {
  const { paperId } = route.useParams();
  const search = route.useSearch();
  const choice = { processor: search.processor, toolchain: search.toolchain };
  const navigate = route.useNavigate();
  const change = (changed: typeof search) =>
    navigate({ search: { ...search, ...changed }, resetScroll: false });
  // Opening and closing are no steps for Back to retrace.
  const adjust = (changed: typeof search) =>
    navigate({ search: { ...search, ...changed }, resetScroll: false, replace: true });
  const query = combine({
    papers: usePapers(),
    figures: useFigures(),
    setups: useSetups(),
    benchmarks: useBenchmarks(),
  });
  const paper = query.data?.papers.find(({ id }) => id === paperId);
  return (
    <Page
      title={paper ? paperName(paper.id, [paper]) : "Paper"}
      lead={
        paper && (
          <>
            <cite>{paper.title}</cite>. <Byline paper={paper} />
          </>
        )
      }
      actions={
        <SetupFilters optional setups={query.data?.setups} choice={choice} onChange={change} />
      }
    >
      <Loaded what="the paper" query={query}>
        {({ figures, setups, benchmarks }) => {
          if (!paper) {
            return (
              <Empty title="There is no such paper">
                See <TextLink to="/papers">the papers that there are</TextLink>.
              </Empty>
            );
          }
          const own = figures.filter((each) => each.paper === paper.id);
          return (
            <>
              <ClaimsAndTables
                key={paper.id}
                paper={paper}
                figures={own}
                benchmarks={benchmarks}
                setups={setups}
                choice={choice}
                opened={search}
                onChange={adjust}
              />
              <FigureDialog
                paper={paper}
                figure={own.find(({ id }) => id === search.figure)}
                onClose={() => adjust({ figure: undefined })}
              />
            </>
          );
        }}
      </Loaded>
    </Page>
  );
}

/** What is open on the page. `claim` lists keys, with commas between them. */
interface Opened {
  figure?: string;
  claim?: string;
  plot?: true;
}

interface Props {
  paper: Paper;
  figures: Figure[];
  benchmarks: Benchmark[];
  setups: Setup[];
  choice: SetupChoice;
  opened: Opened;
  onChange: (opened: Opened) => void;
}

function ClaimsAndTables(props: Props) {
  const { paper, figures, benchmarks, setups, choice, opened } = props;
  const offered = fitting(setups, choice);
  const ids = (platform: Figure["platform"]) => benchmarksBeside(figures, platform, benchmarks);
  const measured = ids("x86-64");
  const query = combine({
    claims: useClaims({ paper: paper.id, ...completed(setups, choice) }),
    results: useCurrentResults([
      ...offered.slice(0, MAX_SETUPS).map((each) => ({ ...choiceOf(each), benchmark: measured })),
      ...simulators(setups).map((toolchain) => ({ toolchain, benchmark: ids("fpga") })),
    ]),
  });
  // As the link had it: a figure's dialog may be closed before the tables are there.
  const [linked] = useState(opened);
  usePlace(query.data !== undefined, () => {
    const [name, id] = linked.figure ? ["figure", linked.figure] : ["claim", linked.claim];
    return id ? document.querySelector(`[data-${name}="${CSS.escape(id)}"]`) : null;
  });
  return (
    <Loaded what="the results" query={query}>
      {({ claims, results }) => (
        <>
          <Claims {...props} claims={claims} />
          {paper.tables.length > 0 && (
            <Note>
              Every number opens its conditions. A question mark means that a printed figure has
              doubts.{" "}
              {paper.file
                ? "Shaded columns time the benchmarks that the paper's file names: for an external kernel, the very code that the host was given."
                : "Shaded columns time curvebench's kernels, not the authors' code, unless a name begins with ext-."}
              {offered.length > MAX_SETUPS &&
                measured.length > 0 &&
                ` They show ${MAX_SETUPS} of the ${offered.length} pairs of processor and toolchain: those with the most ranked results. Choose another at the top of the page.`}
            </Note>
          )}
          <ReferenceNote of={results} />
          {paper.tables.map(({ id, caption }) => (
            <Section key={id} title={`Table ${id}`} lead={caption}>
              {gridsOf(figures.filter(({ table }) => table === id)).map((grid, index) => {
                const label = `Table ${id}, part ${index + 1}`;
                return <PrintedGrid key={label} label={label} grid={grid} results={results} />;
              })}
            </Section>
          ))}
        </>
      )}
    </Loaded>
  );
}

function Claims({ paper, claims, choice, opened, onChange }: Props & { claims: Claim[] }) {
  const [first] = claims;
  const where = whereMeasured(claims);
  const inGeneral = paper.file
    ? "Open a claim to see whose code its verdict concerns."
    : "Each verdict concerns curvebench's implementation, not the authors' code. Its notes name any other code that it is set against.";
  const scope = claims.every(({ scope }) => scope === first?.scope) ? first?.scope : inGeneral;
  const timed = claims.flatMap(({ ratios }) => ratios.filter(({ counted }) => !counted));
  const arms = distinct(timed.flatMap(({ benchmarks }) => benchmarks));
  return (
    <Section
      title={where ? `Claims on ${where}` : "Claims"}
      lead={scope}
      actions={
        <TextLink to="/processors" search={{ ...choice, view: "claims" }}>
          Across processors
        </TextLink>
      }
    >
      {first ? (
        <>
          <Counts claims={claims} />
          <details
            open={opened.plot}
            onToggle={({ currentTarget: { open } }) =>
              open !== !!opened.plot && onChange({ plot: open || undefined })
            }
          >
            <Text component="summary" size="sm" fw={600}>
              Plot the measured ratios beside the paper's
            </Text>
            {opened.plot && <Plots name={paperName(paper.id, [paper])} claims={claims} />}
          </details>
          <ClaimList
            claims={claims}
            open={opened.claim?.split(",") ?? []}
            onChange={(keys) => onChange({ claim: keys.join(",") || undefined })}
          />
          <ReferenceNote of={measuredRatios(claims)} />
          <Note size="xs">
            A ratio has a verdict only if its whole interval lies in that verdict's region, and a
            claim only if no further measuring could change it. This is version {first.rule_version}{" "}
            of the rule.
            {!isSite && !claims.every(isDecided) && (
              <>
                {" "}
                To add evidence,{" "}
                <TextLink
                  to="/jobs"
                  search={paper.file ? { benchmarks: arms.join(",") } : { suite: paper.id }}
                >
                  {paper.file ? "run the claims' benchmarks" : `run the suite ${paper.id}`}
                </TextLink>
                : runs of the same code are pooled.
              </>
            )}
          </Note>
        </>
      ) : (
        <Note>The paper's file states no claim.</Note>
      )}
    </Section>
  );
}

function Plots({ name, claims }: { name: string; claims: Claim[] }) {
  const label = `Claims of ${name} against measurements`;
  return splitByScale(claims).map((group) => (
    <ChartFrame
      key={group[0]?.id}
      label={joined([label, whereMeasured(claims)], " on ")}
      fileName={`${group[0]?.paper}-claims`}
      legend={[
        ["dot", "Dot: the measured ratio, with its interval"],
        ["published", "Diamond: the paper's ratio"],
        ["range", "Band: the paper's range"],
      ]}
      draw={(width) => drawForest(group, width)}
    />
  ));
}
