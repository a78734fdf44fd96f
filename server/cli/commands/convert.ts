import { type Command, InvalidArgumentError, Option } from 'commander';
import { formatPath } from '../../../common/field.ts';
import { describeObject, type ObjectRef } from '../../../common/object.ts';
import { listed } from '../../../common/text.ts';
import { toYamlDocuments } from '../../../common/yaml/read.ts';
import { presentConversions } from '../../answers/designs/json.ts';
import type { State } from '../../changes/state.ts';
import type { View } from '../../changes/view.ts';
import { type Conversion, convertAll } from '../../features/designs/convert.ts';
import { DESIGN_API_VERSION, type TargetName } from '../../features/designs/schema.ts';
import { TARGET_NAMES, TARGETS } from '../../features/designs/targets/targets.ts';
import { printAbout } from '../answer.ts';
import { exitCodeFor } from '../exit-codes.ts';
import { noteFindings } from '../notes.ts';
import { repeatable, type ViewOptions, viewCommand, withExamples } from '../options.ts';
import { printNote, printText } from '../output.ts';
import { withState } from '../view.ts';

interface ConvertOptions extends ViewOptions {
  readonly to: TargetName;
  readonly gateway?: readonly string[];
  readonly ingressClass?: string;
  readonly design?: boolean;
}

/** By kubectl's names. */
const KINDS = new Map<string, Pick<ObjectRef, 'apiVersion' | 'kind'>>([
  ['ingress', TARGETS.ingress],
  ['httproute', TARGETS['gateway-api']],
  ['virtualservice', TARGETS.istio],
  ['kingress', TARGETS.knative],
  ['ingressroute', { apiVersion: 'traefik.io/v1alpha1', kind: 'IngressRoute' }],
  ['route', { apiVersion: 'route.openshift.io/v1', kind: 'Route' }],
  ['routedesign', { apiVersion: DESIGN_API_VERSION, kind: 'RouteDesign' }],
]);

export function addConvert(program: Command): void {
  const command = viewCommand(program, 'convert', { formats: ['yaml', 'json'] })
    .description('Write route objects for another routing API, naming all that is not carried over.')
    .argument('[kind/name...]', 'stored objects to convert; by default, the routes given with -f', parseRef)
    .addOption(new Option('--to <target>', 'the API to write for').choices(TARGET_NAMES).makeOptionMandatory())
    .option('--gateway <namespace/name>', 'for istio and gateway-api; repeatable', repeatable)
    .option('--ingress-class <name>', 'for knative and ingress')
    .option('--design', 'print the RouteDesigns instead of what they compile to')
    .action((refs: ObjectRef[], options: ConvertOptions) =>
      withState(options, (state) => {
        const namespace =
          options.namespace ?? ('store' in state ? (state as View).store.identity.defaultNamespace : 'default');
        const wanted = refs.length > 0 ? refs.map((ref) => ({ ...ref, namespace })) : state.draft;
        const entrance = { gateways: options.gateway, ingressClass: options.ingressClass };
        report(state, convertAll(state.snapshot, wanted, options.to, entrance), options);
      }),
    );
  withExamples(command, [
    ['signalbox convert -f ingress.yaml --to gateway-api --gateway infra/public', 'An Ingress as an HTTPRoute'],
    ['signalbox convert virtualservice/reviews -n shop --to gateway-api --design', 'A live object as a RouteDesign'],
  ]);
}

function parseRef(text: string, earlier: readonly ObjectRef[] = []): ObjectRef[] {
  const [word = '', name] = text.split('/');
  const type = KINDS.get(word.toLowerCase());
  if (!type || !name)
    throw new InvalidArgumentError(`Write KIND/NAME, where KIND is ${listed([...KINDS.keys()], 'or')}.`);
  return [...earlier, { apiVersion: type.apiVersion, kind: type.kind, name }];
}

function report(state: State, conversions: readonly Conversion[], options: ConvertOptions): void {
  const manifests = conversions.flatMap(({ designs, objects }) => (options.design ? designs : objects));
  if (options.output === 'yaml') printText(toYamlDocuments(manifests));
  else printAbout(state, options, () => presentConversions(conversions));
  for (const { original, notCarriedOver } of conversions.filter((one) => one.notCarriedOver.length > 0)) {
    printNote(`Not carried over from ${describeObject(original)}:`);
    for (const { field, reason } of notCarriedOver) printNote(`  ${formatPath(field.path)}: ${reason}`);
  }
  const findings = conversions.flatMap((conversion) => conversion.findings);
  noteFindings(findings);
  process.exitCode = exitCodeFor(findings);
}
