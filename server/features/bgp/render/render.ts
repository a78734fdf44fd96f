import type { Field } from '../../../../common/field.ts';
import type { KubeObject } from '../../../../common/object.ts';
import { digestOf } from '../../../model/digest.ts';
import { maskFrrText } from '../../../model/secrets/secrets.ts';
import type { Daemon } from '../daemon.ts';
import type { BfdProfile, Merged, Router } from '../merge/merged.ts';
import { renderFilters } from './filters.ts';
import { ALWAYS_WRITTEN, indented, type Line, line, lineFor, sections } from './line.ts';
import { renderRouter } from './router.ts';

const LOG_LEVELS = new Map([
  ['all', 'debugging'],
  ['debug', 'debugging'],
  ['warn', 'warnings'],
  ['error', 'errors'],
  ['none', 'emergencies'],
]);

const DEBUG_TOPICS = [
  ...['events', 'nht', 'kernel', 'rib', 'nexthop'].map((topic) => `zebra ${topic}`),
  ...['neighbor-events', 'updates', 'keepalives', 'nht', 'zebra'].map((topic) => `bgp ${topic}`),
  ...['network', 'peer', 'zebra'].map((topic) => `bfd ${topic}`),
];

/** The start of frr.conf, which is the only part that names the node. */
export function renderHeader(node: KubeObject, { logLevel }: Daemon): Line[] {
  const level = LOG_LEVELS.get(logLevel.value) ?? 'informational';
  return [
    line(`log stdout ${level}`, logLevel.origins, "The daemon's log level, which is info unless it is set."),
    line('log timestamp precision 3', [], ALWAYS_WRITTEN),
    ...(level === 'debugging' ? DEBUG_TOPICS.map((topic) => line(`debug ${topic}`, logLevel.origins)) : []),
    line(`hostname ${node.metadata.name}`, [{ object: node, path: ['metadata', 'name'] }]),
    line('ip nht resolve-via-default', [], ALWAYS_WRITTEN),
    line('ipv6 nht resolve-via-default', [], ALWAYS_WRITTEN),
  ];
}

/** The rest of frr.conf, which nodes with the same configurations share. `merged` must have no faults. */
export function renderBody({ routers, bfdProfiles, raw }: Merged, { alwaysBlock }: Daemon): Line[] {
  const profiles = bfdProfiles.flatMap(renderBfdProfile);
  const profileOrigins = bfdProfiles.flatMap(({ origins }) => origins);
  return sections([
    ...routers.flatMap(({ neighbors }) => neighbors).map((neighbor) => renderFilters(neighbor, alwaysBlock)),
    ...routers.map(renderVrf),
    ...routers.map(renderRouter),
    profiles.length > 0 ? [line('bfd', profileOrigins), ...indented(profiles)] : [],
    ...raw.map(renderRaw),
  ]).flatMap(splitAtLineBreaks);
}

function renderVrf({ vrf, evpn }: Router): Line[] {
  if (!vrf || !evpn?.l3vni) return [];
  const { value, origins } = evpn.l3vni;
  return [`vrf ${vrf}`, `  vni ${value}`, 'exit-vrf'].map((text) => line(text, origins));
}

function renderBfdProfile({ value: name, origins, settings }: BfdProfile): Line[] {
  const command = (key: string, text: string): Line[] =>
    lineFor(settings[key], (value) => (value === true ? text : `${text} ${value}`));
  return [
    line(`profile ${name}`, origins),
    ...indented([
      ...command('receiveInterval', 'receive-interval'),
      ...command('transmitInterval', 'transmit-interval'),
      ...command('detectMultiplier', 'detect-multiplier'),
      ...command('echoMode', 'echo-mode'),
      ...command('echoInterval', 'echo transmit-interval'),
      ...command('echoInterval', 'echo receive-interval'),
      ...command('passiveMode', 'passive-mode'),
      ...command('minimumTtl', 'minimum-ttl'),
    ]),
  ];
}

function renderRaw(field: Field): Line[] {
  const texts = (field.text() ?? '').trimEnd().split(/\r?\n/);
  return texts.map((written) => {
    const text = maskFrrText(written);
    const passwordDigest = text === written ? undefined : digestOf(written);
    return { text, origins: [field], note: 'Raw text, which frr-k8s appends without checking it.', passwordDigest };
  });
}

/** frr-k8s prints values as they are, so a line break in one starts a new line. */
function splitAtLineBreaks(one: Line): Line | Line[] {
  return /[\r\n]/.test(one.text) ? one.text.split(/\r\n?|\n/).map((text) => ({ ...one, text })) : one;
}
