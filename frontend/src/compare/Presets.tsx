import { Button, Group, Text } from "@mantine/core";
import { hashKey } from "@tanstack/react-query";
import { Link } from "@tanstack/react-router";
import { questionOf, type View } from "./view";

export function Presets({ search, presets }: { search: View; presets: [string, View][] }) {
  return (
    <Group component="nav" aria-label="Common comparisons" gap={6}>
      {presets.map(([label, preset]) => {
        const view = { processor: search.processor, ...preset };
        const isShown = hashKey([view]) === hashKey([questionOf(search)]);
        return (
          <Button
            key={label}
            size="compact-sm"
            radius="xl"
            px="sm"
            fw={500}
            maw="min(100%, 24rem)"
            variant={isShown ? "filled" : "default"}
            renderRoot={(props) => (
              <Link
                {...props}
                to="/compare"
                search={view}
                activeOptions={{ exact: true }}
                aria-current={isShown ? "page" : undefined}
              />
            )}
          >
            <Text span inherit truncate lh={1.5}>
              {label}
            </Text>
          </Button>
        );
      })}
    </Group>
  );
}
