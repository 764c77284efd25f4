import type { Run } from "../api/types";
import { TextLink } from "../components/TextLink";
import { isSite } from "../site/contents";

interface Props {
  run: Pick<Run, "id" | "link">;
  threshold?: number;
}

/** Leads to the check of a linked run and its other half, each in its role. */
export function PairLink({ run: { id, link }, threshold }: Props) {
  if (!link || isSite) return null;
  const other = link.role === "baseline" ? "candidate" : "baseline";
  return (
    <TextLink to="/regressions" search={{ [link.role]: id, [other]: link.other, threshold }}>
      Check it against its paired {other}
    </TextLink>
  );
}
