import { gunzipSync, gzipSync } from 'node:zlib';
import { UserError } from '../../../common/errors.ts';
import { valueAt } from '../../../common/field.ts';
import type { JsonRecord } from '../../../common/object.ts';
import { isRecordId, type RecordStore, type StoredRecord } from '../history.ts';
import { type ApiClient, ApiError, type ApiRequest, hasStatus } from './api-client.ts';

const SECRET_TYPE = 'signalbox.dev/change.v1';
const NAME_PREFIX = 'signalbox.change.v1.';
/** The API server's limit for a Secret's data. */
const MAX_SECRET_BYTES = 2 ** 20;
const MAX_RECORD_BYTES = 64 * 2 ** 20;

/** One compressed Secret for each record, so that every replica sees the same history. `client` is the server's own. */
export function recordsInSecrets(client: ApiClient, namespace: string): RecordStore {
  const collection = `/api/v1/namespaces/${encodeURIComponent(namespace)}/secrets`;
  const pathOf = (id: string): string => `${collection}/${NAME_PREFIX}${id}`;

  /** Nothing if the Secret does not exist. */
  async function send(request: ApiRequest): Promise<JsonRecord | undefined> {
    try {
      return await client.json(request);
    } catch (error) {
      if (hasStatus(error, 404) && request.method !== 'POST') return undefined;
      if (!(error instanceof ApiError)) throw error;
      // Not the server's own words, which may quote the record.
      const message = `The history in the Secrets of ${namespace} cannot be used: the API server answered ${error.status}.`;
      throw new UserError('UNAVAILABLE', message);
    }
  }

  return {
    list: async () => {
      const list = await send({ path: collection, query: { fieldSelector: `type=${SECRET_TYPE}` } });
      return Array.isArray(list?.items) ? list.items.flatMap((secret) => recordIn(secret) ?? []) : [];
    },
    get: async (id) => (isRecordId(id) ? recordIn(await send({ path: pathOf(id) })) : undefined),
    put: async (record) => {
      const body = secretFor(record);
      if (await send({ method: 'PUT', path: pathOf(record.id), body })) return;
      await send({ method: 'POST', path: collection, body });
    },
    remove: async (id) => {
      await send({ method: 'DELETE', path: pathOf(id) });
    },
  };
}

function secretFor({ id, text }: StoredRecord): JsonRecord {
  const compressed = gzipSync(text);
  if (compressed.length > MAX_SECRET_BYTES || Buffer.byteLength(text) > MAX_RECORD_BYTES) {
    throw new UserError('TOO_LARGE', 'The record of this change would not fit in a Secret. Apply it in parts.');
  }
  return {
    apiVersion: 'v1',
    kind: 'Secret',
    type: SECRET_TYPE,
    metadata: { name: NAME_PREFIX + id, labels: { 'app.kubernetes.io/managed-by': 'signalbox' } },
    data: { change: compressed.toString('base64') },
  };
}

function recordIn(secret: unknown): StoredRecord | undefined {
  try {
    const compressed = Buffer.from(`${valueAt(secret, ['data', 'change'])}`, 'base64');
    const text = gunzipSync(compressed, { maxOutputLength: MAX_RECORD_BYTES }).toString();
    return { id: `${valueAt(secret, ['metadata', 'name'])}`.slice(NAME_PREFIX.length), text };
  } catch {
    // A damaged record must not hide the others.
    return undefined;
  }
}
