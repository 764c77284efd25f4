import type { Claim } from "../api/types";
import type { Term } from "../components/Tag";
import { shortName } from "../results/describe";
import type { Terms } from "../results/terms";

export const VERDICTS: Terms = {
  holds: {
    label: "holds",
    color: "teal",
    meaning: "The whole interval agrees with the paper, within the tolerance.",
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
    meaning: "The whole interval lies within 1% of no effect.",
  },
  differs: {
    label: "differs",
    color: "yellow",
    meaning: "The paper states a size or a tie, and the measured one is another.",
  },
  reversed: { label: "reversed", color: "red", meaning: "The effect goes the other way." },
  mixed: {
    label: "mixed",
    color: "grape",
    meaning: "The claim's ratios disagree with each other.",
  },
  inconclusive: {
    label: "inconclusive",
    color: "gray",
    meaning: "It was measured, but more measuring could still end in different verdicts.",
  },
  untested: { label: "untested", meaning: "No run tests it. The claim says what is missing." },
};

export const DIRECTIONS: Terms = {
  confirmed: { label: "direction holds", meaning: "Every ratio goes the paper's way." },
  absent: { label: "no effect", meaning: "No ratio shows an effect either way." },
  reversed: { label: "opposite direction", meaning: "Every ratio goes the other way." },
  mixed: { label: "directions vary", meaning: "The ratios do not all go the same way." },
  unsettled: { label: "direction unsettled", meaning: "Not every ratio's direction is known." },
};

export const SIZES: Terms = {
  same: { label: "the paper's size", meaning: "Every ratio is within the tolerance." },
  larger: { label: "larger size", meaning: "Larger than the paper's, in every ratio." },
  smaller: { label: "smaller size", meaning: "Smaller than the paper's, in every ratio." },
  mixed: { label: "sizes vary", meaning: "The ratios compare differently with the paper's." },
  unsettled: { label: "size unsettled", meaning: "Not every ratio's size is known well enough." },
};

export const NONCONFORMING_ARM: Term = {
  label: "nonconforming arm",
  color: "orange",
  meaning: "A kernel that it compares differs on inputs that no honest party sends.",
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

export const isDecided = (claim: Pick<Claim, "verdict">) =>
  isTested(claim) && claim.verdict !== "inconclusive";

export function whereMeasured([claim]: Claim[]): string | null {
  return claim?.processor ? `${shortName(claim.processor)}, ${claim.toolchain}` : null;
}
