import { SimpleGrid } from "@mantine/core";
import { combine } from "../api/combine";
import type { Claim } from "../api/types";
import { useClaims } from "../claims/queries";
import { Tally } from "../claims/Tally";
import { isDecided } from "../claims/verdicts";
import { Loaded } from "../components/Loaded";
import { Note } from "../components/Note";
import { Section } from "../components/Section";
import { TextLink } from "../components/TextLink";
import { paperName } from "../papers/describe";
import { usePapers } from "../papers/queries";
import type { SetupChoice } from "../setups/choice";

interface Props {
  setup: SetupChoice;
  /** What the address names, which the links pass on. */
  choice: SetupChoice;
}

function Total({ claims }: { claims: Claim[] }) {
  const [first] = claims;
  if (!first) return null;
  return (
    <Note>
      Decided: {claims.filter(isDecided).length} of {claims.length} claims, by version{" "}
      {first.rule_version} of the rule.
      {!claims.every(isDecided) && (
        <>
          {" "}
          To test a paper's claims, <TextLink to="/jobs">run the suite of its name</TextLink>.
        </>
      )}
    </Note>
  );
}

export function Scoreboard({ setup, choice }: Props) {
  return (
    <Loaded what="the claims" query={combine({ papers: usePapers(), claims: useClaims(setup) })}>
      {({ papers, claims }) => (
        <Section
          title="Do the papers' claims still hold?"
          lead="One segment for each claim. A verdict concerns our implementation of the paper's method, on the processor named."
        >
          <SimpleGrid cols={{ base: 2, sm: 3, md: 5 }} spacing="lg">
            {papers.map(({ id }) => (
              <div key={id}>
                <TextLink
                  to="/papers/$paperId"
                  params={{ paperId: id }}
                  search={choice}
                  fz="sm"
                  fw={600}
                >
                  {paperName(id, papers)}
                </TextLink>
                <Tally paper={id} among={claims} />
              </div>
            ))}
          </SimpleGrid>
          <Total claims={claims} />
        </Section>
      )}
    </Loaded>
  );
}
