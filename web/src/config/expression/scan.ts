export type TokenKind = 'brace' | 'attribute' | 'function' | 'string' | 'literal' | 'parameter' | 'comment';

export interface Token {
  kind: TokenKind;
  from: number;
  to: number;
}

/** What may come next. */
export type Expected = 'text' | 'subject' | 'function' | 'argument' | 'parameter' | 'nothing';

interface Frame {
  /** Set within a quoted string. */
  quote?: string;
  /** Where an expression starts. */
  from?: number;
  expected: Expected;
}

const word = /[^\s${}()[\],:;/*'"#]+/y;
const literal = /^(true|false|null|[+-]?(\d+(\.\d*)?|\.\d+)([eE][+-]?\d+)?)$/;
const opensCall = /\s*\(/y;
const run = /\$+|#+/y;
const reference = /#\{[^}\n]*\}?/y;
const comment = /#.*/y;

interface Scanned {
  tokens: Token[];
  expected: Expected;
  /** Where the first ${ or #{ that nothing closes is. */
  unclosed?: number;
}

/** Finds what to colour in a value that may be half typed. Only the server judges whether it is valid. */
export function scan(text: string, hasExpressions: boolean): Scanned {
  const tokens: Token[] = [];
  const outermost: Frame = { expected: 'text' };
  const frames: Frame[] = [];
  let at = 0;
  const peek = (pattern: RegExp, from = at) => ((pattern.lastIndex = from), pattern.exec(text)?.[0] ?? '');
  function take(length: number, kind?: TokenKind) {
    const last = tokens.at(-1);
    const to = Math.min(at + length, text.length);
    if (kind === 'string' && last?.kind === kind && last.to === at) last.to = to;
    else if (kind && to > at) tokens.push({ kind, from: at, to });
    at = to;
  }
  function open() {
    frames.push({ expected: 'subject', from: at });
    take(2, 'brace');
  }

  // A run of $ or # before a brace opens something only if it is odd.
  function inText(quote?: string) {
    const kind = quote ? 'string' : undefined;
    const signs = peek(run);
    const opens = signs.length % 2 === 1 && text[at + signs.length] === '{' && (signs[0] === '$' ? hasExpressions : !quote);
    if (opens) {
      take(signs.length - 1, kind);
      return signs[0] === '$' ? open() : take(peek(reference).length, 'parameter');
    }
    if (text[at] === quote) frames.pop();
    take(signs.length || (quote && text[at] === '\\' ? 2 : 1), kind);
  }

  function inExpression(frame: Frame) {
    const char = text[at] as string;
    const name = peek(word);
    if (name) {
      const isCall = frame.expected === 'function' || peek(opensCall, at + name.length) !== '';
      take(name.length, isCall ? 'function' : frame.expected === 'argument' && literal.test(name) ? 'literal' : 'attribute');
      if (at < text.length) frame.expected = frame.expected === 'argument' ? 'argument' : 'nothing';
    } else if (text.startsWith('${', at)) open();
    else if (char === '#') take((peek(reference) || peek(comment)).length, peek(reference) ? 'parameter' : 'comment');
    else if (char === '}') {
      take(1, 'brace');
      frames.pop();
    } else if (char === "'" || char === '"') {
      take(1, 'string');
      frames.push({ quote: char, expected: 'nothing' });
    } else {
      if (char === ':') frame.expected = 'function';
      else if (char === '(' || char === ',') frame.expected = 'argument';
      else if (char === ')') frame.expected = 'nothing';
      take(1);
    }
  }

  while (at < text.length) {
    const frame = frames.at(-1) ?? outermost;
    if (frame === outermost || frame.quote) inText(frame.quote);
    else inExpression(frame);
  }
  const last = tokens.at(-1);
  const unclosed = frames[0]?.from ?? tokens.find(({ kind, to }) => kind === 'parameter' && text[to - 1] !== '}')?.from;
  if (last?.to === text.length && last.kind === 'comment') return { tokens, unclosed, expected: 'nothing' };
  if (last?.to === text.length && last.kind === 'parameter' && !text.endsWith('}'))
    return { tokens, unclosed, expected: 'parameter' };
  return { tokens, unclosed, expected: (frames.at(-1) ?? outermost).expected };
}

/** Turns the server's column, which counts characters from 1, to the range of the token there. */
export function rangeAt(text: string, column: number) {
  const at = [...text].slice(0, column - 1).join('').length;
  const token = scan(text, true).tokens.find(({ from, to }) => from <= at && at < to);
  return { from: Math.min(at, Math.max(text.length - 1, 0)), to: token?.to ?? Math.min(at + 1, text.length) };
}
