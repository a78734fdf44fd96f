// Runs the steps of action.yml as a runner would, on a real Git repository and a mock of GitHub's API.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { json, text } from 'node:stream/consumers';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { parse } from 'yaml';
import { lacks, PROJECT_ROOT } from '../support/programs.ts';
import { tempFolder } from '../support/signalbox.ts';
import { commit, edit, git, gitRepository, read, renderingEnv, write } from './support.ts';

const action = parse(read(PROJECT_ROOT, 'action.yml'));
const ISSUES = '/repos/shop/platform/issues';

async function shell(script: string, cwd: string, env: object) {
  const child = spawn('bash', ['-eo', 'pipefail', '-c', script], { cwd, env: { ...renderingEnv(), ...env } });
  const [log, errors, [status]] = await Promise.all([text(child.stdout), text(child.stderr), once(child, 'close')]);
  return { status, log: log + errors };
}

describe.skipIf(lacks('the Action', 'kustomize', 'helm'))('the gate', () => {
  const comments = Array.from({ length: 120 }, (_, id) => ({ id, body: 'Looks good', user: { type: 'User' } }));
  const github = createServer(async (request, response) => {
    const { pathname, searchParams } = new URL(request.url ?? '', 'http://127.0.0.1');
    const answer = (status: number, body: unknown = {}) => response.writeHead(status).end(JSON.stringify(body));
    const start = (Number(searchParams.get('page')) - 1) * 100;
    if (request.method === 'GET')
      return pathname === `${ISSUES}/7/comments` ? answer(200, comments.slice(start, start + 100)) : answer(403);
    if (request.headers.authorization !== 'Bearer writer') return answer(403);
    const { body } = (await json(request)) as { body: string };
    if (request.method === 'POST' && pathname === `${ISSUES}/7/comments`)
      comments.push({ id: comments.length, body, user: { type: 'Bot' } });
    else Object.assign(comments[Number(pathname.replace(`${ISSUES}/comments/`, ''))] ?? {}, { body });
    return answer(200);
  });
  let folder: string;

  beforeAll(async () => {
    await once(github.listen(0, '127.0.0.1'), 'listening');
    folder = gitRepository();
    edit(folder, 'apps/production/web-values.yaml', 'www.', 'store.');
    commit(folder);
  });
  afterAll(() => void github.close());

  async function runAction(inputs: Record<string, string> = {}) {
    const temp = tempFolder({ 'event.json': JSON.stringify({ pull_request: { number: 7 } }), summary: '' });
    const known: Record<string, string> = {
      'github.token': 'writer',
      'github.event.pull_request.base.sha': git(folder, 'rev-parse', 'main'),
    };
    const filled = (value: string) =>
      value.replace(/\$\{\{ (\S+) \}\}/g, (_, name) => known[name] ?? expect.unreachable(name));
    for (const [name, input] of Object.entries<{ default: string }>(action.inputs))
      known[`inputs.${name}`] = inputs[name] ?? filled(input.default);
    let result = { status: 0, log: '' };
    for (const step of action.runs.steps) {
      write(temp, { output: '' });
      const { status, log } = await shell(step.run, folder, {
        ...Object.fromEntries(Object.entries<string>(step.env ?? {}).map(([name, value]) => [name, filled(value)])),
        GITHUB_ACTION_PATH: PROJECT_ROOT,
        GITHUB_API_URL: `http://127.0.0.1:${(github.address() as AddressInfo).port}`,
        GITHUB_REPOSITORY: 'shop/platform',
        GITHUB_EVENT_PATH: join(temp, 'event.json'),
        GITHUB_OUTPUT: join(temp, 'output'),
        GITHUB_STEP_SUMMARY: join(temp, 'summary'),
        RUNNER_TEMP: temp,
      });
      result = { status, log: result.log + log };
      if (status !== 0) break;
      for (const [, name, value = ''] of read(temp, 'output').matchAll(/^(\w+)=(.*)$/gm))
        known[`steps.${step.id}.outputs.${name}`] = value;
    }
    return { ...result, summary: read(temp, 'summary') };
  }

  it('fails on an outage, and keeps its one comment up to date', async () => {
    expect((await runAction()).status).toBe(1);
    expect(comments.slice(120)).toMatchObject([{ body: expect.stringContaining('Not safe: an outage of www') }]);
    const copy = comments[120]?.body ?? '';
    Object.assign(comments[3] ?? {}, { body: copy });

    const sarif = tempFolder();
    expect((await runAction({ arguments: '--accept-outage\nwww.example.com', sarif: join(sarif, 'out') })).status).toBe(
      0,
    );
    expect(comments.slice(120)).toMatchObject([{ body: expect.stringContaining('Safe if meant') }]);
    expect([comments[3]?.body, JSON.parse(read(sarif, 'out')).version]).toEqual([copy, '2.1.0']);
  });

  it('replaces an earlier verdict when it cannot compare', async () => {
    expect(await runAction({ base: 'gone' })).toMatchObject({
      status: 2,
      log: expect.stringContaining('Git knows no revision'),
    });
    expect(comments.slice(120)).toMatchObject([{ body: expect.stringContaining('could not compare') }]);
  });

  it("still decides with a fork's token, which cannot comment", async () => {
    expect(await runAction({ token: 'reader' })).toEqual({
      status: 1,
      log: expect.stringContaining('pull-requests: write'),
      summary: expect.stringContaining('Not safe'),
    });
  });

  it("works as the manual's recipes for a shell and for GitLab say", async () => {
    const manual = read(PROJECT_ROOT, 'docs/gate.md');
    const gitlab = parse(/```yaml\n(signalbox:.*?)```/s.exec(manual)?.[1] ?? '').signalbox.script.join('\n');
    for (const recipe of [/```sh\n(git fetch.*?)```/s.exec(manual)?.[1], gitlab]) {
      const clone = tempFolder();
      git(clone, 'clone', '-q', '--single-branch', folder, '.');
      const env = {
        LAUNCHER: join(PROJECT_ROOT, 'bin/signalbox.js'),
        TARGET_BRANCH: 'main',
        CI_MERGE_REQUEST_DIFF_BASE_SHA: git(folder, 'rev-parse', 'main'),
      };
      const { status } = await shell(`signalbox() { node "$LAUNCHER" "$@"; }\n${recipe}`, clone, env);
      expect([status, read(clone, 'signalbox.md')]).toEqual([1, expect.stringContaining('Not safe')]);
    }
  });
});
