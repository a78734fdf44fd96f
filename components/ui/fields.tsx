import clsx from 'clsx';
import { ChevronDown, Search } from 'lucide-react';
import { type ComponentProps, type ReactNode, useId, useState } from 'react';

const CONTROL =
  'min-w-0 rounded-md border border-line-strong bg-surface px-2 placeholder:text-muted focus-visible:-outline-offset-1 disabled:opacity-50 aria-invalid:border-error';

type Controlled<Element extends 'input' | 'textarea' | 'select', Value = string> = Omit<
  ComponentProps<Element>,
  'value' | 'onChange'
> & {
  readonly value: Value;
  readonly onChange: (value: Value) => void;
};

interface InputProps extends Controlled<'input'> {
  readonly mono?: boolean;
  readonly suggestions?: readonly string[];
}

/**
 * Shows what is typed until Enter or the focus leaves, so the value may live where it updates late (the URL) or comes back
 * tidied (a number, a list) without moving the cursor.
 */
export function Input({
  value,
  onChange,
  mono,
  suggestions,
  className,
  onBlur,
  onKeyDown,
  ...props
}: InputProps): ReactNode {
  const [typed, setTyped] = useState<string>();
  const listId = useId();
  return (
    <>
      <input
        value={typed ?? value}
        onChange={({ target }) => {
          setTyped(target.value);
          onChange(target.value);
        }}
        onBlur={(event) => {
          setTyped(undefined);
          onBlur?.(event);
        }}
        onKeyDown={(event) => {
          if (event.key === 'Enter') setTyped(undefined);
          onKeyDown?.(event);
        }}
        list={suggestions && listId}
        autoComplete="off"
        spellCheck={false}
        className={clsx(CONTROL, 'h-8', mono && 'font-mono text-xs', className)}
        {...props}
      />
      {suggestions && (
        <datalist id={listId}>
          {[...new Set(suggestions)].map((suggestion) => (
            <option key={suggestion} value={suggestion} />
          ))}
        </datalist>
      )}
    </>
  );
}

export function SearchInput({ label, className, ...props }: InputProps & { label: string }): ReactNode {
  return (
    <span className={clsx('relative inline-flex', className ?? 'w-64')}>
      <Search aria-hidden className="pointer-events-none absolute top-2 left-2 size-4 text-muted" />
      <Input type="search" aria-label={label} placeholder={label} className="w-full pl-8" {...props} />
    </span>
  );
}

export function TextArea({ value, onChange, className, ...props }: Controlled<'textarea'>): ReactNode {
  return (
    <textarea
      value={value}
      onChange={({ target }) => onChange(target.value)}
      spellCheck={false}
      className={clsx(CONTROL, 'py-1.5 font-mono text-xs', className)}
      {...props}
    />
  );
}

export interface Choice<Value extends string = string> {
  readonly value: Value;
  readonly label: string;
  readonly disabled?: boolean;
}

/** Give it `choices`, or `<option>` children. */
export function Select<Value extends string>({
  value,
  onChange,
  choices,
  className,
  children,
  ...props
}: Controlled<'select', Value> & { choices?: readonly (Choice<NoInfer<Value>> | NoInfer<Value>)[] }): ReactNode {
  return (
    <span className={clsx('relative inline-flex min-w-0', className)}>
      <select
        value={value}
        onChange={({ target }) => onChange(target.value as Value)}
        className={clsx(CONTROL, 'h-8 w-full appearance-none truncate pr-7')}
        {...props}
      >
        {choices
          ?.map((choice): Choice => (typeof choice === 'string' ? { value: choice, label: choice } : choice))
          .map((choice) => (
            <option key={choice.value} value={choice.value} disabled={choice.disabled}>
              {choice.label}
            </option>
          ))}
        {children}
      </select>
      <ChevronDown
        aria-hidden
        className="pointer-events-none absolute top-1/2 right-2 size-3.5 -translate-y-1/2 text-muted"
      />
    </span>
  );
}

export function Checkbox({
  checked,
  onChange,
  children,
}: {
  checked: boolean;
  onChange: (checked: boolean) => void;
  children: ReactNode;
}): ReactNode {
  return (
    <label className="inline-flex items-center gap-2">
      <input
        type="checkbox"
        checked={checked}
        onChange={({ target }) => onChange(target.checked)}
        className="size-3.5 shrink-0 accent-accent"
      />
      <span>{children}</span>
    </label>
  );
}

/** A label above one control. */
export function Labelled({
  label,
  hint,
  className,
  children,
}: {
  label: string;
  hint?: ReactNode;
  className?: string;
  children: ReactNode;
}): ReactNode {
  return (
    <div className={clsx('flex min-w-0 flex-col gap-1', className)}>
      {/* biome-ignore lint/a11y/noLabelWithoutControl: the control is the child */}
      <label className="flex flex-col gap-1">
        <span className="font-medium text-muted text-xs">{label}</span>
        {children}
      </label>
      {hint && <p className="text-muted text-xs">{hint}</p>}
    </div>
  );
}
