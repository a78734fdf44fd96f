export { mergeYaml } from '../common/yaml/merge';
export { serializeDraft } from './serialize-draft';
