import { getRouteApi } from "@tanstack/react-router";
import { combine } from "../api/combine";
import type { Benchmark, Claim, Figure, Paper, Setup } from "../api/types";
import { ChartFrame } from "../charts/ChartFrame";
import { ClaimList } from "../claims/ClaimList";
import { drawForest, splitByScale } from "../claims/forest";
import { useClaims } from "../claims/queries";
import { isDecided, whereMeasured } from "../claims/verdicts";
import { Empty } from "../components/Empty";
import { Loaded } from "../components/Loaded";
import { Note } from "../components/Note";
import { Page } from "../components/Page";
import { Section } from "../components/Section";
import { TextLink } from "../components/TextLink";
import { joined } from "../format/names";
import { useBenchmarks } from "../results/queries";
import { choiceOf, completed, fitting, type SetupChoice, simulators } from "../setups/choice";
import { useSetups } from "../setups/queries";
import { SetupFilters } from "../setups/SetupFilters";
import { byline, paperName } from "./describe";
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
  const { figure, ...choice } = search;
  const navigate = route.useNavigate();
  const change = (changed: typeof search) =>
    navigate({ search: { ...search, ...changed }, resetScroll: false });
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
            <cite>{paper.title}</cite>. {byline(paper)}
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
              />
              <FigureDialog
                paper={paper}
                figure={own.find(({ id }) => id === figure)}
                onClose={() => change({ figure: undefined })}
              />
            </>
          );
        }}
      </Loaded>
    </Page>
  );
}

interface Props {
  paper: Paper;
  figures: Figure[];
  benchmarks: Benchmark[];
  setups: Setup[];
  choice: SetupChoice;
}

function ClaimsAndTables({ paper, figures, benchmarks, setups, choice }: Props) {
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
  return (
    <Loaded what="the results" query={query}>
      {({ claims, results }) => (
        <>
          <Claims name={paperName(paper.id, [paper])} claims={claims} />
          <Note>
            Every number opens its conditions. A question mark means that a printed figure has
            doubts. Our columns time curvebench's own kernels, not the authors' code, unless a name
            begins with ext-.
            {offered.length > MAX_SETUPS &&
              measured.length > 0 &&
              ` They show ${MAX_SETUPS} of the ${offered.length} pairs of processor and toolchain: those with the most ranked results. Choose another at the top of the page.`}
          </Note>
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

function Claims({ name, claims }: { name: string; claims: Claim[] }) {
  const [first] = claims;
  const where = whereMeasured(claims);
  return (
    <Section
      title={where ? `Claims on ${where}` : "Claims"}
      lead={
        first && claims.every(({ scope }) => scope === first.scope)
          ? first.scope
          : "Each verdict concerns curvebench's implementation, not the authors' code. Its notes name any other code that it is set against."
      }
    >
      {first ? (
        <>
          {splitByScale(claims).map((group) => (
            <ChartFrame
              key={group[0]?.id}
              label={joined([`Claims of ${name} against curvebench's kernels`, where], " on ")}
              fileName={`${first.paper}-claims`}
              legend={[
                ["dot", "Dot: our ratio, with its interval"],
                ["published", "Diamond: the paper's ratio"],
                ["range", "Band: the paper's range"],
              ]}
              draw={(width) => drawForest(group, width)}
            />
          ))}
          <Note>
            A ratio has a verdict only if its whole interval lies in that verdict's region, and a
            claim only if no further measuring could change it. This is version {first.rule_version}{" "}
            of the rule.
            {!claims.every(isDecided) && (
              <>
                {" "}
                To add evidence, <TextLink to="/jobs">run the suite {first.paper}</TextLink>: runs
                of the same code are pooled.
              </>
            )}
          </Note>
          <ClaimList claims={claims} />
        </>
      ) : (
        <Note>No claim has a verdict on this processor and toolchain.</Note>
      )}
    </Section>
  );
}
