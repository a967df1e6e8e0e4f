package jsonpath

import "strings"

// LoadCommented is LoadAny for text that may have Java's comments.
func (d *Document) LoadCommented(text string) error {
	err := d.LoadAny(text)
	if (err != nil || d.Rest() != "") && strings.Contains(text, "/") {
		return d.LoadAny(blankComments(text))
	}
	return err
}

// blankComments keeps offsets and lines as they were, for errors to name.
func blankComments(text string) string {
	out := []byte(text)
	for i, quoted := 0, false; i < len(text); i++ {
		length := 0
		switch rest := text[i:]; {
		case rest[0] == '"':
			quoted = !quoted
		case quoted && rest[0] == '\\':
			i++
		case quoted:
		case strings.HasPrefix(rest, "//"):
			if length = strings.IndexAny(rest, "\r\n"); length < 0 {
				length = len(rest)
			}
		case strings.HasPrefix(rest, "/*"):
			if length = strings.Index(rest[2:], "*/") + 4; length < 4 {
				return string(out)
			}
		}
		for j := i; j < i+length; j++ {
			if out[j] != '\n' {
				out[j] = ' '
			}
		}
		i += max(length-1, 0)
	}
	return string(out)
}
