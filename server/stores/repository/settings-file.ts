import { z } from 'zod';
import { unreadableInput } from '../../../common/errors.ts';
import { formatPath } from '../../../common/field.ts';
import { locateIn } from '../../../common/yaml/locate.ts';
import { parseYaml } from '../../../common/yaml/read.ts';
import { type File, pathFrom, textOf } from '../rendering/files.ts';

export const SETTINGS_FILE = '.signalbox.yaml';

export const KUBE_VERSION = /^v?\d+\.\d+(\.\d+)?$/;

const pathInside = z
  .string()
  .refine(
    (path) => !path.startsWith('/') && pathFrom('.', path) !== undefined,
    'It must be a path inside the repository',
  );
const variables = z.record(z.string(), z.union([z.string(), z.number(), z.boolean()]).transform(String)).default({});

const environmentSchema = z.strictObject({
  path: pathInside,
  name: z.string().min(1).optional(),
  values: z.array(pathInside).optional(),
  variables,
});

const settingsSchema = z.strictObject({
  version: z.literal(1, 'This release reads "version: 1"'),
  environments: z.array(environmentSchema).min(1).optional(),
  variables,
  exclude: z.array(z.string()).default([]),
  acceptOutages: z.array(z.string()).default([]),
  charts: z.array(pathInside).default([]),
  kubeVersion: z.string().regex(KUBE_VERSION, 'It must be a version in quotes, such as "1.34"').optional(),
});

export type RepositorySettings = z.infer<typeof settingsSchema>;

export function readSettings(file: File | undefined): RepositorySettings {
  if (!file) return settingsSchema.parse({ version: 1 });
  const document = { file: file.name, text: textOf(file), offset: 0, line: 1 };
  const parsed = parseYaml(document);
  if ('problem' in parsed) throw unreadableInput([parsed.problem]);
  const { data, error } = settingsSchema.safeParse(parsed.value ?? {});
  if (data) return data;
  throw unreadableInput(
    error.issues.map((issue) => {
      const path = [
        ...(issue.path as (string | number)[]),
        ...(issue.code === 'unrecognized_keys' ? issue.keys.slice(0, 1) : []),
      ];
      return { message: `${formatPath(path) || 'The file'}: ${issue.message}.`, location: locateIn(document, path) };
    }),
  );
}
