import { z } from 'zod';
import { refOf } from '../../../common/object.ts';
import { ADAPTER_TYPES } from '../../features/events/adapter.ts';
import { DESTINATION_STATES, type Destination, REACHES } from '../../features/events/destination.ts';
import { GRANTED_VALUES } from '../../features/events/rbac/grants.ts';
import { type AccountRights, ASSESSMENTS, SECURITY_LEVELS } from '../../features/events/safety.ts';
import { type EventKind, sourceKinds } from '../../features/events/source-kinds.ts';
import {
  eventingGaps,
  listSources,
  reportOn,
  type SourceReport,
  upcomingRuns,
} from '../../features/events/source-report.ts';
import { READINESS_NAMES } from '../../features/events/status.ts';
import type { Snapshot } from '../../model/snapshot/snapshot.ts';
import type { Answer } from '../answer.ts';
import { gapsShape, presentGaps } from '../core/gaps.ts';
import {
  findingJson,
  fixJson,
  objectRefJson,
  originJson,
  presentFinding,
  presentFix,
  presentOrigin,
} from '../core/json.ts';

const texts = z.array(z.string());
const optionalText = z.string().optional();
const answered = { assessment: z.enum(ASSESSMENTS), summary: z.string() };
const levelJson = z.enum(SECURITY_LEVELS);

export const readinessJson = z.enum([...new Set(Object.values(READINESS_NAMES))]);
export const attributesJson = z.record(z.string(), z.union([z.string(), z.number(), z.boolean()]));

const eventKindJson = z.object({
  apiVersion: z.string(),
  kind: z.string(),
  crd: objectRefJson.optional(),
  description: optionalText,
  eventTypes: z.array(z.object({ type: z.string(), schema: optionalText, description: optionalText })),
  schema: z.record(z.string(), z.unknown()).optional().describe('The JSON Schema of spec.'),
  problems: texts.describe('What is wrong with its CRD.'),
});

export const destinationJson = z
  .object({
    state: z.enum(DESTINATION_STATES),
    ref: objectRefJson.optional(),
    uri: optionalText,
    reach: z.enum(REACHES),
    problem: optionalText,
  })
  .meta({ id: 'EventDestination' });

const conditionJson = z.object({
  type: z.string(),
  status: z.enum(['True', 'False', 'Unknown']),
  reason: optionalText,
  message: optionalText,
  meaning: optionalText,
});

const accountJson = z.object({
  namespace: z.string(),
  name: z.string(),
  isMissing: z.boolean(),
  grants: z.array(
    z.object({
      binding: objectRefJson,
      namespace: optionalText.describe('Where it holds; absent for the whole cluster.'),
      roleKind: z.string(),
      roleName: z.string(),
      rules: z
        .array(
          z.object({ verbs: texts, apiGroups: texts, resources: texts, resourceNames: texts, nonResourceURLs: texts }),
        )
        .optional()
        .describe('Absent if the role is not known.'),
      group: optionalText,
      excesses: texts,
    }),
  ),
  needs: z.array(
    z.object({
      apiGroup: z.string(),
      resource: z.string(),
      namespace: optionalText,
      granted: z.enum(GRANTED_VALUES),
      missingVerbs: texts,
    }),
  ),
  ...gapsShape,
  leastRole: fixJson.optional(),
});

export const sourceJson = z
  .object({
    object: objectRefJson,
    status: z.object({
      readiness: readinessJson,
      conditions: z.array(conditionJson),
      failing: conditionJson.optional(),
      explanation: optionalText,
      isBehind: z.boolean(),
    }),
    sink: destinationJson,
    reportedSinkUri: optionalText,
    adapter: z.object({
      type: z.enum(ADAPTER_TYPES),
      workloads: z.array(objectRefJson),
      pods: z.array(objectRefJson),
      explanation: z.string(),
    }),
    rights: z.object({ ...answered, accounts: z.array(accountJson) }).describe('What may it do?'),
    confinement: z
      .object({
        ...answered,
        level: levelJson.optional(),
        violations: z.array(z.object({ standard: levelJson, text: z.string(), origin: originJson })),
      })
      .describe('How does it run?'),
    exposure: z.object({ ...answered, destinations: z.array(destinationJson) }).describe('Where do its events go?'),
    emissions: z.array(z.object({ label: z.string(), attributes: attributesJson })),
    schedule: z.object({ timezone: z.string(), nextRuns: texts }).optional(),
    findings: z.array(findingJson),
  })
  .meta({ id: 'EventSource' });

export const kindsJson = z.object({ kinds: z.array(eventKindJson), ...gapsShape });
export const sourcesJson = z.object({ sources: z.array(sourceJson), ...gapsShape });

export function presentKinds(snapshot: Snapshot): Answer<typeof kindsJson> {
  return { kinds: sourceKinds(snapshot).map(presentEventKind), ...presentGaps(eventingGaps(snapshot)) };
}

export function presentSources(snapshot: Snapshot, namespace?: string): Answer<typeof sourcesJson> {
  const sources = listSources(snapshot, namespace).map((source) => presentSource(reportOn(snapshot, source)));
  return { sources, ...presentGaps(eventingGaps(snapshot, namespace)) };
}

function presentEventKind({ id, crd, ...kind }: EventKind): Answer<typeof eventKindJson> {
  return { ...kind, crd: crd && refOf(crd) };
}

export function presentDestination({ state, ref, uri, reach, problem }: Destination): Answer<typeof destinationJson> {
  return { state, ref, uri, reach, problem };
}

export function presentSource(report: SourceReport): Answer<typeof sourceJson> {
  const { object, status, sink, reportedSinkUri, adapter, rights, confinement, exposure, emissions, findings } = report;
  return {
    object: refOf(object),
    status,
    sink: presentDestination(sink),
    reportedSinkUri,
    adapter: { ...adapter, workloads: adapter.workloads.map(refOf), pods: adapter.pods.map(refOf) },
    rights: { ...rights, accounts: rights.accounts.map(presentAccount) },
    confinement: {
      ...confinement,
      violations: confinement.violations.map(({ field, ...violation }) => ({
        ...violation,
        origin: presentOrigin(field),
      })),
    },
    exposure: { ...exposure, destinations: exposure.destinations.map(presentDestination) },
    emissions: emissions.map(({ label, event }) => ({ label, attributes: event.attributes })),
    schedule: upcomingRuns(object, new Date()),
    findings: findings.map(presentFinding),
  };
}

function presentAccount({
  account,
  isMissing,
  grants,
  needs,
  gaps,
  leastRole,
}: AccountRights): Answer<typeof accountJson> {
  return {
    namespace: account.namespace,
    name: account.name,
    isMissing,
    grants: grants.map(({ binding, role, ...grant }) => ({ binding: refOf(binding), ...grant })),
    needs: needs.map(({ field, ...need }) => need),
    ...presentGaps(gaps),
    leastRole: leastRole && presentFix(leastRole),
  };
}
