// What the webhook lets through and nginx cannot load. One such fault freezes every host of the controller.
import { groupBy, perObject, uniqueBy } from '../../../../../../common/collections.ts';
import type { Field } from '../../../../../../common/field.ts';
import { describeObject } from '../../../../../../common/object.ts';
import { derive } from '../../../../../model/snapshot/derive.ts';
import { isSnippet } from './annotation-types.ts';
import { WITH_VARIABLES } from './annotations.ts';
import { censusOf } from './census.ts';
import { byAge, CATCH_ALL, type NginxIngress, type NginxPath } from './ingresses.ts';
import { syntaxErrorIn } from './pcre.ts';
import { type Location, rewriteAt, type Server, serverOf } from './servers.ts';
import { mayBeDefined, variablesIn } from './variables.ts';

export interface LoadFault {
  readonly field: Field;
  /** A clause. */
  readonly cause: string;
  readonly path?: NginxPath | undefined;
  readonly related?: Field | undefined;
  /** The path says what the related one does. */
  readonly isRepeat?: boolean;
}

export const loadFaultsOf = derive((snapshot, id: string): readonly LoadFault[] => {
  const { served, members } = censusOf(snapshot, id);
  const servers = [...new Set([CATCH_ALL, ...members.keys()])].flatMap((host) => serverOf(snapshot, id, host) ?? []);
  return [...served.flatMap(panicsOf), ...servers.flatMap(faultsOfServer)];
});

const panicsOf = perObject(({ isCanary, rules }: NginxIngress): readonly LoadFault[] =>
  rules
    .filter(({ field }) => isCanary && !field.at('http').exists)
    .map(({ field }) => ({ field, cause: 'a rule of a canary has no `http`, which makes the controller panic' })),
);

const faultsOfServer = perObject((server: Server): readonly LoadFault[] =>
  uniqueBy(
    [
      ...(server.regexBy ? server.locations.flatMap((it) => badRegex(it, server)) : equalLocations(server)),
      ...server.locations.flatMap((it) => undefinedVariables(it, server)),
    ],
    ({ field }) => `${describeObject(field.object)} ${field.path}`,
  ),
);

function badRegex({ claim: { text, path } }: Location, { regexBy }: Server): LoadFault[] {
  const error = syntaxErrorIn(text);
  const cause = `the path \`${text}\` is read as a regex, and does not compile (${error})`;
  return error && path ? [{ field: path.field.at('path'), cause, path, related: regexBy?.field }] : [];
}

function equalLocations({ locations }: Server): LoadFault[] {
  return [...groupBy(locations, ({ text, isExact }) => `${isExact} ${text}`).values()].flatMap((equal) => {
    const [first, ...later] = equal
      .flatMap(({ claim }) => claim.path ?? [])
      .sort((a, b) => byAge(a.ingress, b.ingress) || a.text.length - b.text.length);
    if (!first) return [];
    return later.map((path) => {
      const other = path.ingress === first.ingress ? '' : ` of ${describeObject(first.ingress.object)}`;
      const cause = `the path \`${path.text}\` and the path \`${first.text}\`${other} both become the location \`${equal[0]?.text}\``;
      return { field: path.field.at('path'), cause, path, related: first.field, isRepeat: true };
    });
  });
}

function undefinedVariables({ text, claim: { ingress, inForce, path } }: Location, server: Server): LoadFault[] {
  // A snippet can define any variable, and a regex names its groups.
  const hasSnippets = [...inForce.keys(), ...(ingress?.settings.keys.keys() ?? [])].some(isSnippet);
  const isGroup = (name: string): boolean => server.locations.some((it) => it.text.includes(`<${name}>`));
  if (hasSnippets) return [];
  return [...WITH_VARIABLES, 'auth-url'].flatMap((name) => {
    const isWritten = !/^(rewrite-target|x-forwarded-prefix)$/.test(name) || rewriteAt(inForce, text);
    const setting = isWritten ? inForce.get(name) : undefined;
    const variable = variablesIn(setting?.value ?? '').find((it) => !mayBeDefined(it) && !isGroup(it));
    const cause = `${name} names the variable \`$${variable}\`, which nginx does not have`;
    return setting && variable !== undefined ? [{ field: setting.field, cause, path }] : [];
  });
}
