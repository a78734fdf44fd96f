import { type FieldPath, formatPath, valueAt } from '../../../common/field.ts';
import { isRecord } from '../../../common/object.ts';
import { isMeantForBgp } from '../../../common/secrets/bgp-spots.ts';
import { isMeantAsSecret } from '../../../common/secrets/secret-spots.ts';
import { runOnName, secretsIn } from '../../../common/secrets/spots.ts';

/** What keeps a Secret or a BGP peer from being read, in words that quote nothing that could be its value. */
export function secretFault(value: unknown): { message: string; path: FieldPath } | undefined {
  if (!isRecord(value) || !(isMeantAsSecret(value) || isMeantForBgp(value))) return undefined;
  const name = runOnName(value);
  if (name) {
    return { message: `${formatPath(name)} has a space in it. Check the indentation of the line below.`, path: name };
  }
  for (const spot of secretsIn(value).spots) {
    const [parent, map] = spot.path;
    if (parent !== 'metadata' || (map !== 'labels' && map !== 'annotations')) continue;
    const paths = spot.type === 'KEYS' ? spot.keys.map((key) => [...spot.path, key]) : [spot.path];
    const path = paths.find((each) => each.length === 3 && typeof (valueAt(value, each) ?? '') !== 'string');
    if (path)
      return {
        message: `This entry of metadata.${map} must be text. Check its indentation, or put it in quotes.`,
        path,
      };
  }
  return undefined;
}
