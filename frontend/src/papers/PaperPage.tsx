import { getRouteApi } from "@tanstack/react-router";
import { combine } from "../api/combine";
import type { Claim } from "../api/types";
import { ChartFrame } from "../charts/ChartFrame";
import { ClaimList } from "../claims/ClaimList";
import { drawForest, splitByScale } from "../claims/forest";
import { useClaims } from "../claims/queries";
import { claimsOf, whereMeasured } from "../claims/verdicts";
import { isSimulated } from "../compare/area";
import { Empty } from "../components/Empty";
import { Loaded } from "../components/Loaded";
import { Note } from "../components/Note";
import { Page } from "../components/Page";
import { Section } from "../components/Section";
import { TextLink } from "../components/TextLink";
import { joined } from "../format/names";
import { useResults } from "../results/queries";
import { fits, SetupFilters } from "../results/SetupFilters";
import { byline, paperName } from "./describe";
import { FigureDialog } from "./FigureDialog";
import { PrintedGrid } from "./PrintedGrid";
import { gridsOf } from "./printed";
import { useFigures, usePapers } from "./queries";

const route = getRouteApi("/papers/$paperId");

export function PaperPage() {
  const { paperId } = route.useParams();
  const search = route.useSearch();
  const navigate = route.useNavigate();
  const change = (changed: typeof search) =>
    navigate({ search: { ...search, ...changed }, resetScroll: false });
  const query = combine({
    papers: usePapers(),
    figures: useFigures(),
    results: useResults({ current: true }),
    claims: useClaims(),
  });
  const paper = query.data?.papers.find(({ id }) => id === paperId);
  const onProcessors = query.data?.results.filter((result) => !isSimulated(result)) ?? [];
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
      actions={<SetupFilters among={onProcessors} setup={search} onChange={change} />}
    >
      <Loaded what="the paper" query={query}>
        {({ figures, results, claims }) => {
          if (!paper) {
            return (
              <Empty title="There is no such paper">
                See <TextLink to="/papers">the papers that there are</TextLink>.
              </Empty>
            );
          }
          const own = figures.filter((figure) => figure.paper === paper.id);
          const measured = results.filter((result) => isSimulated(result) || fits(result, search));
          return (
            <>
              <Claims
                name={paperName(paper.id, [paper])}
                claims={claimsOf(paper.id, claims, search)}
              />
              <Note>
                Every number opens its conditions. A question mark means that a printed figure has
                doubts. Our columns time curvebench's own kernels, not the authors' code.
              </Note>
              {paper.tables.map(({ id, caption }) => (
                <Section key={id} title={`Table ${id}`} lead={caption}>
                  {gridsOf(own.filter(({ table }) => table === id)).map((grid, index) => {
                    const label = `Table ${id}, part ${index + 1}`;
                    return <PrintedGrid key={label} label={label} grid={grid} results={measured} />;
                  })}
                </Section>
              ))}
              <FigureDialog
                paper={paper}
                figure={own.find(({ id }) => id === search.figure)}
                onClose={() => change({ figure: undefined })}
              />
            </>
          );
        }}
      </Loaded>
    </Page>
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
          : "Each verdict concerns curvebench's implementation, not the authors' code."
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
          <ClaimList claims={claims} />
        </>
      ) : (
        <Note>No claim has a verdict on this processor and toolchain.</Note>
      )}
    </Section>
  );
}
