import type { languages } from 'monaco-editor/editor';
import dynamic from 'next/dynamic';
import type { ComponentType } from 'react';
import type { Severity } from '@/client/generated/graphql';
import { Loading } from '@/components/ui/states';

export interface Marker {
  readonly line: number;
  readonly column?: number;
  readonly severity: Severity;
  readonly message: string;
  readonly code?: string;
}

export interface CodeEditorProps {
  /** For screen readers. */
  readonly label: string;
  readonly value: string;
  /** Without it, the text is read-only. */
  readonly onChange?: (value: string) => void;
  /** YAML by default. A grammar's tokens may be comment, keyword, type, string and number. */
  readonly language?: 'yaml' | 'plaintext' | { readonly id: string; readonly grammar: languages.IMonarchLanguage };
  /** A JSON Schema, for completion and hover text. */
  readonly schema?: unknown;
  /** The number shown beside the first line, for a part of a file. Every other line here counts from 1. */
  readonly firstLine?: number;
  readonly markers?: readonly Marker[];
  /** Tinted; the first is scrolled into view. */
  readonly highlightedLines?: readonly number[];
  /** The user has put the cursor on a line, by mouse or keyboard. */
  readonly onLineSelect?: (line: number) => void;
}

/** Monaco, loaded only where one is shown. It fills its parent, which must have a height. */
export const CodeEditor: ComponentType<CodeEditorProps> = dynamic(
  async () => (await import('./monaco-editor')).MonacoEditor,
  { ssr: false, loading: () => <Loading /> },
);
