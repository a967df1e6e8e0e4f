package flowdiff

import (
	"cmp"
	"fmt"
	"strings"
)

// Text lays out differences for a terminal, in lines that end with their count.
func Text(differences []Difference) string {
	if len(differences) == 0 {
		return "No changes.\n"
	}
	var out strings.Builder
	counts := map[byte]int{}
	for i, d := range differences {
		mark := byte('~')
		switch d.Type {
		case Added:
			mark = '+'
		case Removed:
			mark = '-'
		}
		if i == 0 || differences[i-1].ComponentID != d.ComponentID || differences[i-1].Kind != d.Kind {
			counts[mark]++
			fmt.Fprintf(&out, "%c %s %q\n", mark, noun(d.Kind), cmp.Or(d.ComponentName, d.ComponentID))
		}
		if mark == '~' {
			fmt.Fprintf(&out, "    %s\n", d.Description)
		}
	}
	fmt.Fprintf(&out, "\n%d to add, %d to change, %d to remove.\n", counts['+'], counts['~'], counts['-'])
	return out.String()
}
