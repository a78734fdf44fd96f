// A real etcd and kube-apiserver on loopback. There is no kubelet: pods stay Pending until a test sets their status.
import { generateKeyPairSync, randomUUID } from 'node:crypto';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { request as httpsRequest } from 'node:https';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { valueAt } from '../../common/field.ts';
import { type KubeObject, type ObjectRef, refOf } from '../../common/object.ts';
import { readManifests } from '../../server/model/manifests/manifests.ts';
import { type CrdSet, crdsOf } from './crds.ts';
import { type Daemon, freePorts, startDaemon } from './processes.ts';
import { type Program, program } from './programs.ts';

/** For `lacks(suite, ...CONTROL_PLANE)`. */
export const CONTROL_PLANE: Program[] = ['etcd', 'kube-apiserver'];

const CONTROLLERS =
  'deployment,replicaset,statefulset,daemonset,job,endpointslice,garbagecollector,namespace,serviceaccount,' +
  'clusterrole-aggregation';

export interface ControlPlaneOptions {
  crds?: CrdSet[];
  /** Also run kube-controller-manager. */
  controllers?: boolean;
  /** Users besides `admin`, with their groups. They have no rights until a test binds some. */
  users?: Record<string, string[]>;
  apiServerFlags?: string[];
  etcdFlags?: string[];
}

interface RequestOptions {
  body?: unknown;
  contentType?: string;
  token?: string;
}

interface Answer {
  status: number;
  // biome-ignore lint/suspicious/noExplicitAny: tests reach into answers freely
  body: any;
}

export async function startControlPlane(options: ControlPlaneOptions = {}): Promise<ControlPlane> {
  const plane = new ControlPlane(options, await freePorts(3));
  try {
    await plane.start();
    return plane;
  } catch (error) {
    await plane.stop();
    throw error;
  }
}

export class ControlPlane {
  /** A temporary folder, removed by `stop`. */
  readonly folder = mkdtempSync(join(tmpdir(), 'signalbox-control-plane-'));
  readonly caFile = join(this.folder, 'certs', 'apiserver.crt');
  /** The administrator's. Its one context is called `test`. */
  readonly kubeconfig = join(this.folder, 'admin.kubeconfig');
  readonly url: string;
  readonly #options: ControlPlaneOptions;
  readonly #ports: number[];
  readonly #tokens = new Map<string, string>();
  readonly #daemons: Daemon[] = [];
  #apiServer: Daemon | undefined;

  constructor(options: ControlPlaneOptions, ports: number[]) {
    this.#options = options;
    this.#ports = ports;
    this.url = `https://127.0.0.1:${ports[0]}`;
  }

