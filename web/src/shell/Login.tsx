import { Alert, Button, Center, Divider, Group, Paper, PasswordInput, Stack, TextInput, Title } from '@mantine/core';
import { useMutation } from '@tanstack/react-query';
import { useState } from 'react';
import { api, type AuthenticationConfigurationEntity, useGet } from '../api';
import { startSession } from '../api/session';
import logo from './logo.svg';

export function Login({ expired }: { expired?: boolean }) {
  const [username, setUsername] = useState('');
  const [password, setPassword] = useState('');
  const provider = useGet<AuthenticationConfigurationEntity>('/nifi-api/authentication/configuration').data
    ?.authenticationConfiguration.loginUri;
  const logIn = useMutation({
    mutationFn: () => api.post<string>('/nifi-api/access/token', new URLSearchParams({ username, password })),
    onSuccess: startSession,
    meta: { quiet: true },
  });
  return (
    <Center h="100dvh" bg="var(--ground)" component="main">
      <Paper withBorder shadow="sm" radius={12} p={32} w={380}>
        <form
          onSubmit={(event) => {
            event.preventDefault();
            logIn.mutate();
          }}
        >
          <Stack>
            <Group gap="sm" mb={4}>
              <img src={logo} alt="" width={34} />
              <Title order={1}>Runnel</Title>
            </Group>
            {logIn.error ? (
              <Alert color="red">{logIn.error.message}</Alert>
            ) : (
              expired && <Alert color="yellow">Your login has ended. Log in again to go on.</Alert>
            )}
            <TextInput
              label="User"
              autoComplete="username"
              autoFocus
              required
              withAsterisk={false}
              value={username}
              onChange={(event) => setUsername(event.target.value)}
            />
            <PasswordInput
              label="Password"
              autoComplete="current-password"
              required
              withAsterisk={false}
              value={password}
              onChange={(event) => setPassword(event.target.value)}
            />
            <Button type="submit" loading={logIn.isPending} mt={4}>
              Log in
            </Button>
            {provider && (
              <>
                <Divider label="or" />
                <Button component="a" href={provider} variant="default">
                  Use single sign-on
                </Button>
              </>
            )}
          </Stack>
        </form>
      </Paper>
    </Center>
  );
}
