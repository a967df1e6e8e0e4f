package xpath

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/runnelhq/runnel/sdk/xml/atom"
	"github.com/runnelhq/runnel/sdk/xml/tree"
)

func component(t time.Time, letter byte) int {
	switch letter {
	case 'Y':
		return t.Year()
	case 'M':
		return int(t.Month())
	case 'D':
		return t.Day()
	case 'd':
		return t.YearDay()
	case 'F':
		return (int(t.Weekday())+6)%7 + 1
	case 'W':
		_, week := t.ISOWeek()
		return week
	case 'H':
		return t.Hour()
	case 'h':
		return (t.Hour()+11)%12 + 1
	case 'm':
		return t.Minute()
	case 's':
		return t.Second()
	}
	tree.Lack("[%c] in a date's picture", letter)
	return 0
}

func formatMoment(m atom.Moment, picture string) string {
	var out strings.Builder
	for picture != "" {
		switch c := picture[0]; {
		case strings.HasPrefix(picture, "[[") || strings.HasPrefix(picture, "]]"):
			out.WriteByte(c)
			picture = picture[2:]
		case c == '[' || c == ']':
			marker, rest, closed := strings.Cut(picture[1:], "]")
			if marker = strings.Join(atom.Fields(marker), ""); c == ']' || !closed || marker == "" {
				tree.Fail("FOFD1340", "the brackets in a date's picture do not pair")
			}
			out.WriteString(formatMarker(m, marker[0], marker[1:]))
			picture = rest
		default:
			out.WriteByte(c)
			picture = picture[1:]
		}
	}
	return out.String()
}

// cutWidths takes ",least-most" off a marker. A width that is not given is 0.
func cutWidths(marker string) (style string, least, most int) {
	comma := strings.LastIndexByte(marker, ',')
	if comma < 0 {
		return marker, 0, 0
	}
	low, high, _ := strings.Cut(marker[comma+1:], "-")
	least, _ = strconv.Atoi(low)
	most, _ = strconv.Atoi(high)
	return marker[:comma], min(max(least, 0), 100), max(most, 0)
}

func formatMarker(m atom.Moment, letter byte, marker string) string {
	if strings.IndexByte("YMDdFWw", letter) >= 0 && !m.Has('D') || strings.IndexByte("HhPmsf", letter) >= 0 && !m.Has('s') {
		tree.Fail("FOFD1350", "an %v has no [%c]", m.Type, letter)
	}
	style, least, most := cutWidths(marker)
	style = cmp.Or(style, map[byte]string{'F': "Nn", 'P': "n", 'm': "01", 's': "01", 'Z': "01:01", 'z': "01:01"}[letter], "1")
	digits := len(style) - len(strings.TrimLeft(style, "0123456789#"))
	switch {
	case letter == 'Z' || letter == 'z':
		return formatZone(m, letter, style)
	case letter == 'f':
		if digits > 1 {
			least, most = max(least, digits-strings.Count(style, "#")), max(most, digits)
		}
		fraction := fmt.Sprintf("%09d", m.Time.Nanosecond())
		fraction = strings.TrimRight(fraction[:min(9, cmp.Or(most, 9))], "0")
		return fraction + strings.Repeat("0", max(0, max(least, 1)-len(fraction)))
	case letter == 'P' || (letter == 'M' || letter == 'F') && (style[0] == 'N' || style[0] == 'n'):
		return formatName(m.Time, letter, style, least, most)
	}
	n := component(m.Time, letter)
	if letter == 'Y' {
		if n = max(n, -n); most == 0 && digits > 1 {
			most = digits
		}
		if text := strconv.Itoa(n); most > 0 && most < len(text) {
			n, _ = strconv.Atoi(text[len(text)-most:])
		}
	}
	if digits > 0 && least > digits {
		style = strings.Repeat("0", least-digits) + strings.ReplaceAll(style, "#", "0")
	}
	style, ordinal := strings.CutSuffix(style, "o")
	return Numeral(int64(n), style, ordinal)
}

func formatName(t time.Time, letter byte, style string, least, most int) string {
	name := t.Format(map[byte]string{'M': "January", 'F': "Monday", 'P': "pm"}[letter])
	if letter == 'P' && (most == 0 || most > 3) {
		name = name[:1] + ".m."
	}
	if most > 0 && len(name) > most {
		if letter == 'F' && most <= 2 {
			name = [...]string{"Su", "M", "Tu", "W", "Th", "F", "Sa"}[t.Weekday()]
		} else if letter == 'F' {
			name = [...]string{"Sun", "Mon", "Tues", "Weds", "Thurs", "Fri", "Sat"}[t.Weekday()]
		}
		name = name[:min(most, len(name))]
	}
	return fmt.Sprintf("%-*s", least, inCase(name, style))
}

func formatZone(m atom.Moment, letter byte, style string) string {
	if !m.HasZone {
		return ""
	}
	_, offset := m.Time.Zone()
	style, zulu := strings.CutSuffix(style, "t")
	if zulu && offset == 0 {
		return "Z"
	}
	sign := "+"
	if offset < 0 {
		sign, offset = "-", -offset
	}
	if letter == 'z' {
		sign = "GMT" + sign
	}
	hours, minutes := offset/3600, offset/60%60
	switch width := len(style) - len(strings.TrimLeft(style, "0123456789")); {
	case width == 0:
		tree.Lack("[%c%s] in a date's picture", letter, style)
	case width < len(style):
		return fmt.Sprintf("%s%0*d%c%02d", sign, width, hours, style[width], minutes)
	case width > 2:
		return fmt.Sprintf("%s%0*d", sign, width, hours*100+minutes)
	case minutes == 0:
		return fmt.Sprintf("%s%0*d", sign, width, hours)
	}
	return fmt.Sprintf("%s%0*d:%02d", sign, len(style), hours, minutes)
}
