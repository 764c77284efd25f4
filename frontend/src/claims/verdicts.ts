import type { Claim } from "../api/types";
import { shortName } from "../results/describe";
import type { Terms } from "../results/terms";

export const VERDICTS: Terms = {
  holds: {
    label: "holds",
    color: "teal",
    meaning: "Our ratio agrees with the paper's, within the tolerance.",
  },
  stronger: {
    label: "stronger",
    color: "blue",
    meaning: "The effect is there, and larger than the paper's.",
  },
  weaker: {
    label: "weaker",
    color: "yellow",
    meaning: "The effect is there, and smaller than the paper's.",
  },
  "no-difference": {
    label: "no difference",
    color: "violet",
    meaning: "The two sides are not distinguishable.",
  },
  reversed: { label: "reversed", color: "red", meaning: "The other side is the faster one." },
  untested: { label: "untested", meaning: "No run settles it. The claim says what is missing." },
};

export const RELATIONS: Terms = {
  reproduction: { label: "reproduction", meaning: "Measured on the paper's microarchitecture." },
  transfer: {
    label: "transfer",
    meaning: "Measured on another microarchitecture than the paper's.",
  },
};

export const BASES: Terms = {
  modelled: { label: "modelled", meaning: "The paper derived this, and did not measure it." },
  "cross-paper": {
    label: "cross-paper",
    meaning: "It sets figures of different works against each other.",
  },
};

export const COUNTED = {
  label: "counted",
  meaning: "Counted from the schedules that our kernels are built from. It is not a time.",
};

export const isTested = ({ verdict }: Pick<Claim, "verdict">) => verdict !== "untested";

export function whereMeasured([claim]: Claim[]): string | null {
  return claim?.processor ? `${shortName(claim.processor)}, ${claim.toolchain}` : null;
}
