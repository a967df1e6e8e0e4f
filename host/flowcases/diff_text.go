package flowcases

import (
	"fmt"
	"strconv"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/go-git/go-git/v5/utils/diff"
	"github.com/sergi/go-diff/diffmatchpatch"
)

const (
	maxDiffLines = 40
	contextLines = 2
	maxExcerpt   = 160
	// lead is how much of a long text is shown ahead of its first difference.
	lead = 40
)

// textDiff marks what was expected with -, and what came instead with +.
func textDiff(expected, got string) []string {
	isLines := func(text string) bool {
		return utf8.ValidString(text) && strings.Contains(strings.TrimSuffix(text, "\n"), "\n")
	}
	if !isLines(expected) || !isLines(got) {
		return contrast(expected, got)
	}
	var lines []string
	pieces := diff.DoWithTimeout(expected, got, time.Second)
	for i := 0; i < len(pieces); i++ {
		switch piece := pieces[i]; {
		case piece.Type == diffmatchpatch.DiffEqual:
			lines = append(lines, surroundings(piece.Text, i > 0, i < len(pieces)-1)...)
		case piece.Type == diffmatchpatch.DiffInsert:
			lines = append(lines, marked("+ ", piece.Text)...)
		case i+1 < len(pieces) && pieces[i+1].Type == diffmatchpatch.DiffInsert && isOneLongLine(piece.Text) && isOneLongLine(pieces[i+1].Text):
			lines, i = append(lines, contrast(piece.Text, pieces[i+1].Text)...), i+1
		default:
			lines = append(lines, marked("- ", piece.Text)...)
		}
	}
	if more := len(lines) - maxDiffLines; more > 0 {
		lines = append(lines[:maxDiffLines], fmt.Sprintf("… and %d more lines", more))
	}
	return lines
}

func isOneLongLine(text string) bool {
	return len(text) > maxExcerpt && !strings.Contains(text[:len(text)-1], "\n")
}

// contrast quotes two texts from near their first difference.
func contrast(expected, got string) []string {
	start := 0
	if max(len(expected), len(got)) > maxExcerpt {
		for start < min(len(expected), len(got)) && expected[start] == got[start] {
			start++
		}
	}
	start = max(start-lead, 0)
	return []string{"- " + excerpt(expected, start), "+ " + excerpt(got, start)}
}

func excerpt(text string, start int) string {
	end := min(start+maxExcerpt, len(text))
	quoted := strconv.Quote(text[start:end])
	if start > 0 {
		quoted = "…" + quoted
	}
	if end < len(text) {
		quoted += "…"
	}
	return quoted
}

// marked quotes only the lines that would hide something otherwise.
func marked(mark, text string) (lines []string) {
	for line := range strings.Lines(text) {
		bare, ended := strings.CutSuffix(line, "\n")
		hides := len(bare) > maxExcerpt || strings.HasSuffix(bare, " ") || strings.ContainsFunc(bare, func(r rune) bool { return !strconv.IsPrint(r) })
		switch {
		case hides:
			bare = excerpt(line, 0)
		case !ended && mark != "  ":
			bare += " (no line break at the end)"
		}
		lines = append(lines, mark+bare)
	}
	return lines
}

// surroundings shortens unchanged lines to those next to a change.
func surroundings(text string, afterChange, beforeChange bool) []string {
	lines, head, tail := marked("  ", text), 0, 0
	if afterChange {
		head = contextLines
	}
	if beforeChange {
		tail = contextLines
	}
	if len(lines) <= head+tail+1 {
		return lines
	}
	return append(append(lines[:head:head], fmt.Sprintf("  … %d lines", len(lines)-head-tail)), lines[len(lines)-tail:]...)
}
