import { Button } from "@mantine/core";

interface Props {
  query: { hasNextPage: boolean; isFetchingNextPage: boolean; fetchNextPage: () => unknown };
  children: string;
}

/** Loads the next page of a list that starts with the newest, if it has one. */
export function Older({ query, children }: Props) {
  if (!query.hasNextPage) return null;
  return (
    <Button
      size="xs"
      w="fit-content"
      variant="default"
      loading={query.isFetchingNextPage}
      onClick={() => query.fetchNextPage()}
    >
      {children}
    </Button>
  );
}
