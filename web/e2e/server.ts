import { spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { createInterface } from 'node:readline';

export const repository = resolve(import.meta.dirname, '../..');
export const binary = join(repository, 'bin/runnel');

/** The real binary on a loopback port, with a data directory of its own. */
export class Server {
  readonly password = randomUUID();
  /** A folder for the test's own files, and the server's working directory. */
  readonly dir = mkdtempSync(join(tmpdir(), 'runnel-browser-'));
  url = '';
  token = '';
  stop = async () => {};

  /** A second start resumes on the same port. */
  async start(flags: string[] = []) {
    const listen = this.url ? new URL(this.url).host : '127.0.0.1:0';
    const child = spawn(
      binary,
      ['serve', '--data', join(this.dir, 'data'), '--listen', listen, '--bind', '127.0.0.1', ...flags],
      {
        cwd: this.dir,
        env: { ...process.env, RUNNEL_ADMIN_PASSWORD: this.password },
      },
    );
    const closed = once(child, 'close');
    process.once('exit', () => child.kill());
    this.stop = async () => {
      child.kill();
      await closed;
    };
    let log = '';
    child.stderr.on('data', (text) => (log += text));
    for await (const line of createInterface(child.stdout)) {
      const url = /^Runnel is at (\S+)/.exec(line)?.[1];
      if (!url) continue;
      this.url = url.replace(/\/$/, '');
      this.token ||= await this.logIn('admin', this.password);
      return;
    }
    throw new Error(`The server did not start: ${log}`);
  }

  async remove() {
    await this.stop();
    rmSync(this.dir, { recursive: true, force: true });
  }

  logIn(username: string, password: string): Promise<string> {
    return this.api('POST', '/nifi-api/access/token', new URLSearchParams({ username, password }));
  }

  /** Calls the API as admin, to set a test up or to check its outcome. */
  async api(method: string, path: string, body?: unknown, token = this.token) {
    const isEncoded = body instanceof URLSearchParams || body instanceof FormData || body instanceof Blob;
    const response = await fetch(this.url + path, {
      method,
      headers: {
        Authorization: `Bearer ${token}`,
        Accept: 'application/json',
        ...(!isEncoded && { 'Content-Type': 'application/json' }),
      },
      body: isEncoded ? body : JSON.stringify(body),
    });
    if (!response.ok) throw new Error(`${method} ${path}: ${response.status} ${await response.text()}`);
    return response.headers.get('Content-Type')?.includes('json') ? response.json() : response.text();
  }

  /** Makes a group in the root from a flow in any format, and gives its id. */
  async addFlow(name: string, flow: string | Buffer): Promise<string> {
    const form = new FormData();
    form.set('file', new Blob([flow]));
    for (const [field, value] of Object.entries({ groupName: name, positionX: '0', positionY: '0' })) form.set(field, value);
    return (await this.api('POST', '/nifi-api/process-groups/root/process-groups/upload', form)).id;
  }

  /** Gives what is on a group's canvas. */
  async flow(groupId: string) {
    return (await this.api('GET', `/nifi-api/flow/process-groups/${groupId}`)).processGroupFlow.flow;
  }
}
