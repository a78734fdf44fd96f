import { expect, test } from 'vitest';
import { findingsBehind } from './causes';

const object = { apiVersion: 'v1', kind: 'Service', namespace: 'shop', name: 'web' };
const finding = (path, more = {}) => ({ object, path, severity: 'ERROR', related: [], ...more });

test('only the findings on the setting at fault are behind a reason', () => {
  const findings = [
    finding('spec.ports[1].targetPort'),
    finding('spec.ports[10].targetPort'),
    finding('spec.ports[1].targetPort', { severity: 'INFO' }),
    finding('spec.ports[1].targetPort', { object: { ...object, name: 'cart' } }),
  ];
  const reason = { cause: 'PORT', object, origin: { object, path: 'spec.ports[1]' } };
  expect(findingsBehind(reason, findings)).toEqual([findings[0]]);
});

test('a Service with no pods is cured at its selector', () => {
  const findings = [finding('spec.selector'), finding('spec.ports[0].name')];
  expect(findingsBehind({ cause: 'PODS', object }, findings)).toEqual([findings[0]]);
});
