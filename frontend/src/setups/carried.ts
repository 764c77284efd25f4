import { useLocation } from "@tanstack/react-router";
import { ANY } from "../compare/view";
import { text } from "../shell/search";
import { isSite } from "../site/contents";
import type { SetupChoice } from "./choice";

/**
 * The processor and toolchain that the address names, for links to pass on.
 * On other pages a toolchain may be a simulator, under which no claim is measured.
 */
export function useCarriedSetup(): SetupChoice {
  const { pathname, search } = useLocation();
  const { processor, toolchain } = search as Record<string, unknown>;
  const measures = /^\/($|papers|curves|processors)/.test(pathname);
  return {
    processor: processor === ANY ? undefined : text(processor),
    toolchain: measures ? text(toolchain) : undefined,
  };
}

/** A site's Compare has no view of one toolchain. */
export const toCompare = (setup: SetupChoice): SetupChoice =>
  isSite ? { processor: setup.processor } : setup;
