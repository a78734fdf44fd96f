import { pathTestOf } from './conditions.ts';
import { hostOfTarget } from './targets.ts';
import type { Action, Destination, Row } from './types.ts';

/** Equal for two rows that do the same to any request that both take, given the same backends. */
export function signatureOf({ rule: { action, earlyAnswers = [], traits }, match, interceptors = [] }: Row): string {
  const text = JSON.stringify([
    actionData(action),
    traits.toSorted(),
    interceptors.map(({ setting }) => setting),
    ...earlyAnswers,
  ]);
  const replacesPrefix = /"type":"(prefix|segments)"/.test(text);
  return replacesPrefix ? `${text} after ${JSON.stringify(pathTestOf(match))}` : text;
}

function actionData(action: Action): unknown {
  if (action.type !== 'forward') return action;
  const total = action.destinations.reduce((sum, { weight }) => sum + weight, 0);
  return action.destinations.filter(({ weight }) => weight > 0).map((it) => [it.weight / total, destinationData(it)]);
}

function destinationData({ target, port, subset, edits, traits, instead }: Destination): unknown {
  return [hostOfTarget(target), port, subset, edits, traits, instead];
}
