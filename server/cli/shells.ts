import type { Suggestion } from './completion.ts';

interface Shell {
  /** It asks the program at each Tab, so a saved copy also serves later releases. */
  readonly script: string;
  /** A suggestion as the script reads it. */
  readonly line: (suggestion: Suggestion) => string;
}

const BASH = `_signalbox() {
  local line=\${COMP_LINE:0:COMP_POINT} words word
  read -ra words <<< "$line"
  [[ $line == *' ' ]] && words+=('')
  # Bash replaces only what follows the word's last "=" or ":", which it gives as $2.
  local kept=\${words[\${#words[@]}-1]%"$2"}
  COMPREPLY=()
  while IFS= read -r word; do
    COMPREPLY+=("\${word#"$kept"}")
  done < <(signalbox completion bash -- "\${words[@]:1}" 2>/dev/null)
}
complete -o default -F _signalbox signalbox
`;

const ZSH = `#compdef signalbox
_signalbox() {
  local -a found=(\${(f)"$(signalbox completion zsh -- "\${(@Q)words[2,CURRENT]}" 2>/dev/null)"})
  if (( $#found )); then
    _describe signalbox found
  else
    compset -P '--*='
    _files
  fi
}
# The first is for a file in $fpath, and the second for "source".
if [[ $funcstack[1] == _signalbox ]]; then _signalbox; else compdef _signalbox signalbox; fi
`;

const FISH = `function __signalbox_suggest
  set -l words (commandline -opc)
  set -l typed (commandline -ct)
  set -g __signalbox_found (signalbox completion fish -- $words[2..] "$typed" 2>/dev/null)
  set -q __signalbox_found[1]
end
complete -c signalbox -n __signalbox_suggest -f -a '$__signalbox_found'
`;

export const SHELLS = {
  bash: { script: BASH, line: ({ word }) => word },
  zsh: {
    script: ZSH,
    line: ({ word, description }) => [word.replace(/[\\:]/g, '\\$&'), description].filter(Boolean).join(':'),
  },
  fish: { script: FISH, line: ({ word, description }) => [word, description].filter(Boolean).join('\t') },
} as const satisfies Record<string, Shell>;
