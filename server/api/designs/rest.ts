import { z } from 'zod';
import { formatPath } from '../../../common/field.ts';
import { refOf } from '../../../common/object.ts';
import type { Answer } from '../../answers/answer.ts';
import { findingJson, kubeObjectJson, objectRefJson, presentFinding } from '../../answers/core/json.ts';
import { refFrom, withoutNulls } from '../../changes/input.ts';
import { previewOf } from '../../changes/preview.ts';
import type { State } from '../../changes/state.ts';
import { type Conversion, convertAll } from '../../features/designs/convert.ts';
import { designSpecSchema } from '../../features/designs/schema.ts';
import { type RestRoute, viewRoute } from '../rest/route.ts';

const previewJson = z.object({
  objects: z.array(kubeObjectJson).describe('Each before those that are generated from it.'),
  obstacles: z
    .array(z.object({ owner: objectRefJson, reason: z.string(), unknown: z.boolean() }))
    .describe('Why a controller generates nothing for an object of the draft, or why we cannot tell what.'),
  assumptions: z.array(z.string()),
  findings: z.array(findingJson).describe('Why a RouteDesign of the draft does not compile.'),
});

const conversionsJson = z.object({
  conversions: z.array(
    z.object({
      original: objectRefJson,
      designs: z.array(kubeObjectJson),
      objects: z.array(kubeObjectJson).describe('Empty unless every design compiles.'),
      notCarriedOver: z
        .array(z.object({ path: z.string(), value: z.unknown(), reason: z.string() }))
        .describe('Unless this is empty, the two routes are not the same.'),
      findings: z.array(findingJson).describe('Why a design does not compile.'),
    }),
  ),
});

export function presentPreview({ snapshot, draft }: State): Answer<z.infer<typeof previewJson>> {
  const { objects, obstacles, assumptions, findings } = previewOf(snapshot, draft);
  return {
    objects,
    obstacles: obstacles.map(({ owner, reason, type }) => ({
      owner: refOf(owner),
      reason,
      unknown: type === 'UNKNOWN',
    })),
    assumptions,
    findings: findings.map(presentFinding),
  };
}

export function presentConversions(conversions: readonly Conversion[]): Answer<z.infer<typeof conversionsJson>> {
  return {
    conversions: conversions.map(({ original, designs, objects, notCarriedOver, findings }) => ({
      original: refOf(original),
      designs,
      objects,
      notCarriedOver: notCarriedOver.map(({ field, value = null, reason }) => ({
        path: formatPath(field.path),
        value,
        reason,
      })),
      findings: findings.map(presentFinding),
    })),
  };
}

export const designRoutes: readonly RestRoute[] = [
  viewRoute({
    path: '/routes/preview',
    summary: "Every object generated from the draft, by Signalbox or by Knative's controllers.",
    body: {},
    response: previewJson,
    answer: presentPreview,
  }),
  viewRoute({
    path: '/routes/convert',
    summary: 'Route objects and designs, written for another target. Nothing is stored.',
    body: {
      target: designSpecSchema.shape.target,
      objects: z.array(objectRefJson).nullish().describe('By default, every route object and design in the draft.'),
      gateways: z.array(z.string()).nullish().describe('For istio and gateway-api, as namespace/name.'),
      ingressClass: z.string().nullish().describe('For knative and ingress.'),
    },
    response: conversionsJson,
    answer: ({ snapshot, draft }, { target, objects, gateways, ingressClass }) =>
      presentConversions(
        convertAll(snapshot, objects?.map(refFrom) ?? draft, target, withoutNulls({ gateways, ingressClass })),
      ),
  }),
];
