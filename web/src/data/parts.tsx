import { Anchor, Text, TextInput } from '@mantine/core';
import { Search } from 'lucide-react';
import { lazy, type ReactNode, Suspense } from 'react';
import { Link } from 'wouter';
import { canvasRoute, closeDialogs } from '../ui';
import type { ContentSource } from './content/source';
import './data.css';

const ContentViewer = lazy(() => import('./content/ContentViewer'));

export const Content = (props: { source: ContentSource; title?: string }) => (
  <Suspense>
    <ContentViewer {...props} />
  </Suspense>
);

/** Leads to a component on the canvas. One that has been deleted has no group. */
export function ComponentLink({ groupId, id, children }: { groupId?: string; id?: string; children: ReactNode }) {
  if (!groupId) return <span>{children}</span>;
  return (
    <Anchor component={Link} href={canvasRoute(groupId, id)} onClick={closeDialogs} inherit>
      {children}
    </Anchor>
  );
}

export function FilterInput({ value, onChange, label }: { value: string; onChange(value: string): void; label: string }) {
  return (
    <TextInput
      w={260}
      type="search"
      aria-label={label}
      placeholder={label}
      leftSection={<Search size={14} />}
      value={value}
      onChange={(event) => onChange(event.target.value)}
    />
  );
}

export const matches = (filter: string, ...texts: (string | undefined)[]) =>
  texts.join('\n').toLowerCase().includes(filter.trim().toLowerCase());

const longestShown = 20_000;

/** An attribute may hold megabytes, which would stall the page. */
export function Value({ text }: { text: string }) {
  if (text !== '' && text.length <= longestShown) return text;
  return (
    <>
      {text.slice(0, longestShown)}
      <Text span inherit c="dimmed" fs="italic">
        {text === '' ? 'empty' : ` … and ${(text.length - longestShown).toLocaleString('en')} more characters`}
      </Text>
    </>
  );
}

/** Names and values. Those without a value are left out. */
export function Facts({ label, facts }: { label: string; facts: [name: string, value: ReactNode][] }) {
  return (
    <table className="facts" aria-label={label}>
      <tbody>
        {facts.map(
          ([name, value]) =>
            value !== undefined && (
              <tr key={name}>
                <th scope="row">{name}</th>
                <td>{typeof value === 'string' ? <Value text={value} /> : value}</td>
              </tr>
            ),
        )}
      </tbody>
    </table>
  );
}
