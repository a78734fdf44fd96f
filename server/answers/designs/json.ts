import { z } from 'zod';
import { formatPath } from '../../../common/field.ts';
import { refOf } from '../../../common/object.ts';
import { previewOf } from '../../changes/preview.ts';
import type { State } from '../../changes/state.ts';
import type { Conversion } from '../../features/designs/convert.ts';
import { gapsOfObstacle } from '../../features/knative/generation.ts';
import type { Answer } from '../answer.ts';
import { analysisGapsJson } from '../core/gaps.ts';
import { findingJson, kubeObjectJson, objectRefJson, presentFinding, presentGap } from '../core/json.ts';

export const previewJson = z.object({
  objects: z.array(kubeObjectJson).describe('Each before those that are generated from it.'),
  obstacles: z
    .array(
      z.object({
        owner: objectRefJson,
        reason: z.string(),
        unknown: z.boolean().meta({ deprecated: true, description: 'Whether there are analysisGaps.' }),
        analysisGaps: analysisGapsJson,
      }),
    )
    .describe('Why a controller generates nothing for an object of the draft, or why we cannot tell what.'),
  assumptions: z.array(z.string()),
  findings: z.array(findingJson).describe('Why a RouteDesign of the draft does not compile.'),
});

export const conversionsJson = z.object({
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

export function presentPreview({ snapshot, draft }: State): Answer<typeof previewJson> {
  const { objects, obstacles, assumptions, findings } = previewOf(snapshot, draft);
  return {
    objects,
    obstacles: obstacles.map((obstacle) => ({
      owner: refOf(obstacle.owner),
      reason: obstacle.reason,
      unknown: obstacle.type === 'UNKNOWN',
      analysisGaps: gapsOfObstacle(obstacle).map(presentGap),
    })),
    assumptions,
    findings: findings.map(presentFinding),
  };
}

export function presentConversions(conversions: readonly Conversion[]): Answer<typeof conversionsJson> {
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
