import http from 'node:http';
import https from 'node:https';
import { text } from 'node:stream/consumers';

/** JSON over kept-alive connections. `fetch` would add a millisecond of its own to every figure. */
export class Client {
  readonly url: string;
  readonly #agent: http.Agent;
  readonly #headers: object;

  constructor(url: string, { ca, token }: { ca?: Buffer; token?: string } = {}) {
    this.url = url;
    this.#agent = ca ? new https.Agent({ keepAlive: true, ca }) : new http.Agent({ keepAlive: true });
    this.#headers = token ? { authorization: `Bearer ${token}` } : {};
  }

  async send(method: string, path: string, body: unknown) {
    const type = method === 'PATCH' ? 'application/merge-patch+json' : 'application/json';
    const options = { method, agent: this.#agent, headers: { ...this.#headers, 'content-type': type } };
    const response = await new Promise<http.IncomingMessage>((resolve, reject) => {
      (this.url.startsWith('https') ? https : http)
        .request(this.url + path, options, resolve)
        .on('error', reject)
        .end(JSON.stringify(body));
    });
    const answer = await text(response);
    if ((response.statusCode ?? 500) >= 300) throw new Error(`${method} ${path}: ${answer.slice(0, 500)}`);
    return JSON.parse(answer);
  }

  /** A server works its first findings out in the background, which would hold up the questions that are timed. */
  async awaitFindings() {
    await this.graphql('{ state { findings { totalCount } } }', {});
  }

  async graphql(query: string, variables: object) {
    const { data, errors } = await this.send('POST', '/graphql', { query, variables });
    if (errors) throw new Error(errors[0].message);
    return data;
  }
}
