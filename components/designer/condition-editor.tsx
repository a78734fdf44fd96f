import { X } from 'lucide-react';
import type { ReactNode } from 'react';
import { Button, IconButton } from '@/components/ui/button';
import { Input, Select } from '@/components/ui/fields';
import { type Editing, useChoices } from './choices';
import {
  BLANK_CONDITION,
  type Joiner,
  joined,
  joinerOf,
  type Leaf,
  negatedIf,
  readLeaf,
  type Test,
  unwrap,
  writeLeaf,
} from './conditions';
import type { Condition } from './design';

interface Props extends Editing<Condition, Condition | undefined> {
  /** The group that this is a member of, and the way to add a member after it. */
  readonly parent?: { readonly joiner: Joiner; readonly addSibling: () => void };
}

export function ConditionEditor(props: Props): ReactNode {
  const joiner = joinerOf(unwrap(props.value).inner);
  return joiner ? <GroupEditor {...props} joiner={joiner} /> : <LeafEditor {...props} />;
}

const GROUPS = [
  { value: 'all', label: 'All of (AND)' },
  { value: 'any', label: 'Any of (OR)' },
  { value: 'not all', label: 'Not all of' },
  { value: 'not any', label: 'None of' },
];

function GroupEditor({ value, onChange, parent, joiner }: Props & { joiner: Joiner }): ReactNode {
  const { inner, isNegated } = unwrap(value);
  const members = inner[joiner] ?? [];
  const setMembers = (next: Condition[]): void => {
    const group = joined(joiner, next);
    onChange(group && negatedIf(isNegated, group));
  };
  return (
    <fieldset
      aria-label="Group of conditions"
      className="flex min-w-0 flex-col gap-1.5 border-line-strong border-l-2 pl-2"
    >
      <div className="flex items-center gap-1">
        <Select<string>
          aria-label="How the conditions combine"
          value={isNegated ? `not ${joiner}` : joiner}
          choices={GROUPS}
          onChange={(next) => onChange(negatedIf(next.startsWith('not '), { [next.replace('not ', '')]: members }))}
        />
        <span className="grow" />
        <Extend value={value} onChange={onChange} parent={parent} own={isNegated ? undefined : joiner} what="group" />
      </div>
      {members.map((member, index) => (
        <ConditionEditor
          // biome-ignore lint/suspicious/noArrayIndexKey: a condition has no identity but its place
          key={index}
          value={member}
          onChange={(next) => setMembers(next ? members.with(index, next) : members.toSpliced(index, 1))}
          parent={{ joiner, addSibling: () => setMembers(members.toSpliced(index + 1, 0, BLANK_CONDITION)) }}
        />
      ))}
    </fieldset>
  );
}

const TEST_WORDS: Readonly<Record<Test, readonly [string, string]>> = {
  exact: ['is', 'is not'],
  prefix: ['starts with', 'does not start with'],
  regex: ['matches', 'does not match'],
  present: ['is present', 'is absent'],
};

const METHODS = ['GET', 'HEAD', 'POST', 'PUT', 'PATCH', 'DELETE', 'OPTIONS'];

function LeafEditor({ value, onChange, parent }: Props): ReactNode {
  const { supports } = useChoices();
  const { inner, isNegated } = unwrap(value);
  const leaf = readLeaf(inner);
  const { subject } = leaf;
  const isNamed = subject === 'header' || subject === 'query';
  const change = (changes: Partial<Leaf>, negated = isNegated): void =>
    onChange(negatedIf(negated, writeLeaf({ ...leaf, ...changes })));

  const tests = (Object.keys(TEST_WORDS) as Test[]).filter(
    (test) => isNamed || (subject === 'path' ? test !== 'present' : test === 'exact'),
  );
  const testChoices = tests.flatMap((test) => {
    const disabled = test !== 'exact' && !(subject === 'path' && test === 'prefix') && !supports(`${subject}.${test}`);
    const [plain, negated] = TEST_WORDS[test];
    return [
      { value: test, label: plain, disabled },
      { value: `not ${test}`, label: negated, disabled },
    ];
  });
  return (
    <fieldset aria-label="Condition" className="flex min-w-0 items-center gap-1">
      <Select
        aria-label="What to test"
        className="w-22 shrink-0"
        value={subject}
        onChange={(next) => change({ subject: next })}
        choices={(['header', 'query', 'method', 'path'] as const).map((each) => ({
          value: each,
          label: each,
          disabled: each !== 'path' && !supports(each),
        }))}
      />
      {isNamed && (
        <Input
          mono
          aria-label="Name"
          placeholder="name"
          className="w-12 grow"
          value={leaf.name}
          onChange={(name) => change({ name })}
        />
      )}
      <Select<string>
        aria-label="Test"
        className={leaf.test === 'exact' && !isNegated ? 'w-13 shrink-0' : 'w-26 shrink-0'}
        value={isNegated ? `not ${leaf.test}` : leaf.test}
        choices={testChoices}
        onChange={(next) => change({ test: next.replace('not ', '') as Test }, next.startsWith('not '))}
      />
      {leaf.test !== 'present' && (
        <Input
          mono
          aria-label="Value"
          placeholder="value"
          className="w-12 grow"
          value={leaf.value}
          suggestions={subject === 'method' ? METHODS : undefined}
          onChange={(next) => change({ value: next })}
        />
      )}
      <Extend value={value} onChange={onChange} parent={parent} what="condition" />
    </fieldset>
  );
}

/** "and" and "or" add a condition beside this one, making a group where there is none of that kind. */
function Extend({ value, onChange, parent, own, what }: Props & { own?: Joiner; what: string }): ReactNode {
  const extend = (joiner: Joiner): void => {
    if (joiner === own) onChange({ [joiner]: [...(unwrap(value).inner[joiner] ?? []), BLANK_CONDITION] });
    else if (joiner === parent?.joiner) parent.addSibling();
    else onChange({ [joiner]: [value, BLANK_CONDITION] });
  };
  return (
    <span className="flex shrink-0 items-center">
      <Button
        small
        variant="quiet"
        className="px-1!"
        title={`Add a condition that must hold as well as this ${what}`}
        onClick={() => extend('all')}
      >
        +and
      </Button>
      <Button
        small
        variant="quiet"
        className="px-1!"
        title={`Add an alternative to this ${what}`}
        onClick={() => extend('any')}
      >
        +or
      </Button>
      <IconButton label={`Remove this ${what}`} icon={X} onClick={() => onChange(undefined)} />
    </span>
  );
}
