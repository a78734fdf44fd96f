import { UserError, unreadableInput } from '../../../../common/errors.ts';
import { Field, withValueAt } from '../../../../common/field.ts';
import { isRecord, type KubeObject } from '../../../../common/object.ts';
import { patchYaml } from '../../../../common/yaml/patch.ts';
import { parseSingleYaml } from '../../../../common/yaml/read.ts';
import { Kind } from '../../../model/kube/kinds.ts';
import { restoreSecrets } from '../../../model/secrets/secrets.ts';
import type { Snapshot } from '../../../model/snapshot/snapshot.ts';
import { takesAll } from './advertise.ts';
import { BGP_PEER_FIELDS, specOf, withBfdProfile } from './bgp-peer.ts';
import { FIELDS, withBfd } from './fields.ts';
import { neighborAt, type Place, placesIn, routerAt, scalarOf, withFields } from './place.ts';

const MAX_EDITS = 500;
const MAX_MANIFEST_LENGTH = 500_000;

type FieldName = keyof typeof FIELDS;

/** What is left out stays as it is. */
export interface FormEdit extends Partial<Place>, Readonly<Partial<Record<FieldName, string | undefined>>> {
  readonly bfd?: boolean | undefined;
  readonly removeInlinePassword?: boolean | undefined;
  readonly removePeer?: boolean | undefined;
}

export interface FormPeer extends Place, Readonly<Record<Exclude<FieldName, 'name' | 'namespace' | 'nodes'>, string>> {
  readonly advertisesAll: boolean;
  readonly bfd: boolean;
  readonly hasInlinePassword: boolean;
}

/** A text that was not written, and why. */
export interface Refusal extends Place {
  readonly field: string;
  readonly message: string;
}

export interface Form {
  readonly manifest: string;
  readonly name: string;
  readonly namespace: string;
  readonly nodes: string;
  readonly peers: readonly FormPeer[];
  readonly refusals: readonly Refusal[];
}

const FIRST: Place = { router: 0, neighbor: 0 };

/** Makes the edits in the text of an FRRConfiguration or a BGPPeer, and reads the result as the fields of a form. */
export function formOf(snapshot: Snapshot, manifest: string, edits: readonly FormEdit[]): Form {
  if (edits.length > MAX_EDITS || manifest.length > MAX_MANIFEST_LENGTH) {
    throw new UserError('TOO_LARGE', `A form takes ${MAX_EDITS} edits and 500,000 characters of YAML at most.`);
  }
  const original = readConfiguration(manifest);
  const refusals: Refusal[] = [];
  let configuration = original;
  for (const { router = 0, neighbor = 0, ...edit } of edits) {
    const place = { router, neighbor };
    const attempt = (field: string, change: () => KubeObject): void => {
      try {
        configuration = change();
      } catch (error) {
        if (!(error instanceof UserError)) throw error;
        refusals.push({ ...place, field, message: error.message });
      }
    };
    configuration = withNeighbor(configuration, { ...edit, ...place });
    for (const field of Object.keys(FIELDS) as FieldName[])
      attempt(field, () => withText(snapshot, configuration, place, field, edit[field]?.trim()));
    attempt('bfd', () => withSwitches(snapshot, configuration, { ...edit, ...place }));
  }
  const places = placesIn(configuration);
  return {
    manifest: configuration === original ? manifest : patchYaml(manifest, configuration),
    name: FIELDS.name.read(configuration, FIRST),
    namespace: FIELDS.namespace.read(configuration, FIRST),
    nodes: fieldsOf(configuration).nodes.read(configuration, FIRST),
    peers: (places.length > 0 ? places : [FIRST]).map((place) => peerAt(configuration, place)),
    refusals,
  };
}

function isBgpPeer({ kind }: KubeObject): boolean {
  return kind === 'BGPPeer';
}

function fieldsOf(configuration: KubeObject): typeof FIELDS {
  return isBgpPeer(configuration) ? BGP_PEER_FIELDS : FIELDS;
}

