// Whether the guards of two rules keep the same callers out.

import { Field } from '../../../../common/field.ts';
import { namespaceOf } from '../../../../common/object.ts';
import { sortedUnique } from '../../../../common/text.ts';
import type { ServiceName } from '../../../model/kube/hosts.ts';
import { parseRange } from '../../bgp/address.ts';
import { tellingAddresses } from '../../routes/compare/telling-parts.ts';
import { parseRequest, type TraceRequest } from '../../routes/request.ts';
import type { Interceptor } from '../../routes/table/interceptor.ts';
import { asMetFrom } from '../../routes/trace/source-address.ts';
import { type Guard, type Guarding, rangesOf } from '../source.ts';

const REFUSED = 'refused';

/** The guards of a Gateway's rule, as far as its policies tell them. */
export function guardsAmong(interceptors: readonly Interceptor[]): Guarding[] {
  return interceptors
    .filter(({ guard }) => guard)
    .map((interceptor) => ({ interceptor, guard: rangesOf(interceptor) ?? ofPolicy(interceptor) }));
}

/** Equal for two guards that ask a caller for the same. */
function keyOfGuard({ guard, interceptor }: Guarding): string {
  if (!guard) return interceptor.setting;
  const nameOf = ({ namespace, name }: ServiceName): string => `${namespace}/${name}`;
  switch (guard.type) {
    case 'RANGES':
      return guard.type;
    case 'PASSWORDS':
      return `${guard.type} ${nameOf(guard.secret)}`;
    case 'CLIENT_CERTIFICATE':
      return `${guard.type} ${nameOf(guard.ca)}`;
    case 'LOGIN_SERVICE':
      return `${guard.type} ${nameOf(guard.service)}:${guard.port}${guard.path} ${sortedUnique(guard.headers.map((it) => it.toLowerCase()))}`;
  }
}

export interface GuardComparison {
  /** One address of each sort that fares differently, those that are let in now first. */
  readonly addresses: readonly string[];
  /** The old guards that some caller no longer meets. */
  readonly lost: readonly Interceptor[];
}

export function compareGuards(
  olds: readonly Guarding[],
  news: readonly Guarding[],
  request: TraceRequest,
): GuardComparison {
  const ranges = [...olds, ...news]
    .flatMap(({ interceptor }) => interceptor.byAddress ?? [])
    .flatMap((rule) => rule.ranges.flatMap((it) => parseRange(it) ?? []));
  const cases = (ranges.length > 0 ? tellingAddresses(ranges) : [undefined]).map((address) => {
    const [was, is] = [metFrom(address, olds, request), metFrom(address, news, request)];
    const isRefused = is.some(({ key }) => key === REFUSED);
    const lost = isRefused ? [] : was.filter(({ key }) => !is.some((it) => it.key === key));
    return { address, lost, differs: `${keysOf(was)}` !== `${keysOf(is)}` };
  });
  const differing = cases.filter(({ differs }) => differs).sort((a, b) => b.lost.length - a.lost.length);
  return {
    addresses: differing.flatMap(({ address }) => address ?? []),
    lost: [...new Set(cases.flatMap(({ lost }) => lost.map(({ interceptor }) => interceptor)))],
  };
}

interface Met {
  readonly key: string;
  readonly interceptor: Interceptor;
}

/** The guards that stand in one caller's way. For one who is refused, the others make no difference. */
export function metFrom(address: string | undefined, guards: readonly Guarding[], request: TraceRequest): Met[] {
  const met = guards.flatMap((it) => {
    // One that goes by more than the address holds for other requests of the class, if not for this one.
    const isByAddress = it.interceptor.byAddress?.every(({ when }) => !when?.length);
    const { guard, refuses } = isByAddress ? asMetFrom(address, it.interceptor, parseRequest(request)) : it.interceptor;
    const isPassed = it.interceptor.guard !== undefined && guard === undefined;
    return isPassed ? [] : { key: refuses ? REFUSED : keyOfGuard(it), interceptor: it.interceptor };
  });
  return met.some(({ key }) => key === REFUSED) ? met.filter(({ key }) => key === REFUSED) : met;
}

function keysOf(met: readonly Met[]): string[] {
  return sortedUnique(met.map(({ key }) => key));
}

/** Only for a policy that says no more than a `Guard` can. */
function ofPolicy({ origin: { object, path } }: Interceptor): Guard | undefined {
  const field = Field.of(object, ...path);
  const hasOnly = (it: Field, ...names: string[]): boolean =>
    it.entries().every(([name, { value }]) => names.includes(name) || value === false);
  const named = (reference: Field): ServiceName => ({
    namespace: reference.at('namespace').text() ?? namespaceOf(object),
    name: reference.at('name').text() ?? '',
  });
  if (path.at(-1) === 'basicAuth') return { type: 'PASSWORDS', secret: named(field.at('users')) };
  if (path.at(-1) === 'clientValidation') {
    const [ca, another] = field.at('caCertificateRefs').items();
    return ca && !another && hasOnly(field, 'caCertificateRefs')
      ? { type: 'CLIENT_CERTIFICATE', ca: named(ca) }
      : undefined;
  }
  const http = field.at('http');
  const [backend, another] = http.at('backendRefs').items();
  const override = http.at('pathOverride').text();
  const getsCookies = field
    .at('headersToExtAuth')
    .texts()
    .some((name) => name.toLowerCase() === 'cookie');
  if (path.at(-1) !== 'extAuth' || !backend || another || !override || !getsCookies) return undefined;
  if (!hasOnly(field, 'http', 'headersToExtAuth', 'timeout')) return undefined;
  const [port = 0, headers] = [backend.at('port').number(), http.at('headersToBackend').texts()];
  return { type: 'LOGIN_SERVICE', service: named(backend), port, path: override, headers };
}
