import type { Command } from 'commander';
import { readClaims } from '../../../common/claims.ts';
import { UserError } from '../../../common/errors.ts';
import { remedyLines } from '../../answers/routes/remedy.ts';
import { presentTrace } from '../../answers/routes/trace-json.ts';
import { traceLines } from '../../answers/routes/trace-lines.ts';
import { parseEndpoint } from '../../features/mesh/callers.ts';
import { remedyFor } from '../../features/policy/authorization/remedy.ts';
import { readCurl, readHeaderLines } from '../../features/routes/curl.ts';
import { parseRequest, type TraceRequest } from '../../features/routes/request.ts';
import { explainTrace } from '../../features/routes/trace/explain.ts';
import { traceRequest } from '../../features/routes/trace/trace.ts';
import { printAbout } from '../answer.ts';
import { repeatable, type ViewOptions, viewCommand, withExamples } from '../options.ts';
import { withState } from '../view.ts';

interface TraceOptions extends ViewOptions {
  readonly method?: string;
  readonly header?: readonly string[];
  readonly gateway?: string;
  readonly from?: string;
  readonly jwt?: string;
}

export function addTrace(program: Command): void {
  const command = viewCommand(program, 'trace')
    .description('Say where a request would go, and why. No traffic is sent.')
    .argument('<url>', 'a URL, or a whole curl line in quotes')
    .option('-X, --method <method>', 'GET if not given')
    .option('-H, --header <header>', 'a header, as "name: value"; repeatable', repeatable)
    .option('--gateway <entry>', 'namespace/name of a Gateway, mesh, ingress:CLASS or knative:CLASS')
    .option('--from <caller>', 'who sends it: NAMESPACE/POD, NAMESPACE/KIND/NAME or an address')
    .option('--jwt <claims>', 'the claims of a valid token that it carries, as JSON')
    .action(async (target: string, options: TraceOptions) => {
      const request = requestOf(target, options);
      // A mistyped URL should not wait for a cluster to load.
      parseRequest(request);
      await withState(options, (state) => {
        const { snapshot } = state;
        const trace = traceRequest(snapshot, request);
        printAbout(
          state,
          options,
          () => presentTrace(snapshot, trace),
          () => [...traceLines(explainTrace(snapshot, trace)), ...remedyLines(remedyFor(snapshot, request))],
        );
      });
    });
  withExamples(command, [
    ["signalbox trace shop.example.com/search -H 'x-beta: 1'", 'Trace a request on the current cluster'],
    [
      'signalbox trace --dir manifests -f route.yaml https://shop.example.com/cart',
      'Trace it with a draft laid over a folder',
    ],
    ['signalbox trace http://cart.shop/items --from shop/deployment/web', 'Trace a call from one pod to another'],
    [`signalbox trace "curl -X POST https://shop.example.com/cart" -o json`, 'Trace a curl line'],
  ]);
}

function requestOf(target: string, { method, header = [], gateway, from, jwt }: TraceOptions): TraceRequest {
  const claims = jwt === undefined ? undefined : readClaims(jwt);
  if (jwt !== undefined && !claims)
    throw new UserError(
      'BAD_INPUT',
      `--jwt takes a token's claims as a JSON object, such as '{"iss": "https://id.example.com", "sub": "ann"}'.`,
    );
  const given: TraceRequest = /^\s*(\$ )?curl\s/.test(target) ? readCurl(target) : { url: target };
  return {
    url: given.url,
    method: method ?? given.method,
    headers: { ...given.headers, ...readHeaderLines(header) },
    gateway,
    from: from === undefined ? undefined : parseEndpoint(from),
    jwt: claims,
  };
}
