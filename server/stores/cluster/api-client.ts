// Plain JSON over node:https. client-node's typed clients drop the fields that they do not know, which would change
// what an object means.
import { once } from 'node:events';
import { request as httpRequest, type IncomingMessage } from 'node:http';
import { request as httpsRequest } from 'node:https';
import { setTimeout as sleep } from 'node:timers/promises';
import { promisify } from 'node:util';
import { gunzip } from 'node:zlib';
import { UserError } from '../../../common/errors.ts';
import { isRecord, type JsonRecord } from '../../../common/object.ts';
import type { Connection } from './connection.ts';
import type { Credentials } from './credentials.ts';

export interface ApiRequest {
  readonly method?: 'GET' | 'POST' | 'PUT' | 'PATCH' | 'DELETE';
  readonly path: string;
  readonly query?: Readonly<Record<string, string | number | undefined>>;
  readonly body?: unknown;
  readonly contentType?: string;
  readonly accept?: string;
  readonly timeoutMs?: number;
  readonly signal?: AbortSignal | undefined;
  readonly onWarning?: ((text: string) => void) | undefined;
}

/** The API server's refusal. Its message may quote what was sent, secrets included, so it is no `UserError`. */
export class ApiError extends Error {
  override readonly name = 'ApiError';
  readonly status: number;
  readonly details: JsonRecord;

  /** `body` is a Status, or anything else that a proxy or a missing CRD answered. */
  constructor(status: number, body: unknown) {
    const { message, details }: JsonRecord = isRecord(body) ? body : {};
    super(typeof message === 'string' ? message : `HTTP status ${status}`);
    this.status = status;
    this.details = isRecord(details) ? details : {};
  }
}

export function hasStatus(error: unknown, ...statuses: number[]): error is ApiError {
  return error instanceof ApiError && statuses.includes(error.status);
}

/** One line on why a request that carried no secret failed. */
export function explainFailure(error: unknown): string {
  if (hasStatus(error, 401)) return 'The API server does not accept these credentials. Log in to the cluster again.';
  if (hasStatus(error, 429)) return 'The API server is overloaded: it answers 429 Too Many Requests.';
  if (error instanceof ApiError) return `The API server answered ${error.status}: ${error.message}`;
  return (error as Error).message;
}

const DEFAULT_TIMEOUT_MS = 65_000;
/** With the default of 16 kB, a page of pods would go to the thread pool and back 300 times. */
const UNZIPPING = { chunkSize: 2 ** 20 };
const MAX_ATTEMPTS = 4;
const MAX_RETRY_AFTER_SECONDS = 10;

/** Throws an `ApiError` if the server refuses, and the `UserError` UNAVAILABLE if it gives no answer. */
export class ApiClient {
  readonly #credentials: Credentials;

  constructor(credentials: Credentials) {
    this.#credentials = credentials;
  }

  /** Waits for credentials with no deadline, as a person may have to log in first. */
  async loggedIn(): Promise<void> {
    await this.#credentials.connection();
  }

