// Paths and rewrites that nginx reads otherwise than they look.
import { RE2JS } from 're2js';
import { uniqueBy } from '../../../../../common/collections.ts';
import { describeObject } from '../../../../../common/object.ts';
import { counted, listed } from '../../../../../common/text.ts';
import type { Finding, Fix } from '../../../../model/findings.ts';
import { fixBySetting } from '../../../../model/fixes.ts';
import { withPlaceholdersMarked } from '../../../../model/kube/placeholders.ts';
import { fixedRedirectOf, isUrl } from '../../apis/ingress/nginx/answers.ts';
import { isAcmePath } from '../../apis/ingress/nginx/guards.ts';
import { hostsOf, type NginxIngress, type NginxPath } from '../../apis/ingress/nginx/ingresses.ts';
import { loadFaultsOf } from '../../apis/ingress/nginx/load-faults.ts';
import { groupCountOf, locationConditions } from '../../apis/ingress/nginx/pcre.ts';
import { regexAskedBy, rewriteAt } from '../../apis/ingress/nginx/servers.ts';
import type { Setting } from '../../apis/ingress/nginx/settings.ts';
import { pathCondition, withoutTrailingSlashes } from '../../table/conditions.ts';
import { nameOf, quoteRequest } from '../../wording.ts';
import { report } from './catalogue.ts';
import { annotationField, asRegex, isPlainText, removal } from './fixes.ts';
import {
  asSpecified,
  DEEPER,
  exampleAt,
  exampleFor,
  forExample,
  isOwn,
  ownPathsAt,
  type Subject,
  serversOf,
} from './subject.ts';

export function checkLoads(subject: Subject): Finding[] {
  const { snapshot, controller, ingress } = subject;
  return loadFaultsOf(snapshot, controller.id)
    .filter(({ field }) => field.object === ingress.object)
    .map(({ field, cause, path, related, isRepeat }) => {
      const example = exampleFor(subject, path ?? ingress.paths[0]);
      const frozen = example ? `, such as ${quoteRequest(example.request)},` : '';
      return report('nginx/reload-fails', field, {
        subject: cause,
        message: `In ${nameOf(ingress.object)}, ${cause}. nginx then loads nothing more, and every request on every host${frozen} is served by the last table that it loaded.`,
        related: related ? [related] : [],
        fixes: path && isRepeat ? removal(path) : [],
      });
    });
}

export function checkRegexSpreads(subject: Subject): Finding[] {
  const { ingress } = subject;
  return serversOf(subject).flatMap((server) => {
    const asks = server.locations.some(
      ({ text, claim }) => isOwn(subject, claim.ingress) && regexAskedBy(claim.inForce, text),
    );
    const changed = ownPathsAt(subject, server).filter(
      ({ text, isExact }) => (text !== '/' || isExact) && !isAcmePath(text),
    );
    const [first] = changed;
    if (!server.regexBy || asks || !first) return [];
    const longer = { conditions: [pathCondition({ type: 'prefix', value: first.text })] };
    const example = exampleFor(subject, first, { within: [longer], outside: [asSpecified(first)] });
    const paths = listed(changed.map(({ text }) => `\`${text}\``));
    return report('nginx/regex-spreads', first.field, {
      subject: server.host,
      message: `${describeObject(server.regexBy.field.object)} makes every path of ${server.host} a case-insensitive regex with no end, and so ${paths} of ${nameOf(ingress.object)} too.${forExample(example)}`,
      related: [server.regexBy.field],
      fixes: anchoring(ingress, changed),
    });
  });
}

export function checkLiteralRegexes(subject: Subject): Finding[] {
  const { ingress } = subject;
  return serversOf(subject)
    .flatMap((server) => (server.regexBy ? [] : ownPathsAt(subject, server)))
    .filter(({ text }) => /[*+?()[\]^$|\\]/.test(withPlaceholdersMarked(text)))
    .map((path) => {
      const folder = /^([\w./-]*?)\/\.?\*$/.exec(path.text)?.[1];
      const meant =
        folder === undefined
          ? locationConditions(path.text)
          : [pathCondition({ type: 'exact', value: `${folder}/page` })];
      const example = exampleAt(subject, path.host, { conditions: meant }, [asSpecified(path)]);
      return report('nginx/regex-not-enabled', path.field.at('path'), {
        subject: path.host + path.text,
        message: `The path \`${path.text}\` of ${nameOf(ingress.object)} is matched as plain text, since no Ingress for ${path.host} asks for regexes.${forExample(example)}`,
        fixes:
          folder === undefined
            ? fixBySetting('Turn regexes on', 'Every path of the host becomes one.', [
                annotationField(ingress, 'use-regex'),
                'true',
              ])
            : fixBySetting(
                `Use the prefix ${folder || '/'}`,
                'A prefix takes everything below it.',
                [path.field.at('path'), folder || '/'],
                [path.field.at('pathType'), 'Prefix'],
              ),
      });
    });
}

