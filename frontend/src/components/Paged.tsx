import { Group, Pagination, Stack } from "@mantine/core";
import { type ReactNode, useRef } from "react";
import { capitalised } from "../format/names";
import { Note } from "./Note";

const PAGE_SIZE = 20;

interface Props<Item> {
  /** What the items are, in the plural. */
  what: string;
  items: Item[];
  page: number | undefined;
  onChange: (page: number) => void;
  children: (shown: Item[]) => ReactNode;
}

/** One page of the items, between two rows of page numbers if there are more. */
export function Paged<Item>({ what, items, page: asked, onChange, children }: Props<Item>) {
  const top = useRef<HTMLDivElement>(null);
  const pages = Math.ceil(items.length / PAGE_SIZE);
  const page = Math.max(1, Math.min(asked ?? 1, pages));
  const start = (page - 1) * PAGE_SIZE;
  const shown = items.slice(start, start + PAGE_SIZE);
  const numbers = (place: "above" | "below") =>
    pages > 1 && (
      <Group component="nav" aria-label={`Pages of ${what}, ${place}`} justify="space-between">
        <Note>
          {capitalised(what)} {start + 1} to {start + shown.length} of {items.length}
        </Note>
        <Pagination
          size="sm"
          total={pages}
          value={page}
          getControlProps={(control) => ({ "aria-label": `${control} page` })}
          onChange={(next) => {
            onChange(next);
            if (place === "below") top.current?.scrollIntoView();
          }}
        />
      </Group>
    );
  return (
    <Stack ref={top} gap="sm">
      {numbers("above")}
      {children(shown)}
      {numbers("below")}
    </Stack>
  );
}
