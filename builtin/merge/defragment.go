package merge

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/runnelhq/runnel/builtin/internal/fragment"
	"github.com/runnelhq/runnel/sdk"
)

// maxFragments bounds memory, as all the parts of a whole are merged in one commit.
const maxFragments = 2_000_000

// label gives one of a part's attributes. NiFi 1 also knows them as segment.*.
func (m *contentMerger) label(ff sdk.FlowFile, name string) (string, bool) {
	value, found := ff.Lookup(name)
	if !found && m.segmentsAreFragments {
		if value, found = ff.Lookup(strings.Replace(name, "fragment", "segment", 1)); found {
			ff.Set(name, value)
		}
	}
	return value, found
}

func parseNumber(text string) (int, bool) {
	n, err := strconv.ParseUint(text, 10, 31)
	return int(n), err == nil
}

func (m *contentMerger) identifyFragment(ff sdk.FlowFile) (part member, _ error) {
	part.group.value, part.group.set = m.label(ff, fragment.Identifier)
	count, _ := m.label(ff, fragment.Count)
	if part.count, part.counted = parseNumber(count); part.counted && part.count > maxFragments {
		return part, fmt.Errorf("its whole has %d parts, over the limit of %d", part.count, maxFragments)
	}
	if part.index, _ = m.label(ff, fragment.Index); part.index == "" {
		return part, fmt.Errorf("it has no %s", fragment.Index)
	}
	return part, nil
}

// order sorts the parts, if they are all there.
func (m *contentMerger) order(files []sdk.FlowFile, b *bin) error {
	type numbered struct {
		index int
		file  sdk.FlowFile
	}
	parts, count := make([]numbered, len(files)), -1
	for i, ff := range files {
		m.label(ff, fragment.Identifier)
		text, _ := m.label(ff, fragment.Index)
		index, ok := parseNumber(text)
		if parts[i] = (numbered{index, ff}); !ok {
			return fmt.Errorf("a part's %s is %q, and not a number", fragment.Index, text)
		}
		if text, found := m.label(ff, fragment.Count); found {
			n, ok := parseNumber(text)
			if !ok || count >= 0 && n != count {
				return fmt.Errorf("a part's %s is %q, which is no number, or not that of the others", fragment.Count, text)
			}
			count = n
		}
	}
	if count < 0 {
		return errors.New("no part has a " + fragment.Count)
	} else if count != len(files) {
		hint := map[string]string{tooOld: " within the Max Bin Age", tooManyBins: " before the Maximum Number of Bins was passed"}[b.reason]
		return fmt.Errorf("%d parts of %d came%s", len(files), count, hint)
	}
	slices.SortStableFunc(parts, func(a, b numbered) int { return cmp.Compare(a.index, b.index) })
	for i := range parts {
		files[i] = parts[i].file
	}
	return nil
}
