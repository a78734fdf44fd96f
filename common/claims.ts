import { isRecord, type JsonRecord } from './object.ts';

/** A token's claims, from their JSON. Undefined for any other text. */
export function readClaims(text: string): JsonRecord | undefined {
  try {
    const claims: unknown = JSON.parse(text);
    return isRecord(claims) ? claims : undefined;
  } catch {
    return undefined;
  }
}
