import { EditorView } from '@codemirror/view';
import { scan } from './scan';

/** Gives what to insert for a typed brace: both braces, or nothing where the closing one is there already. */
export function braceFor(before: string, typed: string, after: string, hasExpressions: boolean) {
  const endsMark = (text: string, at: number) =>
    scan(text, hasExpressions).tokens.some(({ kind, to }) => to === at && (kind === 'brace' || kind === 'parameter'));
  const end = before.length + 1;
  if (typed === '}') return after.startsWith('}') && endsMark(before + after, end) ? '' : typed;
  if (typed !== '{' || !endsMark(before + typed, end)) return typed;
  // The brace may be typed in front of a name that has its closing one.
  const isClosed = scan(before + typed + after, hasExpressions).unclosed === undefined && /^[\p{L}'"]/u.test(after);
  return isClosed ? typed : '{}';
}

/** Closes ${ and #{ as they are typed. Other braces are text, and are left alone. */
export const closeBraces = (hasExpressions: boolean) =>
  EditorView.inputHandler.of((view, from, to, typed) => {
    if (view.composing || view.state.readOnly) return false;
    const insert = braceFor(view.state.sliceDoc(0, from), typed, view.state.sliceDoc(to), hasExpressions);
    if (insert === typed) return false;
    view.dispatch({ changes: { from, to, insert }, selection: { anchor: from + 1 }, userEvent: 'input.type' });
    return true;
  });
