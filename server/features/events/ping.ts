import { Field } from '../../../common/field.ts';
import { isRecord, type KubeObject } from '../../../common/object.ts';
import { type ReadSchedule, readSchedule } from './schedule.ts';

export interface PayloadFault {
  readonly field: Field;
  /** A clause. */
  readonly text: string;
}

export function scheduleOf(ping: KubeObject): ReadSchedule {
  const [schedule, timezone] = ['schedule', 'timezone'].map((key) => {
    const field = Field.of(ping, 'spec', key);
    return field.text() ?? (field.exists ? JSON.stringify(field.value) : '');
  });
  return readSchedule(schedule ?? '', timezone ?? '');
}

export function payloadFaultOf(ping: KubeObject): PayloadFault | undefined {
  const spec = Field.of(ping, 'spec');
  const [plain, encoded] = [spec.at('data'), spec.at('dataBase64')];
  const notText = [plain, encoded].find((field) => field.exists && field.text() === undefined);
  if (notText) return { field: notText, text: `${notText.path.at(-1)} must be a string, so put it in quotes` };
  if (plain.text() && encoded.text()) return { field: encoded, text: 'it has both data and dataBase64' };

  const base64 = encoded.text()?.replace(/[\r\n]/g, '');
  if (base64 && (base64.length % 4 !== 0 || !/^[A-Za-z0-9+/]+={0,2}$/.test(base64))) {
    return { field: encoded, text: 'dataBase64 is not standard base64 with padding' };
  }
  const payload = base64 ? Buffer.from(base64, 'base64').toString() : plain.text();
  if (!payload || spec.at('contentType').text() !== 'application/json' || isJsonObject(payload)) return undefined;
  return { field: base64 ? encoded : plain, text: 'with application/json it must be a JSON object, such as {"n": 1}' };
}

function isJsonObject(text: string): boolean {
  try {
    return isRecord(JSON.parse(text));
  } catch {
    return false;
  }
}
