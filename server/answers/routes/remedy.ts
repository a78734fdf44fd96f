import { z } from 'zod';
import { toYamlDocuments } from '../../../common/yaml/read.ts';
import type { Remedy } from '../../features/policy/authorization/remedy.ts';
import { fixJson, presentFix } from '../core/json.ts';
import { type Line, styled } from '../lines.ts';

export const remedyJson = z
  .object({
    fix: fixJson.optional().describe('The narrowest ALLOW rules, which a plan has confirmed.'),
    advice: z.string().optional().describe('What must change, where no such rule helps.'),
  })
  .meta({ id: 'AuthorizationRemedy' });

export function presentRemedy({ fix, advice }: Remedy = {}): z.infer<typeof remedyJson> {
  return { fix: fix && presentFix(fix), advice };
}

export function remedyLines(remedy: Remedy | undefined): Line[] {
  if (!remedy) return [];
  const { fix, advice = '' } = presentRemedy(remedy);
  const manifests = fix ? ['', ...toYamlDocuments(fix.objects).trimEnd().split('\n')] : [];
  return ['', styled('bold', 'To let it through'), `  ${fix?.description ?? advice}`, ...manifests];
}
