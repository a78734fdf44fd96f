import { hkdfSync } from 'node:crypto';
import { fastifyCookie } from '@fastify/cookie';
import type { FastifyReply, FastifyRequest } from 'fastify';
import { EncryptJWT, jwtDecrypt } from 'jose';
import { UserError } from '../../../common/errors.ts';

/** A browser keeps 4,096 bytes of one cookie, and Node reads 16 kB of headers. */
const PART_LENGTH = 3_800;
const MAX_PARTS = 3;
/** nginx takes 4 kB of a response's headers by default, and our other headers need some of that. */
const PROXIED_LENGTH = 2_800;

/** State that the browser keeps but can neither read nor change, so that any replica can serve any request. */
export class SealedCookie<Content> {
  readonly #names: readonly string[];
  readonly #key: Uint8Array;
  readonly #isSecure: boolean;
  readonly #isCompressed: boolean;

  /**
   * Each name gets a key of its own, so that one cookie cannot pass for another. Compress nothing that a visitor can
   * choose a part of, as the length would tell of the rest.
   */
  constructor(
    name: string,
    secret: string,
    { isSecure, isCompressed = false }: { isSecure: boolean; isCompressed?: boolean },
  ) {
    // With this prefix, a browser lets no other host of the domain set it.
    const prefix = isSecure ? '__Host-' : '';
    this.#names = Array.from({ length: MAX_PARTS }, (_, index) => `${prefix}${name}.${index}`);
    this.#key = new Uint8Array(hkdfSync('sha256', secret, '', `${name} v1`, 32));
    this.#isSecure = isSecure;
    this.#isCompressed = isCompressed;
  }

  /** Undefined if it is absent, expired, altered, or sealed with another key. */
  async read(request: FastifyRequest): Promise<Content | undefined> {
    const cookies = fastifyCookie.parse(request.headers.cookie ?? '');
    const sealed = this.#names.map((name) => cookies[name] ?? '').join('');
    const algorithms = { keyManagementAlgorithms: ['dir'], contentEncryptionAlgorithms: ['A256GCM'] };
    const opened = await jwtDecrypt<{ content: Content }>(sealed, this.#key, algorithms).catch(() => undefined);
    return opened?.payload.content;
  }

  /** Whether a response that sets this content would get through common proxies. */
  async fitsProxies(content: Content): Promise<boolean> {
    return (await this.#seal(content, new Date())).length <= PROXIED_LENGTH;
  }

  async write(reply: FastifyReply, content: Content, expires: Date): Promise<void> {
    const sealed = await this.#seal(content, expires);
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

  #seal(content: Content, expires: Date): Promise<string> {
    return new EncryptJWT({ content })
      .setProtectedHeader({ alg: 'dir', enc: 'A256GCM', ...(this.#isCompressed && { zip: 'DEF' }) })
      .setExpirationTime(expires)
      .encrypt(this.#key);
  }

  #send(reply: FastifyReply, sealed: string, expires: Date): void {
    for (const [index, name] of this.#names.entries()) {
      const part = sealed.slice(index * PART_LENGTH, (index + 1) * PART_LENGTH);
      if (!part && index > 0 && !reply.request.headers.cookie?.includes(`${name}=`)) continue;
      const attributes = { path: '/', httpOnly: true, sameSite: 'lax', secure: this.#isSecure } as const;
      // On the raw response, which is all that a subscription's handler writes to.
      reply.raw.appendHeader(
        'set-cookie',
        fastifyCookie.serialize(name, part, { ...attributes, expires: part ? expires : new Date(0) }),
      );
    }
  }
}
