import {
  type Completion,
  type CompletionContext,
  type CompletionResult,
  snippetCompletion,
  startCompletion,
} from '@codemirror/autocomplete';
import type { EditorView } from '@codemirror/view';
import type { ExpressionFunction } from '../../api';
import { scan } from './scan';
import type { Scope } from './scope';

/** What the expressions of a value see, if it may have any. */
export type Sees = 'attributes' | 'variables' | undefined;

const ofEveryFlowFile = {
  filename: "The FlowFile's name.",
  path: 'The directory that it came from, relative to its source.',
  uuid: "The FlowFile's unique id.",
  fileSize: 'The size of its content, in bytes.',
  entryDate: 'When it entered the flow, in milliseconds since 1970.',
  lineageStartDate: 'When its oldest ancestor entered the flow, in milliseconds since 1970.',
};

const brief = (value = '') => (value.length > 28 ? `${value.slice(0, 28)}…` : value);

function signatureOf(f: ExpressionFunction) {
  const names = f.arguments.map((name, index) => (index >= f.arguments.length - f.optional ? `${name}?` : name));
  return `(${[...names, ...(f.repeats ? ['…'] : [])].join(', ')})`;
}

function offerFunction(f: ExpressionFunction, closing: string): Completion {
  const fields = f.arguments.slice(0, f.arguments.length - f.optional).map((name) => `\${${name}}`);
  return snippetCompletion(`${f.name}(${fields.join(', ')})\${}${closing}`, {
    label: f.name,
    detail: signatureOf(f),
    info: `${f.help} Gives ${f.result}.`,
    type: 'function',
  });
}

/** Quotes a name that would not be read as one. */
export function spell(name: string, functions: ExpressionFunction[]) {
  const isPlain =
    /^[\p{L}_][\p{L}\d_.-]*$/u.test(name) && !/^(true|false|null)$/.test(name) && !functions.some((f) => f.name === name);
  return isPlain ? name : `'${name.replace(/[\\']/g, '\\$&')}'`;
}

const insertName = (name: string, closing: string) => (view: EditorView, _: Completion, from: number, to: number) =>
  view.dispatch({
    changes: { from, to, insert: name + closing },
    selection: { anchor: from + name.length },
    userEvent: 'input.complete',
  });

function offerSubjects({ sample, variables, functions }: Scope, sees: Sees, closing: string): Completion[] {
  const names = new Map<string, Pick<Completion, 'detail' | 'info' | 'boost'>>();
  // The nearest group's come first, and an attribute hides them all.
  for (const { name, value } of variables.toReversed()) names.set(name, { detail: brief(value), info: 'A variable.', boost: 1 });
  if (sees === 'attributes') {
    for (const [name, info] of Object.entries(ofEveryFlowFile)) names.set(name, { info, boost: 1 });
    for (const [name, value] of Object.entries(sample?.attributes ?? {})) {
      names.set(name, { detail: brief(value), info: names.get(name)?.info ?? 'An attribute of the sample.', boost: 2 });
    }
  }
  return [
    ...[...names].map(([label, about]) => ({
      label,
      apply: insertName(spell(label, functions), closing),
      type: 'variable',
      ...about,
    })),
    ...functions.filter((f) => !f.subject).map((f) => offerFunction(f, closing)),
  ];
}

function offerParameters({ parameters }: Scope): Completion[] {
  return parameters
    .filter((parameter) => !parameter.sensitive)
    .map(({ name, value, description }) => ({
      label: name,
      detail: brief(value),
      info: description,
      type: 'constant',
      apply(view, _, from, to) {
        const insert = `${name}}`;
        const end = view.state.sliceDoc(to, to + 1) === '}' ? to + 1 : to;
        view.dispatch({ changes: { from, to: end, insert }, selection: { anchor: from + insert.length } });
      },
    }));
}

const offerOpening = (sign: string, detail: string): Completion => ({
  label: `${sign}{…}`,
  detail,
  boost: sign === '$' ? 1 : 0,
  apply(view: EditorView, _, from, to) {
    view.dispatch({ changes: { from, to, insert: `${sign}{}` }, selection: { anchor: from + 2 } });
    startCompletion(view);
  },
});

export function complete(context: CompletionContext, scope: Scope, sees: Sees): CompletionResult | null {
  const before = context.state.sliceDoc(0, context.pos);
  const { tokens, expected } = scan(before, sees !== undefined);
  const last = tokens.at(-1);
  const isInName = last?.to === context.pos && (last.kind === 'attribute' || last.kind === 'function');
  const from = isInName ? last.from : context.pos;
  const after = context.state.sliceDoc(context.pos);
  const isClosed = (text: string) => scan(text, true).unclosed === undefined;
  const closing = !isClosed(before + after) && isClosed(`${before}}${after}`) ? '}' : '';
  switch (expected) {
    case 'parameter':
      return { from: (last?.from ?? 0) + 2, options: offerParameters(scope) };
    case 'subject':
      return { from, options: offerSubjects(scope, sees, closing) };
    case 'function':
      return { from, options: scope.functions.filter((f) => f.subject).map((f) => offerFunction(f, closing)) };
    case 'text':
    case 'argument': {
      const options = [...(sees ? [offerOpening('$', 'an expression')] : []), offerOpening('#', 'a parameter')];
      return context.explicit ? { from: context.pos, options } : null;
    }
    case 'nothing':
      return null;
  }
}
