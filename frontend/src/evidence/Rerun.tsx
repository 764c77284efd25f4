import type { Result, Run } from "../api/types";
import { Commands } from "../components/Commands";
import { Note } from "../components/Note";
import { Section } from "../components/Section";
import { TextLink } from "../components/TextLink";
import { commandLine } from "../format/shell";
import { useHost } from "../hosts/queries";

export function Rerun({ run, result }: { run: Run; result: Result }) {
  const { benchmark, toolchain } = result;
  const { request, host } = run;
  const known = useHost(host.id).data;
  const command = [
    "curvebench",
    "rerun",
    `${location.origin}/runs/${run.id}`,
    "--benchmark",
    benchmark,
  ];
  if (result.entry?.origin === "external") command.push("--kernel-dir", "DIR");
  const revision = run.project_revision && {
    project: run.project_revision.name,
    revision: run.project_revision.commit,
  };
  const submit = ["curvebench", "submit", benchmark, "--wait"];
  if (revision) submit.push("--project", revision.project, "--revision", revision.revision);
  const { turbo, smt } = run.environment.controls;
  const asked = ({ requested }: typeof turbo) => (requested === "as-is" ? undefined : requested);
  // A simulation is the same under any conditions, and its toolchain is none that a job can name.
  const conditions = result.entry?.platform !== "fpga" && {
    toolchains: toolchain,
    budget: request?.budget,
    turbo: asked(turbo),
    smt: asked(smt),
    core_type: run.environment.processor.core_type ?? undefined,
  };
  return (
    <Section title="Run it again">
      {run.source === "import" ? (
        <Note>Another tool measured this, so curvebench has no command for it.</Note>
      ) : (
        <Commands lines={[commandLine(revision ? submit : command)]} />
      )}
      {known?.takes_jobs && (
        <Note>
          Or{" "}
          <TextLink
            to="/jobs"
            search={{
              host: host.id,
              benchmarks: benchmark,
              ...conditions,
              ...revision,
            }}
          >
            send it to {host.name} as a job
          </TextLink>
          .
        </Note>
      )}
    </Section>
  );
}
