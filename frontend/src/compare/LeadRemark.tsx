import { Text } from "@mantine/core";
import type { Lead } from "../api/types";

const RIVALS = [
  "tied",
  "unmeasured",
  "provisional",
  "unverified",
  "nonconforming",
  "failed",
] as const;

/** Whether a curve's leader is known to be the fastest. It opens to name the rivals. */
export function LeadRemark({ lead }: { lead: Lead }) {
  const groups = RIVALS.filter((name) => lead[name].length > 0);
  const style = { size: "xs", c: lead.fastest ? "dimmed" : undefined, "data-lead": true };
  if (groups.length === 0) return <Text {...style}>{lead.remark}</Text>;
  return (
    <details>
      <Text component="summary" {...style}>
        {lead.remark}
      </Text>
      {groups.map((name) => (
        <Text key={name} size="xs" c="dimmed" className="sentence">
          {name}:{" "}
          {lead[name].map((id) => id.replace(`${lead.curve}.${lead.operation}.`, "")).join(", ")}
        </Text>
      ))}
    </details>
  );
}
