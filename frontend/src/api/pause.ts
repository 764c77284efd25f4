// A server that answers 429 refuses every request for a while, so all reading waits together.
import { useSyncExternalStore } from "react";

const DEFAULT_SECONDS = 5;

let pause: { seconds: number; over: Promise<void> } | null = null;
const listeners = new Set<() => void>();

function setPause(next: typeof pause): void {
  pause = next;
  for (const listener of listeners) listener();
}

function subscribe(listener: () => void): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

/** A proxy may send a date in place of seconds, or nothing. */
export function secondsToWait(retryAfter: string | null): number {
  const asked = /^\d+$/.test(retryAfter ?? "")
    ? Number(retryAfter)
    : Math.ceil((Date.parse(retryAfter ?? "") - Date.now()) / 1000);
  return Number.isNaN(asked) ? DEFAULT_SECONDS : Math.max(1, asked);
}

export function pauseReading(seconds: number): void {
  if (pause) return;
  const timer = new Promise((resolve) => setTimeout(resolve, 1000 * seconds));
  setPause({ seconds, over: timer.then(() => setPause(null)) });
}

export const pauseOver = () => pause?.over;

/** The length of the pause, while there is one. */
export const usePauseSeconds = () => useSyncExternalStore(subscribe, () => pause?.seconds);
