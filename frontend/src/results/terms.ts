import type { ResultSummary, Soundness } from "../api/types";
import type { Term } from "../components/Tag";

export type Terms = Record<string, Term>;

// A term with a colour is an exception, and is marked wherever its result stands.

export const GRADES: Terms = {
  controlled: {
    label: "controlled",
    meaning: "Enough undisturbed samples, with turbo and SMT read back as off before and after.",
  },
  quiet: {
    label: "quiet",
    meaning: "Enough undisturbed samples, on a host where turbo and SMT were not both proved off.",
  },
  contended: {
    label: "contended",
    color: "yellow",
    meaning:
      "The budget ended before enough undisturbed samples were taken, " +
      "or turbo or SMT changed during the run. " +
      "The figure is provisional and is left out of any ranking.",
  },
};

export const CLOCKS: Terms = {
  pmu: { label: "PMU", meaning: "Core cycles, read from the processor's performance counter." },
  "calibrated-tsc": {
    label: "calibrated TSC",
    meaning: "Core cycles, from time-stamp ticks scaled by a clock probe around each sample.",
  },
  simulated: { label: "simulated", meaning: "Clock cycles of a simulated FPGA core." },
  tsc: {
    label: "TSC ticks",
    color: "yellow",
    meaning: "Fixed-rate ticks, which are not core cycles.",
  },
  unknown: {
    label: "unknown clock",
    color: "yellow",
    meaning: "It is not known what was counted.",
  },
};

export const SOURCES: Terms = {
  worker: { label: "worker", meaning: "Sent by an enrolled host's worker, with its own token." },
  upload: {
    label: "upload",
    meaning: "Measured elsewhere and uploaded. Its host and settings are the uploader's word.",
  },
  import: { label: "import", meaning: "Read from a file of others' figures. Not measured here." },
  reference: {
    label: "reference",
    meaning: "It ships with curvebench, and shows where this server has no result of its own.",
  },
};

/** A static site's runs, which no server has stamped, have no source. */
export const sourceTerm = (source: string | null): Term =>
  source ? termFor(SOURCES, source) : { label: "record", meaning: "A file of this artifact." };

export const FAILURES: Terms = {
  wrong: { label: "wrong", color: "red", meaning: "Its output was wrong, so it gets no time." },
  crashed: { label: "crashed", color: "red", meaning: "The kernel's process died." },
  timeout: { label: "timeout", color: "red", meaning: "The kernel did not finish in time." },
  "build-failed": { label: "build failed", color: "red", meaning: "The kernel did not compile." },
  unsupported: {
    label: "unsupported",
    meaning: "The host lacks an instruction, a library or cores that the kernel needs.",
  },
};

export const ATTRIBUTIONS = {
  own: { label: "authors' own", meaning: "The authors' implementation, measured by them." },
  remeasured: {
    label: "others' code",
    meaning: "Someone else's implementation, measured by the paper's authors.",
  },
  quoted: { label: "quoted", meaning: "A number that the paper takes from another work." },
} satisfies Terms;

/** A value from a newer server is shown under its own name. */
export function termFor(terms: Terms, value: string): Term {
  return (Object.hasOwn(terms, value) && terms[value]) || { label: value };
}

const UNVERIFIED: Term = {
  label: "unverified",
  color: "orange",
  meaning: "No known answer checked it. It has no rank.",
};

const NONCONFORMING: Term = {
  label: "nonconforming",
  color: "orange",
  meaning: "It differs on inputs that no honest party sends. It is timed, and has no rank.",
};

const LEAK: Term = {
  label: "leaks",
  color: "red",
  meaning: "It claims constant time, and its check found a leak. It ranks as variable time.",
};

const weak = (label: string, meaning: string): Term => ({ label, color: "orange", meaning });

export const TIMING_EVIDENCE: Terms = {
  "traced-and-tainted": {
    label: "traced, taint-checked",
    meaning:
      "Constant time: the timed program ran alike under 16 secrets, " +
      "and Valgrind found no branch or address that depends on the secret.",
  },
  traced: {
    label: "traced",
    meaning:
      "Constant time: the timed program ran alike under 16 secrets. " +
      "A branch that few secrets take could be missed.",
  },
  tainted: {
    label: "taint-checked",
    meaning: "Constant time by Valgrind, which does not see a division of a secret.",
  },
  counted: { label: "cycles counted", meaning: "Every scalar took the same simulated cycles." },
  timed: weak("timing test only", "Only timing supports its constant-time claim."),
  inconclusive: weak("test inconclusive", "The test of its constant-time claim could not decide."),
  claimed: weak("claim unchecked", "Nothing has checked its constant-time claim."),
};

export const DOUBTS = { unverified: UNVERIFIED, nonconforming: NONCONFORMING, leak: LEAK };

export type Doubts = Pick<Soundness, keyof typeof DOUBTS | "timing_evidence">;

/** What every view says beside a figure, other than its grade. */
export const doubtsOf = (soundness: Doubts): Term[] => [
  ...(Object.keys(DOUBTS) as (keyof typeof DOUBTS)[])
    .filter((name) => soundness[name])
    .map((name) => DOUBTS[name]),
  ...evidenceOf(soundness).filter(({ color }) => color),
];

const evidenceOf = ({ timing_evidence }: Doubts): Term[] =>
  timing_evidence ? [termFor(TIMING_EVIDENCE, timing_evidence)] : [];

export type Outcome = Pick<
  ResultSummary,
  "status" | "reason" | "cycles" | "low" | "high" | "grade" | "clock" | "unit" | "imported"
> & { soundness: Doubts & Pick<Soundness, "provisional"> };

type Qualified = Pick<Outcome, "status" | "grade" | "clock" | "soundness"> & Partial<Outcome>;

function conditionsOf({ status, grade, clock, imported }: Qualified): Term[] {
  // A source that counts core cycles may not say how.
  const counted = status === "ok" && clock && !(imported && clock === "pmu");
  return [...(grade ? [termFor(GRADES, grade)] : []), ...(counted ? [termFor(CLOCKS, clock)] : [])];
}

/** None for a result that is quiet, verified and in core cycles. */
export const exceptionsOf = (result: Qualified): Term[] => [
  ...conditionsOf(result).filter(({ color }) => color),
  ...doubtsOf(result.soundness),
];

/** What is as it should be. Only the page of a result's evidence says it. */
export const ordinaryOf = (result: Outcome): Term[] =>
  [...conditionsOf(result), ...(result.status === "ok" ? evidenceOf(result.soundness) : [])].filter(
    ({ color }) => !color,
  );
