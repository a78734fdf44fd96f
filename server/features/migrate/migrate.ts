// From ingress-nginx to the Gateway API: the objects to add, and for each host whether its requests end the same.
import { groupBy, uniqueBy } from '../../../common/collections.ts';
import { UserError } from '../../../common/errors.ts';
import { type KubeObject, kindIdOf, namespacedName } from '../../../common/object.ts';
import { listed } from '../../../common/text.ts';
import { Kind } from '../../model/kube/kinds.ts';
import { isChangedByDraft } from '../../model/snapshot/draft.ts';
import { unrenderedReleases } from '../../model/snapshot/releases.ts';
import type { Snapshot } from '../../model/snapshot/snapshot.ts';
import { finished, type Work } from '../../model/work.ts';
import { hostnamesOf, parentRefsOf } from '../routes/apis/gateway-api/attachment.ts';
import type { NginxController } from '../routes/apis/ingress/nginx/controllers.ts';
import { ingressNginx } from '../routes/apis/ingress/nginx/index.ts';
import type { Move } from '../routes/compare/moved-requests.ts';
import { objectsNaming } from '../routes/lookup/route-index.ts';
import { parseHostPattern } from '../routes/request.ts';
import { exampleHost } from '../routes/request-space/table-space.ts';
import { type Assessment, assess, type Subject, type Verdict } from './assess.ts';
import { type Candidate, type Chosen, writingBest } from './candidates.ts';
import { unusualRequests } from './compare/host.ts';
import { MINOR_KINDS, type MinorDifference } from './compare/minor.ts';
import { curlLineFor, cutoverOf } from './cutover.ts';
import { type Dialect, dialectOf } from './dialect.ts';
import { classOf, type NginxHost, nginxHostsIn, type Scope } from './nginx/hosts.ts';
import { defaultsOf, type Note, notesOf } from './nginx/notes.ts';
import { nginxSource } from './nginx/source.ts';
import { leftOutIn, presumingServed } from './nginx/unseen.ts';
import {
  gatewayClassNamed,
  gatewayNamed,
  gatewaysOfClass,
  gatewaysToSearch,
  routesInPlace,
  usualGatewayOf,
} from './targets.ts';
import type { Task } from './task.ts';
import { traefikAssumptions } from './traefik.ts';

export interface MigrationQuestion extends Scope {
  readonly gatewayClass: string;
  /** `namespace/name` of a Gateway of that class, or of one to make. */
  readonly gateway?: string | undefined;
  /** The hosts to write plainly, though some of their requests then differ. */
  readonly plain?: readonly string[] | undefined;
}

/** Where a host's new routes are: only in this answer, in the draft, or in the cluster or folder. */
export const STAGES = ['PROPOSED', 'DRAFTED', 'STORED'] as const;

/** The requests that differ, and the two states in which they were traced. */
export interface Compared {
  readonly moves: readonly Move[];
  readonly before: Snapshot;
  readonly after: Snapshot;
}

export interface MigratedHost {
  readonly host: string;
  readonly ingressClass: string;
  readonly verdict: Verdict;
  readonly stage: (typeof STAGES)[number];
  /** Its routes are stored, and the same. */
  readonly isDone: boolean;
  readonly gateway: string;
  readonly ingresses: readonly KubeObject[];
  /** Of the migration's objects, those that it needs. */
  readonly objects: readonly KubeObject[];
  /** The routes that it has on the Gateway already. They are compared, and nothing is written. */
  readonly routes: readonly KubeObject[];
  readonly compared: Compared;
  readonly tasks: readonly Task[];
  readonly notCarriedOver: readonly Note[];
  /** What plain rules would make differ, where exactness took others. */
  readonly plain: Compared | undefined;
  readonly curl: string;
  readonly cutover: readonly Note[];
}

export interface Migration {
  readonly gatewayClass: string;
  readonly dialect: Dialect;
  /** All that must be added, or replaced, for the Ingresses to go. */
  readonly objects: readonly KubeObject[];
  readonly hosts: readonly MigratedHost[];
  /** How many further hosts have routes on the class's Gateways, and no Ingress. */
  readonly movedHosts: number;
  readonly minorDifferences: readonly MinorDifference[];
  readonly notCarriedOver: readonly Note[];
  readonly assumptions: readonly string[];
}

/** The differences that hold for a whole proxy show on nearly any host. */
const HOSTS_TRIED_UNUSUALLY = 5;

export function migrate(snapshot: Snapshot, question: MigrationQuestion): Migration {
  return finished(migrating(snapshot, question));
}

