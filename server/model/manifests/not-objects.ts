import { valueAt } from '../../../common/field.ts';
import { groupOf, isRecord, type JsonRecord, kindIdOf } from '../../../common/object.ts';
import { nearMatch } from '../../../common/text.ts';
import { digestOf } from '../digest.ts';
import { Kind } from '../kube/kinds.ts';
import type { UnreadFile } from './unread.ts';

/** A sound document that is no object to us. */
export interface NotAnObject extends Omit<UnreadFile, 'file'> {
  readonly message: string;
}

const KNOWN_KINDS: ReadonlySet<string> = new Set(Object.values(Kind));
const KUBERNETES_GROUP = /^(apps|batch|policy|autoscaling|extensions|[\w.]+\.k8s\.io)$/;

/** Tells apart the documents that are meant for another program than the API server. */
export function asNotAnObject(value: unknown, text: string): NotAnObject | undefined {
  if (!isRecord(value)) return undefined;
  if (isSopsEncrypted(value) && !isNamedSecret(value)) {
    const isSecret = 'kind' in value && !('spec' in value) && ('stringData' in value || 'type' in value);
    const message = 'This is encrypted with SOPS. Decrypt it first.';
    return { why: isSecret ? 'ENCRYPTED_SECRET' : 'ENCRYPTED', text: '', digest: digestOf(value), message };
  }
  if (!isToolInput(value)) return undefined;
  return { why: 'TOOL_INPUT', text, message: `This ${value.kind} has no metadata.name.` };
}

export function isSopsEncrypted(value: unknown): boolean {
  return typeof valueAt(value, ['sops', 'mac']) === 'string';
}

/** With only its values encrypted, a Secret is still there for whatever refers to it. */
function isNamedSecret(value: JsonRecord): boolean {
  return value.kind === 'Secret' && !JSON.stringify([value.apiVersion, value.metadata]).includes('ENC[');
}

/** A kind of Kubernetes' own, or one that we model, needs its name, so there a missing one is a mistake. */
function isToolInput(value: JsonRecord): boolean {
  const { apiVersion, kind, metadata } = value;
  if (typeof apiVersion !== 'string' || typeof kind !== 'string' || kind.endsWith('List')) return false;
  if (apiVersion === 'v1' || KUBERNETES_GROUP.test(groupOf(apiVersion))) return false;
  if (KNOWN_KINDS.has(kindIdOf({ apiVersion, kind })) || 'name' in value) return false;
  if (metadata === undefined || metadata === null) return !nearMatch('metadata', Object.keys(value));
  if (!isRecord(metadata) || 'name' in metadata || 'generateName' in metadata) return false;
  return !nearMatch('name', Object.keys(metadata));
}
