import { SimpleGrid, Text } from "@mantine/core";
import { combine } from "../api/combine";
import type { Claim } from "../api/types";
import { useClaims } from "../claims/queries";
import { Tally } from "../claims/Tally";
import { isDecided } from "../claims/verdicts";
import { Loaded } from "../components/Loaded";
import { Note } from "../components/Note";
import { Section } from "../components/Section";
import { TextLink } from "../components/TextLink";
import { joined } from "../format/names";
import { AddedTag } from "../papers/Byline";
import { paperName } from "../papers/describe";
import { usePapers } from "../papers/queries";
import type { SetupChoice } from "../setups/choice";
import { isSite, offersPaper } from "../site/contents";

interface Props {
  setup: SetupChoice;
  /** What the address names, which the links pass on. */
  choice: SetupChoice;
}

/** How many claims hold, in a few words for the top of the page. */
export function ClaimsTotal({ setup }: { setup: SetupChoice }) {
  const claims = useClaims(setup).data;
  if (!claims) return null;
  const count = (verdict: string) => claims.filter((claim) => claim.verdict === verdict).length;
  const [holding, stronger] = [count("holds"), count("stronger")];
  const open = claims.filter((claim) => !isDecided(claim)).length;
  const others = claims.length - holding - stronger - open;
  const rest = [
    stronger > 0 && `${stronger} ${stronger === 1 ? "is" : "are"} stronger`,
    others > 0 && `${others} ${others === 1 ? "comes" : "come"} out otherwise`,
    open > 0 && `${open} ${open === 1 ? "is" : "are"} undecided`,
  ];
  return (
    <span data-claims>
      <Text span fw={650} c="bright">
        {holding} of the papers' {claims.length} claims {holding === 1 ? "holds" : "hold"}
      </Text>{" "}
      {setup.processor ? "on this processor" : "so far"}.
      {rest.some(Boolean) && ` Of the others, ${joined(rest, ", ")}.`}
    </span>
  );
}

function Total({ claims, hasAdded }: { claims: Claim[]; hasAdded: boolean }) {
  const [first] = claims;
  if (!first) return null;
  return (
    <Note size="xs">
      Decided: {claims.filter(isDecided).length} of {claims.length} claims, by version{" "}
      {first.rule_version} of the rule.{" "}
      {hasAdded
        ? "On an added paper, a verdict says whose code it concerns. On the others, it"
        : "A verdict"}{" "}
      concerns our implementation of the paper's method.
      {!isSite && !claims.every(isDecided) && (
        <>
          {" "}
          A paper's page says what its undecided claims lack. To measure{" "}
          {hasAdded ? "those of a paper that curvebench ships" : "them"},{" "}
          <TextLink to="/jobs">run the suite of its name</TextLink>.
        </>
      )}
    </Note>
  );
}

export function Scoreboard({ setup, choice }: Props) {
  return (
    <Loaded what="the claims" query={combine({ papers: usePapers(), claims: useClaims(setup) })}>
      {({ papers, claims }) => (
        <Section title="Do the papers' claims still hold?">
          <SimpleGrid cols={{ base: 2, sm: 3, md: 5 }} spacing="lg">
            {papers.filter(offersPaper).map((paper) => (
              <div key={paper.id}>
                <TextLink
                  to="/papers/$paperId"
                  params={{ paperId: paper.id }}
                  search={choice}
                  fz="sm"
                  fw={600}
                >
                  {paperName(paper.id, papers)}
                </TextLink>
                <Tally paper={paper.id} among={claims} />
                <AddedTag paper={paper} />
              </div>
            ))}
          </SimpleGrid>
          <Total claims={claims} hasAdded={papers.some(({ file }) => file)} />
        </Section>
      )}
    </Loaded>
  );
}