export function checkRewrites(subject: Subject): Finding[] {
  const { ingress } = subject;
  const rewritten = serversOf(subject)
    .flatMap(({ locations }) => locations)
    .flatMap(({ text, claim: { path, inForce } }) => {
      const target = rewriteAt(inForce, text);
      return path && target && isOwn(subject, path.ingress) && !fixedRedirectOf(inForce) ? { path, target } : [];
    });
  return uniqueBy(rewritten, ({ path }) => path.text).flatMap(({ path, target }) => {
    const { text, isExact } = path;
    const highest = Math.max(0, ...[...target.value.matchAll(/\$([1-9])/g)].map(([, digit]) => Number(digit)));
    const groups = groupCountOf(text) ?? highest;
    const details = (message: string): Parameters<typeof report>[2] => ({
      subject: text,
      message: message + forExample(exampleFor(subject, path, DEEPER)),
      related: [path.field],
      fixes: groups > 0 ? lastGroup(ingress, target, groups) : keepingTheRest(ingress, target),
    });
    const lead = `The rewrite-target of ${nameOf(ingress.object)}`;
    if (highest > groups) {
      const has = groups === 0 ? 'no group' : `only ${counted(groups, 'group')}`;
      return report(
        'nginx/missing-capture',
        target.field,
        details(`${lead} names $${highest}, and the path \`${text}\` has ${has}.`),
      );
    }
    if (target.value.includes('$') || isUrl(target.value) || isExact || text.endsWith('$')) return [];
    const message = `${lead} replaces the whole path of every request under \`${text}\` with \`${target.value}\`.`;
    return report('nginx/rewrite-drops-path', target.field, details(message));
  });
}

export function checkRootRedirects(subject: Subject): Finding[] {
  return serversOf(subject).flatMap(({ host, locations }) => {
    const root = locations.find(({ claim }) => !claim.path && isOwn(subject, claim.ingress))?.claim;
    const redirect = root && fixedRedirectOf(root.inForce);
    if (!redirect) return [];
    const elsewhere = { conditions: [pathCondition({ type: 'exact', value: '/any/other/path' })] };
    return report('nginx/redirect-takes-host', redirect.setting.field, {
      subject: host,
      message: `${nameOf(subject.ingress.object)} is the oldest Ingress for ${host}, which has no Prefix path \`/\`, so its redirect answers every path that no rule takes.${forExample(exampleAt(subject, host, elsewhere))}`,
    });
  });
}

/** On another host, `use-regex` would only spread the fault. */
function anchoring(ingress: NginxIngress, paths: readonly NginxPath[]): Fix[] {
  if (hostsOf(ingress).length > 1 || !paths.every(isPlainText)) return [];
  const patternOf = ({ text, isExact }: NginxPath): string =>
    isExact ? `${RE2JS.quote(text)}$` : `${RE2JS.quote(withoutTrailingSlashes(text))}(/|$)`;
  return fixBySetting(
    'Give each path an end',
    'Writes the paths as regexes that end where they did. They still match in any case.',
    [annotationField(ingress, 'use-regex'), 'true'],
    ...paths.flatMap((path) => asRegex(path, patternOf(path))),
  );
}

/** One target serves all paths of an Ingress, so they must agree. */
function lastGroup({ paths }: NginxIngress, { field, value }: Setting, groups: number): Fix[] {
  if (!paths.every(({ text }) => groupCountOf(text) === groups)) return [];
  const target = value.includes('$')
    ? value.replace(/\$([1-9])/g, (_, digit) => `$${Math.min(Number(digit), groups)}`)
    : `${withoutTrailingSlashes(value)}/$${groups}`;
  return fixBySetting(`Rewrite to ${target}`, 'Uses the last group of the path.', [field, target]);
}

function keepingTheRest({ paths }: NginxIngress, { field, value }: Setting): Fix[] {
  if (!paths.every((path) => isPlainText(path) && !path.isExact)) return [];
  const target = `${withoutTrailingSlashes(value.replace(/\$[1-9]/g, ''))}/$2`;
  return fixBySetting(
    'Keep the rest of the path',
    `Captures what follows each path, and rewrites to ${target}.`,
    [field, target],
    ...paths.flatMap((path) => asRegex(path, `${RE2JS.quote(withoutTrailingSlashes(path.text))}(/|$)(.*)`)),
  );
}