/** `migrate`, a host at a time. */
export function* migrating(stored: Snapshot, question: MigrationQuestion): Work<Migration> {
  const { snapshot, presumptions } = presumingServed(stored);
  const isOfAllClasses = !question.ingressClass && !question.hosts?.length;
  const className = question.gatewayClass;
  const dialect = dialectOf(gatewayClassNamed(snapshot, className));
  const named = question.gateway ? gatewayNamed(snapshot, className, question.gateway) : undefined;
  const plain = new Set(question.plain?.map(parseHostPattern));
  const byController = groupBy(nginxHostsIn(snapshot, question), ({ controller }) => controller);
  if (named && byController.size > 1) throw severalControllers([...byController.keys()]);

  const all = [...byController].flatMap(([controller, hosts]) => {
    const source = nginxSource(snapshot, controller);
    const gateway = named ?? usualGatewayOf(snapshot, className, controller);
    const searched = gatewaysToSearch(snapshot, className, controller, named);
    return hosts.map((host) => ({
      candidate: { host, source, dialect, gateway, wantsPlain: plain.has(host.host) } satisfies Candidate,
      inPlace: routesInPlace(snapshot, host.host, searched),
    }));
  });
  const { translation, chosen } = yield* writingBest(
    snapshot,
    className,
    all.flatMap(({ candidate, inPlace }) => (inPlace ? [] : candidate)),
  );
  const needs = groupBy(
    translation.written.flatMap(({ object, hosts }) => [...new Set(hosts)].map((host) => ({ host, object }))),
    ({ host }) => host,
  );
  const results: (Chosen & { host: MigratedHost })[] = [];
  for (const { candidate, inPlace } of all) {
    const result = inPlace
      ? { ...inPlace, assessment: assess(candidate, [snapshot, translation.after], inPlace.gateway), plain: undefined }
      : (chosen.get(candidate) as Chosen);
    const objects = inPlace ? [] : (needs.get(candidate.host.host) ?? []).map(({ object }) => object);
    results.push({ ...result, host: hostOf(snapshot, candidate, result, objects, inPlace?.routes ?? []) });
    yield;
  }
  return {
    gatewayClass: className,
    dialect,
    objects: translation.written.map(({ object }) => object),
    hosts: results.map(({ host }) => host),
    movedHosts: movedHostsIn(snapshot, className),
    minorDifferences: minorDifferencesOf(results.map(({ assessment }) => assessment)),
    notCarriedOver: defaultsOf([...byController.keys()], dialect),
    assumptions: [
      ...assumptionsOf(
        snapshot,
        all.map(({ candidate }) => candidate.host),
        dialect,
      ),
      ...presumptions,
      ...(isOfAllClasses ? leftOutIn(snapshot, question.ingressNamespace) : []),
    ],
  };
}

function severalControllers(controllers: readonly NginxController[]): UserError {
  const classes = listed(controllers.map(classOf));
  return new UserError(
    'BAD_INPUT',
    `The classes ${classes} have controllers of their own, and one Gateway would make the hosts of each reachable from the other’s network. Choose one class.`,
  );
}

function hostOf(
  snapshot: Snapshot,
  { host, source, dialect }: Subject,
  { assessment, gateway, plain }: Chosen,
  objects: readonly KubeObject[],
  routes: readonly KubeObject[],
): MigratedHost {
  const { verdict, tasks, notes, example } = assessment;
  const ingresses = host.ingresses.map(({ object }) => object);
  const stage =
    (routes.length === 0 && 'PROPOSED') || (routes.some((it) => isChangedByDraft(snapshot, it)) ? 'DRAFTED' : 'STORED');
  const url = `${host.certificate ? 'https' : 'http'}://${exampleHost([snapshot], host.host)}/`;
  return {
    host: host.host,
    ingressClass: classOf(host.controller),
    verdict,
    stage,
    isDone: stage === 'STORED' && verdict === 'SAME',
    gateway,
    ingresses,
    objects,
    routes,
    compared: comparedIn(assessment),
    tasks,
    notCarriedOver: [...notesOf(host, source, dialect), ...notes],
    plain: plain && comparedIn(plain),
    curl: curlLineFor(snapshot, gateway, example ?? { url }),
    cutover: cutoverOf(ingresses, gateway),
  };
}

function comparedIn({
  moves,
  crossing: {
    sides: [before, after],
  },
}: Assessment): Compared {
  return { moves, before, after };
}

function minorDifferencesOf(assessments: readonly Assessment[]): MinorDifference[] {
  const unusual = assessments
    .filter(({ example }) => example)
    .slice(0, HOSTS_TRIED_UNUSUALLY)
    .flatMap(({ crossing, example }) => (example ? unusualRequests(crossing, example) : []));
  return uniqueBy([...assessments.flatMap(({ minor }) => minor), ...unusual], ({ kind }) => kind).sort(
    (a, b) => MINOR_KINDS.indexOf(a.kind) - MINOR_KINDS.indexOf(b.kind),
  );
}

function movedHostsIn(snapshot: Snapshot, className: string): number {
  const gateways = new Set(gatewaysOfClass(snapshot, className).map(namespacedName));
  const hosts = snapshot
    .list(Kind.HttpRoute)
    .filter((route) => parentRefsOf(route).some(({ namespace, name }) => gateways.has(`${namespace}/${name}`)))
    .flatMap(hostnamesOf);
  const hasIngress = (host: string): boolean =>
    objectsNaming(snapshot, host).some((it) => kindIdOf(it) === Kind.Ingress);
  const served = new Set(hosts.length > 0 ? ingressNginx.hostsIn(snapshot) : []);
  return [...new Set(hosts)].filter((host) => !served.has(host) && !hasIngress(host)).length;
}

function assumptionsOf(snapshot: Snapshot, hosts: readonly NginxHost[], dialect: Dialect): string[] {
  const charts = unrenderedReleases(snapshot).length + snapshot.renderGaps().length;
  return [
    ...new Set(hosts.flatMap(({ tables }) => tables.flatMap(({ assumptions }) => assumptions))),
    ...(dialect.id === 'STANDARD'
      ? [
          'The class does just what the Gateway API says, and supports each filter that is written. Its controller is not modelled.',
        ]
      : []),
    ...(dialect.id === 'TRAEFIK' ? traefikAssumptions(snapshot) : []),
    ...(charts > 0
      ? ['Some releases or folders are not rendered, so any Ingresses that they make are not migrated.']
      : []),
  ];
}
