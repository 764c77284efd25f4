import type { Result, Run } from "../api/types";
import { Commands } from "../components/Commands";
import { CurvebenchCommand } from "../components/CurvebenchCommand";
import { Note } from "../components/Note";
import { Section } from "../components/Section";
import { TextLink } from "../components/TextLink";
import { commandLine, variable } from "../format/shell";
import { useHost } from "../hosts/queries";
import { CHECK_COMMAND } from "../site/command";
import { isSite } from "../site/contents";

export function Rerun(props: { run: Run; result: Result }) {
  return (
    <Section title="Run it again">
      <Command {...props} />
      {!isSite && <AsJob {...props} />}
    </Section>
  );
}

function AsJob({ run, result }: { run: Run; result: Result }) {
  const { benchmark, toolchain } = result;
  const { request, host } = run;
  const known = useHost(host.id).data;
  const revision = run.project_revision && {
    project: run.project_revision.name,
    revision: run.project_revision.commit,
  };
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
    known?.takes_jobs && (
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
    )
  );
}

function Command({ run, result: { benchmark, toolchain, entry } }: { run: Run; result: Result }) {
  if (run.source === "import") {
    return <Note>Another tool measured this, so curvebench has no command for it.</Note>;
  }
  if (isSite) {
    return (
      <>
        <Commands lines={[CHECK_COMMAND]} />
        <Note>
          In the artifact's folder, it measures again and says whether each figure agrees.
        </Note>
      </>
    );
  }
  if (run.project_revision) {
    const { name, commit } = run.project_revision;
    const job = commandLine([
      ...["submit", benchmark, "--wait", "--toolchain", toolchain, "--host", run.host.id],
      ...["--project", name, "--revision", commit, "--url", location.origin],
    ]);
    return (
      <>
        <CurvebenchCommand line={job} />
        <Note>It submits a job, so it needs your token in CURVEBENCH_TOKEN.</Note>
      </>
    );
  }
  const shipped = run.reference_label ? ["--reference"] : [];
  const rerun = (source: string) =>
    commandLine(["rerun", source, "--benchmark", benchmark, "--toolchain", toolchain, ...shipped]);
  const line = rerun(`${location.origin}/runs/${run.id}`);
  return entry?.origin === "external" ? (
    <>
      <CurvebenchCommand line={`${line} --kernel-dir ${variable("KERNEL_DIR", "its folder")}`} />
      <Note>
        This code is not part of curvebench. First set KERNEL_DIR to the folder that has it.
      </Note>
    </>
  ) : (
    <>
      <CurvebenchCommand line={line} inCompose={rerun(run.id)} />
      <Note>It measures on the machine where you run it, and says whether the figure agrees.</Note>
    </>
  );
}
