import { expect, test } from 'vitest';
import { suggest } from './completion.ts';
import { createProgram } from './program.ts';
import { commandsOf, fullName } from './testing.ts';

const program = createProgram();
const contexts = async (kubeconfig) => (kubeconfig ? [`in-${kubeconfig}`] : ['prod', 'staging']);
const after = async (line: string) => (await suggest(program, line.split(' '), contexts)).map(({ word }) => word);

test.each([
  ['che', ['check']],
  ['bgp con', ['config', 'conflicts']],
  ['bgp --di', ['--dir']],
  ['bgp config node-a1 --sou', ['--sources']],
  ['check -o ', ['text', 'json', 'yaml', 'sarif']],
  ['check --output=s', ['--output=sarif']],
  ['check --dir bgp --no-c', ['--no-cluster']],
  ['diff --fail-on error,ou', ['error,outage']],
  ['diff --fail-on=ou', ['--fail-on=outage']],
  ['check --ignore dns/*,route/redirect-l', ['dns/*,route/redirect-loop']],
  ['serve --context ', ['prod', 'staging']],
  ['serve --kubeconfig other --context ', ['in-other']],
  ['serve --kubeconfig=other --context ', ['in-other']],
  ['completion ', ['bash', 'zsh', 'fish']],
])('"%s" becomes %j', async (line, words) => {
  expect(await after(line)).toEqual(words);
});

test.each(['check ', 'check -f ', 'plan --merge ', 'bgp --dir ', 'plan -f che'])(
  '"%s" is left to files',
  async (line) => {
    expect(await after(line)).toEqual([]);
  },
);

test('every command is offered, with all of its options', async () => {
  for (const command of commandsOf(program)) {
    const line = fullName(command).replace('signalbox ', '');
    const flags = command.options.filter(({ hidden }) => !hidden).map(({ long }) => long);

    expect(await after(line)).toContain(command.name());
    expect(await after(`${line} --`)).toEqual(expect.arrayContaining(flags));
  }
});
