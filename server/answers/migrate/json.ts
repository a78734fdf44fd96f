import { z } from 'zod';
import { formatPath } from '../../../common/field.ts';
import { refOf } from '../../../common/object.ts';
import { VERDICTS } from '../../features/migrate/assess.ts';
import { MINOR_KINDS } from '../../features/migrate/compare/minor.ts';
import { type MigratedHost, type Migration, STAGES } from '../../features/migrate/migrate.ts';
import { annotationBehind, type Task } from '../../features/migrate/task.ts';
import type { Answer } from '../answer.ts';
import { kubeObjectJson, objectRefJson } from '../core/json.ts';
import { moveJson, presentMove } from '../routes/effect.ts';
import { requestJson } from '../routes/trace-json.ts';
import { countsOf, summaryOf } from './report.ts';

export const migrationQuestionJson = z.object({
  gatewayClass: z.string().describe('The name of a GatewayClass in the state.'),
  gateway: z
    .string()
    .nullish()
    .describe(
      'NAMESPACE/NAME of a Gateway of that class, or of one to make. By default each controller gets a new one.',
    ),
  ingressClass: z.string().nullish().describe('Only the hosts of this class’s controller.'),
  ingressNamespace: z.string().nullish().describe('Only the hosts that this namespace’s Ingresses name.'),
  hosts: z.array(z.string()).nullish().describe('Only these hosts.'),
  plain: z.array(z.string()).nullish().describe('Hosts to write with plain rules, though some requests then differ.'),
});

const noteJson = z.object({ subject: z.string(), text: z.string() }).meta({ id: 'MigrationNote' });

const taskJson = z
  .object({
    reason: z.string(),
    remedy: z.string().optional().describe('What would replace it.'),
    isGuard: z.boolean().describe('It keeps callers out today.'),
    annotation: z.string().optional(),
    object: objectRefJson.optional(),
    path: z.string().optional().describe('The field of `object`.'),
  })
  .meta({ id: 'MigrationTask' });

const hostJson = z
  .object({
    host: z.string().describe('A host, a wildcard, or `*` for the rules that name none.'),
    ingressClass: z.string(),
    verdict: z.enum(VERDICTS),
    stage: z.enum(STAGES).describe('Whether its routes are only in this answer, in the draft, or stored.'),
    isDone: z.boolean().describe('Its routes are stored, and the same.'),
    gateway: z.string(),
    ingresses: z.array(objectRefJson),
    objects: z.array(objectRefJson).describe('Those of the answer’s `objects` that it needs.'),
    routes: z
      .array(objectRefJson)
      .describe('The routes that it has already. They are compared, and nothing is written.'),
    requests: z.array(moveJson).describe('One example for each class of request that ends differently.'),
    tasks: z.array(taskJson).describe('What needs a hand, lost guards first.'),
    notCarriedOver: z.array(noteJson).describe('Its tuning that is not written.'),
    plainRequests: z
      .array(moveJson)
      .optional()
      .describe('Where exactness took less plain rules: what would differ with the host among `plain`.'),
    curl: z.string().describe('Tries the Gateway before DNS has moved.'),
    cutover: z.array(noteJson).describe('For cert-manager, external-dns and whatever makes its Ingresses.'),
  })
  .meta({ id: 'MigratedHost' });

export const migrationJson = z.object({
  gatewayClass: z.string(),
  implementation: z.string().describe('What the routes are written for.'),
  summary: z.string(),
  counts: z.object({
    hosts: z.int(),
    done: z.int(),
    same: z.int(),
    differs: z.int(),
    needsHand: z.int(),
    moved: z.int().describe('Further hosts that have routes on the class’s Gateways, and no Ingress.'),
  }),
  objects: z.array(kubeObjectJson).describe('All that must be added, or replaced, for the Ingresses to go.'),
  hosts: z.array(hostJson),
  minorDifferences: z
    .array(
      z.object({
        kind: z.enum(MINOR_KINDS),
        description: z.string(),
        request: requestJson,
        from: z.string(),
        to: z.string(),
      }),
    )
    .describe('Those that occur, each once. They leave a host the same.'),
  notCarriedOver: z.array(noteJson).describe('The defaults that do not carry over, for all hosts.'),
  assumptions: z.array(z.string()),
});

export function presentMigration(migration: Migration): Answer<typeof migrationJson> {
  const { gatewayClass, dialect, objects, hosts, minorDifferences, notCarriedOver, assumptions } = migration;
  return {
    gatewayClass,
    implementation: dialect.name,
    summary: summaryOf(migration),
    counts: countsOf(migration),
    objects,
    hosts: hosts.map(presentHost),
    minorDifferences,
    notCarriedOver,
    assumptions,
  };
}

function presentHost({ compared, plain, ...host }: MigratedHost): Answer<typeof hostJson> {
  return {
    ...host,
    ingresses: host.ingresses.map(refOf),
    objects: host.objects.map(refOf),
    routes: host.routes.map(refOf),
    requests: compared.moves.map((move) => presentMove(move, compared)),
    tasks: host.tasks.map(presentTask),
    plainRequests: plain?.moves.map((move) => presentMove(move, plain)),
  };
}

export function presentTask(task: Task): Answer<typeof taskJson> {
  return { ...task, annotation: annotationBehind(task), path: task.path && formatPath(task.path) };
}
