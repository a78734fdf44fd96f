import { readFileSync } from 'node:fs';
import { groupBy } from '../../common/collections.ts';
import { type KubeObject, kindIdOf, refOf } from '../../common/object.ts';
import type { ControlPlane } from '../../e2e/support/control-plane.ts';
import { Client } from './client.ts';

const WRITERS = 8;

export function adminOf(plane: ControlPlane): Client {
  return new Client(plane.url, { ca: readFileSync(plane.caFile), token: plane.tokenOf('admin') });
}

/** Kind by kind, in the order of their first appearance, which puts owners before what they own. */
export async function loadCluster(plane: ControlPlane, objects: readonly KubeObject[]): Promise<void> {
  const admin = adminOf(plane);
  const storedUids = new Map<string | undefined, string>();
  for (const [kind, ofKind] of groupBy(objects, kindIdOf)) {
    const pathPattern = await plane.pathOf({ ...refOf(ofKind[0]), namespace: 'NAMESPACE', name: '' });
    const create = async ({ metadata: { uid, ownerReferences, ...metadata }, ...object }: KubeObject) => {
      const path = pathPattern.replace('NAMESPACE', metadata.namespace ?? '');
      const owners = ownerReferences?.map((owner) => ({ ...owner, uid: storedUids.get(owner.uid) }));
      const stored = await admin.send('POST', `${path.slice(0, -1)}?fieldManager=controller`, {
        ...object,
        metadata: { ...metadata, ownerReferences: owners },
      });
      storedUids.set(uid, stored.metadata.uid);
      // A Node is the only kind that keeps the status that it is created with.
      if (object.status && kind !== 'Node')
        await admin.send('PATCH', `${path}${metadata.name}/status?fieldManager=kubelet`, { status: object.status });
    };
    const queue = ofKind.values();
    await Promise.all(
      Array.from({ length: WRITERS }, async () => {
        for (const object of queue) await create(object);
      }),
    );
  }
}
