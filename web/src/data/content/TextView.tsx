import { json } from '@codemirror/lang-json';
import { xml } from '@codemirror/lang-xml';
import { syntaxHighlighting } from '@codemirror/language';
import { EditorState } from '@codemirror/state';
import { EditorView } from '@codemirror/view';
import { classHighlighter } from '@lezer/highlight';
import { basicSetup } from 'codemirror';
import { useEffect, useRef } from 'react';
import { styleNonce } from '../../ui';

interface Props {
  text: string;
  language?: 'json' | 'xml';
  wrap: boolean;
  numbered: boolean;
}

/** Draws only the lines in view, and searches with Ctrl+F. */
export function TextView({ text, language, wrap, numbered }: Props) {
  const holder = useRef<HTMLDivElement>(null);
  useEffect(() => {
    const view = new EditorView({
      parent: holder.current ?? undefined,
      doc: text,
      extensions: [
        basicSetup,
        language ? { json, xml }[language]() : [],
        wrap ? EditorView.lineWrapping : [],
        syntaxHighlighting(classHighlighter),
        EditorState.readOnly.of(true),
        EditorView.cspNonce.of(styleNonce()),
        EditorView.contentAttributes.of({ 'aria-label': 'Content' }),
      ],
    });
    return () => view.destroy();
  }, [text, language, wrap]);
  return <div ref={holder} className="content-text" data-numbered={numbered} />;
}
