import { setTimeout as sleep } from 'node:timers/promises';
import { UserError } from '../../../common/errors.ts';
import { withValueAt } from '../../../common/field.ts';
import { sameJson } from '../../../common/json.ts';
import {
  authoredPart,
  describeObject,
  describeRef,
  groupOf,
  type KubeObject,
  kindIdOf,
  type ObjectRef,
  refOf,
} from '../../../common/object.ts';
import { listed } from '../../../common/text.ts';
import { intentOf } from '../../model/kube/bookkeeping.ts';
import { Kind } from '../../model/kube/kinds.ts';
import { readinessOf } from '../../model/kube/readiness.ts';
import { maskSecretsIn } from '../../model/secrets/secrets.ts';
import type { DryRun, FieldConflict, Write, WriteOptions } from '../store.ts';
import { type ApiClient, ApiError, type ApiRequest, explainFailure, hasStatus } from './api-client.ts';
import type { ClusterCache } from './cache.ts';
import { conflictsOf } from './conflicts.ts';
import { pathOf, type Resource } from './discovery.ts';
import { JSON_MERGE, mergeInto } from './merge.ts';
import { patchRulesOf } from './patch-rules.ts';
import { ownershipRequest, requestFor, subjectOf } from './write-requests.ts';

/** Groups whose versions share one schema, so that an object can be written in whichever is served. */
const INTERCHANGEABLE_VERSIONS = ['networking.istio.io', 'gateway.networking.k8s.io', 'serving.knative.dev'];

/** How often a write is tried while only the object's status keeps changing under it. */
const MAX_ATTEMPTS = 4;

const CRD_POLL_MS = 100;
const CRD_POLLS = 100;

/** Reads and writes single objects, with the rights of one client. */
export class ObjectAccess {
  readonly #client: ApiClient;
  readonly #cache: ClusterCache;

  constructor(client: ApiClient, cache: ClusterCache) {
    this.#client = client;
    this.#cache = cache;
  }

