import { Progress, Text } from "@mantine/core";
import type { Job } from "../api/types";

export function JobProgress({ job }: { job: Job }) {
  const progress = job.state === "running" ? job.progress : null;
  const waiting =
    job.state === "queued"
      ? `Waiting for the worker on ${job.host.name}: number ${job.queue_position} in its queue`
      : "Starting";
  return (
    <div>
      <Text size="sm" mb={4} className="sentence">
        {progress ? progress.stage : waiting}
        {progress && progress.total > 0 && `: ${progress.done} of ${progress.total}`}
      </Text>
      {job.host_online === false && (
        <Text size="sm" mb={4} fw={600}>
          Its host is offline. The job waits until the worker is back.
        </Text>
      )}
      <Progress
        aria-label="Progress of this stage"
        value={progress?.total ? (100 * progress.done) / progress.total : 0}
      />
    </div>
  );
}
