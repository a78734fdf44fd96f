// Middlewares run in turn after a route has matched, each on what the one before has left.

import { Field } from '../../../../../common/field.ts';
import { describeObject, type KubeObject, namespaceOf } from '../../../../../common/object.ts';
import { secretPresence } from '../../../../model/snapshot/secret-presence.ts';
import type { Scheme } from '../../request.ts';
import { type Interceptor, interceptor, OPAQUE } from '../../table/interceptor.ts';
import type { Action, EarlyAnswer, RequestEdit, Rule } from '../../table/types.ts';
import { loginServiceOf } from './login-services.ts';
import { type Step, stepsOf } from './middleware-types.ts';
import { MIDDLEWARE_KINDS } from './names.ts';
import { type Reference, type Resolver, referenceAt } from './references.ts';

export function chainedBy(middleware: KubeObject): Field[] {
  return Field.of(middleware, 'spec', 'chain', 'middlewares').items();
}

/** With each chain's members in its place. */
export function resolveMiddlewares(
  resolver: Resolver,
  references: readonly Reference[],
  trail: readonly KubeObject[] = [],
): Step[] {
  return references.flatMap((reference): readonly Step[] => {
    const found = resolver.follow(MIDDLEWARE_KINDS, reference, trail);
    if (found === undefined) return [];
    if (typeof found === 'string')
      return [{ meets: interceptor(`the middleware ${reference.name}`, reference.origin, OPAQUE, null) }];
    if (Field.of(found, 'spec', 'chain').exists)
      return resolveMiddlewares(resolver, chainedBy(found).map(referenceAt), [...trail, found]);
    const steps = stepsOf(found, `the middleware ${found.metadata.name}`);
    for (const step of [...steps, ...missingSecret(resolver, found)]) {
      if (!('invalid' in step)) continue;
      const reason = `Traefik cannot build ${describeObject(found)}: ${step.cause}.`;
      resolver.faults.push({ code: 'traefik/invalid-middleware', origin: step.invalid, subject: '', reason });
    }
    const asked = loginServiceOf(resolver.snapshot, found);
    return steps.map((step) => (asked && 'meets' in step ? { meets: { ...step.meets, asks: [asked] } } : step));
  });
}

function missingSecret({ snapshot }: Resolver, middleware: KubeObject): Step[] {
  return ['basicAuth', 'digestAuth'].flatMap((type) => {
    const secret = Field.of(middleware, 'spec', type, 'secret');
    const name = secret.text();
    const isMissing = name && secretPresence(snapshot, namespaceOf(middleware), name).state === 'MISSING';
    return isMissing ? { invalid: secret, cause: `its Secret ${name} does not exist` } : [];
  });
}

/** The rule with those steps before its action, and what its requests meet in them. */
export function withSteps(
  rule: Rule,
  steps: readonly Step[],
  scheme: Scheme,
): { rule: Rule; interceptors: Interceptor[] } {
  const edits: RequestEdit[] = [];
  const earlyAnswers: EarlyAnswer[] = [];
  const interceptors: Interceptor[] = [];
  const traits = [...rule.traits];
  const finished = (action: Action, backendRefs = rule.backendRefs): ReturnType<typeof withSteps> => ({
    rule: { ...rule, action, backendRefs, traits, earlyAnswers: [...earlyAnswers, ...(rule.earlyAnswers ?? [])] },
    interceptors,
  });
  for (const [index, step] of steps.entries()) {
    if ('edit' in step) edits.push(step.edit);
    else if ('trait' in step) traits.push(step.trait);
    else if ('meets' in step) interceptors.push(step.meets);
    else if ('answer' in step) {
      const { action } = step.answer;
      const to = action.type === 'redirect' ? action.redirect.scheme : undefined;
      // A redirect to the other scheme takes every request, so nothing after it counts.
      if (to && to !== scheme && edits.every((it) => 'name' in it)) return finished(action, []);
      const unmet = steps.slice(index).flatMap((it) => ('meets' in it ? it.meets.setting : []));
      earlyAnswers.push({ ...step.answer, edits: [...edits], unmet });
    }
  }
  const { action } = rule;
  if (action.type !== 'forward') return finished(action);
  return finished({
    ...action,
    destinations: action.destinations.map((it) => ({ ...it, edits: [...edits, ...it.edits] })),
  });
}
