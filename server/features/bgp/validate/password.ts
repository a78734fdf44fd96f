import { Field } from '../../../../common/field.ts';
import type { KubeObject } from '../../../../common/object.ts';
import { capitalised } from '../../../../common/text.ts';
import { digestOf } from '../../../model/digest.ts';
import { Kind } from '../../../model/kube/kinds.ts';
import { MASK } from '../../../model/secrets/secrets.ts';
import { explainCoverage } from '../../../model/snapshot/coverage.ts';
import type { Snapshot } from '../../../model/snapshot/snapshot.ts';
import { isPredicted } from '../prediction.ts';
import { type Complain, type Password, setting, textAt } from './entries.ts';

export const BASIC_AUTH = 'kubernetes.io/basic-auth';

export function readPassword(neighbor: Field, name: string, snapshot: Snapshot, complain: Complain): Password {
  const inline = neighbor.at('password');
  const reference = neighbor.at('passwordSecret', 'name');
  const secretName = textAt(reference);
  // MetalLB copies a Secret's value. Where that cannot be read, the prediction holds the mask, and says so itself.
  if (isPredicted(neighbor.object) && inline.text() === MASK)
    return { field: inline, value: undefined, isUnknown: true, unreadable: `The password of ${name} is not known.` };
  if (!secretName) return passwordOf(inline, Buffer.from(inline.text() ?? ''), name, complain);

  const unknown: Password = { field: reference, value: undefined, isUnknown: true };
  if (inline.text()) {
    complain('bgp/password-and-secret', inline, `${capitalised(name)} has both password and passwordSecret. Keep one.`);
    return unknown;
  }
  // The daemon reads configurations and Secrets in one namespace, whatever passwordSecret.namespace says.
  const { namespace } = neighbor.object.metadata;
  const secret = snapshot.get(Kind.Secret, namespace, secretName);
  const source = `The password of ${name} is in Secret ${namespace}/${secretName}`;
  if (snapshot.lacks(Kind.Secret, namespace, secretName)) {
    const elsewhere = neighbor.at('passwordSecret', 'namespace').text();
    const hint = elsewhere && elsewhere !== namespace ? ' The daemon ignores passwordSecret.namespace.' : '';
    complain('bgp/secret-not-found', reference, `${source}, which does not exist.${hint}`);
    return unknown;
  }
  if (!secret) {
    const unreadable = `${source}, but ${explainCoverage(snapshot.coverage(Kind.Secret, namespace), Kind.Secret, namespace)}.`;
    complain('bgp/password-unknown', reference, unreadable);
    return { ...unknown, unreadable };
  }
  const bytes = secretPassword(secret);
  if (secret.type === BASIC_AUTH && bytes) return { ...passwordOf(reference, bytes, name, complain), secret };
  const fault = secret.type === BASIC_AUTH ? 'which has no key "password"' : `whose type is not ${BASIC_AUTH}`;
  complain('bgp/secret-invalid', reference, `${source}, ${fault}.`);
  return unknown;
}

/** The names of the Secrets that a neighbour in this namespace could take its password from. */
export function passwordSecretsIn(snapshot: Snapshot, namespace: string): string[] {
  const secrets = snapshot.list(Kind.Secret, namespace).filter(({ type }) => type === BASIC_AUTH);
  return secrets.map(({ metadata }) => metadata.name);
}

/** The API server folds `stringData` into `data`. */
export function secretPassword(secret: KubeObject): Buffer | undefined {
  const plain = Field.of(secret, 'stringData', 'password').text();
  if (plain !== undefined) return Buffer.from(plain);
  const encoded = Field.of(secret, 'data', 'password').text();
  return encoded === undefined ? undefined : Buffer.from(encoded, 'base64');
}

function passwordOf(field: Field, bytes: Buffer, name: string, complain: Complain): Password {
  if (bytes.length === 0) return field.text() ? { field, value: undefined } : setting<string>(field, undefined);
  if (bytes.includes('\n') || bytes.includes('\r')) {
    const effect = /[\r\n]\s*\S/.test(bytes.toString())
      ? 'FRR would read the rest as a command'
      : 'FRR ignores it, but frr-k8s counts it when it compares passwords';
    complain('bgp/line-break', field, `The password of ${name} has a line break. ${effect}.`);
  }
  return { field, value: digestOf(bytes.toString('base64')) };
}
