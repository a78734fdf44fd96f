// Chooses how each host is written: plainly where that is as good, exactly where it is not, and shut where either leaks.

import { sameJson } from '../../../common/json.ts';
import type { ServiceName } from '../../model/kube/hosts.ts';
import type { Snapshot } from '../../model/snapshot/snapshot.ts';
import type { Work } from '../../model/work.ts';
import { compareRanks } from '../routes/table/ranking.ts';
import { type Assessment, assess, type Subject } from './assess.ts';
import { certificateToMake } from './nginx/hosts.ts';
import { underscoresKeptBy } from './nginx/keys.ts';
import { leastLengthFor } from './traefik.ts';
import { type Translation, translate } from './translate.ts';
import type { HostRules } from './write/gateway.ts';
import type { Style } from './write/matches.ts';
import { contentOf, rulesOf, type TableWriting } from './write/rules.ts';

export interface Candidate extends Subject {
  readonly gateway: ServiceName;
  /** The user has asked for the plain rules. */
  readonly wantsPlain: boolean;
}

export interface Chosen {
  readonly assessment: Assessment;
  readonly gateway: string;
  /** What the plain rules would do, where those that are written are not plain. */
  readonly plain: Assessment | undefined;
}

export function* writingBest(
  snapshot: Snapshot,
  className: string,
  candidates: readonly Candidate[],
): Work<{ translation: Translation; chosen: Map<Candidate, Chosen> }> {
  const attempt = (choices: ReadonlyMap<Candidate, HostRules>): Attempt => new Attempt(snapshot, className, choices);
  const [exact, plain] = [new Map<Candidate, HostRules>(), new Map<Candidate, HostRules>()];
  for (const it of candidates) {
    const [rules, other] = [rulesFor(it, 'exact'), rulesFor(it, 'plain')];
    exact.set(it, rules);
    plain.set(it, areAlike(rules, other) ? rules : other);
    yield;
  }
  const open = candidates.filter((it) => plain.get(it) !== exact.get(it));
  const asExact = attempt(exact);
  const asPlain = open.length > 0 ? attempt(plain) : asExact;
  yield* asExact.comparing(open);
  yield* asPlain.comparing(open);
  const prefersPlain = (it: Candidate): boolean =>
    it.wantsPlain ? !asPlain.of(it).isExposed : compareRanks(asPlain.of(it).cost, asExact.of(it).cost) <= 0;
  const plainer = new Set(open.filter(prefersPlain));
  const choices = new Map(candidates.map((it) => [it, (plainer.has(it) ? plain : exact).get(it) as HostRules]));
  const usual = (plainer.size === 0 && asExact) || (plainer.size === open.length ? asPlain : attempt(new Map(choices)));

  const leastLengths = new Map<Candidate, number>();
  const rewritten = (it: Candidate, isSealed: boolean): HostRules =>
    rulesFor(it, plainer.has(it) ? 'plain' : 'exact', { isSealed, leastLength: leastLengths.get(it) });
  let best = usual;
  // A wildcard that is lengthened may in turn outrank the hosts under it. Each round settles one level of them.
  for (let isSettled = false; !isSettled; ) {
    isSettled = true;
    for (const it of candidates.filter(({ dialect }) => dialect.id === 'TRAEFIK')) {
      const length = leastLengthFor(best.translation.after, best.gatewayOf(it), it.host, it.source) ?? 0;
      yield;
      if (length <= (leastLengths.get(it) ?? 0)) continue;
      leastLengths.set(it, length);
      isSettled = false;
    }
    for (const it of isSettled ? [] : leastLengths.keys()) choices.set(it, rewritten(it, false));
    if (!isSettled) best = attempt(new Map(choices));
  }

  yield* best.comparing(candidates);
  const leaking = candidates.filter((it) => best.of(it).isExposed);
  const sealed = leaking.map((it) => [it, rewritten(it, true)] as const);
  const final = leaking.length > 0 ? attempt(new Map([...choices, ...sealed])) : best;
  yield* final.comparing(candidates);
  const offers = new Set(
    open.filter((it) => !plainer.has(it) && !asPlain.of(it).isExposed && asPlain.shutIn(it) <= asExact.shutIn(it)),
  );
  const chosen = new Map(
    candidates.map((it) => [
      it,
      { assessment: final.of(it), gateway: final.gatewayOf(it), plain: offers.has(it) ? asPlain.of(it) : undefined },
    ]),
  );
  return { translation: final.translation, chosen };
}

/** One way of writing all hosts. Each is compared when it is first asked about. */
class Attempt {
  readonly translation: Translation;
  readonly #snapshot: Snapshot;
  readonly #choices: ReadonlyMap<Candidate, HostRules>;
  readonly #assessments = new Map<Candidate, Assessment>();

  constructor(snapshot: Snapshot, className: string, choices: ReadonlyMap<Candidate, HostRules>) {
    this.#snapshot = snapshot;
    this.#choices = choices;
    this.translation = translate(
      snapshot,
      className,
      [...choices].map(([{ gateway }, rules]) => ({ gateway, rules })),
    );
  }

  *comparing(candidates: readonly Candidate[]): Work {
    for (const candidate of candidates) {
      this.of(candidate);
      yield;
    }
  }

  of(candidate: Candidate): Assessment {
    const assessment =
      this.#assessments.get(candidate) ??
      assess(
        candidate,
        [this.#snapshot, this.translation.after],
        this.gatewayOf(candidate),
        this.#unwritten(candidate),
      );
    this.#assessments.set(candidate, assessment);
    return assessment;
  }

  gatewayOf(candidate: Candidate): string {
    return this.translation.gateways.get(this.#choices.get(candidate) as HostRules) ?? '';
  }

  /** How many of its rules could not be written. */
  shutIn(candidate: Candidate): number {
    return this.#unwritten(candidate).length;
  }

  #unwritten(candidate: Candidate): Assessment['tasks'] {
    const { http, https } = this.#choices.get(candidate) as HostRules;
    return [...http, ...https].flatMap(({ task }) => task ?? []);
  }
}

function rulesFor(
  { host, source, dialect }: Candidate,
  style: Style,
  shutting: Pick<TableWriting, 'isSealed' | 'leastLength'> = {},
): HostRules {
  const [http = [], https = []] = host.tables.map((table) =>
    table.isIncidental ? [] : rulesOf(table, host.host, { source, dialect, style, ...shutting }),
  );
  const allowsUnderscores = dialect.id === 'ENVOY_GATEWAY' && underscoresKeptBy(host.controller.settings) !== undefined;
  return { host: host.host, http, https, certificate: host.certificate ?? certificateToMake(host), allowsUnderscores };
}

function areAlike(a: HostRules, b: HostRules): boolean {
  const [first, second] = [a, b].map(({ http, https }) => [http.map(contentOf), https.map(contentOf)]);
  return sameJson(first, second);
}
