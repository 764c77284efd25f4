import type { TableQuery } from "../api/types";
import { Commands } from "../components/Commands";
import { Loaded } from "../components/Loaded";
import { Note } from "../components/Note";
import { Section } from "../components/Section";
import { distinct } from "../format/names";
import { usePapers } from "../papers/queries";
import { exportCommand } from "./command";
import { site } from "./contents";

export function LackedView({ query }: { query: TableQuery }) {
  return (
    <Section
      title="This copy lacks that view"
      lead="It holds only the views that are offered above. In the artifact's folder, this command computes yours from the records."
    >
      <Loaded what="the papers" query={usePapers()}>
        {(papers) => <Commands lines={[exportCommand(query, site.runs, papers)]} />}
      </Loaded>
      {distinct(site.runs.map(({ imported }) => imported)).length > 1 && (
        <Note>It leaves out the imported figures.</Note>
      )}
    </Section>
  );
}
