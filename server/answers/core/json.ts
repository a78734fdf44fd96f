import { z } from 'zod';
import { formatPath, type Origin } from '../../../common/field.ts';
import { authoredPart, refOf } from '../../../common/object.ts';
import type { Finding, Fix } from '../../model/findings.ts';
import { GAP_CAUSES, type Gap } from '../../model/gap.ts';
import { authoredOrigin, locate } from '../../model/provenance.ts';
import { maskSecrets } from '../../model/secrets/secrets.ts';

// The JSON that REST and the CLI share. A schema with an `id` is a named component of the OpenAPI document.

export const objectRefJson = z
  .object({ apiVersion: z.string(), kind: z.string(), namespace: z.string().optional(), name: z.string() })
  .meta({ id: 'ObjectRef' });

export const refInputJson = z.object({ ...objectRefJson.shape, namespace: z.string().nullish() });

export const kubeObjectJson = z.record(z.string(), z.unknown()).meta({ id: 'KubeObject' });

const locationJson = z.object({ file: z.string(), line: z.int(), column: z.int() }).meta({ id: 'Location' });

export const problemJson = z
  .object({ message: z.string(), location: locationJson.optional() })
  .meta({ id: 'InputProblem' });

export const originJson = z
  .object({ object: objectRefJson, path: z.string(), location: locationJson.optional() })
  .meta({ id: 'Origin' });

export const fixJson = z
  .object({
    title: z.string(),
    description: z.string(),
    objects: z.array(kubeObjectJson),
    deletions: z.array(objectRefJson),
  })
  .meta({ id: 'Fix' });

export const findingJson = z
  .object({
    code: z.string(),
    severity: z.enum(['ERROR', 'WARNING', 'INFO']),
    message: z.string(),
    ...originJson.shape,
    subject: z.string(),
    related: z.array(originJson),
    fixes: z.array(fixJson),
  })
  .meta({ id: 'Finding' });

export function presentOrigin(origin: Origin): z.infer<typeof originJson> {
  const { object, path } = authoredOrigin(origin);
  return { object: refOf(object), path: formatPath(path), location: locate(origin) };
}

export function presentFix({ title, description, objects, deletions }: Fix): z.infer<typeof fixJson> {
  return { title, description, objects: objects.map(authoredPart).map(maskSecrets), deletions: [...deletions] };
}

export function presentFinding(finding: Finding): z.infer<typeof findingJson> {
  const { code, severity, message, origin, subject, related, fixes } = finding;
  return {
    code,
    severity,
    message,
    ...presentOrigin(origin),
    subject,
    related: related.map(presentOrigin),
    fixes: fixes.map(presentFix),
  };
}

export const gapJson = z
  .object({
    cause: z.enum(GAP_CAUSES),
    reason: z.string(),
    remedy: z.string().optional().describe('What would close it.'),
    object: objectRefJson.optional(),
    path: z.string().optional(),
    file: z.string().optional(),
    host: z.string().optional(),
  })
  .meta({ id: 'Gap' });

export function presentGap(gap: Gap): z.infer<typeof gapJson> {
  return { ...gap, path: gap.path && formatPath(gap.path) };
}
