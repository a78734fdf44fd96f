import { hkdfSync } from 'node:crypto';
import { fastifyCookie } from '@fastify/cookie';
import type { FastifyReply, FastifyRequest } from 'fastify';
import { EncryptJWT, jwtDecrypt } from 'jose';
import { UserError } from '../../../common/errors.ts';

/** A browser keeps 4,096 bytes of one cookie, and Node reads 16 kB of headers. */
const PART_LENGTH = 3_800;
const MAX_PARTS = 3;

/** State that the browser keeps but can neither read nor change, so that any replica can serve any request. */
export class SealedCookie<Content> {
  readonly #names: readonly string[];
  readonly #key: Uint8Array;
  readonly #isSecure: boolean;

  /** Each name gets a key of its own, so that one cookie cannot pass for another. */
  constructor(name: string, secret: string, isSecure: boolean) {
    // With this prefix, a browser lets no other host of the domain set it.
    const prefix = isSecure ? '__Host-' : '';
    this.#names = Array.from({ length: MAX_PARTS }, (_, index) => `${prefix}${name}.${index}`);
    this.#key = new Uint8Array(hkdfSync('sha256', secret, '', `${name} v1`, 32));
    this.#isSecure = isSecure;
  }

  /** Undefined if it is absent, expired, altered, or sealed with another key. */
  async read(request: FastifyRequest): Promise<Content | undefined> {
    const cookies = fastifyCookie.parse(request.headers.cookie ?? '');
    const sealed = this.#names.map((name) => cookies[name] ?? '').join('');
    const algorithms = { keyManagementAlgorithms: ['dir'], contentEncryptionAlgorithms: ['A256GCM'] };
    const opened = await jwtDecrypt<{ content: Content }>(sealed, this.#key, algorithms).catch(() => undefined);
    return opened?.payload.content;
  }

  async write(reply: FastifyReply, content: Content, expires: Date): Promise<void> {
    const sealed = await new EncryptJWT({ content })
      .setProtectedHeader({ alg: 'dir', enc: 'A256GCM' })
      .setExpirationTime(expires)
      .encrypt(this.#key);
    if (sealed.length > PART_LENGTH * MAX_PARTS) {
      throw new UserError(
        'TOO_LARGE',
        'This login does not fit in a cookie: it has too many groups, or too long a token.',
      );
    }
    this.#send(reply, sealed, expires);
  }

  clear(reply: FastifyReply): void {
    this.#send(reply, '', new Date(0));
  }

  #send(reply: FastifyReply, sealed: string, expires: Date): void {
    for (const [index, name] of this.#names.entries()) {
      const part = sealed.slice(index * PART_LENGTH, (index + 1) * PART_LENGTH);
      const attributes = { path: '/', httpOnly: true, sameSite: 'lax', secure: this.#isSecure } as const;
      // On the raw response, which is all that a subscription's handler writes to.
      reply.raw.appendHeader(
        'set-cookie',
        fastifyCookie.serialize(name, part, { ...attributes, expires: part ? expires : new Date(0) }),
      );
    }
  }
}
