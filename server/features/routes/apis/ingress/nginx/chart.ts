// What a release of ingress-nginx's chart says of the controller, where the chart is not rendered.
import semver from 'semver';
import { Field } from '../../../../../../common/field.ts';
import { yamlValueOf } from '../../../../../../common/yaml/read.ts';
import type { Release } from '../../../../../model/snapshot/releases.ts';

export const CHART = 'ingress-nginx';

/** Covers every chart from 4.0 to 4.15, the last. None had more than 20 patches. */
const VERSIONS = Array.from({ length: 16 }, (_, minor) =>
  Array.from({ length: 21 }, (_, patch) => `4.${minor}.${patch}`),
).flat();

/** One key of its values. Argo CD and k3s may hold them as YAML text. */
export function valuesAt({ object, values }: Release, key: string): Field {
  return (
    values
      .flatMap((it) => [it, it.at('valuesObject'), it.at('values')])
      .map((it) => (typeof it.value === 'string' ? it.holding(yamlValueOf(it.value)) : it).at(key))
      .find(({ exists }) => exists) ?? Field.of(object).holding(undefined)
  );
}

/** Since 4.10, the chart 4.N.M installs the controller 1.N.M. Before, all that matters is that 4.8 brought 1.9. */
export function versionOfRelease({ object }: Release, values: Field): number[] | undefined {
  const image = semver.parse(values.at('image', 'tag').text());
  if (image?.major === 1) return [1, image.minor, image.patch];
  const chart = newestIn(writtenVersion(Field.of(object, 'spec')) ?? '');
  return chart?.major === 4 ? [1, chart.minor === 8 ? 9 : chart.minor, chart.patch] : undefined;
}

function writtenVersion(spec: Field): string | undefined {
  const source = [spec.at('source'), ...spec.at('sources').items()].find((it) => it.at('chart').text() === CHART);
  return (source?.at('targetRevision') ?? spec.at('chart', 'spec', 'version')).text() ?? spec.at('version').text();
}

/** A range, such as `4.11.x`, installs the newest chart that fits. */
function newestIn(range: string): semver.SemVer | null {
  if (!range || !semver.validRange(range)) return null;
  return semver.parse(semver.maxSatisfying(VERSIONS, range)) ?? semver.minVersion(range);
}
