import { Plus } from 'lucide-react';
import type { ReactNode } from 'react';
import type { FindingFieldsFragment } from '@/client/generated/graphql';
import { Button } from '@/components/ui/button';

import { type Editing, useChoices } from './choices';
import type { Design, Rule } from './design';
import { EntryEditor } from './entry-editor';
import { RuleEditor } from './rule-editor';

interface Props extends Editing<Design> {
  readonly isStored: boolean;
  /** Those on the design itself, whose paths lead to its rules. */
  readonly findings: readonly FindingFieldsFragment[];
}

export function DesignForm({ value: design, onChange, isStored, findings }: Props): ReactNode {
  const { target } = useChoices();
  const rules = design.spec.rules ?? [];
  const setRules = (next: Rule[]): void => onChange({ ...design, spec: { ...design.spec, rules: next } });
  const mover = (rule: Rule, from: number, to: number): (() => void) | undefined =>
    rules[to] && (() => setRules(rules.toSpliced(from, 1).toSpliced(to, 0, rule)));
  const last = rules.at(-1);
  const endsInCatchAll = last && !last.path && !last.when && Boolean(last.to?.length ?? last.redirect);
  return (
    <div className="relative h-full overflow-y-auto">
      <EntryEditor value={design} onChange={onChange} isStored={isStored} />
      <p className="px-3 pt-3 text-muted text-xs">
        <strong className="font-medium text-ink">The first rule that matches wins.</strong>{' '}
        {target?.prefixMeaning === 'segments'
          ? 'A prefix is whole segments here: /app does not take /apps.'
          : 'A prefix is characters here: /app also takes /apps.'}
      </p>
      <ol aria-label="Rules" className="divide-y border-b">
        {rules.map((rule, index) => (
          <RuleEditor
            // biome-ignore lint/suspicious/noArrayIndexKey: a rule has no identity but its place
            key={index}
            number={index + 1}
            value={rule}
            findings={findings.filter(({ path }) => path.startsWith(`spec.rules[${index}]`))}
            onChange={(next) => setRules(rules.with(index, next))}
            onMoveUp={mover(rule, index, index - 1)}
            onMoveDown={mover(rule, index, index + 1)}
            onRemove={() => setRules(rules.toSpliced(index, 1))}
          />
        ))}
      </ol>
      <div className="flex items-center gap-3 p-3">
        {/* Above a catch-all, since below it a rule could never match. */}
        <Button
          icon={Plus}
          onClick={() => setRules(rules.toSpliced(endsInCatchAll ? -1 : rules.length, 0, { to: [] }))}
        >
          Add a rule
        </Button>
        {!endsInCatchAll && <span className="text-muted text-xs">There is no catch-all rule.</span>}
      </div>
    </div>
  );
}