  async read(ref: ObjectRef): Promise<KubeObject | undefined> {
    try {
      const versions = await this.#versionsOf(ref);
      const resource = versions.find(({ apiVersion }) => apiVersion === ref.apiVersion) ?? versions[0];
      if (!resource || !isAddressable(ref, resource)) return undefined;
      const path = pathOf(resource, ref.namespace, ref.name);
      return (await this.#client.json({ path, timeoutMs: this.#cache.patience() })) as KubeObject;
    } catch (error) {
      if (hasStatus(error, 404)) return undefined;
      if (hasStatus(error, 403)) throw new UserError('FORBIDDEN', `You may not read ${describeRef(ref)}.`);
      throw new UserError('UNAVAILABLE', `${describeRef(ref)} cannot be read. ${explainFailure(error)}`);
    }
  }

  async merge(current: KubeObject | undefined, manifest: KubeObject): Promise<KubeObject> {
    if (!current) return mergeInto(undefined, manifest, JSON_MERGE);
    try {
      return mergeInto(current, manifest, await patchRulesOf(this.#client, await this.#resourceToWrite(current)));
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      const cause = `its schema cannot be read. ${explainFailure(error)}`;
      throw new UserError('UNAVAILABLE', `${describeObject(current)} cannot be merged, as ${cause}`);
    }
  }

  async dryRun(write: Write): Promise<DryRun> {
    try {
      return await this.#despiteStatusChanges(write, (attempt) => this.#rehearse(attempt));
    } catch (error) {
      const { code, message } = refusalOf(error, write);
      if (code === 'FORBIDDEN' || (code === 'REJECTED' && isMissingNamespace(error)) || refusesDryRuns(error)) {
        return { outcome: 'UNVERIFIED', reason: message, isForbidden: code === 'FORBIDDEN' };
      }
      if (code === 'REJECTED') return { outcome: 'REJECTED', reason: message };
      throw new UserError(code, message);
    }
  }

  async write(write: Write, { forceConflicts }: WriteOptions): Promise<KubeObject | undefined> {
    let stored = await this.#despiteStatusChanges(write, async (attempt) => {
      if (attempt.action === 'UPDATE' && !forceConflicts) {
        const { conflicts } = await this.#rehearse(attempt);
        if (conflicts.length > 0) throw fieldConflict(attempt.object, conflicts);
      }
      return this.#send(attempt, { dryRun: false });
    }).catch((error: unknown) => {
      throw refusalOf(error, write);
    });
    if (stored && write.action !== 'DELETE' && write.isVerbatim && write.object.metadata.managedFields) {
      stored = await this.#giveOwnershipBack(stored, write.object);
    }
    await this.#cache.catchUp(refOf(subjectOf(write)), write.action === 'CREATE' ? undefined : write.current, stored);
    if (stored && kindIdOf(stored) === Kind.CustomResourceDefinition) await this.#untilEstablished(refOf(stored));
    return stored;
  }

  /** Controllers are quick to write to an object that has just changed, so a conflict is tried again. */
  async #giveOwnershipBack(written: KubeObject, original: KubeObject): Promise<KubeObject> {
    const resource = await this.#resourceToWrite(written);
    for (let stored = written, count = 1; ; count += 1) {
      try {
        return (await this.#client.json(ownershipRequest(stored, original, resource))) as KubeObject;
      } catch (error) {
        // With the right to create but not to update, the object is back all the same.
        if (hasStatus(error, 403)) return written;
        if (!hasStatus(error, 409) || count === 2 * MAX_ATTEMPTS) {
          const cause = maskSecretsIn(explainFailure(error), [written]);
          const message = `${describeObject(written)} was written, but its managers did not get their fields back.`;
          throw new UserError('UNAVAILABLE', `${message} ${cause}`);
        }
        const latest = await this.read(refOf(written));
        // Fields that somebody has changed in the meantime are theirs now.
        if (!latest || !sameJson(intentOf(latest), intentOf(written))) return written;
        stored = latest;
      }
    }
  }

  /** The kind that a CRD defines cannot be written until the API server has established it. */
  async #untilEstablished(ref: ObjectRef): Promise<void> {
    for (let poll = 0; poll < CRD_POLLS; poll += 1) {
      await sleep(CRD_POLL_MS);
      const crd = await this.read(ref).catch(() => undefined);
      if (!crd || readinessOf(crd).state === 'READY') return;
    }
  }

  async #rehearse(write: Write): Promise<Extract<DryRun, { outcome: 'ACCEPTED' }>> {
    const warnings: string[] = [];
    const onWarning = (text: string): void => void warnings.push(maskSecretsIn(text, objectsIn(write)));
    const object = await this.#send(write, { dryRun: true, onWarning });
    if (write.action !== 'UPDATE' || !object) {
      const unstored = object && withValueAt(object, ['metadata', 'resourceVersion'], undefined);
      return { outcome: 'ACCEPTED', object: unstored, conflicts: [], warnings };
    }
    return { outcome: 'ACCEPTED', object, conflicts: conflictsOf(write.current, object), warnings };
  }

  async #send(
    write: Write,
    options: { dryRun: boolean } & Pick<ApiRequest, 'onWarning'>,
  ): Promise<KubeObject | undefined> {
    const resource = await this.#resourceToWrite(subjectOf(write));
    const request = { ...requestFor(write, resource, options), onWarning: options.onWarning };
    const answer = await this.#client.json(request).catch((error: unknown) => {
      if (options.dryRun || !(error instanceof UserError)) throw error;
      const doubt = `Check whether ${describeObject(subjectOf(write))} was written before you try again.`;
      throw new UserError(error.code, `${error.message} ${doubt}`);
    });
    return write.action === 'DELETE' ? undefined : (answer as KubeObject);
  }

  /** Tries again after a conflict that was only a controller writing the status. */
  async #despiteStatusChanges<Result>(write: Write, send: (write: Write) => Promise<Result>): Promise<Result> {
    for (let attempt = write, count = 1; ; count += 1) {
      try {
        return await send(attempt);
      } catch (error) {
        if (attempt.action === 'CREATE' || !hasStatus(error, 409) || count === MAX_ATTEMPTS) throw error;
        const current = await this.read(refOf(attempt.current));
        if (!current || !isSameButForStatus(current, attempt.current)) throw error;
        attempt = { ...attempt, current };
      }
    }
  }

  async #versionsOf(ref: ObjectRef): Promise<readonly Resource[]> {
    return (await this.#cache.served(kindIdOf(ref))).versionsOf(kindIdOf(ref));
  }

  async #resourceToWrite(object: KubeObject): Promise<Resource> {
    const { apiVersion } = object;
    const versions = await this.#versionsOf(refOf(object));
    const substitute = INTERCHANGEABLE_VERSIONS.includes(groupOf(apiVersion)) ? versions[0] : undefined;
    const resource = versions.find((version) => version.apiVersion === apiVersion) ?? substitute;
    if (resource && isAddressable(refOf(object), resource)) return resource;
    const cause = resource ? 'its name or namespace is not valid.' : explainUnserved(object, versions);
    throw new UserError('REJECTED', `${describeObject(object)} cannot be written: ${cause}`);
  }
}

