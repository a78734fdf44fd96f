import { expect, it } from 'vitest';
import { runChecks } from '../../../model/checks.ts';
import { knativeChecks } from '../checks.ts';
import { CLASS_ANNOTATION, ISTIO_CLASS, KOURIER_CLASS } from '../names.ts';
import { configMap, knativeService, stateWith } from '../testing.ts';

it.each([
  ['istio', [`Use ${ISTIO_CLASS}`]],
  ['kourrier.ingress.networking.knative.dev', [`Use ${KOURIER_CLASS}`]],
  [ISTIO_CLASS, []],
  ['kong', []],
])('judges the class %s, as the default and on a Service', (name, cures) => {
  const annotated = knativeService('search', undefined, { annotations: { [CLASS_ANNOTATION]: name } });
  for (const object of [configMap('config-network', { 'ingress-class': name }), annotated]) {
    const findings = runChecks(knativeChecks, stateWith([object])).filter(
      ({ code }) => code === 'knative/unknown-ingress-class',
    );
    expect(findings.map(({ fixes }) => fixes[0]?.title)).toEqual(cures);
  }
});
