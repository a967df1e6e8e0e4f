import type { DocumentedTypeDTO } from '../api';
import { shortType } from '../api/components';

/** The types that have every word of a search, with matches in the name before those in tags and descriptions. */
export function findTypes(types: DocumentedTypeDTO[], search: string): DocumentedTypeDTO[] {
  const words = search.toLowerCase().split(/\s+/).filter(Boolean);
  const ranked = types.map((type) => {
    const name = shortType(type.type).toLowerCase();
    const rankOf = (word: string) => {
      const found = [
        name === word,
        name.startsWith(word),
        name.includes(word),
        type.tags.join(' ').toLowerCase().includes(word),
        type.description.toLowerCase().includes(word),
      ];
      return found.includes(true) ? found.indexOf(true) : Infinity;
    };
    return { type, name, rank: words.reduce((sum, word) => sum + rankOf(word), 0) };
  });
  return ranked
    .filter(({ rank }) => rank < Infinity)
    .sort((a, b) => a.rank - b.rank || a.name.localeCompare(b.name))
    .map(({ type }) => type);
}