function sessionAt(configuration: KubeObject, place: Place): Field {
  return isBgpPeer(configuration) ? specOf(configuration) : neighborAt(configuration, place);
}

/** It is still being written, so it may lack even a name. */
function readConfiguration(manifest: string): KubeObject {
  const parsed = parseSingleYaml(manifest);
  if ('problem' in parsed) throw unreadableInput([parsed.problem]);
  if (!isRecord(parsed.value)) throw new UserError('BAD_INPUT', 'The manifest is not an object.');
  return parsed.value as unknown as KubeObject;
}

/** An edit that gives a `peer` to the place after a router's last neighbour adds one. */
function withNeighbor(configuration: KubeObject, edit: FormEdit & Place): KubeObject {
  const neighbor = neighborAt(configuration, edit);
  const routers = Field.of(configuration, 'spec', 'bgp', 'routers').items();
  const neighbors = routerAt(configuration, edit).at('neighbors').items();
  if (Math.min(edit.router, edit.neighbor) < 0 || edit.router > routers.length || edit.neighbor > neighbors.length) {
    throw new UserError('BAD_INPUT', `Router ${edit.router} has no neighbour ${edit.neighbor}. Both count from 0.`);
  }
  if (neighbor.exists || edit.peer === undefined || isBgpPeer(configuration)) return configuration;
  return withValueAt(configuration, neighbor.path, { address: '' });
}

function withText(
  snapshot: Snapshot,
  configuration: KubeObject,
  place: Place,
  field: FieldName,
  text: string | undefined,
): KubeObject {
  if (text === undefined || text === fieldsOf(configuration)[field].read(configuration, place)) return configuration;
  const edited = fieldsOf(configuration)[field].write(configuration, place, text);
  if (!keepsPasswords(snapshot, edited) && keepsPasswords(snapshot, configuration)) {
    const message =
      'It would no longer be clear which stored password belongs to this peer. Give it a Secret first, or apply the other change first.';
    throw new UserError('BAD_INPUT', message);
  }
  return edited;
}

/** Whether each mask still stands for one stored password. A draft with any other mask cannot be read at all. */
function keepsPasswords(snapshot: Snapshot, configuration: KubeObject): boolean {
  const { namespace, name = '' } = Field.of(configuration, 'metadata').textMap();
  const stored = snapshot
    .beforeDraft()
    .get(isBgpPeer(configuration) ? Kind.BgpPeer : Kind.FrrConfiguration, namespace, name);
  if (!stored) return true;
  try {
    restoreSecrets(configuration, stored);
    return true;
  } catch (error) {
    if (error instanceof UserError) return false;
    throw error;
  }
}

function withSwitches(snapshot: Snapshot, configuration: KubeObject, edit: FormEdit & Place): KubeObject {
  const neighbor = sessionAt(configuration, edit);
  if (edit.removePeer) return withFields(configuration, [neighborAt(configuration, edit), undefined]);
  const switched = (isOn: boolean): KubeObject =>
    isBgpPeer(configuration) ? withBfdProfile(snapshot, configuration, isOn) : withBfd(configuration, edit, isOn);
  const edited = edit.bfd === undefined ? configuration : switched(edit.bfd);
  return edit.removeInlinePassword ? withFields(edited, [neighbor.at('password'), undefined]) : edited;
}

function peerAt(configuration: KubeObject, place: Place): FormPeer {
  const read = (field: FieldName): string => fieldsOf(configuration)[field].read(configuration, place);
  const neighbor = sessionAt(configuration, place);
  return {
    ...place,
    localAs: read('localAs'),
    vrf: read('vrf'),
    peer: read('peer'),
    peerAs: read('peerAs'),
    advertise: read('advertise'),
    advertisesAll: takesAll(configuration, place),
    accept: read('accept'),
    bfd: scalarOf(neighbor.at('bfdProfile')) !== '',
    passwordSecret: read('passwordSecret'),
    hasInlinePassword: scalarOf(neighbor.at('password')) !== '',
  };
}
