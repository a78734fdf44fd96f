import clsx from 'clsx';
import { ChevronDown, ChevronUp, type LucideIcon, Plus, X } from 'lucide-react';
import type { ReactNode } from 'react';
import type { FindingFieldsFragment } from '@/client/generated/graphql';
import { SEVERITY_TONE } from '@/components/findings/finding-list';
import { Button, IconButton } from '@/components/ui/button';
import { Input, Select } from '@/components/ui/fields';
import { Menu, type MenuItem } from '@/components/ui/menu';
import { Code, Sentence } from '@/components/ui/text';
import { TONE_TEXT } from '@/components/ui/tone';
import { HeadersEditor, LocationEditor, RedirectEditor } from './action-editors';
import { type Choices, type Editing, useChoices } from './choices';
import { ConditionEditor } from './condition-editor';
import { BLANK_CONDITION, testOf } from './conditions';
import { type PathMatch, type Rule, splitList } from './design';
import { DestinationsEditor } from './destinations-editor';

interface Props extends Editing<Rule> {
  readonly number: number;
  readonly findings: readonly FindingFieldsFragment[];
  readonly onMoveUp: (() => void) | undefined;
  readonly onMoveDown: (() => void) | undefined;
  readonly onRemove: () => void;
}

/** The order in which a rule reads best in YAML. */
const FIELD_ORDER: Rule = { name: undefined, hosts: undefined, path: undefined, when: undefined };

export function RuleEditor({
  value: rule,
  onChange,
  number,
  findings,
  onMoveUp,
  onMoveDown,
  onRemove,
}: Props): ReactNode {
  const choices = useChoices();
  const change = (changes: Rule): void => onChange({ ...FIELD_ORDER, ...rule, ...changes });
  return (
    <li aria-label={`Rule ${number}`} className="flex flex-col gap-1.5 px-3 py-3">
      <div className="flex items-center gap-1">
        <span className="flex w-14 shrink-0 items-center gap-1">
          <span className="flex size-6 items-center justify-center rounded-full bg-sunken font-semibold text-xs">
            {number}
          </span>
          <span className="flex flex-col">
            <MoveButton label={`Move rule ${number} up`} icon={ChevronUp} onMove={onMoveUp} />
            <MoveButton label={`Move rule ${number} down`} icon={ChevronDown} onMove={onMoveDown} />
          </span>
        </span>
        <PathEditor value={rule.path} onChange={(path) => change({ path })} hasCondition={Boolean(rule.when)} />
        {!rule.when && (
          <Button
            small
            variant="quiet"
            icon={Plus}
            disabled={!choices.supports('header')}
            onClick={() => change({ when: BLANK_CONDITION })}
          >
            Condition
          </Button>
        )}
        <Menu
          label={`More for rule ${number}`}
          items={[...additions(rule, choices, change), { label: 'Remove this rule', onSelect: onRemove }]}
        />
      </div>
      {rule.name !== undefined && (
        <Line label="Name" onRemove={() => change({ name: undefined })}>
          <Input aria-label="Rule name" className="grow" value={rule.name} onChange={(name) => change({ name })} />
        </Line>
      )}
      {rule.hosts && (
        <Line label="Only on" onRemove={() => change({ hosts: undefined })}>
          <Input
            mono
            aria-label="Hosts of this rule"
            className="grow"
            value={rule.hosts.join(', ')}
            onChange={(hosts) => change({ hosts: splitList(hosts) })}
          />
        </Line>
      )}
      {rule.when && (
        <Line label="When">
          <ConditionEditor value={rule.when} onChange={(when) => change({ when })} />
        </Line>
      )}
      {rule.kept && (
        <Line label="Then">
          <p className="leading-8">
            <Code>{rule.kept}</Code> <span className="text-muted">is kept as it is</span>
          </p>
        </Line>
      )}
      {rule.redirect && (
        <Line label="Redirect">
          <RedirectEditor value={rule.redirect} onChange={(redirect) => change({ redirect })} />
        </Line>
      )}
      {!rule.kept && (!rule.redirect || rule.to) && (
        <Line label="Send to">
          <DestinationsEditor value={rule.to ?? []} onChange={(to) => change({ to })} />
        </Line>
      )}
      {rule.rewrite && (
        <Line label="Rewrite" onRemove={() => change({ rewrite: undefined })}>
          <LocationEditor value={rule.rewrite} onChange={(rewrite) => change({ rewrite })} />
        </Line>
      )}
      {rule.headers && (
        <Line label="Headers">
          <HeadersEditor value={rule.headers} onChange={(headers) => change({ headers })} />
        </Line>
      )}
      {rule.timeout !== undefined && (
        <Line label="Timeout" onRemove={() => change({ timeout: undefined })}>
          <Input
            mono
            aria-label="Timeout"
            className="w-24"
            value={rule.timeout}
            onChange={(timeout) => change({ timeout })}
          />
        </Line>
      )}
      {findings.map(({ code, path, message, severity }) => (
        <p
          key={`${code} ${path} ${message}`}
          className={clsx('wrap-anywhere pl-15 text-xs', TONE_TEXT[SEVERITY_TONE[severity]])}
        >
          <Sentence>{message}</Sentence>
        </p>
      ))}
    </li>
  );
}

