import { SimpleGrid, Text } from "@mantine/core";
import { getRouteApi } from "@tanstack/react-router";
import { combine } from "../api/combine";
import { measuredRatios } from "../claims/across";
import { useClaims } from "../claims/queries";
import { Tally } from "../claims/Tally";
import { Loaded } from "../components/Loaded";
import { Note } from "../components/Note";
import { Page } from "../components/Page";
import { Section } from "../components/Section";
import { TextLink } from "../components/TextLink";
import { ReferenceNote } from "../runs/ReferenceNote";
import { completed, type SetupChoice } from "../setups/choice";
import { useSetups } from "../setups/queries";
import { SetupFilters } from "../setups/SetupFilters";
import { offersPaper } from "../site/contents";
import { Byline } from "./Byline";
import { paperName } from "./describe";
import { usePapers } from "./queries";

const route = getRouteApi("/papers");

export function PapersPage() {
  const choice = route.useSearch();
  const navigate = route.useNavigate();
  const setups = useSetups();
  return (
    <Page
      title="Papers"
      lead={
        <>
          Each paper's tables beside our measurements, and a verdict on each of its claims. See also{" "}
          <TextLink to="/processors" search={{ ...choice, view: "claims" }}>
            the verdicts across processors
          </TextLink>
          .
        </>
      }
      actions={
        <SetupFilters
          setups={setups.data}
          choice={choice}
          onChange={(search) => navigate({ to: "/papers", search, resetScroll: false })}
        />
      }
    >
      <Loaded what="the papers" query={setups}>
        {(setups) => <Papers setup={completed(setups, choice)} choice={choice} />}
      </Loaded>
    </Page>
  );
}

function Papers({ setup, choice }: { setup: SetupChoice; choice: SetupChoice }) {
  return (
    <Loaded what="the papers" query={combine({ papers: usePapers(), claims: useClaims(setup) })}>
      {({ papers, claims }) => (
        <>
          <SimpleGrid cols={{ base: 1, sm: 2 }} spacing="lg">
            {papers.filter(offersPaper).map((paper) => (
              <Section key={paper.id} title={paperName(paper.id, papers)}>
                <div>
                  <Text>
                    <TextLink to="/papers/$paperId" params={{ paperId: paper.id }} search={choice}>
                      {paper.title}
                    </TextLink>
                  </Text>
                  <Note>
                    <Byline paper={paper} />
                  </Note>
                </div>
                <Tally paper={paper.id} among={claims} />
              </Section>
            ))}
          </SimpleGrid>
          <ReferenceNote of={measuredRatios(claims)} />
        </>
      )}
    </Loaded>
  );
}
