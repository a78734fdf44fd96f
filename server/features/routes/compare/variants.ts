// The requests of one class, as variables: what each case of them sends, and an example of it.
import { endpointOf } from '../../../../common/endpoint.ts';
import { withValueAt } from '../../../../common/field.ts';
import type { JsonRecord } from '../../../../common/object.ts';
import { serviceNamedBy } from '../../../model/kube/hosts.ts';
import {
  ABSENT,
  type Doubt,
  type Fact,
  type Guess,
  known,
  mapped,
  type Truth,
} from '../../mesh/authorization/facts.ts';
import type { Token } from '../../mesh/authorization/message.ts';
import { authorityOf, hostIn, type TraceRequest } from '../request.ts';
import { keyOfPart } from '../request-space/dimensions.ts';
import { type Place, type RequestSet, requestWith } from '../request-space/request-space.ts';
import { holdsFor } from '../table/conditions.ts';
import type { Condition } from '../table/types.ts';
import type { Sending } from '../trace/authorization.ts';
import type { Client } from '../trace/checkpoints.ts';
import type { Case, Variable } from './cases.ts';
import type { RequestClass } from './examples.ts';
import type { TellingCaller } from './telling-callers.ts';
import type { Part, TellingParts } from './telling-parts.ts';

export class Variants {
  readonly #place: Place;
  readonly #telling: TellingParts;
  readonly #parts: ReadonlyMap<string, Part>;
  /** Undefined for requests from outside. */
  readonly #callers: Variable<TellingCaller> | undefined;
  readonly #guesses = new Map<string, { doubt: Doubt; variable: Variable<boolean> }>();

  constructor(place: Place, telling: TellingParts, callers: Variable<TellingCaller> | undefined) {
    this.#place = place;
    this.#telling = telling;
    this.#parts = callers ? withShortNames(telling.parts, place) : telling.parts;
    this.#callers = callers;
  }

  isIn(one: Case, { within, outside }: RequestClass): boolean {
    const meets = (condition: Condition): boolean =>
      one.ask(this.#parts.get(keyOfPart(condition))?.values ?? [], (value) => holdsFor(condition, value));
    const holds = ({ conditions }: RequestSet): boolean => conditions.every(meets);
    return within.every(holds) && !outside.some(holds);
  }

  /** `side` is 0 before the change and 1 after it, since the change may give a caller another identity. */
  sendingOf(one: Case, side: 0 | 1): Sending {
    const partNamed = (part: Condition['part'], name = ''): Fact | undefined => {
      const values = this.#parts.get(keyOfPart({ part, name }))?.values;
      return values && factOf(one, values);
    };
    const host = partNamed('authority') ?? ABSENT;
    return {
      scheme: this.#place.scheme,
      message: {
        host,
        method: partNamed('method') ?? known('GET'),
        path: partNamed('path') ?? ABSENT,
        header: (name) => partNamed('header', name) ?? ABSENT,
        token: this.#tokenOf(one),
      },
      client: this.#clientOf(one, side),
      sni: mapped(host, hostIn),
      isFromOutside: !this.#callers,
    };
  }

  /** What is not known is tried both ways, so that rules which only say the same again are still found alike. */
  guessFor(one: Case): Guess {
    return (doubt, question) => {
      const key = `${doubt.about} ${question}`;
      const guess = this.#guesses.get(key) ?? { doubt, variable: [true, false] };
      this.#guesses.set(key, guess);
      return one.ask(guess.variable, (it) => it);
    };
  }

  guessedIn(one: Case): Doubt | undefined {
    return [...this.#guesses.values()].find(({ variable }) => one.dependsOn(variable))?.doubt;
  }

  callersIn(one: Case): readonly TellingCaller[] {
    return this.#callers ? one.valuesOf(this.#callers) : [];
  }

  /** Those that its requests may have. */
  valuesIn(one: Case, part: 'method' | 'path'): string[] {
    const variable = this.#parts.get(keyOfPart({ part, name: '' }))?.values;
    return variable ? one.valuesOf(variable).map((it) => it ?? 'GET') : ['GET'];
  }

  exampleOf(one: Case): TraceRequest {
    const { addresses } = this.#telling;
    const sent = [...this.#parts.values()].flatMap(({ part, name, values }) => {
      const [value] = one.valuesOf(values);
      return value === undefined ? [] : { part, name, value };
    });
    const caller = this.callersIn(one)[0]?.object;
    const from = caller ? endpointOf(caller) : one.dependsOn(addresses) && { ip: one.valuesOf(addresses)[0] };
    const jwt = this.#claimsOf(one);
    return { ...requestWith(this.#place, sent), ...(from && { from }), ...(jwt && { jwt }) };
  }

  #claimsOf(one: Case): JsonRecord | undefined {
    const [iss] = one.valuesOf(this.#telling.issuers);
    if (iss === undefined) return undefined;
    return [...this.#telling.claims.values()].reduce<JsonRecord>(
      (claims, { path, variables }) => {
        const texts = variables.flatMap((variable) => one.valuesOf(variable)[0] ?? []);
        return withValueAt(claims, path, texts.length > 1 ? texts : texts[0]);
      },
      { iss },
    );
  }

  #tokenOf(one: Case): Token {
    const { issuers, claims } = this.#telling;
    const claim = (path: readonly string[]): Fact => {
      const variables = `${path}` === 'iss' ? [issuers] : (claims.get(JSON.stringify(path))?.variables ?? []);
      return (fits) => variables.some((variable) => factOf(one, variable)(fits));
    };
    return { isSent: () => one.ask(issuers, (it) => it !== undefined), claim, asHeader: claim };
  }

  #clientOf(one: Case, side: 0 | 1): Client {
    const callers = this.#callers;
    if (!callers) return { hasIdentity: () => false, identity: ABSENT, address: factOf(one, this.#telling.addresses) };
    const ask = (question: (client: Client) => Truth): Truth => {
      const answerOf = ({ clients }: TellingCaller): Truth => question(clients[side]);
      if (one.ask(callers, (it) => typeof answerOf(it) === 'boolean'))
        return one.ask(callers, (it) => answerOf(it) === true);
      return answerOf(one.valuesOf(callers)[0] as TellingCaller);
    };
    return {
      hasIdentity: () => ask((client) => client.hasIdentity()),
      identity: (fits) => ask((client) => client.identity(fits)),
      address: (fits) => ask((client) => client.address(fits)),
    };
  }
}

function factOf(one: Case, variable: Variable<string | undefined>): Fact {
  return (fits) => one.ask(variable, (value) => value !== undefined && fits(value));
}

/** A sidecar sees whatever name the caller used for the Service. */
function withShortNames(parts: TellingParts['parts'], { host, scheme, port }: Place): TellingParts['parts'] {
  const service = serviceNamedBy(host);
  const key = keyOfPart({ part: 'authority', name: '' });
  const own = parts.get(key);
  if (!service || !own) return parts;
  const { name, namespace } = service;
  const names = [`${name}.${namespace}`, `${name}.${namespace}.svc`, name].map((it) => authorityOf(scheme, it, port));
  return new Map(parts).set(key, { ...own, values: [...own.values, ...names] });
}
