import { Group } from "@mantine/core";
import keys from "../charts/ChartFrame.module.css";
import { formatTick } from "../format/numbers";
import type { CurveLine } from "./fastest";
import type { LogScale } from "./scale";
import classes from "./Track.module.css";

export function Legend({ ours }: { ours: string }) {
  return (
    <Group gap="0 0.75rem" fz="xs" justify="center" aria-hidden>
      <span className={`${keys.key} ${keys.dot}`}>{ours}</span>
      <span className={`${keys.key} ${keys.published}`}>Published</span>
      <span>Log scale</span>
    </Group>
  );
}

export function Axis({ scale }: { scale: LogScale }) {
  return (
    <div className={classes.axis} aria-hidden>
      {scale.ticks.map((tick) => (
        <span key={tick} style={{ left: scale.place(tick) }}>
          {formatTick(tick)}
        </span>
      ))}
    </div>
  );
}

/** A curve's fastest result and its lowest published figure, on the scale that all curves share. */
export function Track({ line, scale }: { line: CurveLine; scale: LogScale }) {
  const { cell, published } = line;
  const mark = (className: string | undefined, value?: number | null) =>
    value ? (
      <div
        key={`${className} ${value}`}
        className={className}
        style={{ left: scale.place(value) }}
      />
    ) : null;
  return (
    <div className={classes.track} aria-hidden>
      {scale.ticks.map((tick) => mark(classes.tick, tick))}
      {mark(classes.diamond, published[0]?.value)}
      {mark(cell?.provisional ? classes.hollow : classes.dot, cell?.value)}
    </div>
  );
}
