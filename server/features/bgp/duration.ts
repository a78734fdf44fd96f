const SECONDS_PER_UNIT: Readonly<Record<string, number>> = {
  ns: 1e-9,
  us: 1e-6,
  µs: 1e-6,
  μs: 1e-6,
  ms: 1e-3,
  s: 1,
  m: 60,
  h: 3600,
};

const TERM = /(\d+(?:\.\d*)?|\.\d+)(ns|us|µs|μs|ms|s|m|h)/gy;

/** Go counts nanoseconds in 63 bits. */
const MAX_SECONDS = 2 ** 63 / 1e9;

/** A Go duration such as `1m30s`, in seconds. The npm parsers take other units, and text that Go refuses. */
export function parseDuration(text: string): number | undefined {
  const unsigned = text.replace(/^[+-]/, '');
  if (unsigned === '0') return 0;
  const terms = [...unsigned.matchAll(TERM)];
  if (terms.length === 0 || terms.map(([term]) => term).join('') !== unsigned) return undefined;
  const sum = terms.reduce((total, [, amount, unit = '']) => total + Number(amount) * (SECONDS_PER_UNIT[unit] ?? 0), 0);
  // Rounding to nanoseconds keeps 0.35m at 21 seconds, where floating point would be cut down to 20.
  const seconds = Math.round(sum * 1e9) / 1e9;
  if (seconds > MAX_SECONDS) return undefined;
  return text.startsWith('-') ? 0 - seconds : seconds;
}
