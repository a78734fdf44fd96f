import { spawnSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { temporaryFolder } from '../../server/stores/testing/folders.ts';
import { lacks, PROJECT_ROOT, program } from '../support/programs.ts';
import { signalbox, tempFolder } from '../support/signalbox.ts';
import { documents, routeYaml, serviceYaml } from './support.ts';

type Files = Record<string, string>;

const LAUNCHER = join(PROJECT_ROOT, 'bin/signalbox.js');
const OLD = {
  'route.yaml': routeYaml('web'),
  'services.yaml': documents(serviceYaml('web'), serviceYaml('next')),
  'faulty.yaml': serviceYaml('known').replace('Service', 'Servcie'),
};

function diff(edits: Files, args: string[] = [], old: Files = OLD, env = {}) {
  const [before, after] = [tempFolder(old), tempFolder({ ...old, ...edits })];
  return signalbox(['diff', before, '.', ...args], { cwd: after, env });
}

describe('signalbox diff', () => {
  const broken = { 'route.yaml': routeYaml('gone') };

  it('says which requests move, and passes despite an old error and an old broken file', () => {
    const run = diff({ 'route.yaml': routeYaml('next') }, [], { ...OLD, 'broken.yaml': 'kind: [' });
    expect(run.stdout).toMatch(/web.* → .*next/);
    expect(run.stdout).toContain('Changes 1 object; introduces no finding.');
    expect(run.status).toBe(0);
  });

  it('fails on an error that a deletion causes elsewhere, and places it in the new files', () => {
    const run = diff({ 'services.yaml': serviceYaml('next') }, ['-o', 'sarif']);
    const [{ results, tool }] = JSON.parse(run.stdout).runs;
    const physicalLocation = { artifactLocation: { uri: 'route.yaml' }, region: { startLine: 11 } };
    const errors = results.filter(({ level }: { level: string }) => level === 'error');
    expect(errors).toMatchObject([{ locations: [{ physicalLocation }] }]);
    expect(tool.driver.rules).toContainEqual(expect.objectContaining({ id: errors[0].ruleId }));
    expect(run.status).toBe(1);
  });

  it('passes once the finding is silenced, and says that it was', () => {
    const { code } = JSON.parse(diff(broken, ['-o', 'json']).stdout).findings.introduced[0];
    const annotated = routeYaml('gone').replace(
      'metadata:',
      `metadata:\n  annotations: {signalbox.dev/ignore: "a/b, ${code}"}`,
    );
    for (const run of [diff({ 'route.yaml': annotated }), diff(broken, ['--ignore', code.replace(/\/.*/, '/*')])]) {
      expect([run.status, run.stdout]).toEqual([0, expect.stringContaining('silences 1 finding')]);
    }
  });

  it('does not pass a file that has become unreadable', () => {
    const run = diff({ 'faulty.yaml': 'kind: [' }, ['-o', 'markdown']);
    expect([run.status, run.stdout]).toEqual([2, expect.stringContaining('### Files that cannot be read')]);
  });

  it("keeps a pull request's text from becoming Markdown, and shows no secret", () => {
    const hostile = routeYaml('"<img src=x> [a](https://example.com) @team"').replace('spec:', 'note: "```"\nspec:');
    const secret = 'apiVersion: v1\nkind: Secret\nmetadata: {name: a}\nstringData: {a: hunter2}\n';
    const { stdout } = diff({ 'route.yaml': hostile, 'secret.yaml': secret }, ['-o', 'markdown']);
    const outsideCode = stdout.replace(/^(`{3,})diff\n.*?^\1$/gms, '').replace(/`[^`\n]+`/g, '');
    expect(stdout).toContain('````diff');
    expect(outsideCode).toContain('img src');
    expect(outsideCode).not.toMatch(/(?<!\\)<img|(?<!\\)\[a|https:\/\/|@team/);
    expect(stdout).not.toContain('hunter2');
  });

  it("works as the manual's CI recipe says", () => {
    const recipe = /```sh\n(base=.*?)```/s.exec(readFileSync(join(PROJECT_ROOT, 'docs/gate.md'), 'utf8'))?.[1];
    const cwd = tempFolder({ 'route.yaml': routeYaml('gone') });
    const script = `set -e
      signalbox() { "$NODE" "$LAUNCHER" "$@"; }
      commit() { git add -A; git -c user.name=test -c user.email=test@example.com commit -qm change; }
      git init -qb main; cp -R "$OLD" manifests; commit
      git checkout -qb proposal; mv route.yaml manifests; commit
      ${recipe}`;
    const paths = { NODE: process.execPath, LAUNCHER, OLD: tempFolder(OLD), TMPDIR: tempFolder() };
    const run = spawnSync('/bin/sh', ['-c', script], {
      cwd,
      env: { PATH: process.env.PATH, TARGET_BRANCH: 'main', ...paths },
    });
    expect([run.status, `${run.stderr}`]).toEqual([1, expect.stringMatching(/^Fails on outage and error\. /)]);
    expect(readFileSync(join(cwd, 'signalbox.md'), 'utf8')).toContain('in manifests/route.yaml:11');
    expect(readFileSync(join(cwd, 'signalbox.sarif'), 'utf8')).toContain('"uri": "manifests/route.yaml"');
  });

  it.skipIf(lacks('kustomize', 'kubectl'))('renders kustomizations with -k', () => {
    const kustomization = 'resources: [route.yaml, services.yaml]\npatches: [{path: patch.yaml}]\n';
    const old = { ...OLD, 'kustomization.yaml': kustomization, 'patch.yaml': routeYaml('web') };
    expect(diff({ 'patch.yaml': routeYaml('next') }, ['--raw'], old).stdout).toMatch(
      /^Not known to be safe.*patch\.yaml changes/s,
    );
    const run = diff({ 'patch.yaml': routeYaml('next') }, ['-k'], old, { PATH: dirname(program('kubectl')) });
    expect([run.status, run.stdout]).toEqual([0, expect.stringMatching(/web.* → .*next/)]);
  });
});

describe('the command line on a folder', () => {
  it('applies, lists, and undoes a later edit only after a review', () => {
    const folder = tempFolder(OLD);
    const run = (args: string[], input = '') => signalbox([...args, '--dir', folder], { input });
    const { changeId } = JSON.parse(run(['apply', '-f', '-', '-m', 'Move on', '-o', 'json'], routeYaml('next')).stdout);
    expect(run(['history', 'show', changeId]).stdout).toMatch(/Move on.*web[^\n]* → [^\n]*next.*\+ +host: next/s);
    run(['apply', '-f', '-'], routeYaml('web.default.svc.cluster.local'));

    expect(run(['undo', changeId])).toMatchObject({
      status: 1,
      stderr: expect.stringContaining('has been changed since'),
    });
    const { id } = JSON.parse(run(['undo', changeId, '--dry-run', '-o', 'json']).stdout);
    expect(run(['undo', changeId, '--plan-id', id]).status).toBe(0);
    expect(readFileSync(join(folder, 'route.yaml'), 'utf8')).toBe(OLD['route.yaml']);
    expect(run(['history']).stdout).toMatch(new RegExp(`${changeId} .* UNDONE`));
  });

  it.skipIf(lacks('Helm charts', 'helm'))('passes over a chart, and reads what Helm makes of it', () => {
    const chart = temporaryFolder({
      'Chart.yaml': 'apiVersion: v2\nname: web\nversion: 1.0.0\n',
      'templates/route.yaml': routeYaml('{{ .Release.Name }}'),
    });
    expect(signalbox(['check', '.', '--raw'], { cwd: chart }).stdout).toMatch(
      /Passed over templates\/route.yaml: A Helm template.*No Kubernetes objects were read/s,
    );
    const input = spawnSync(program('helm'), ['template', 'gone', chart], {
      encoding: 'utf8',
      env: { HOME: chart },
    }).stdout;
    expect(signalbox(['check', '-'], { input })).toMatchObject({ status: 1, stdout: expect.stringContaining('gone') });
  });

  it('leaves a file whole when the disk will not take the new one', () => {
    const long = `${serviceYaml('web')}---\n${'# padding\n'.repeat(20_000)}`;
    const folder = tempFolder({ 'web.yaml': long });
    // A limit on the size of files fails the write partway, as a full disk does.
    const limited = ['-c', 'ulimit -f 100; exec "$@"', 'sh', process.execPath, LAUNCHER];
    const options = { input: serviceYaml('web', 81), env: { XDG_STATE_HOME: tempFolder() }, encoding: 'utf8' } as const;
    const run = spawnSync('/bin/sh', [...limited, 'apply', '-f', '-', '--dir', folder], options);
    expect([run.status, run.stderr]).toEqual([2, 'error: Cannot write web.yaml: file too large.\n']);
    expect(readdirSync(folder).map((name) => [name, readFileSync(join(folder, name), 'utf8')])).toEqual([
      ['web.yaml', long],
    ]);
  });
});
