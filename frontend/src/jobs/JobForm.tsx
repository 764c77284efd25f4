import { Alert, Button, Group, Input, Radio, SimpleGrid, Stack } from "@mantine/core";
import { getRouteApi } from "@tanstack/react-router";
import { useRef, useState } from "react";
import { isTransient } from "../api/responses";
import type { Host, Job } from "../api/types";
import { Choice, named } from "../components/Choice";
import { Commands } from "../components/Commands";
import { Loaded } from "../components/Loaded";
import { Note } from "../components/Note";
import { Problem } from "../components/Problem";
import { TextLink } from "../components/TextLink";
import { plural } from "../format/numbers";
import { nameAmong } from "../hosts/options";
import { BenchmarkPicker } from "./BenchmarkPicker";
import { asCurl, type Draft, fansOut, sharedProjects, sharedSuites, toRequest } from "./draft";
import { HostChoice, SeveralHosts } from "./HostChoice";
import { JobOptions } from "./JobOptions";
import { ProjectFields } from "./ProjectFields";
import { useSharedBenchmarks, useSubmitJobs } from "./queries";
import { chosenHosts, consultedHosts, hostFault, withHostsFixed } from "./targets";

const route = getRouteApi("/jobs");

export function JobForm({ hosts, signedIn }: { hosts: Host[]; signedIn: boolean }) {
  const navigate = route.useNavigate();
  // The address follows the form, since a field cannot wait for the router between keystrokes.
  const linked = route.useSearch();
  const [draft, setDraft] = useState<Draft>(() => withHostsFixed(linked, hosts));
  // One event may bring two changes.
  const latest = useRef(draft);
  const submit = useSubmitJobs();
  const change = (changed: Draft) => {
    const search = { ...latest.current, ...changed };
    latest.current = search;
    setDraft(search);
    if (submit.isSuccess) submit.reset();
    void navigate({ to: "/jobs", search, replace: true, resetScroll: false });
  };
  const chosen = chosenHosts(draft, hosts);
  const offline = chosen.filter(({ online }) => !online).map((host) => nameAmong(hosts, host));
  const request = toRequest(draft, chosen);
  const projects = sharedProjects(chosen);
  const isUnregistered = draft.project !== undefined && !projects.includes(draft.project);
  const measureBy = (by: string) => {
    // A project's patterns and revision mean nothing to the host's own benchmarks.
    const cleared = { benchmarks: undefined, typed: undefined, revision: undefined, by: undefined };
    if (by === "project") return change({ ...cleared, project: projects[0] });
    if (draft.project) change({ ...cleared, project: undefined, baseline: undefined });
    change(
      by === "suite" ? { by } : { by: undefined, benchmarks: latest.current.benchmarks ?? "" },
    );
  };
  const isComplete =
    !isUnregistered &&
    !hostFault(draft, hosts) &&
    request.toolchains?.length !== 0 &&
    request.benchmarks?.length !== 0;

  return (
    <form
      onSubmit={(event) => {
        event.preventDefault();
        submit.mutate(request, {
          onSuccess: ([job, ...others]) => {
            if (job && others.length === 0)
              void navigate({ to: "/jobs/$jobId", params: { jobId: job.id } });
          },
        });
      }}
    >
      <Stack>
        <SimpleGrid cols={{ base: 1, sm: 3 }} spacing="xl" verticalSpacing="sm">
          <HostChoice hosts={hosts} draft={draft} onChange={change} />
          <Radio.Group
            label="Measure"
            value={request.project ? "project" : request.benchmarks ? "benchmarks" : "suite"}
            onChange={measureBy}
          >
            <Group mt={8}>
              <Radio value="suite" label="A suite" />
              <Radio value="benchmarks" label="Chosen benchmarks" />
              {(projects.length > 0 || draft.project) && (
                <Radio value="project" label="A project" />
              )}
            </Group>
          </Radio.Group>
          {draft.project && (
            <Choice
              label="Project"
              value={draft.project}
              options={projects.map(named)}
              error={isUnregistered ? "It is not registered on each chosen host." : undefined}
              onChange={(project) => change({ project })}
            />
          )}
          {request.suite && (
            <Choice
              label="Suite"
              value={request.suite}
              options={sharedSuites(chosen).map((name) => [name, describeSuite(name, chosen)])}
              onChange={(suite) => change({ suite })}
            />
          )}
        </SimpleGrid>
        {fansOut(draft) && <SeveralHosts hosts={hosts} draft={draft} onChange={change} />}
        {chosen.length > 0 && (
          <>
            {draft.project ? (
              <ProjectFields draft={draft} onChange={change} />
            ) : (
              request.benchmarks && <Benchmarks hosts={chosen} draft={draft} onChange={change} />
            )}
            <JobOptions hosts={chosen} draft={draft} onChange={change} />
            <Input.Wrapper label="The same request from a shell" labelElement="div">
              <Commands lines={asCurl(request, location.origin)} />
            </Input.Wrapper>
          </>
        )}
        {submit.error && <NotConfirmed error={submit.error} />}
        {submit.data && submit.data.length > 1 && <Queued jobs={submit.data} />}
        {signedIn && (
          <Button type="submit" w="fit-content" loading={submit.isPending} disabled={!isComplete}>
            Submit {chosen.length > 1 ? plural(chosen.length, "job") : "the job"}
          </Button>
        )}
        {/* Below the button, since it comes and goes by itself and must not move it. */}
        {offline.length > 0 && (
          <Alert color="orange" role="status" title={`Offline: ${offline.join(", ")}`}>
            A job for an offline host waits until its worker is back.
          </Alert>
        )}
      </Stack>
    </form>
  );
}

function NotConfirmed({ error }: { error: Error }) {
  if (!isTransient(error)) return <Problem title="The job was not accepted" error={error} />;
  const advice = "Submit it again unchanged: it will not be queued twice.";
  return (
    <Problem title="The job may have been queued" error={new Error(`${error.message} ${advice}`)} />
  );
}

/** Hosts of different versions may fill one suite differently. */
function describeSuite(name: string, hosts: Host[]): string {
  const [size = 0, ...others] = new Set(hosts.map(({ suite_sizes }) => suite_sizes[name]));
  return `${name} (${others.length > 0 ? "differs by host" : plural(size, "benchmark")})`;
}

interface BenchmarksProps {
  hosts: Host[];
  draft: Draft;
  onChange: (change: Draft) => void;
}

function Benchmarks({ hosts, draft, onChange }: BenchmarksProps) {
  const consulted = consultedHosts(hosts);
  return (
    <Loaded what="the catalogue" query={useSharedBenchmarks(consulted)}>
      {(offered) => (
        <>
          <BenchmarkPicker offered={offered} draft={draft} onChange={onChange} />
          {consulted.length < hosts.length && (
            <Note size="xs">
              These are the benchmarks of {consulted.map(({ name }) => name).join(", ")}. The server
              checks the other hosts when you submit.
            </Note>
          )}
        </>
      )}
    </Loaded>
  );
}

function Queued({ jobs }: { jobs: Job[] }) {
  const hosts = jobs.map(({ host }) => host);
  return (
    <Alert color="teal" role="status" title={`${plural(jobs.length, "job")} queued`}>
      <Group gap="0.25rem 1.5rem">
        {jobs.map(({ id, host }) => (
          <TextLink key={id} c="inherit" to="/jobs/$jobId" params={{ jobId: id }}>
            {nameAmong(hosts, host)}
          </TextLink>
        ))}
      </Group>
    </Alert>
  );
}
