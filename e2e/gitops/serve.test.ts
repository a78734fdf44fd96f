import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { lacks } from '../support/programs.ts';
import { type Server, serve } from '../support/signalbox.ts';
import { git, gitRepository, read, renderingEnv, service, yaml } from './support.ts';

describe.skipIf(lacks('serving a repository', 'kustomize', 'helm'))('a served repository', () => {
  let folder: string;
  let server: Server;
  beforeAll(async () => {
    folder = gitRepository();
    server = await serve(['--dir', folder], renderingEnv());
  });
  afterAll(() => server.stop());

  const route = (name: string, host: string, rule: object = {}) =>
    yaml({
      apiVersion: 'gateway.networking.k8s.io/v1',
      kind: 'HTTPRoute',
      metadata: { name, namespace: 'shop' },
      spec: {
        parentRefs: [{ name: 'edge', namespace: 'edge' }],
        hostnames: [host],
        rules: [{ ...rule, backendRefs: [{ name: 'web', port: 80 }] }],
      },
    });
  const apply = async (draft: object) => {
    const plan = await server.rest('plan', draft);
    const applied = await server.rest('apply', { ...draft, planId: plan.id });
    expect(applied, JSON.stringify(applied)).toHaveProperty('changeId');
    return { plan, changeId: applied.changeId };
  };
  const changedLines = () => git(folder, 'diff', '-U0').match(/^[+-] .*/gm);

  it('offers its environments as contexts', async () => {
    expect(server.output()).toContain('Found 2 environments');
    expect((await server.graphql('{ contexts source { name } }')).data).toEqual({
      contexts: ['clusters/production', 'clusters/staging'],
      source: { name: 'clusters/production' },
    });
    const trace = await server.rest('trace', {
      context: 'clusters/staging',
      request: { url: 'http://shop.staging.example.com/' },
    });
    expect(trace.backends).toMatchObject([{ service: 'web' }]);
  });

  it("writes a chart's host to the patch that sets the value, and takes it back", async () => {
    const draft = { manifests: route('web', 'store.example.com') };
    expect((await server.rest('plan/download', { ...draft, format: 'PATCH' })).text).toContain(
      '+++ b/apps/production/web-values.yaml',
    );
    const { changeId } = await apply(draft);
    expect(changedLines()).toEqual(['-    host: www.example.com', '+    host: store.example.com']);
    await apply({ undo: changeId });
    expect(changedLines()).toBeNull();
  });

  it('keeps variables in a base, and warns of the other environments that read it', async () => {
    const { plan, changeId } = await apply({
      manifests: route('office', `office.$\{OFFICE_DOMAIN}`, {
        matches: [{ path: { type: 'PathPrefix', value: '/bills' } }],
      }),
    });
    expect(plan.warnings).toMatchObject([{ message: expect.stringContaining('also changes clusters/staging') }]);
    expect(changedLines()).toEqual([expect.stringContaining('/orders'), expect.stringContaining('/bills')]);
    await apply({ undo: changeId });
  });

  it('says which file to change where a field does not stand as it is', async () => {
    const { changes } = await server.rest('plan', {
      context: 'clusters/staging',
      manifests: route('web', 'other.example.com'),
    });
    expect(changes).toMatchObject([
      { verdict: 'REJECTED', reason: expect.stringContaining('Change apps/base/web.yaml:13 by hand') },
    ]);
  });

  it('adds a new file to its kustomization, and removes both again', async () => {
    await apply({ manifests: yaml(service('cart', 'shop')) });
    expect(read(folder, 'apps/production/kustomization.yaml')).toContain('  - cart-service.yaml\n');
    await apply({ deletions: [{ apiVersion: 'v1', kind: 'Service', namespace: 'shop', name: 'cart' }] });
    expect(git(folder, 'status', '--porcelain')).toBe('');
  });
});
