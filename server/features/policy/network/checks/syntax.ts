// What can be seen in one policy alone.
import { Field, formatPath } from '../../../../../common/field.ts';
import { describeObject } from '../../../../../common/object.ts';
import { capitalised } from '../../../../../common/text.ts';
import type { Finding } from '../../../../model/findings.ts';
import { fixBySetting } from '../../../../model/fixes.ts';
import { hasPlaceholder } from '../../../../model/kube/placeholders.ts';
import { canonicalPrefix, parseAddress, parsePrefix } from '../../../bgp/address.ts';
import { DIRECTIONS, type Policy } from '../../../network-policy/policy.ts';
import { report } from '../catalogue.ts';

export function checkValidity({ object, faults }: Policy): Finding[] {
  return faults
    .filter(({ field }) => !hasPlaceholder(JSON.stringify(field.value ?? '')))
    .map(({ field, reason }) =>
      report('policy/network-invalid', field, {
        message: `${describeObject(object)} is refused at ${formatPath(field.path)}: ${reason}.`,
        subject: `${field.path.filter((step) => typeof step === 'string').join('.')} ${reason}`,
      }),
    );
}

export function checkIgnoredRules({ object, directions, rules }: Policy): Finding[] {
  const types = Field.of(object, 'spec', 'policyTypes');
  return DIRECTIONS.filter((it) => rules[it].length > 0 && !directions.includes(it)).map((direction) =>
    report('policy/network-rules-ignored', Field.of(object, 'spec', direction), {
      message: `${describeObject(object)} has ${direction} rules, but its policyTypes lack ${capitalised(direction)}, so they do nothing.`,
      subject: direction,
      fixes: fixBySetting(
        `Add ${capitalised(direction)} to policyTypes`,
        `Its pods’ ${direction} is then limited to what rules allow.`,
        [types, [...types.texts(), capitalised(direction)]],
      ),
    }),
  );
}

export function checkHostBits({ object, rules }: Policy): Finding[] {
  const blocks = DIRECTIONS.flatMap((it) => rules[it]).flatMap(({ peers }) =>
    peers.filter(({ type }) => type === 'ipBlock'),
  );
  return blocks
    .flatMap(({ field }) => [field.at('cidr'), ...field.at('except').items()])
    .flatMap((field) => {
      const text = field.text() ?? '';
      const prefix = parsePrefix(text);
      if (!prefix || parseAddress(text.split('/')[0] ?? '')?.network === prefix.network) return [];
      const meant = canonicalPrefix(prefix);
      return report('policy/network-host-bits', field, {
        message: `${describeObject(object)} writes ${text}, which means all of ${meant}.`,
        subject: text,
        fixes: fixBySetting(`Write ${meant}`, 'It means the same.', [field, meant]),
      });
    });
}
