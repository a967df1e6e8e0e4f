import type { SearchResultsDTO } from '../api';

type Result = SearchResultsDTO['processorResults'][number];

const sections: [keyof SearchResultsDTO, string][] = [
  ['processorResults', 'Processors'],
  ['processGroupResults', 'Groups'],
  ['inputPortResults', 'Input ports'],
  ['outputPortResults', 'Output ports'],
  ['connectionResults', 'Connections'],
  ['labelResults', 'Labels'],
  ['funnelResults', 'Funnels'],
  ['remoteProcessGroupResults', 'Remote groups'],
];

const elsewhere = 3;

function rankOf({ name, matches }: Result, text: string) {
  const isIn = (field: string) => matches.some((match) => match.startsWith(`${field}: `));
  if (name?.toLowerCase().startsWith(text.toLowerCase())) return 0;
  // A label's text stands for its name.
  if (isIn('Name') || isIn('Value')) return 1;
  return isIn('Type') ? 2 : elsewhere;
}

/** Sorts what a search found into sections: names and types by kind, and last what only mentions the text. */
export function rankResults(found: Partial<SearchResultsDTO>, text: string): { label: string; results: Result[] }[] {
  const byKind = sections.map(([field, label]) => ({
    label,
    results: (found[field] ?? []).toSorted((a, b) => rankOf(a, text) - rankOf(b, text)),
  }));
  const onlyMentions = (result: Result) => rankOf(result, text) === elsewhere;
  return [
    ...byKind.map(({ label, results }) => ({ label, results: results.filter((result) => !onlyMentions(result)) })),
    { label: 'In settings and comments', results: byKind.flatMap(({ results }) => results.filter(onlyMentions)) },
  ].filter(({ results }) => results.length);
}
