import type { Host, HostDetail } from "../api/types";
import { byName, distinct, groupBy } from "../format/names";
import { type Draft, itemsOf } from "./draft";

/** The hosts that the form's request goes to. */
export function chosenHosts(draft: Draft, hosts: Host[]): Host[] {
  if (draft.features !== undefined) {
    // A preview of the server's choice. tests/contracts/features.json holds the two together.
    const wanted = itemsOf(draft.features.toLowerCase());
    return hosts.filter((host) => wanted.every((name) => featuresOf(host).includes(name)));
  }
  if (draft.hosts !== undefined) {
    const ids = itemsOf(draft.hosts);
    return hosts.filter(({ id }) => ids.includes(id));
  }
  const named = hosts.filter(({ id }) => id === draft.host);
  return named.length > 0 ? named : hosts.slice(0, 1);
}

const MAX_CONSULTED = 4;

/** The few hosts whose catalogues the picker loads: one of each processor comes first. */
export function consultedHosts(hosts: Host[]): Host[] {
  const firsts = [...groupBy(hosts, ({ processor }) => processor.id).values()].map(([one]) => one);
  return distinct([...firsts, ...hosts]).slice(0, MAX_CONSULTED);
}

const featuresOf = (host: Host) => host.environment.features ?? [];

/** With those that a shared link asks for and no host has, so that they can be cleared. */
export function featureChoices(draft: Draft, hosts: Host[]): string[] {
  return distinct([...hosts.flatMap(featuresOf), ...itemsOf(draft.features ?? "")]).sort(byName);
}

/** Those that every host offers. One that some host cannot run is unavailable, and says where. */
export function sharedBenchmarks(hosts: HostDetail[]): HostDetail["benchmarks"] {
  const offers = hosts.flatMap(({ name, benchmarks }) =>
    benchmarks.map((offer) =>
      offer.available || hosts.length === 1
        ? offer
        : { ...offer, reason: `On ${name}: ${offer.reason ?? ""}` },
    ),
  );
  return [...groupBy(offers, ({ id }) => id).values()]
    .filter((same) => same.length === hosts.length)
    .flatMap((same) => same.find(({ available }) => !available) ?? same.slice(0, 1));
}
