import { perObject } from '../../../common/collections.ts';
import { UserError } from '../../../common/errors.ts';
import type { KubeObject } from '../../../common/object.ts';
import { digestOf } from '../../model/digest.ts';
import { type Manifests, readManifests } from '../../model/manifests/manifests.ts';
import { parseWithinHeap } from '../../model/manifests/within-heap.ts';
import { maskSecretsIn } from '../../model/secrets/secrets.ts';
import { type File, textOf } from './files.ts';
import { failure, type Ledger } from './ledger.ts';
import type { Output } from './programs.ts';

const MAX_MESSAGE_LENGTH = 400;

export const manifestsInOutput = perObject(({ text }: Output) => readManifests('', text, parseWithinHeap));

export const manifestsInFile = perObject((file: File) => readManifests(file.name, textOf(file), parseWithinHeap));

/** An object that the API server would refuse fails the whole part. One that is encrypted is only unknown. */
export function objectsAmong({ objects, unread }: Manifests, ledger: Ledger): KubeObject[] {
  for (const { why, text, digest, problems } of unread) {
    const [problem] = problems;
    if (why === 'UNREADABLE' || why === 'TEMPLATE') {
      const location = problem?.location?.file ? problem.location : undefined;
      const subject = location ? `${location.file}:${location.line}` : 'an object that it makes';
      throw failure(`${subject} cannot be read: ${problem?.message.replace(/\.$/, '')}`, location);
    }
    if (why === 'ENCRYPTED_SECRET') continue;
    const id = digest ?? digestOf(text);
    const what = why === 'ENCRYPTED' ? 'is encrypted' : 'has no name';
    ledger.doubt({ id, digest: id, mattersWhenNew: true, isDocument: true, reason: `holds a document that ${what}` });
  }
  return objects;
}

/** A program's complaint can quote its input. Of a long one, the end has the cause. */
export function safeMessage(message: string, holders: readonly KubeObject[]): string {
  const masked = maskSecretsIn(message, holders);
  return masked.length > MAX_MESSAGE_LENGTH ? `…${masked.slice(-MAX_MESSAGE_LENGTH)}` : masked;
}

/** For a file that must be text. */
export function requireText(file: File): string {
  if (textOf(file) === '' && file.bytes().length > 3) throw new UserError('BAD_INPUT', `${file.name} is not text.`);
  return textOf(file);
}
