import type { Environment } from "../api/types";
import { Facts } from "../components/Facts";
import { joined } from "../format/names";
import { CLOCKS, termFor } from "../results/terms";

const SIBLINGS: Partial<Record<string, string>> = {
  "smt-off": "none, as SMT is off",
  none: "the measuring cores have none",
};

function describeControl(control: Environment["controls"]["turbo"]): string {
  const { requested, before, after, reason, remedy } = control;
  if (reason && before === after) return joined([reason, remedy], " ");
  const found = before === after ? before : `${before} before, ${after} after`;
  return requested === "as-is" ? found : `${found} (asked for ${requested})`;
}

function describeGate({ gate_check: check, validated }: NonNullable<Environment["probes"]>) {
  if (check) return `Its check on this host: ${check.outcome}. ${check.detail}`;
  return `${validated ? "" : "not "}validated on this kind of core`;
}

export function EnvironmentFacts({ environment }: { environment: Environment }) {
  const { processor, controls, counter, probes } = environment;
  const identity = (["family", "model", "stepping"] as const).map(
    (part) => processor[part] !== null && `${part} ${processor[part]}`,
  );
  const clock = counter && `${termFor(CLOCKS, counter.clock).label}.`;
  return (
    <Facts
      facts={[
        ["Processor", joined([processor.microarchitecture, processor.brand], ", ")],
        ["CPUID", joined([processor.vendor, ...identity], ", ")],
        ["Core type", processor.core_type],
        ["Core types", environment.core_types?.join(", ")],
        ["CPUs", environment.cpus],
        ["Microcode", environment.microcode],
        ["Mitigations on", environment.mitigations?.join(", ")],
        ["Turbo", describeControl(controls.turbo)],
        ["SMT", describeControl(controls.smt)],
        ["Sibling thread", SIBLINGS[environment.sibling] ?? environment.sibling],
        ["Governor", environment.governor_reason ?? environment.governor ?? "unknown"],
        ["Invalidated", environment.invalidated],
        ["Counter", counter && joined([clock, counter.reason, counter.remedy], " ")],
        ["Gate", probes && describeGate(probes)],
        ["System", joined([environment.operating_system, environment.architecture], ", ")],
        ["OS kernel", environment.kernel],
        ["Hypervisor", environment.hypervisor],
        ["Emulator", environment.emulator],
        ["Features", joined(environment.features, " ")],
        ["curvebench", environment.curvebench_version],
      ]}
    />
  );
}
