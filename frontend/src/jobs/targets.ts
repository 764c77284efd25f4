import type { Host, HostDetail } from "../api/types";
import { byName, distinct, groupBy } from "../format/names";
import { nameAmong } from "../hosts/options";
import { type Draft, itemsOf } from "./draft";

const ableOf = (hosts: Host[]) => hosts.filter((host) => host.takes_jobs);

/** As the server does: by id, or by a name that only one host with a worker has. */
function find(reference: string, hosts: Host[]): Host | undefined {
  const named = hosts.filter(({ name }) => name === reference);
  const [only, ...others] = named.length > 1 ? named.filter(({ enrolled }) => enrolled) : named;
  return hosts.find(({ id }) => id === reference) ?? (others.length === 0 ? only : undefined);
}

export function referencesOf(draft: Draft): string[] {
  if (draft.features !== undefined) return [];
  return draft.hosts === undefined ? [draft.host ?? ""] : itemsOf(draft.hosts);
}

/** Fixes by id which hosts are meant, so that no later change in the fleet changes them. */
export function withHostsFixed(draft: Draft, hosts: Host[]): Draft {
  if (draft.features !== undefined) return draft;
  const having = hosts.filter(({ projects }) => draft.project && projects.includes(draft.project));
  const able = ableOf(ableOf(having).length > 0 ? having : hosts);
  const usual = able.find(({ online }) => online) ?? able[0];
  const ids = referencesOf({ ...draft, host: draft.host ?? usual?.id })
    .map((reference) => find(reference, hosts)?.id ?? reference)
    .join(",");
  return draft.hosts === undefined ? { ...draft, host: ids } : { ...draft, hosts: ids };
}

/** The hosts that the form's request goes to. */
export function chosenHosts(draft: Draft, hosts: Host[]): Host[] {
  if (draft.features === undefined) {
    return ableOf(hosts).filter(({ id }) => referencesOf(draft).includes(id));
  }
  // A preview of the server's choice. tests/contracts/features.json holds the two together.
  const wanted = itemsOf(draft.features.toLowerCase());
  return ableOf(hosts)
    .filter(({ projects }) => !draft.project || projects.includes(draft.project))
    .filter((host) => wanted.every((name) => featuresOf(host).includes(name)));
}

/** Why a host that the form names cannot have the job. */
export function hostFault(draft: Draft, hosts: Host[]): string | undefined {
  const able = ableOf(hosts).map(({ id }) => id);
  const lost = referencesOf(draft).find((reference) => !able.includes(reference));
  if (lost === undefined) return undefined;
  const host = hosts.find(({ id }) => id === lost);
  if (host) return `${nameAmong(hosts, host)} takes no jobs. Choose another host.`;
  const isShared = hosts.filter(({ name }) => name === lost).length > 1;
  return `${isShared ? "Several hosts are" : "No host was"} called ${lost}. Choose one.`;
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
  return distinct([...ableOf(hosts).flatMap(featuresOf), ...itemsOf(draft.features ?? "")]).sort(
    byName,
  );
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
