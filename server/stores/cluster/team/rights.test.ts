import { setImmediate as nextTurn } from 'node:timers/promises';
import { expect, it } from 'vitest';
import type { ApiClient } from '../api-client.ts';
import { reviewRights } from './rights.ts';

const RESOURCES = Array.from({ length: 40 }, (_, index) => ({
  apiVersion: 'example.com/v1',
  kind: `Kind${index}`,
  plural: `kind${index}s`,
  namespaced: true,
  verbs: ['list'],
}));

it.each([
  [1, 16],
  [50, 64],
])('with %i users, has at most %i reviews under way, and answers each', async (users, limit) => {
  let [underWay, most] = [0, 0];
  async function json() {
    underWay += 1;
    most = Math.max(most, underWay);
    await nextTurn();
    underWay -= 1;
    return { status: { allowed: true } };
  }
  const client = { json } as unknown as ApiClient;

  const rights = await Promise.all(
    Array.from({ length: users }, (_, index) => reviewRights(client, { name: `u${index}`, groups: [] }, RESOURCES, [])),
  );

  expect(most).toBe(limit);
  expect(rights.map(({ size }) => size)).toEqual(Array(users).fill(RESOURCES.length));
});
