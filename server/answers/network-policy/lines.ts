import { toYamlDocuments } from '../../../common/yaml/read.ts';
import { DIRECTIONS } from '../../features/network-policy/policy.ts';
import type { Answer } from '../answer.ts';
import { type Line, styled } from '../lines.ts';
import type { reachJson } from './json.ts';

const STYLES = { ALLOWED: 'green', DENIED: 'red', UNKNOWN: 'yellow' } as const;

export function reachLines({ verdict, summary, pairs, assumptions, fix, advice }: Answer<typeof reachJson>): Line[] {
  return [
    styled(STYLES[verdict], summary),
    ...pairs.flatMap((pair) => [
      '',
      ...DIRECTIONS.flatMap((direction): Line[] => {
        const { verdict, reason, nearMisses } = pair[direction];
        const heading = direction === 'egress' ? `Out of ${pair.from}: ` : `Into ${pair.to}, on ${pair.port}: `;
        return [
          [styled(STYLES[verdict], heading), reason],
          ...nearMisses.map(({ message }) => `  Near miss: ${message}`),
        ];
      }),
    ]),
    ...(advice ? ['', advice] : []),
    ...(fix ? ['', styled('bold', 'To allow it, add:'), ...toYamlDocuments(fix.objects).trimEnd().split('\n')] : []),
    '',
    ...assumptions.map((it) => styled('dim', `Assumed: ${it}`)),
  ];
}
