// Where a Traefik listens, and which ports lead there from outside.
import { Field } from '../../../../../common/field.ts';
import type { KubeObject } from '../../../../../common/object.ts';
import { targetPortOn } from '../../../mesh/ports.ts';
import { podTemplateOf } from '../../../workloads/templates.ts';
import type { Redirect } from '../../table/types.ts';
import { CHART_DEFAULTS, isOn, listIn, type Options } from './options.ts';

/** Traefik's word for a listener. */
export interface TraefikEntryPoint {
  readonly name: string;
  /** In its pods. A Gateway's listener names this one. */
  readonly ownPort: number;
  /** Empty where it cannot be reached from outside. */
  readonly ports: readonly number[];
  /** Those of them on which a load balancer ends TLS, and passes plain requests on. */
  readonly offloadedPorts: readonly number[];
  readonly isDefault: boolean;
  readonly isTls: boolean;
  readonly middlewares: readonly string[];
  readonly redirect: (Redirect & { readonly priority: number }) | undefined;
}

const ENDS_TLS = /ssl-cert$|certificate-(id|ids|name)$|http-certificates$|tls-secret$/;

export function entryPointsOf(
  options: Options,
  workload?: KubeObject,
  services: readonly KubeObject[] = [],
): TraefikEntryPoint[] {
  const { flags, exposed } = options;
  const names = Object.keys(flags).flatMap((flag) => /^entrypoints\.([^.]+)\.address$/.exec(flag)?.[1] ?? []);
  const listensOn = (name: string): number =>
    Number(/:(\d+)(\/tcp)?$/i.exec(flags[`entrypoints.${name}.address`] ?? '')?.[1]);
  return names.filter(listensOn).map((name) => {
    const own = `entrypoints.${name}`;
    const fronts = services
      .flatMap((service) => Field.of(service, 'spec', 'ports').items())
      .filter((it) => (it.at('protocol').text() ?? 'TCP') === 'TCP')
      .filter((it) => targetPortOn(workload && podTemplateOf(workload), it) === listensOn(name));
    const numbersOf = (ports: readonly Field[]): number[] => [
      ...new Set(ports.flatMap((it) => it.at('port').number() ?? [])),
    ];
    const unseen = exposed ? exposed[name] : withoutService(name, listensOn(name));
    const redirection = `${own}.http.redirections.entrypoint`;
    const to = flags[`${redirection}.to`];
    return {
      name,
      ownPort: listensOn(name),
      ports: services.length > 0 && !exposed ? numbersOf(fronts) : [unseen ?? []].flat(),
      offloadedPorts: numbersOf(fronts.filter(isOffloaded)),
      isDefault: isOn(options, `${own}.asdefault`),
      isTls: isOn(options, `${own}.http.tls`),
      middlewares: listIn(flags[`${own}.http.middlewares`]),
      redirect: to
        ? {
            status: flags[`${redirection}.permanent`] === 'false' ? 302 : 301,
            scheme: flags[`${redirection}.scheme`] ?? 'https',
            port: Number(to.split(':')[1]) || listensOn(to.toLowerCase()) || 'usual',
            keepsMethod: true,
            priority: Number(flags[`${redirection}.priority`]) || Number.MAX_SAFE_INTEGER,
          }
        : undefined,
    };
  });
}

/** The chart's own ports are led to as the chart does it. Any other is taken to be open on the node. */
function withoutService(name: string, port: number): number | undefined {
  const isCharts = CHART_DEFAULTS.flags[`entrypoints.${name}.address`] === `:${port}`;
  return isCharts ? CHART_DEFAULTS.exposed?.[name] : port;
}

function isOffloaded(port: Field): boolean {
  return (
    port.at('port').number() === 443 &&
    Object.keys(port.object.metadata.annotations ?? {}).some((it) => ENDS_TLS.test(it))
  );
}
