// The bundler makes a worker only from a file of ours.
import 'monaco-yaml/yaml.worker.js';