function explainUnserved({ apiVersion, kind }: KubeObject, versions: readonly Resource[]): string {
  if (versions.length === 0) return `the cluster serves no ${kind} in ${apiVersion}. Is its CRD installed?`;
  return `the cluster serves ${kind} only in ${listed(versions.map((version) => version.apiVersion))}.`;
}

/** `.` and `..` would turn the URL into that of something else. */
function isAddressable({ namespace, name }: ObjectRef, { namespaced }: Resource): boolean {
  return [name, ...(namespaced ? [namespace ?? ''] : [])].every((segment) => !/^\.{0,2}$|[/%]/.test(segment));
}

function isSameButForStatus(a: KubeObject, b: KubeObject): boolean {
  return a.metadata.uid === b.metadata.uid && sameJson(authoredPart(a), authoredPart(b));
}

function fieldConflict(object: KubeObject, conflicts: readonly FieldConflict[]): UserError {
  const fields = listed(conflicts.map(({ manager, field }) => `${field} (managed by ${manager})`));
  const message = `Changing ${describeObject(object)} would take over ${fields}. Force conflicts to do so anyway.`;
  return new UserError('FIELD_CONFLICT', message, { conflicts });
}

function objectsIn(write: Write): KubeObject[] {
  return [subjectOf(write), ...(write.action === 'UPDATE' ? [write.current] : [])];
}

function refusalOf(error: unknown, write: Write): UserError {
  if (error instanceof UserError) return error;
  if (!(error instanceof ApiError)) throw error;
  const subject = describeObject(subjectOf(write));
  const objects = objectsIn(write);
  const said = maskSecretsIn(error.message, objects);
  if (write.action === 'CREATE' && isMissingNamespace(error)) {
    return new UserError('REJECTED', `The namespace of ${subject} does not exist yet.`);
  }
  if (error.status === 409 || (error.status === 404 && write.action !== 'CREATE')) {
    const event = write.action === 'CREATE' ? 'created' : 'changed or deleted';
    return new UserError('STALE_PLAN', `${subject} has been ${event} since it was read. Review the change again.`);
  }
  // Admission refuses with 403 too.
  if (error.status === 403 && /cannot \w+ resource/.test(said)) {
    return new UserError('FORBIDDEN', `You may not ${write.action.toLowerCase()} ${subject}: ${said}`);
  }
  // Server-side apply answers 500 to an unknown field, a wrong type, or data that is not base64.
  const isAboutObject =
    error.status < 500
      ? ![401, 429].includes(error.status)
      : /typed patch object|failed to convert new object|illegal base64/.test(said);
  if (isAboutObject) return new UserError('REJECTED', `The API server refuses ${subject}: ${said}`);
  return new UserError('UNAVAILABLE', `${subject} cannot be written. ${maskSecretsIn(explainFailure(error), objects)}`);
}

function isMissingNamespace(error: unknown): boolean {
  return hasStatus(error, 404) && error.details.kind === 'namespaces';
}

function refusesDryRuns(error: unknown): boolean {
  return hasStatus(error, 400) && error.message.includes('does not support dry run');
}
