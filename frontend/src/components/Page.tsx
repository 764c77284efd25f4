import { Group, Stack, Text, Title } from "@mantine/core";
import { useDocumentTitle } from "@mantine/hooks";
import type { ReactNode } from "react";
import { Id } from "./Id";

interface Props {
  title: string;
  lead?: ReactNode;
  actions?: ReactNode;
  children: ReactNode;
}

export function Page({ title, lead, actions, children }: Props) {
  useDocumentTitle(`${title} · curvebench`);
  return (
    <Stack gap="lg">
      <div>
        <Group justify="space-between" gap="xs" mb={6}>
          <Title>
            <Id>{title}</Id>
          </Title>
          {actions}
        </Group>
        {lead && <Text c="dimmed">{lead}</Text>}
      </div>
      {children}
    </Stack>
  );
}
