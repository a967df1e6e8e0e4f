import { acceptCompletion, autocompletion, startCompletion } from '@codemirror/autocomplete';
import { history, historyKeymap, insertNewline, standardKeymap } from '@codemirror/commands';
import { type Diagnostic, setDiagnostics } from '@codemirror/lint';
import { Annotation, Compartment, EditorState } from '@codemirror/state';
import {
  Decoration,
  EditorView,
  highlightSpecialChars,
  highlightTrailingWhitespace,
  keymap,
  placeholder,
  tooltips,
} from '@codemirror/view';
import { use, useEffect, useEffectEvent, useLayoutEffect, useRef } from 'react';
import { styleNonce } from '../../ui';
import { closeBraces } from './braces';
import { complete, type Sees } from './completion';
import './editor.css';
import { scan } from './scan';
import { ScopeContext } from './scope';

export interface EditorProps {
  label: string;
  value: string;
  sees: Sees;
  hint?: string;
  readOnly: boolean;
  autoFocus?: boolean;
  invalid?: boolean;
  mark?: Diagnostic;
  onChange(value: string): void;
}

const fromProps = Annotation.define<boolean>();
const settings = new Compartment();

const highlighting = (hasExpressions: boolean) =>
  EditorView.decorations.compute(['doc'], (state) =>
    Decoration.set(
      scan(state.doc.toString(), hasExpressions).tokens.map(({ kind, from, to }) =>
        Decoration.mark({ class: `el-${kind}` }).range(from, to),
      ),
    ),
  );

// Few fonts have pictures of control characters.
function spellOut(code: number) {
  const textContent = code === 13 ? 'CR' : `U+${code.toString(16).toUpperCase().padStart(4, '0')}`;
  return Object.assign(document.createElement('span'), { className: 'el-control', textContent });
}

// A line break in a one-line value is nearly always a slip, and hard to see.
function enter(view: EditorView) {
  if (view.state.doc.lines > 1) return insertNewline(view);
  view.dom.closest('form')?.requestSubmit();
  return true;
}

// Chromium would give an inline style to what is typed over coloured text, which the page's policy forbids.
const typingOver = EditorView.domEventHandlers({
  beforeinput(event, view) {
    // The editor's own selection may lag behind the page's.
    const range = getSelection()?.getRangeAt(0);
    if (event.inputType !== 'insertText' || !range || range.collapsed || view.state.readOnly) return false;
    const [from, insert] = [view.posAtDOM(range.startContainer, range.startOffset), event.data ?? ''];
    const changes = { from, to: view.posAtDOM(range.endContainer, range.endOffset), insert };
    view.dispatch({ changes, selection: { anchor: from + insert.length }, userEvent: 'input.type', scrollIntoView: true });
    return true;
  },
});

const keys = keymap.of([
  { key: 'Alt-/', run: startCompletion },
  { key: 'Tab', run: acceptCompletion },
  { key: 'Enter', run: enter, shift: insertNewline },
  ...standardKeymap,
  ...historyKeymap,
]);

export function Editor({ label, value, sees, hint = '', readOnly, autoFocus, invalid, mark, onChange }: EditorProps) {
  const parent = useRef<HTMLDivElement>(null);
  const view = useRef<EditorView>(null);
  const scope = use(ScopeContext);
  const offer = useEffectEvent((context: Parameters<typeof complete>[0]) => complete(context, scope, sees));
  const changed = useEffectEvent(onChange);

  useLayoutEffect(() => {
    const editor = new EditorView({
      parent: parent.current as HTMLElement,
      extensions: [
        EditorView.cspNonce.of(styleNonce()),
        // Else an edit would turn each CRLF of the value to LF.
        EditorState.lineSeparator.of('\n'),
        EditorView.lineWrapping,
        history(),
        highlightSpecialChars({ render: spellOut }),
        highlightTrailingWhitespace(),
        autocompletion({ override: [(context) => offer(context)], icons: false }),
        tooltips({ parent: document.body }),
        keys,
        typingOver,
        settings.of([]),
        EditorView.updateListener.of((update) => {
          if (update.docChanged && !update.transactions.some((t) => t.annotation(fromProps)))
            changed(update.state.doc.toString());
        }),
      ],
    });
    view.current = editor;
    return () => editor.destroy();
  }, []);

  useLayoutEffect(() => {
    view.current?.dispatch({
      effects: settings.reconfigure([
        highlighting(sees !== undefined),
        closeBraces(sees !== undefined),
        placeholder(hint),
        EditorState.readOnly.of(readOnly),

        EditorView.contentAttributes.of({
          'aria-label': label,
          'aria-invalid': String(!!invalid),
          tabindex: '0',
        }),
      ]),
    });
  }, [label, sees, hint, readOnly, invalid]);

  useLayoutEffect(() => {
    const editor = view.current;
    if (!editor || editor.state.doc.toString() === value) return;
    editor.dispatch({ changes: { from: 0, to: editor.state.doc.length, insert: value }, annotations: fromProps.of(true) });
  }, [value]);

  useEffect(() => {
    const editor = view.current;
    editor?.dispatch(setDiagnostics(editor.state, mark && mark.to <= editor.state.doc.length ? [mark] : []));
  }, [mark]);

  useEffect(() => {
    if (autoFocus) view.current?.focus();
  }, [autoFocus]);

  return <div ref={parent} className="editor" data-invalid={invalid || undefined} />;
}
