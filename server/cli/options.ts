import { readFileSync } from 'node:fs';
import { type Command, InvalidArgumentError, Option } from 'commander';
import { didYouMean } from '../../common/text.ts';
import { CATALOGUE } from '../changes/findings.ts';
import { withoutNulls } from '../changes/input.ts';
import { type Settings, settingsSchema } from '../model/snapshot/settings.ts';
import { addRepositoryOptions, type RepositoryFlags } from './repository-options.ts';

export interface SettingsOptions extends Omit<Settings, 'clusterDNS'> {
  readonly clusterDns?: readonly string[];
}

export interface SourceOptions extends SettingsOptions, RepositoryFlags {
  readonly dir?: string;
  readonly partial?: boolean;
  readonly exclude?: readonly string[];
  /** False with `--no-cluster`. */
  readonly cluster?: boolean;
  readonly kubeconfig?: string;
  readonly context?: string;
  readonly namespace?: string;
}

export interface DraftOptions {
  readonly filename?: readonly string[];
  readonly kustomize?: readonly string[];
  readonly merge?: boolean;
  readonly delete?: readonly string[];
}

export interface OutputOptions {
  readonly output: 'text' | 'json' | 'yaml';
}

export type ViewOptions = SourceOptions & DraftOptions & OutputOptions;

/** A command that asks about a cluster or folder, with an optional draft, and prints the answer. */
export function viewCommand(
  parent: Command,
  usage: string,
  { formats = ['text', 'json', 'yaml'], isDefault = false } = {},
): Command {
  return addSourceOptions(addDraftOptions(parent.command(usage, { isDefault }).addOption(outputOption(formats))));
}

export function outputOption(formats: readonly string[]): Option {
  return new Option('-o, --output <format>', 'how to print the answer').choices(formats).default(formats[0]);
}

export function excludeOption(): Option {
  const description = "leave files or folders out, by a pattern in gitignore's syntax; repeatable";
  return new Option('--exclude <glob>', description).argParser<string[]>(repeatable);
}

export function addSourceOptions(command: Command): Command {
  command
    .optionsGroup('Cluster or folder:')
    .addOption(new Option('--dir <folder>', 'use a folder of manifests').conflicts(['kubeconfig', 'context']))
    .option('--partial', 'the files are only part of a cluster: what they lack is unknown, not missing')
    .addOption(excludeOption())
    .option('--kubeconfig <file>', 'by default $KUBECONFIG, then ~/.kube/config, then in-cluster credentials')
    .option('--context <name>', 'the kubeconfig context to use')
    .option('-n, --namespace <name>', 'the namespace of objects that name none');
  return addSettingsOptions(addRepositoryOptions(command));
}

export function addSettingsOptions(command: Command): Command {
  return command
    .optionsGroup('Facts that override what is discovered:')
    .option('--knative-namespace <name>', "the namespace of Knative's ConfigMaps")
    .option('--net-istio-version <version>', 'the version of net-istio to predict for')
    .option('--always-block <cidrs>', "frr-k8s's always-block ranges, separated by commas", commaSeparated)
    .option('--cluster-dns <ips>', "the kubelet's clusterDNS, separated by commas", commaSeparated)
    .option('--cluster-domain <domain>', "the kubelet's clusterDomain")
    .option('--resolv-conf <file>', "a copy of the nodes' resolv.conf", fileText)
    .addOption(new Option('--dns-limits <limits>', 'limits on DNS search paths').choices(['EXPANDED', 'LEGACY']))
    .optionsGroup('Options:')
    .option('--ignore <codes>', 'silence findings by code or area/*, separated by commas; repeatable', moreCodes);
}

export function addDraftOptions(command: Command): Command {
  return command
    .optionsGroup('Draft:')
    .option('-f, --filename <path>', 'a file or folder of manifests, or - for stdin; repeatable', repeatable)
    .option('-k, --kustomize <folder>', 'a kustomization, rendered through kubectl', repeatable)
    .option('--merge', "merge into the cluster's objects as kubectl apply does, instead of replacing them")
    .option('--delete <path>', 'a file or folder whose objects the draft deletes; repeatable', repeatable)
    .optionsGroup('Options:');
}

/** Each example is a command line and what it does. */
export function withExamples(command: Command, examples: readonly (readonly [string, string])[]): Command {
  const lines = examples.map(([line, purpose]) => `  # ${purpose}\n  ${line}`);
  return command.addHelpText('after', `\nExamples:\n${lines.join('\n\n')}`);
}

export function settingsFrom(options: SettingsOptions): Settings {
  // Commander turns --cluster-dns into `clusterDns`. `strip` drops the options that are not settings.
  return withoutNulls(settingsSchema.strip().parse({ ...options, clusterDNS: options.clusterDns }));
}

export function repeatable(value: string, earlier: readonly string[] = []): string[] {
  return [...earlier, value];
}

function moreCodes(value: string, earlier: readonly string[] = []): string[] {
  const codes = commaSeparated(value);
  // An unknown code may belong to another release, so only a likely misspelling is refused.
  for (const code of codes.filter((given) => !(given in CATALOGUE) && !given.endsWith('/*'))) {
    const hint = didYouMean(code, Object.keys(CATALOGUE));
    if (hint) throw new InvalidArgumentError(`No finding has the code "${code}".${hint}`);
  }
  return [...earlier, ...codes];
}

export function commaSeparated(value: string): string[] {
  return value
    .split(',')
    .map((item) => item.trim())
    .filter(Boolean);
}

function fileText(path: string): string {
  try {
    return readFileSync(path, 'utf8');
  } catch (error) {
    throw new InvalidArgumentError(`It cannot be read (${(error as NodeJS.ErrnoException).code}).`);
  }
}