  async json(request: ApiRequest): Promise<JsonRecord> {
    const deadline = new Deadline(request);
    try {
      const body = await bodyOf(await this.#open(request, deadline.signal));
      if (isRecord(body)) return body;
      throw new UserError('UNAVAILABLE', `${this.#credentials.server} does not answer as a Kubernetes API server.`);
    } catch (error) {
      throw this.#explained(error, deadline);
    } finally {
      deadline.clear();
    }
  }

  /** Calls back with each line of a watch, until the server ends it. */
  async stream(request: ApiRequest, onOpen: () => void, onEvent: (event: JsonRecord) => void): Promise<void> {
    const deadline = new Deadline(request);
    try {
      const response = await this.#open(request, deadline.signal);
      onOpen();
      let unfinished = '';
      for await (const chunk of response.setEncoding('utf8')) {
        const lines = `${unfinished}${chunk}`.split('\n');
        unfinished = lines.pop() ?? '';
        for (const line of lines) onEvent(JSON.parse(line));
      }
    } catch (error) {
      throw this.#explained(error, deadline);
    } finally {
      deadline.clear();
    }
  }

  /** Neither a 401 nor a 429 has changed anything, so even a write can be sent again. */
  async #open(request: ApiRequest, signal: AbortSignal): Promise<IncomingMessage> {
    for (let attempt = 1; ; attempt += 1) {
      const connection = await unlessAborted(this.#credentials.connection(), signal);
      const response = await this.#send(request, connection, signal);
      const status = response.statusCode ?? 0;
      if (status < 300) {
        for (const warning of warningsIn(response)) request.onWarning?.(warning);
        return response;
      }
      const refusal = new ApiError(status, await bodyOf(response));
      const repeatable = status === 429 || (status === 401 && this.#credentials.renew(connection));
      if (!repeatable || attempt === MAX_ATTEMPTS) throw refusal;
      const seconds = Math.min(Number(response.headers['retry-after']) || 1, MAX_RETRY_AFTER_SECONDS);
      if (status === 429) await sleep(seconds * 1000, undefined, { signal });
    }
  }

  async #send(request: ApiRequest, connection: Connection, signal: AbortSignal): Promise<IncomingMessage> {
    const { method = 'GET', path, query = {}, body, contentType, accept } = request;
    const url = new URL(this.#credentials.server + path);
    for (const [name, value] of Object.entries(query)) if (value !== undefined) url.searchParams.set(name, `${value}`);
    const payload = body === undefined ? undefined : Buffer.from(JSON.stringify(body));
    const headers = {
      ...connection.headers,
      Accept: accept ?? 'application/json',
      'User-Agent': 'signalbox',
      ...(!query.watch && { 'Accept-Encoding': 'gzip' }),
      ...(payload && { 'Content-Type': contentType ?? 'application/json', 'Content-Length': payload.length }),
    };
    const send = url.protocol === 'https:' ? httpsRequest : httpRequest;
    const outgoing = send(url, { method, headers, agent: connection.agent, signal });
    // An error after the response has begun also ends the response, and is handled there.
    outgoing.on('error', () => {}).end(payload);
    try {
      return (await once(outgoing, 'response'))[0];
    } catch (error) {
      const closedWhileIdle = outgoing.reusedSocket && (error as NodeJS.ErrnoException).code === 'ECONNRESET';
      if (closedWhileIdle && method === 'GET') return this.#send(request, connection, signal);
      throw error;
    }
  }

  #explained(error: unknown, deadline: Deadline): Error {
    if (error instanceof ApiError || error instanceof UserError) return error;
    const { code, message } = error as NodeJS.ErrnoException;
    const cause = deadline.hasPassed ? 'it does not answer' : (CAUSES[code ?? (error as Error).name] ?? message);
    return new UserError('UNAVAILABLE', `The API server at ${this.#credentials.server} cannot be reached: ${cause}.`);
  }
}

const CAUSES: Readonly<Record<string, string>> = {
  ECONNREFUSED: 'it refuses connections',
  ECONNRESET: 'the connection was lost',
  ENOTFOUND: 'its name does not resolve',
  ABORT_ERR: 'it does not answer',
  SyntaxError: 'its answer is not JSON',
};

/** `AbortSignal.any` would do, but on Node 20 it leaks with a long-lived signal, and its timeouts can be collected. */
class Deadline {
  readonly #controller = new AbortController();
  readonly signal = this.#controller.signal;
  readonly clear: () => void;
  hasPassed = false;

  constructor({ signal, timeoutMs = DEFAULT_TIMEOUT_MS }: ApiRequest) {
    const abort = (): void => this.#controller.abort();
    const timer = setTimeout(() => {
      this.hasPassed = true;
      abort();
    }, timeoutMs);
    if (signal?.aborted) abort();
    signal?.addEventListener('abort', abort);
    this.clear = () => {
      clearTimeout(timer);
      signal?.removeEventListener('abort', abort);
    };
  }
}

function unlessAborted<Result>(work: Promise<Result>, signal: AbortSignal): Promise<Result> {
  return new Promise((resolve, reject) => {
    const message = "The kubeconfig's credentials are being renewed. Signalbox's terminal may be asking for a login.";
    const giveUp = (): void => reject(new UserError('UNAVAILABLE', message));
    signal.addEventListener('abort', giveUp);
    work.then(resolve, reject).finally(() => signal.removeEventListener('abort', giveUp));
  });
}

/** Each header is `299 - "TEXT"`, and a proxy may have joined several with commas. */
function warningsIn({ headers }: IncomingMessage): string[] {
  const header = Buffer.from(headers.warning ?? '', 'latin1').toString();
  return [...header.matchAll(/299 \S+ "((?:[^"\\]|\\.)*)"/g)].map(([, text = '']) => text.replace(/\\(.)/g, '$1'));
}

/** `undefined` if it is not JSON. */
async function bodyOf(response: IncomingMessage): Promise<unknown> {
  const received = Buffer.concat(await response.toArray());
  const content =
    response.headers['content-encoding'] === 'gzip' ? await promisify(gunzip)(received, UNZIPPING) : received;
  try {
    return JSON.parse(content.toString('utf8'));
  } catch {
    return undefined;
  }
}
