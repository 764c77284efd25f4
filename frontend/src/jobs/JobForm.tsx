import { Alert, Button, Group, Input, Radio, SimpleGrid, Stack } from "@mantine/core";
import { getRouteApi } from "@tanstack/react-router";
import { useState } from "react";
import type { Host, Job } from "../api/types";
import { Choice } from "../components/Choice";
import { Commands } from "../components/Commands";
import { Loaded } from "../components/Loaded";
import { Note } from "../components/Note";
import { Problem } from "../components/Problem";
import { TextLink } from "../components/TextLink";
import { plural } from "../format/numbers";
import { BenchmarkPicker } from "./BenchmarkPicker";
import { asCurl, type Draft, fansOut, itemsOf, sharedSuites, toRequest } from "./draft";
import { HostChoice, SeveralHosts } from "./HostChoice";
import { JobOptions } from "./JobOptions";
import { useSharedBenchmarks, useSubmitJobs } from "./queries";
import { chosenHosts, consultedHosts } from "./targets";

const route = getRouteApi("/jobs");

export function JobForm({ hosts, signedIn }: { hosts: Host[]; signedIn: boolean }) {
  const navigate = route.useNavigate();
  // The address follows the form, since a field cannot wait for the router between keystrokes.
  const [draft, setDraft] = useState<Draft>(route.useSearch());
  const submit = useSubmitJobs();
  const change = (changed: Draft) => {
    const search = { ...draft, ...changed };
    setDraft(search);
    if (submit.isSuccess) submit.reset();
    void navigate({ to: "/jobs", search, replace: true, resetScroll: false });
  };
  const chosen = chosenHosts(draft, hosts);
  const request = toRequest(draft, chosen);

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
            value={request.benchmarks ? "benchmarks" : "suite"}
            onChange={(by) => change({ benchmarks: by === "suite" ? undefined : "" })}
          >
            <Group mt={8}>
              <Radio value="suite" label="A suite" />
              <Radio value="benchmarks" label="Chosen benchmarks" />
            </Group>
          </Radio.Group>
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
            {request.benchmarks && <Benchmarks hosts={chosen} draft={draft} onChange={change} />}
            <JobOptions hosts={chosen} draft={draft} onChange={change} />
            <Input.Wrapper label="The same request from a shell" labelElement="div">
              <Commands lines={asCurl(request, location.origin)} />
            </Input.Wrapper>
          </>
        )}
        {submit.error && <Problem title="The job was not accepted" error={submit.error} />}
        {submit.data && submit.data.length > 1 && <Queued jobs={submit.data} />}
        {signedIn && (
          <Button
            type="submit"
            w="fit-content"
            loading={submit.isPending}
            disabled={request.toolchains?.length === 0 || request.benchmarks?.length === 0}
          >
            Submit {chosen.length > 1 ? plural(chosen.length, "job") : "the job"}
          </Button>
        )}
      </Stack>
    </form>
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
          <BenchmarkPicker
            offered={offered}
            patterns={itemsOf(draft.benchmarks ?? "")}
            search={draft.find ?? ""}
            onChange={(patterns) => onChange({ benchmarks: patterns.join(",") })}
            onSearch={(find) => onChange({ find: find || undefined })}
          />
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
  return (
    <Alert color="teal" role="status" title={`${plural(jobs.length, "job")} queued`}>
      <Group gap="0.25rem 1.5rem">
        {jobs.map(({ id, host }) => (
          <TextLink key={id} c="inherit" to="/jobs/$jobId" params={{ jobId: id }}>
            {host.name}
          </TextLink>
        ))}
      </Group>
    </Alert>
  );
}
