import { useSyncExternalStore } from "react";

const KEY = "curvebench-token";
const listeners = new Set<() => void>();
let token = readStored();

function readStored(): string | null {
  try {
    return localStorage.getItem(KEY);
  } catch {
    return null;
  }
}

export function getToken(): string | null {
  return token;
}

export function setToken(next: string | null): void {
  token = next;
  try {
    if (next === null) localStorage.removeItem(KEY);
    else localStorage.setItem(KEY, next);
  } catch {
    // Where the browser blocks storage, the token lasts until the page is closed.
  }
  for (const listener of listeners) listener();
}

/** Follows a sign-in or a sign-out in another tab. */
export function adoptStoredToken(): void {
  const stored = readStored();
  if (stored === token) return;
  token = stored;
  for (const listener of listeners) listener();
}

export function onTokenChange(listener: () => void): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

export function useToken(): string | null {
  return useSyncExternalStore(onTokenChange, getToken);
}
