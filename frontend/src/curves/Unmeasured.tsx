import { Button, Group, Text } from "@mantine/core";
import { useMutation } from "@tanstack/react-query";
import { api } from "../api/client";
import { unwrap } from "../api/responses";
import type { Host, Setting } from "../api/types";
import { useMaySubmit, useSession } from "../auth/queries";
import { Note } from "../components/Note";
import { TextLink } from "../components/TextLink";
import { plural } from "../format/numbers";
import { useHosts } from "../hosts/queries";
import { useJobs, useSubmitJobs } from "../jobs/queries";
import { isActive } from "../jobs/states";
import { isSite } from "../site/contents";
import type { ShownSetup } from "./shown";

interface Props {
  benchmarks: string[];
  setup: ShownSetup;
  setting: Setting | undefined;
}

/** What has no result on the processor, and the way to get one. */
export function Unmeasured(props: Props) {
  const { benchmarks } = props;
  if (isSite || benchmarks.length === 0) return null;
  return (
    <Group role="group" aria-label="Not yet measured" gap="0.25rem 1rem" align="baseline">
      <details>
        <Text component="summary" size="sm" fw={600}>
          {plural(benchmarks.length, "benchmark")} not yet measured here
        </Text>
        <Note size="xs">{benchmarks.join(", ")}</Note>
      </details>
      <Measure key={[props.setup.processor, benchmarks].join()} {...props} />
    </Group>
  );
}

/** A host's catalogue may differ from the server's, and a job may name only what it can run. */
function useMeasure({ benchmarks, setup, setting }: Props) {
  const submit = useSubmitJobs();
  const asFound = (state?: string) => (state === "off" ? "off" : "as-is");
  return useMutation({
    mutationFn: async ({ id, name }: Host) => {
      const host = await unwrap(api.GET("/api/v1/hosts/{id}", { params: { path: { id } } }));
      const offered = host.benchmarks.filter((each) => each.available).map((each) => each.id);
      const runnable = benchmarks.filter((each) => offered.includes(each));
      if (runnable.length === 0) throw new Error(`${name} can run none of them.`);
      return submit.mutateAsync({
        host: id,
        benchmarks: runnable,
        toolchains: setup.toolchain ? [setup.toolchain] : undefined,
        controls: {
          turbo: asFound(setting?.controls?.turbo),
          smt: asFound(setting?.controls?.smt),
        },
        until_quiet: true,
      });
    },
  });
}

function Measure(props: Props) {
  const { benchmarks, setup } = props;
  const hosts = useHosts().data;
  const jobs = useJobs().data;
  const [session, maySubmit] = [useSession(), useMaySubmit()];
  const measure = useMeasure(props);
  if (!hosts) return null;

  const able = hosts.filter((host) => host.takes_jobs);
  const alike = able.filter(({ processor }) => processor.id === setup.processor);
  const fitting = alike.filter(({ toolchains }) =>
    toolchains.some(({ name }) => name === (setup.toolchain ?? name)),
  );
  const [host] = fitting
    .filter(({ online }) => online)
    .sort((a, b) => a.queued + a.running - b.queued - b.running);
  const submitted = measure.data?.map((own) => jobs?.find(({ id }) => id === own.id) ?? own) ?? [];
  const covering = jobs?.filter(
    (job) =>
      fitting.some(({ id }) => id === job.host.id) &&
      job.toolchains.some((name) => name === (setup.toolchain ?? name)) &&
      benchmarks.every((id) => job.benchmarks.includes(id)),
  );
  const job = [...submitted, ...(covering ?? [])].find(isActive);
  const failed = submitted.find(({ state }) => state === "failed");

  if (job) {
    return (
      <Note>
        <TextLink to="/jobs/$jobId" params={{ jobId: job.id }}>
          Their job
        </TextLink>{" "}
        is {job.state} on {job.host.name}. This page fills in by itself.
      </Note>
    );
  }
  if (!host) return <NoHost able={able} alike={alike} fitting={fitting} setup={setup} />;
  if (!maySubmit) {
    const advice = session ? "Sign in with a submitter's token" : "Sign in";
    return (
      <Note>
        {advice}, at the top of the page, to measure them on {host.name}.
      </Note>
    );
  }
  return (
    <>
      <Button size="compact-sm" loading={measure.isPending} onClick={() => measure.mutate(host)}>
        Measure on {host.name}
      </Button>
      {measure.error && (
        <Text size="sm" role="alert" c="var(--ink-red)">
          {measure.error.message}
        </Text>
      )}
      {failed && (
        <TextLink to="/jobs/$jobId" params={{ jobId: failed.id }} fz="sm">
          The job failed
        </TextLink>
      )}
    </>
  );
}

type Fleet = Record<"able" | "alike" | "fitting", Host[]> & { setup: ShownSetup };

function NoHost({ able, alike, fitting, setup }: Fleet) {
  const [near] = [...fitting, ...alike];
  const other = able.find(({ online }) => online) ?? able[0];
  if (near) {
    return (
      <Note>
        <TextLink to="/hosts/$hostId" params={{ hostId: near.id }}>
          {near.name}
        </TextLink>{" "}
        {fitting.length > 0
          ? "is offline. Start its worker to measure them."
          : `has no toolchain ${setup.toolchain}. Add it there, or choose another.`}
      </Note>
    );
  }
  return (
    <Note>
      {other ? "No host here has this processor." : "This server has no worker."}{" "}
      <TextLink to="/hosts">Enrol one</TextLink>
      {other ? (
        <>
          , or{" "}
          <TextLink to="." search={{ processor: other.processor.id }}>
            switch to {other.processor.name}
          </TextLink>
          , which {other.name} can measure.
        </>
      ) : (
        " on this processor to measure them."
      )}
    </Note>
  );
}
