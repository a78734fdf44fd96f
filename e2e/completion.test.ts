// Types into real shells, on the terminal that zsh's zpty module gives them.
import { execFileSync } from 'node:child_process';
import { readFileSync, symlinkSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { lacks, PROJECT_ROOT, program } from './support/programs.ts';
import { tempFolder } from './support/signalbox.ts';

const SHELLS = {
  bash: ['bash --norc', 'eval "$(signalbox completion bash)"'],
  zsh: ['zsh -f', 'autoload compinit; compinit -uD; eval "$(signalbox completion zsh)"'],
  fish: ['fish --no-config', 'signalbox completion fish | source'],
};

const TYPED = {
  'che\t--output=sa\tmani\t': 'check --output=sarif manifest.yaml',
  'bgp --cont\tarn:aws:p\t': 'bgp --context arn:aws:prod',
};

// Ctrl-A goes to the start of the line, so that what was completed is written down and not run.
const TYPIST = `
zmodload zsh/zpty
zpty shell $1
zpty -w shell $2
for keys in \${@:3}; do zpty -wn shell "signalbox $keys"$'\\C-a'"echo >>lines "$'\\r'; done
zpty -wn shell $'exit\\r'
zpty -r shell >/dev/null || true`;

describe.skipIf(lacks('Shell completion', 'zsh', 'fish'))('shell completion', () => {
  test.each(Object.entries(SHELLS))('%s completes commands, options, values and files', (_, [shell, setUp]) => {
    const cwd = tempFolder({
      'manifest.yaml': '',
      config: 'contexts: [{name: "arn:aws:prod", context: {cluster: a}}]',
    });
    symlinkSync(join(PROJECT_ROOT, 'bin/signalbox.js'), join(cwd, 'signalbox'));
    const env = { PATH: [cwd, process.env.PATH].join(delimiter), HOME: cwd, KUBECONFIG: 'config', TERM: 'dumb' };

    const args = ['-fc', TYPIST, 'typist', shell, setUp, ...Object.keys(TYPED)];
    execFileSync(program('zsh'), args, { cwd, env, timeout: 60_000 });

    expect(readFileSync(join(cwd, 'lines'), 'utf8')).toBe(
      Object.values(TYPED)
        .map((line) => `signalbox ${line}\n`)
        .join(''),
    );
  });
});
