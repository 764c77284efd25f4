import { SimpleGrid, Text, Title } from "@mantine/core";
import { VERDICTS } from "../claims/verdicts";
import { Facts } from "../components/Facts";
import { Section } from "../components/Section";
import { isSite } from "../site/contents";
import {
  ATTRIBUTIONS,
  CLOCKS,
  DOUBTS,
  FAILURES,
  GRADES,
  SOURCES,
  type Terms,
  TIMING_EVIDENCE,
  termFor,
} from "./terms";

const GROUPS: [string, Terms][] = [
  ["Verdict on a claim", VERDICTS],
  ["Grade", GRADES],
  ["Checks", DOUBTS],
  ["Constant time", TIMING_EVIDENCE],
  ["Clock", CLOCKS],
  ["Source", { import: termFor(SOURCES, "import"), ...(!isSite && SOURCES) }],
  ["Published figures", ATTRIBUTIONS],
  ["Results without a number", FAILURES],
];

export function Glossary() {
  return (
    <Section title="How to read this">
      <Text size="sm" maw={800}>
        A measured number is the cost of one operation: the median over several launches, with its
        95% interval. A published number is what a paper printed, most often for other code and
        another processor; it is always orange, behind a diamond, and so is an imported one. Every
        number opens its evidence. One with no mark is quiet, verified and in core cycles.
      </Text>
      <details>
        <Text component="summary" size="sm" fw={500}>
          What the marks mean
        </Text>
        <SimpleGrid cols={{ base: 1, md: 2 }} spacing="xl" mt="md">
          {GROUPS.map(([title, terms]) => (
            <div key={title}>
              <Title order={3} mb="xs">
                {title}
              </Title>
              <Facts facts={Object.values(terms).map((term) => [term.label, term.meaning])} />
            </div>
          ))}
        </SimpleGrid>
      </details>
    </Section>
  );
}
