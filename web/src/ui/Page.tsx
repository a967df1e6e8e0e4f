import { Alert, Box, Center, Group, Loader, Text, Title } from '@mantine/core';
import type { UseQueryResult } from '@tanstack/react-query';
import type { ReactNode } from 'react';

interface Props {
  title: string;
  description?: ReactNode;
  actions?: ReactNode;
  children: ReactNode;
}

/** The heading and margins of every page but the canvas. */
export function Page({ title, description, actions, children }: Props) {
  return (
    <Box maw={1360} mx="auto" px="xl" py="lg">
      <Group justify="space-between" align="flex-start" mb="lg" wrap="nowrap">
        <div>
          <Title order={1}>{title}</Title>
          {description && (
            <Text c="dimmed" size="sm" mt={2}>
              {description}
            </Text>
          )}
        </div>
        <Group gap="xs" wrap="nowrap">
          {actions}
        </Group>
      </Group>
      {children}
    </Box>
  );
}

/** Shows a query's data, or that it is loading, or why it failed. */
export function Loaded<T>({ query, children }: { query: UseQueryResult<T>; children: (data: T) => ReactNode }) {
  if (query.data !== undefined) return children(query.data);
  if (query.error) return <Alert color="red">{query.error.message}</Alert>;
  return (
    <Center py={48}>
      <Loader size="sm" aria-label="Loading" />
    </Center>
  );
}
