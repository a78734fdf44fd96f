import { CronExpressionParser } from 'cron-parser';

/** A PingSource's schedule, reduced to plain lists of values. */
export interface Schedule {
  /** Six fields, seconds first. */
  readonly expression: string;
  readonly timezone: string;
}

export type ReadSchedule =
  { readonly schedule: Schedule } | { readonly fault: string; readonly in: 'schedule' | 'timezone' };

interface CronField {
  readonly label: string;
  readonly min: number;
  readonly max: number;
  readonly names?: readonly string[];
}

const FIELDS: readonly CronField[] = [
  { label: 'second', min: 0, max: 59 },
  { label: 'minute', min: 0, max: 59 },
  { label: 'hour', min: 0, max: 23 },
  { label: 'day of the month', min: 1, max: 31 },
  { label: 'month', min: 1, max: 12, names: 'jan feb mar apr may jun jul aug sep oct nov dec'.split(' ') },
  { label: 'weekday', min: 0, max: 6, names: 'sun mon tue wed thu fri sat'.split(' ') },
];

const NAMED_SCHEDULES: ReadonlyMap<string, string> = new Map([
  ['', '* * * * *'],
  ['@yearly', '0 0 1 1 *'],
  ['@annually', '0 0 1 1 *'],
  ['@monthly', '0 0 1 * *'],
  ['@weekly', '0 0 * * 0'],
  ['@daily', '0 0 * * *'],
  ['@midnight', '0 0 * * *'],
  ['@hourly', '0 * * * *'],
]);

/** JavaScript also knows such abbreviations as PST, which the time zone database does not. */
const THREE_LETTER_ZONES = new Set('CET EET EST GMT HST MET MST PRC ROC ROK UCT UTC WET'.split(' '));

class CronFault extends Error {}

/** By Knative's rules. cron-parser only does the calendar, as it accepts what Knative refuses: `L`, `#`, weekday 7. */
export function readSchedule(text: string, timezone: string): ReadSchedule {
  const prefix = timezone === '' ? /^(?:CRON_)?TZ=(\S*) +/.exec(text) : null;
  const zone = prefix?.[1] ?? timezone;
  // The adapter's own zone, which is UTC in Knative's image.
  const isDefaultZone = zone === '' || zone === 'Local';
  if (!isDefaultZone && !isTimezone(zone)) {
    return { fault: `"${zone}" is not an IANA time zone such as Europe/Paris`, in: prefix ? 'schedule' : 'timezone' };
  }
  try {
    const expression = expand(text.slice(prefix?.[0].length ?? 0));
    return { schedule: { expression, timezone: isDefaultZone ? 'UTC' : zone } };
  } catch (error) {
    if (error instanceof CronFault) return { fault: error.message, in: 'schedule' };
    throw error;
  }
}

/** Fewer than asked for if the day never comes, as with 30 February. */
export function nextRuns({ expression, timezone }: Schedule, now: Date, count: number): Date[] {
  try {
    const runs = CronExpressionParser.parse(expression, { currentDate: now, tz: timezone });
    return runs.take(count).map((run) => run.toDate());
  } catch {
    return [];
  }
}

const LONGEST_MONTHS = [31, 29, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31];

/** False for a valid schedule whose time never comes, such as 30 February. */
export function everRuns({ expression }: Schedule): boolean {
  const [second, minute, hour, day, month = '', weekday] = expression.split(' ');
  const valuesIn = (text = ''): number[] => (text === '*' ? [1] : text.split(',').filter(Boolean).map(Number));
  if ([second, minute, hour, month].some((text) => valuesIn(text).length === 0)) return false;
  const longest = Math.max(...valuesIn(month).map((number) => LONGEST_MONTHS[number - 1] ?? 0));
  const [dayComes, weekdayComes] = [valuesIn(day).some((number) => number <= longest), valuesIn(weekday).length > 0];
  return day === '*' || weekday === '*' ? dayComes && weekdayComes : dayComes || weekdayComes;
}

function expand(text: string): string {
  const fields = (NAMED_SCHEDULES.get(text) ?? text).trim().split(/\s+/).filter(Boolean);
  if (text.includes('@every')) throw new CronFault('@every is not supported: write cron fields, such as */5 * * * *');
  if (fields[0]?.startsWith('@')) throw new CronFault(`${fields[0]} is not a name such as @hourly or @daily`);
  if (fields.length !== 5 && fields.length !== 6) {
    throw new CronFault(`it needs 5 fields, or 6 with seconds first, and has ${fields.length}`);
  }
  const six = fields.length === 5 ? ['0', ...fields] : fields;
  return FIELDS.map((field, index) => expandField(six[index] ?? '', field)).join(' ');
}

function expandField(text: string, field: CronField): string {
  const terms = text.split(',').filter(Boolean);
  const values = new Set(terms.flatMap((term) => valuesOf(term, field)));
  // `*` is kept, since it differs from a full list: if day or weekday is `*`, both must match; otherwise either may.
  return terms.some((term) => /^[*?](\/1)?$/.test(term)) ? '*' : [...values].join(',') || ',';
}

function valuesOf(term: string, field: CronField): number[] {
  const [, from, to, stepText] = /^([^-/]+)(?:-([^-/]+))?(?:\/(\d+))?$/.exec(term) ?? [];
  if (from === undefined) throw new CronFault(`"${term}" is not a value, range or step for the ${field.label}`);
  const isStar = from === '*' || from === '?';
  const first = isStar ? field.min : numberIn(from, field);
  const openEnd = isStar || stepText !== undefined ? field.max : first;
  const last = to === undefined || isStar ? openEnd : numberIn(to, field);
  const step = Number(stepText ?? 1);
  if (first > last) throw new CronFault(`the ${field.label} range "${term}" runs backwards`);
  if (step === 0) throw new CronFault(`the step in "${term}" is zero`);
  return Array.from({ length: Math.floor((last - first) / step) + 1 }, (_, index) => first + index * step);
}

function numberIn(text: string, { label, min, max, names = [] }: CronField): number {
  const named = names.indexOf(text.toLowerCase());
  if (named >= 0) return min + named;
  if (/^\+?\d+$/.test(text) && Number(text) >= min && Number(text) <= max) return Number(text);
  throw new CronFault(`the ${label} must be from ${min} to ${max}, not "${text}"`);
}

/** Go reads a file of that name, so case matters to Knative, though not to `Intl`. */
function isTimezone(name: string): boolean {
  if (/^\w{3}$/.test(name)) return THREE_LETTER_ZONES.has(name);
  if (!name.split('/').every((part) => /^[A-Z]/.test(part))) return false;
  try {
    const canonical = new Intl.DateTimeFormat('en', { timeZone: name }).resolvedOptions().timeZone;
    return canonical === name || canonical.toLowerCase() !== name.toLowerCase();
  } catch {
    return false;
  }
}
