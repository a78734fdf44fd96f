import type { Field } from '../../../../common/field.ts';
import { capitalised } from '../../../../common/text.ts';
import { parseDuration } from '../duration.ts';
import { quoted } from '../wording.ts';
import { type Complain, type Setting, setting, type Timers } from './entries.ts';

export const MIN_HOLD_SECONDS = 3;
const MAX_CONNECT_SECONDS = 65_535;

export function readTimers(neighbor: Field, name: string, complain: Complain): Timers {
  const hold = readDuration(neighbor.at('holdTime'), complain);
  const keepalive = readDuration(neighbor.at('keepaliveTime'), complain);
  const connect = readDuration(neighbor.at('connectTime'), complain);
  const refuse = ({ field }: Setting<number>, fault: string): void =>
    complain(
      'bgp/invalid-timers',
      field,
      `${capitalised(name)} has ${field.path.at(-1)} ${quoted(field.value)}${fault}.`,
    );

  if (hold.field.exists && !keepalive.field.exists) refuse(hold, ' but no keepaliveTime. Set both or neither');
  if (keepalive.field.exists && !hold.field.exists) refuse(keepalive, ' but no holdTime. Set both or neither');
  const holdSeconds = Math.trunc(hold.value ?? 0);
  if (holdSeconds !== 0 && holdSeconds < MIN_HOLD_SECONDS)
    refuse(hold, `, but it must be 0 or at least ${MIN_HOLD_SECONDS}s`);
  else if (hold.value !== undefined && keepalive.value !== undefined && keepalive.value > hold.value) {
    refuse(keepalive, `, which is longer than its holdTime of ${quoted(hold.field.value)}`);
  }
  if (connect.value !== undefined && !isConnectTime(connect.value)) {
    refuse(connect, `, but it must be 1 to ${MAX_CONNECT_SECONDS} whole seconds`);
  }
  return { holdTime: cutToSeconds(hold), keepaliveTime: cutToSeconds(keepalive), connectTime: cutToSeconds(connect) };
}

function readDuration(field: Field, complain: Complain): Setting<number> {
  const text = field.text();
  const seconds = text === undefined ? undefined : parseDuration(text);
  if (text !== undefined && seconds === undefined) {
    complain(
      'bgp/invalid-timers',
      field,
      `${field.path.at(-1)} ${quoted(text)} is not a duration such as 90s or 1m30s.`,
    );
  }
  return setting(field, seconds);
}

export function isConnectTime(seconds: number): boolean {
  return seconds >= 1 && seconds < MAX_CONNECT_SECONDS + 1 && Math.trunc(seconds * 1000) % 1000 === 0;
}

function cutToSeconds(timer: Setting<number>): Setting<number> {
  return { ...timer, value: timer.value === undefined ? undefined : Math.trunc(timer.value) };
}
