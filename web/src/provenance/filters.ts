import type { ProvenanceRequestDTO } from '../api';

export const periods = { 'Any time': 0, 'Last 5 minutes': 5, 'Last hour': 60, 'Last 24 hours': 1440, Between: 0 };

export interface AttributeTerm {
  name: string;
  value: string;
  inverse: boolean;
}

export interface Filters {
  componentId: string;
  type: string;
  uuid: string;
  filename: string;
  period: keyof typeof periods;
  /** In the browser's zone, as a datetime-local input gives them. */
  from: string;
  to: string;
  attributes: AttributeTerm[];
  limit: number;
}

export const noFilters: Filters = {
  componentId: '',
  type: '',
  uuid: '',
  filename: '',
  period: 'Any time',
  from: '',
  to: '',
  attributes: [],
  limit: 1000,
};

export function toRequest(filters: Filters, now: number): ProvenanceRequestDTO {
  const own = {
    ProcessorID: filters.componentId,
    EventType: filters.type,
    FlowFileUUID: filters.uuid.trim(),
    Filename: filters.filename,
  };
  const terms = [
    ...Object.entries(own).map(([name, value]) => ({ name, value, inverse: false })),
    // A name alone asks for any value.
    ...filters.attributes.map((term) => ({ ...term, name: term.name.trim(), value: term.value || '?*' })),
  ].filter(({ name, value }) => name && value);
  const repeated = terms.find(({ name }, i) => terms.findIndex((other) => other.name === name) < i);
  if (repeated) throw new Error(`A search takes one term for "${repeated.name}".`);

  const minutes = periods[filters.period];
  const between = (text: string) => (filters.period === 'Between' && text ? new Date(text).toISOString() : undefined);
  return {
    searchTerms: Object.fromEntries(terms.map(({ name, ...term }) => [name, term])),
    startDate: minutes ? new Date(now - minutes * 60_000).toISOString() : between(filters.from),
    endDate: between(filters.to),
    maxResults: filters.limit,
    summarize: true,
  };
}