function MoveButton({
  label,
  icon: Icon,
  onMove,
}: {
  label: string;
  icon: LucideIcon;
  onMove: (() => void) | undefined;
}): ReactNode {
  return (
    <button
      type="button"
      aria-label={label}
      title={label}
      disabled={!onMove}
      onClick={onMove}
      className="rounded px-1 text-muted hover:bg-sunken hover:text-ink disabled:opacity-25"
    >
      <Icon aria-hidden className="size-4" />
    </button>
  );
}

/** With `onRemove` it is one row of controls; otherwise its children are rows that remove themselves. */
function Line({ label, onRemove, children }: { label: string; onRemove?: () => void; children: ReactNode }): ReactNode {
  return (
    <div className="flex gap-1">
      <span className="w-14 shrink-0 text-muted text-xs leading-8">{label}</span>
      <div className={clsx('flex min-w-0 grow', onRemove ? 'items-center gap-1' : 'flex-col gap-1.5')}>
        {children}
        {onRemove && <IconButton label={`Remove: ${label}`} icon={X} onClick={onRemove} />}
      </div>
    </div>
  );
}

function PathEditor({
  value,
  onChange,
  hasCondition,
}: Editing<PathMatch | undefined> & { hasCondition: boolean }): ReactNode {
  const { supports } = useChoices();
  const test = value ? testOf(value) : 'prefix';
  const text = value?.[test] ?? '';
  const tests = [
    { value: 'prefix', label: 'Path starts with' },
    { value: 'exact', label: 'Path is', disabled: !supports('path.exact') },
    { value: 'regex', label: 'Path matches', disabled: !supports('path.regex') },
  ] as const;
  return (
    <>
      <Select
        aria-label="Path test"
        className="w-35 shrink-0"
        value={test}
        choices={tests}
        onChange={(next) => onChange({ [next]: text || '/' })}
      />
      <Input
        mono
        aria-label="Path"
        placeholder={hasCondition ? 'any path' : 'every request'}
        className="w-16 grow"
        value={text}
        onChange={(next) => onChange(next || test !== 'prefix' ? { [test]: next } : undefined)}
      />
    </>
  );
}

function additions(rule: Rule, { supports, target }: Choices, change: (changes: Rule) => void): MenuItem[] {
  const offer = (label: string, isOffered: boolean, isSupported: boolean, changes: Rule): MenuItem[] =>
    isOffered
      ? [
          {
            label: isSupported ? label : `${label} (not on ${target?.name})`,
            disabled: !isSupported,
            onSelect: () => change(changes),
          },
        ]
      : [];
  return [
    ...offer('Name this rule', rule.name === undefined, true, { name: '' }),
    ...offer('Limit to some hosts', !rule.hosts, supports('rule.hosts'), { hosts: [] }),
    ...offer(
      'Rewrite the request',
      !rule.rewrite && !rule.redirect,
      supports('rewrite.host') || supports('rewrite.path'),
      { rewrite: {} },
    ),
    ...offer('Change headers', !rule.headers, supports('headers.set'), { headers: {} }),
    ...offer('Set a timeout', rule.timeout === undefined, supports('timeout'), { timeout: '30s' }),
    ...offer('Redirect instead', !rule.redirect, supports('redirect'), {
      redirect: {},
      to: undefined,
      rewrite: undefined,
      kept: undefined,
    }),
    ...offer('Send to a destination instead', Boolean(rule.redirect ?? rule.kept), true, {
      to: [],
      redirect: undefined,
      kept: undefined,
    }),
  ];
}
