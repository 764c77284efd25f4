import type { Setup } from "../api/types";
import { distinct } from "../format/names";
import { isSite } from "../site/contents";

/** A processor's id and a toolchain's name, as an address or a request holds them. */
export interface SetupChoice {
  processor?: string;
  toolchain?: string;
}

/** The setups that fit the choice and have measured something, in the server's order: its own first. */
export function fitting(setups: Setup[], choice: SetupChoice): Setup[] {
  return setups.filter(
    ({ processor, toolchain, measured }) =>
      measured > 0 &&
      (!choice.processor || choice.processor === processor.id) &&
      (!choice.toolchain || choice.toolchain === toolchain),
  );
}

export const choiceOf = ({ processor, toolchain }: Setup): SetupChoice => ({
  processor: processor.id,
  toolchain,
});

/** Fills in what the choice leaves open, so that a page asks for one setup's results only. */
export function completed(setups: Setup[], { processor, toolchain }: SetupChoice): SetupChoice {
  const [fullest] = fitting(setups, { processor, toolchain });
  if (fullest) return choiceOf(fullest);
  if (!isSite) return { processor, toolchain };
  // A site has no answers for a pair that it did not measure.
  const [nearest] = [...fitting(setups, { processor }), ...fitting(setups, {})];
  return nearest ? choiceOf(nearest) : {};
}

/** The toolchains that simulate. Their results belong to no processor. */
export const simulators = (setups: Setup[]): string[] =>
  distinct(setups.filter(({ simulated }) => simulated > 0).map(({ toolchain }) => toolchain));
