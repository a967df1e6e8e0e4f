import type { Scanner } from './pages';

/** Deeper levels are not indented further, so that output stays in proportion to input. */
const deepest = 30;
const lineAt = (depth: number) => '\n' + '  '.repeat(Math.min(Math.max(depth, 0), deepest));

export interface JsonPlace {
  depth: number;
  inString: boolean;
  escaped: boolean;
  /** The last character that was not space, and whether space has come since. */
  previous: string;
  spaced: boolean;
}

export const jsonStart: JsonPlace = { depth: 0, inString: false, escaped: false, previous: '', spaced: false };

/** Changes only the space between tokens: parsing would round long numbers and drop repeated keys. */
export const indentJson: Scanner<JsonPlace> = (text, state) => {
  let { depth, inString, escaped, previous, spaced } = state;
  let out = '';
  for (const character of text) {
    if (inString) {
      inString = escaped || character !== '"';
      escaped = !escaped && character === '\\';
      out += character;
      continue;
    }
    if (' \t\r\n'.includes(character)) {
      spaced = true;
      continue;
    }
    const opened = previous === '{' || previous === '[';
    if (character === '}' || character === ']') {
      depth = Math.max(depth - 1, 0);
      if (!opened) out += lineAt(depth);
    } else if (previous !== '' && character !== ',' && character !== ':') {
      const nextValue = depth === 0 && (spaced || previous === '}' || previous === ']');
      out += opened || previous === ',' || nextValue ? lineAt(depth) : previous === ':' || spaced ? ' ' : '';
    }
    if (character === '{' || character === '[') depth++;
    out += character;
    inString = character === '"';
    previous = character;
    spaced = false;
  }
  return {
    body: { kind: 'text', text: out, language: 'json' },
    used: text.length,
    state: { depth, inString, escaped, previous, spaced },
  };
};

export interface XmlPlace {
  depth: number;
  previous: 'nothing' | 'start' | 'text' | 'other';
}

export const xmlStart: XmlPlace = { depth: 0, previous: 'nothing' };

const xmlToken = /<!--[^]*?-->|<!\[CDATA\[[^]*?\]\]>|<\?[^]*?\?>|<(?!!--|!\[|\?)[^'">]*(?:(?:"[^"]*"|'[^']*')[^'">]*)*>|[^<]+/y;

/** Breaks lines only between two tags, so text keeps its own space. */
export const indentXml: Scanner<XmlPlace> = (text, state, last) => {
  let { depth, previous } = state;
  let out = '';
  let used = 0;
  for (xmlToken.lastIndex = 0; used < text.length; used = xmlToken.lastIndex) {
    const token = xmlToken.exec(text)?.[0];
    if (token === undefined) break;
    if (!token.startsWith('<') || token.startsWith('<![')) {
      // What follows decides whether space is part of some text.
      const space = token.trim() === '' && previous !== 'text';
      const rest = text.slice(used + token.length, used + token.length + 3);
      if (space && rest.length < 3 && !last) break;
      if (space && rest !== '<![' && !(previous === 'start' && rest.startsWith('</'))) continue;
      out += token;
      previous = 'text';
      continue;
    }
    const closes = token.startsWith('</');
    const opens = !closes && !/^<[!?]/.test(token) && !token.endsWith('/>');
    if (closes) depth--;
    if (previous === 'other' || (previous === 'start' && !closes)) out += lineAt(depth);
    out += token;
    if (opens) depth++;
    previous = opens ? 'start' : 'other';
  }
  if (last) [out, used] = [out + text.slice(used), text.length];
  return { body: { kind: 'text', text: out, language: 'xml' }, used, state: { depth, previous } };
};
