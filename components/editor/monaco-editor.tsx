import { type ReactNode, useEffect, useEffectEvent, useRef, useState } from 'react';
import { flushSync } from 'react-dom';
import type { CodeEditorProps, Marker } from './code-editor';
import { applyTheme, monaco, setSchema } from './monaco';

const OPTIONS: monaco.editor.IStandaloneEditorConstructionOptions = {
  automaticLayout: true,
  fixedOverflowWidgets: true,
  fontFamily: '"JetBrains Mono Variable", monospace',
  fontSize: 12,
  lineHeight: 19,
  lineNumbersMinChars: 4,
  minimap: { enabled: false },
  renderFinalNewline: 'on',
  padding: { top: 8, bottom: 8 },
  quickSuggestions: { other: true, strings: true, comments: false },
  renderLineHighlight: 'none',
  renderValidationDecorations: 'on',
  scrollBeyondLastLine: false,
  scrollbar: { alwaysConsumeMouseWheel: false, verticalScrollbarSize: 10, horizontalScrollbarSize: 10 },
  stickyScroll: { enabled: false },
  tabSize: 2,
  wordBasedSuggestions: 'off',
};

const SEVERITIES = {
  ERROR: monaco.MarkerSeverity.Error,
  WARNING: monaco.MarkerSeverity.Warning,
  INFO: monaco.MarkerSeverity.Info,
};

let modelCount = 0;

export function MonacoEditor(props: CodeEditorProps): ReactNode {
  const {
    label,
    value,
    onChange,
    language = 'yaml',
    schema,
    markers = [],
    highlightedLines = [],
    onLineSelect,
    firstLine = 1,
  } = props;
  const container = useRef<HTMLDivElement>(null);
  const [editor, setEditor] = useState<monaco.editor.IStandaloneCodeEditor>();
  const isSettingValue = useRef(false);
  const model = editor?.getModel();
  const readOnly = !onChange;

  // React does not know Monaco's events for keystrokes, and would render them late: `value` would then come back after
  // the next key, and erase it.
  const reportChange = useEffectEvent((text: string) => isSettingValue.current || flushSync(() => onChange?.(text)));
  const reportLine = useEffectEvent((line: number) => isSettingValue.current || onLineSelect?.(line));
  const createModel = useEffectEvent(() => {
    modelCount += 1;
    return monaco.editor.createModel(value, registered(language), monaco.Uri.file(`/model-${modelCount}.yaml`));
  });

  useEffect(() => {
    if (!container.current) return;
    const ownModel = createModel();
    const created = monaco.editor.create(container.current, { ...OPTIONS, model: ownModel });
    applyTheme();
    // A change that `value` brings may be a colleague's, so Ctrl+Z stops at it. Undoing it would overwrite their edit.
    let givenText: string | undefined;
    let isAsGiven = false;
    created.onDidChangeModelContent(({ isUndoing }) => {
      if (isUndoing && isAsGiven) return queueMicrotask(() => void ownModel.redo());
      const text = created.getValue();
      if (isSettingValue.current) givenText = text;
      isAsGiven = text === givenText;
      reportChange(text);
    });
    created.onDidChangeCursorPosition(({ position }) => reportLine(position.lineNumber));
    setEditor(created);
    return () => {
      setSchema(ownModel.uri.toString(), undefined);
      created.dispose();
      ownModel.dispose();
    };
  }, []);

  // Tab leaves a read-only editor, as it has nothing to indent.
  useEffect(
    () => editor?.updateOptions({ readOnly, tabFocusMode: readOnly, ariaLabel: label }),
    [editor, readOnly, label],
  );

  useEffect(() => editor?.updateOptions({ lineNumbers: (line) => `${line + firstLine - 1}` }), [editor, firstLine]);

  useEffect(() => {
    if (!model || model.getValue() === value) return;
    isSettingValue.current = true;
    model.pushEditOperations(null, [smallestEdit(model, value)], () => null);
    model.pushStackElement();
    isSettingValue.current = false;
  }, [model, value]);

  useContentEffect(model, schema, (target) => setSchema(target.uri.toString(), schema));
  useContentEffect(model, markers, (target) => {
    monaco.editor.setModelMarkers(
      target,
      'signalbox',
      markers.map((marker) => toMonacoMarker(target, marker)),
    );
  });
  const highlights = useRef<string[]>([]);
  useContentEffect(model, highlightedLines, (target) => {
    const options = { isWholeLine: true, className: 'bg-accent-soft' };
    const ranges = highlightedLines.map((line) => ({ range: new monaco.Range(line, 1, line, 1), options }));
    highlights.current = target.deltaDecorations(highlights.current, ranges);
    if (highlightedLines[0]) editor?.revealLineInCenterIfOutsideViewport(highlightedLines[0]);
  });

  return <div ref={container} data-editor={label} className="h-full min-h-0 w-full overflow-hidden" />;
}

/** Runs when `content` differs in value, so that callers need not memoise it. */
function useContentEffect(
  model: monaco.editor.ITextModel | null | undefined,
  content: unknown,
  effect: (model: monaco.editor.ITextModel) => void,
): void {
  const json = JSON.stringify(content ?? null);
  const run = useEffectEvent(effect);
  useEffect(() => {
    if (model && json) run(model);
  }, [model, json]);
}

/** Replacing only what differs keeps the scroll position, the cursor and the undo history useful. */
function smallestEdit(model: monaco.editor.ITextModel, next: string): monaco.editor.IIdentifiedSingleEditOperation {
  const current = model.getValue();
  const shorter = Math.min(current.length, next.length);
  let head = 0;
  while (head < shorter && current[head] === next[head]) head += 1;
  let tail = 0;
  while (tail < shorter - head && current.at(-1 - tail) === next.at(-1 - tail)) tail += 1;
  const range = monaco.Range.fromPositions(model.getPositionAt(head), model.getPositionAt(current.length - tail));
  return { range, text: next.slice(head, next.length - tail) };
}

function toMonacoMarker(
  model: monaco.editor.ITextModel,
  { line, column, severity, message, code }: Marker,
): monaco.editor.IMarkerData {
  const lineNumber = Math.min(line, model.getLineCount());
  const endColumn = model.getLineMaxColumn(lineNumber);
  const startColumn = column && column < endColumn ? column : model.getLineFirstNonWhitespaceColumn(lineNumber);
  return {
    startLineNumber: lineNumber,
    endLineNumber: lineNumber,
    startColumn,
    endColumn,
    severity: SEVERITIES[severity],
    message,
    code,
  };
}

function registered(language: NonNullable<CodeEditorProps['language']>): string {
  if (typeof language === 'string') return language;
  if (!monaco.languages.getLanguages().some(({ id }) => id === language.id)) {
    monaco.languages.register({ id: language.id });
    monaco.languages.setMonarchTokensProvider(language.id, language.grammar);
  }
  return language.id;
}
