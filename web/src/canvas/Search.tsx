import { Combobox, Kbd, Text, TextInput, useCombobox } from '@mantine/core';
import { useDebouncedValue } from '@mantine/hooks';
import { Search as SearchIcon } from 'lucide-react';
import { useEffect, useState } from 'react';
import { type SearchResultsEntity, useGet } from '../api';
import { useEditor } from './Editor';
import { searchId } from './panels';
import { rankResults } from './rankResults';

const shownAtFirst = 20;
const shownOnAsking = 100;

/** Finds components anywhere in the flow, by their names and settings. */
export function Search() {
  const editor = useEditor();
  const combobox = useCombobox();
  const [text, setText] = useState('');
  const [q] = useDebouncedValue(text.trim(), 150);
  const { data, error } = useGet<SearchResultsEntity>(q ? '/nifi-api/flow/search-results' : undefined, {
    query: { q },
    keepPrevious: true,
  });
  const found = rankResults(data?.searchResultsDTO ?? {}, q);
  const [shown, setShown] = useState<Record<string, number>>({});
  const shownOf = (label: string) => shown[label] ?? shownAtFirst;
  const { selectFirstOption } = combobox;
  useEffect(() => void selectFirstOption(), [data, selectFirstOption]);

  function go(id: string) {
    // The option that shows more of a section has its label as a value.
    if (found.some(({ label }) => label === id)) return setShown({ ...shown, [id]: shownOf(id) + shownOnAsking });
    const groupId = found.flatMap(({ results }) => results).find((result) => result.id === id)?.groupId;
    setText('');
    document.getElementById(searchId)?.blur();
    if (groupId) editor.open(groupId, id);
    else editor.open(id);
  }

  return (
    <Combobox store={combobox} onOptionSubmit={go} width={440} position="bottom-end" shadow="md">
      <Combobox.Target>
        <TextInput
          id={searchId}
          aria-label="Search the flow"
          placeholder="Search the flow"
          size="xs"
          w={220}
          value={text}
          leftSection={<SearchIcon size={14} />}
          rightSection={<Kbd size="xs">/</Kbd>}
          onChange={(event) => {
            setText(event.target.value);
            setShown({});
            combobox.openDropdown();
          }}
          onFocus={() => combobox.openDropdown()}
          onBlur={() => combobox.closeDropdown()}
          onKeyDown={(event) => event.key === 'Escape' && event.currentTarget.blur()}
        />
      </Combobox.Target>
      <Combobox.Dropdown hidden={!text || !q || (!data && !error)}>
        <Combobox.Options mah="70vh" style={{ overflowY: 'auto' }}>
          {text &&
            found.map(({ label, results }) => (
              <Combobox.Group key={label} label={label}>
                {results.slice(0, shownOf(label)).map(({ id, name, matches, parentGroup }) => (
                  <Combobox.Option key={id} value={id}>
                    <Text size="sm" fw={500} truncate>
                      {name || matches[0]}
                    </Text>
                    <Text size="xs" opacity={0.75} truncate>
                      {[
                        parentGroup && `In ${parentGroup.name}`,
                        ...matches.filter((match) => name && !match.startsWith('Name: ')),
                      ]
                        .filter(Boolean)
                        .join(' · ')}
                    </Text>
                  </Combobox.Option>
                ))}
                {results.length > shownOf(label) && (
                  <Combobox.Option value={label} fw={500}>
                    Show {Math.min(results.length - shownOf(label), shownOnAsking)} more of {results.length}
                  </Combobox.Option>
                )}
              </Combobox.Group>
            ))}
          {q && !found.length && (
            <Combobox.Empty>{error?.message ?? 'No name, type, comment or property has that.'}</Combobox.Empty>
          )}
        </Combobox.Options>
      </Combobox.Dropdown>
    </Combobox>
  );
}