  async start(): Promise<void> {
    this.#writeCredentials();
    const [, clients, peers] = this.#ports.map((port) => `http://127.0.0.1:${port}`);
    const etcd = this.#run('etcd', [
      `--data-dir=${join(this.folder, 'etcd')}`,
      '--unsafe-no-fsync',
      `--listen-peer-urls=${peers}`,
      `--listen-client-urls=${clients}`,
      `--advertise-client-urls=${clients}`,
      ...(this.#options.etcdFlags ?? []),
    ]);
    await etcd.until(async () => (await fetch(`${clients}/health`)).ok);
    await this.startApiServer();
    await this.apiServer.until(async () => (await this.request('GET', '/api/v1/namespaces/default')).status === 200);
    this.writeKubeconfig('admin', { token: this.tokenOf('admin') });
    await this.installCrds((this.#options.crds ?? []).flatMap(crdsOf));
    if (!this.#options.controllers) return;
    const flags = [`--kubeconfig=${this.kubeconfig}`, '--leader-elect=false', '--secure-port=0'];
    this.#run('kube-controller-manager', [...flags, `--controllers=${CONTROLLERS}`]);
  }

  async stop(): Promise<void> {
    await Promise.all(this.#daemons.map((daemon) => daemon.stop()));
    rmSync(this.folder, { recursive: true, force: true });
  }

  /** To stop it, or to freeze it with SIGSTOP. */
  get apiServer(): Daemon {
    if (!this.#apiServer) throw new Error('The API server has not been started.');
    return this.#apiServer;
  }

  async startApiServer(): Promise<void> {
    const key = join(this.folder, 'service-accounts.key');
    this.#apiServer = this.#run('kube-apiserver', [
      `--etcd-servers=http://127.0.0.1:${this.#ports[1]}`,
      '--bind-address=127.0.0.1',
      '--advertise-address=127.0.0.1',
      `--secure-port=${this.#ports[0]}`,
      '--endpoint-reconciler-type=none',
      `--cert-dir=${join(this.folder, 'certs')}`,
      `--token-auth-file=${join(this.folder, 'tokens.csv')}`,
      '--authorization-mode=RBAC',
      '--service-cluster-ip-range=10.96.0.0/16',
      `--service-account-key-file=${key}`,
      `--service-account-signing-key-file=${key}`,
      '--service-account-issuer=https://kubernetes.default.svc',
      '--disable-admission-plugins=ServiceAccount',
      '--shutdown-watch-termination-grace-period=1s',
      ...(this.#options.apiServerFlags ?? []),
    ]);
    await this.#apiServer.until(async () => (await this.request('GET', '/readyz')).status === 200);
  }

  /** On the same port, with the same data. */
  async restart(): Promise<void> {
    await this.apiServer.stop();
    await this.startApiServer();
  }

  tokenOf(user: string): string {
    const token = this.#tokens.get(user);
    if (!token) throw new Error(`The control plane has no user "${user}".`);
    return token;
  }

  kubeconfigOf(user: string, namespace?: string): string {
    return this.writeKubeconfig(user, { token: this.tokenOf(user) }, { namespace });
  }

  /** `user` is a kubeconfig's entry: `{token}`, `{tokenFile}` or `{exec}`. `where` overrides the cluster's. Returns the path. */
  writeKubeconfig(name: string, user: object, where: { namespace?: string; [field: string]: unknown } = {}): string {
    const { namespace, ...cluster } = where;
    const path = join(this.folder, `${name}.kubeconfig`);
    const config = {
      apiVersion: 'v1',
      kind: 'Config',
      clusters: [{ name: 'test', cluster: { server: this.url, 'certificate-authority': this.caFile, ...cluster } }],
      users: [{ name, user }],
      contexts: [{ name: 'test', context: { cluster: 'test', user: name, namespace } }],
      'current-context': 'test',
    };
    writeFileSync(path, JSON.stringify(config));
    return path;
  }

  /** As `admin`, unless given a token. Any status is an answer. */
  request(method: string, path: string, options: RequestOptions = {}): Promise<Answer> {
    const { body, contentType = 'application/json', token = this.tokenOf('admin') } = options;
    const headers = { authorization: `Bearer ${token}`, 'content-type': contentType };
    return new Promise((resolve, reject) => {
      httpsRequest(this.url + path, { method, headers, ca: readFileSync(this.caFile), agent: false }, (response) => {
        const isJson = response.headers['content-type']?.includes('json');
        text(response)
          .then((answer) => ({ status: response.statusCode ?? 0, body: isJson ? JSON.parse(answer) : answer }))
          .then(resolve, reject);
      })
        .on('error', reject)
        .end(body === undefined ? undefined : JSON.stringify(body));
    });
  }

  /** Server-side apply with force, in order. Returns what was stored, and throws if an object is refused. */
  async apply(manifests: string | readonly KubeObject[], { manager = 'kubectl', dryRun = false } = {}) {
    const stored: KubeObject[] = [];
    for (const body of typeof manifests === 'string' ? parse(manifests) : manifests) {
      const query = `?fieldManager=${manager}&force=true${dryRun ? '&dryRun=All' : ''}`;
      const path = (await this.pathOf(refOf(body))) + query;
      stored.push(bodyOf(await this.request('PATCH', path, { body, contentType: 'application/apply-patch+yaml' })));
    }
    return stored;
  }

  /** A JSON merge patch. */
  async patch(ref: ObjectRef, body: object, { manager = 'kubectl-patch', subresource = '' } = {}): Promise<KubeObject> {
    const path = `${await this.pathOf(ref)}${subresource && `/${subresource}`}?fieldManager=${manager}`;
    return bodyOf(await this.request('PATCH', path, { body, contentType: 'application/merge-patch+json' }));
  }

  setStatus(ref: ObjectRef, status: object): Promise<KubeObject> {
    return this.patch(ref, { status }, { subresource: 'status' });
  }

  async get(ref: ObjectRef): Promise<Answer['body']> {
    const answer = await this.request('GET', await this.pathOf(ref));
    return answer.status === 404 ? undefined : bodyOf(answer);
  }

  async delete(ref: ObjectRef): Promise<void> {
    bodyOf(await this.request('DELETE', await this.pathOf(ref)));
  }

  /** Resolves once their kinds are served. */
  async installCrds(crds: readonly KubeObject[]): Promise<void> {
    for (const crd of await this.apply(crds)) {
      const [group, plural, kind] = [['group'], ['names', 'plural'], ['names', 'kind']].map((path) =>
        valueAt(crd.spec, path),
      );
      const versions = valueAt(crd.spec, ['versions']) as { name: string; served: boolean }[];
      const apiVersion = `${group}/${versions.find(({ served }) => served)?.name}`;
      await this.apiServer.until(() => this.pathOf({ apiVersion, kind: `${kind}`, name: '' }));
      await this.apiServer.until(async () => (await this.request('GET', `/apis/${apiVersion}/${plural}`)).status < 300);
    }
  }

  async pathOf({ apiVersion, kind, namespace = 'default', name }: ObjectRef): Promise<string> {
    const root = `${apiVersion.includes('/') ? '/apis' : '/api'}/${apiVersion}`;
    const resources: { kind: string; name: string; namespaced: boolean }[] =
      (await this.request('GET', root)).body.resources ?? [];
    const resource = resources.find((candidate) => candidate.kind === kind && !candidate.name.includes('/'));
    if (!resource) throw new Error(`The control plane does not serve ${kind} in ${apiVersion}.`);
    return `${root}${resource.namespaced ? `/namespaces/${namespace}` : ''}/${resource.name}/${name}`;
  }

  #writeCredentials(): void {
    const lines = Object.entries({ admin: ['system:masters'], ...this.#options.users }).map(([user, groups]) => {
      this.#tokens.set(user, randomUUID());
      return `${this.tokenOf(user)},${user},${user}${groups.length > 0 ? `,"${groups.join(',')}"` : ''}\n`;
    });
    writeFileSync(join(this.folder, 'tokens.csv'), lines.join(''));
    const { privateKey } = generateKeyPairSync('ec', { namedCurve: 'P-256' });
    writeFileSync(join(this.folder, 'service-accounts.key'), privateKey.export({ type: 'sec1', format: 'pem' }));
  }

  #run(name: Program, args: string[]): Daemon {
    // An empty environment, so that none of them finds the credentials of a cluster that the tests run in.
    const daemon = startDaemon(program(name), args, { HOME: this.folder });
    this.#daemons.push(daemon);
    return daemon;
  }
}

function parse(manifests: string): readonly KubeObject[] {
  const { objects, problems } = readManifests('manifests', manifests);
  if (problems[0]) throw new Error(problems[0].message);
  return objects;
}

function bodyOf({ status, body }: Answer): Answer['body'] {
  if (status >= 300) throw new Error(`The API server answered ${status}: ${body.message ?? body}`);
  return body;
}
