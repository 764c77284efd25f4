import type { Result } from "../api/types";
import { Facts } from "../components/Facts";
import { joined } from "../format/names";
import { formatExact } from "../format/numbers";

type Imported = NonNullable<Result["imported"]>;

/** What the file said of the machine. With `figure`, also what it said of one figure. */
export function ImportedFacts({ imported, figure }: { imported: Imported; figure?: boolean }) {
  const { date, statistic } = imported;
  const stated = imported.stated.map(formatExact).join("; ");
  return (
    <Facts
      facts={[
        ["Source", imported.source],
        ["Citation", imported.citation],
        ["Implementation", figure && imported.implementation],
        ["Stated", figure && joined([stated, statistic && `(${statistic})`], " ")],
        ["Notes", figure && imported.notes.join(" ")],
        ["Processor", imported.processor],
        ["Host", imported.host],
        ["Date", date && (imported.format === "supercop" ? `${date}, time zone unknown` : date)],
        ["Counter", imported.counter],
        ["Turbo and SMT", "unknown"],
        ["File", joined([imported.file_name, figure && `line ${imported.line}`], ", ")],
        ["File's SHA-256", imported.file_sha256],
      ]}
    />
  );
}
