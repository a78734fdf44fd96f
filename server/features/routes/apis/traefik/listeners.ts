// A Gateway's listener is served by the entry point that has its port, and so by way of Traefik's Service.
import { perObject, without } from '../../../../../common/collections.ts';
import { Field } from '../../../../../common/field.ts';
import { describeObject } from '../../../../../common/object.ts';
import { listed } from '../../../../../common/text.ts';
import type { Snapshot } from '../../../../model/snapshot/snapshot.ts';
import { isConnection } from '../../request.ts';
import { compareRanks } from '../../table/ranking.ts';
import { withRows } from '../../table/rows.ts';
import type { HostTable, Rule } from '../../table/types.ts';
import { entryPointsOf, type TraefikEntryPoint } from './entry-points.ts';
import { type Traefik, traefiksIn } from './installations.ts';
import { resolveMiddlewares, withSteps } from './middlewares.ts';
import { CHART_DEFAULTS, isOn } from './options.ts';
import { Resolver } from './references.ts';
import { redirectAt } from './tables.ts';

const PROVIDER = 'providers.kubernetesgateway';
const CHART_ENTRY_POINTS = entryPointsOf(CHART_DEFAULTS);

/** Those that may serve Gateways. Empty unless the entry points of all of them are known. */
export function gatewayTraefiksIn(snapshot: Snapshot): readonly Traefik[] {
  const all = traefiksIn(snapshot);
  const reading = all.filter(({ options }) => !options.areKnown || isOn(options, PROVIDER));
  if (reading.length === 0) return all;
  return reading.every(({ options }) => options.areKnown) ? reading : [];
}

/** A sentence. */
export function whyNoEntryPoint(snapshot: Snapshot, port: number): string | undefined {
  const traefiks = gatewayTraefiksIn(snapshot).filter(({ options }) => isOn(options, PROVIDER));
  const all = traefiks.flatMap(({ entryPoints }) => entryPoints);
  if (traefiks.length === 0 || all.some(({ ownPort }) => ownPort === port)) return undefined;
  const meant = all.find(({ ports }) => ports.includes(port));
  const hint = meant
    ? `Requests to port ${port} arrive at ${meant.name}, so the listener needs the port ${meant.ownPort}.`
    : `It has ${listed(all.map(({ name, ownPort }) => `${name} (${ownPort})`))}.`;
  return `Traefik has no entry point on port ${port}. ${hint}`;
}

/** The port that a listener must have to get the requests to `port`. `inUse` are those that listeners have now. */
export function listenerPortFor(snapshot: Snapshot, port: number, inUse: readonly number[]): number {
  const known = gatewayTraefiksIn(snapshot).flatMap(({ entryPoints }) => entryPoints);
  const charts = CHART_ENTRY_POINTS.filter(({ ownPort }) => inUse.includes(ownPort));
  const guessed = charts.length > 0 && !inUse.includes(port) ? CHART_ENTRY_POINTS : [];
  const leading = (known.length > 0 ? known : guessed).filter(({ ports }) => ports.includes(port));
  return (leading.find(({ ownPort }) => inUse.includes(ownPort)) ?? leading[0])?.ownPort ?? port;
}

/** A listener's table, as callers reach it. `inUse` are the ports of its Gateway's listeners. */
export function atEntryPoint(snapshot: Snapshot, table: HostTable, inUse: readonly number[]): HostTable[] {
  const isOwn = ({ ownPort }: TraefikEntryPoint): boolean => ownPort === table.port;
  const traefiks = gatewayTraefiksIn(snapshot);
  const traefik = traefiks.find(({ entryPoints }) => entryPoints.some(isOwn)) ?? traefiks[0];
  if (!traefik) return [asUnderChart(table, without(CHART_ENTRY_POINTS.find(isOwn)?.ports ?? [], inUse))];
  const at = traefik.entryPoints.find(isOwn);
  const unknown = table.unknown ?? whyInDoubt(traefik, at);
  if (!at || at.ports.length === 0) return [{ ...table, unknown }];
  const served = {
    ...(isConnection(table.scheme) ? table : withSettingsOf(snapshot, traefik, at, table)),
    ...(unknown && { unknown }),
  };
  const on = (scheme: HostTable['scheme'], [port, ...servicePorts]: readonly number[]): HostTable[] =>
    port ? [{ ...served, scheme, port, servicePorts }] : [];
  const offloaded = table.scheme === 'http' ? at.offloadedPorts : [];
  return [...on(table.scheme, without(at.ports, offloaded)), ...on('https', offloaded)];
}

function asUnderChart(table: HostTable, servicePorts: readonly number[]): HostTable {
  if (servicePorts.length === 0) return table;
  const assumption = `Traefik’s options are not in view. As under its chart, port ${servicePorts[0]} is taken to lead to the listener’s ${table.port}.`;
  return { ...table, servicePorts, assumptions: [...table.assumptions, assumption] };
}

function whyInDoubt({ source, options }: Traefik, at: TraefikEntryPoint | undefined): string | undefined {
  const who = source ? describeObject(source) : 'Traefik';
  if (!isOn(options, PROVIDER))
    return `${who} runs without --providers.kubernetesGateway, and no other Traefik is in view to serve the Gateway.`;
  return at?.ports.length === 0 ? `No port in view leads to the entry point ${at.name} of ${who}.` : undefined;
}

/** An entry point's Middlewares and its redirect hold for the routes of every provider. */
function withSettingsOf(snapshot: Snapshot, traefik: Traefik, at: TraefikEntryPoint, table: HostTable): HostTable {
  const { source, options } = traefik;
  if (!source) return table;
  const resolver = new Resolver(snapshot, options);
  const steps = resolveMiddlewares(
    resolver,
    at.middlewares.map((name) => ({ origin: Field.of(source, 'spec'), name })),
  );
  const stepped = perObject((rule: Rule) => withSteps(rule, steps, table.scheme));
  const { rows } =
    steps.length === 0
      ? table
      : withRows(table, ({ rule, interceptors = [] }) => ({
          rule: stepped(rule).rule,
          interceptors: [...stepped(rule).interceptors, ...interceptors],
        }));
  const redirects = table.scheme === 'http' ? redirectAt(traefik, at) : [];
  // A Gateway's rows rank by their hostname first, which is alike for all under Traefik, and then by priority.
  const all = [...redirects.map((row) => ({ ...row, rank: [0, ...row.rank] })), ...rows];
  return {
    ...table,
    rows: redirects.length > 0 ? all.toSorted((a, b) => compareRanks(a.rank.slice(0, 2), b.rank.slice(0, 2))) : rows,
    unknown: table.unknown ?? resolver.faults[0]?.reason,
  };
}
