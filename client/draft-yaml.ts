// What the draft needs a YAML parser for, in one module so that it loads as one.
export { mergeYaml } from '../common/yaml/merge';
export { rebase } from './draft-rebase';
export { savedEntry, savedText, serializeDraft } from './serialize-draft';
