package grok

import (
	"fmt"
	"maps"
	"regexp"
	"strings"

	"github.com/runnelhq/runnel/sdk/javatext"
)

// Patterns are regular expressions by name. They may use each other.
type Patterns map[string]string

var definitionLine = regexp.MustCompile(`^([A-z0-9]+)\s+(\S.*)$`)

// Add reads definitions, each a line with a name, blanks and a pattern. It skips other lines.
func (p Patterns) Add(text string) {
	for line := range strings.FieldsFuncSeq(text, func(r rune) bool { return r == '\r' || r == '\n' }) {
		if parts := definitionLine.FindStringSubmatch(line); parts != nil {
			p[parts[1]] = javatext.Trim(parts[2])
		}
	}
}

// Defaults gives the patterns that NiFi has, under its names. A pattern captures those that
// it uses, so which they are is a part of its behaviour.
func Defaults() Patterns {
	p := Patterns{}
	for _, family := range []Patterns{words(), numbers(), times(), addresses(), locations(), logs()} {
		maps.Copy(p, family)
	}
	return p
}

func anyOf(choices ...string) string { return "(?:" + strings.Join(choices, "|") + ")" }

// shortOrLong matches each name in full, or by its first three letters.
func shortOrLong(names string) string {
	choices := strings.Fields(names)
	for i, name := range choices {
		choices[i] = name[:3] + "(?:" + name[3:] + ")?"
	}
	return anyOf(choices...)
}

var placeholder = regexp.MustCompile(`<([A-Z][A-Z0-9_]*(?::\w+)?)>`)

// uses makes each <NAME> a use of that pattern.
func uses(layout string) string { return placeholder.ReplaceAllString(layout, "%{$1}") }

const hex = `\p{XDigit}`

func words() Patterns {
	quoted := func(mark string) string { return mark + `(?>[^\\` + mark + `]+|\\.)*` + mark }
	return Patterns{
		"WORD": `\b\w+\b`, "NOTSPACE": `\S+`, "SPACE": `\s*`, "DATA": `.*?`, "GREEDYDATA": `.*`,
		"QUOTEDSTRING": `(?<!\\)(?>` + anyOf(quoted(`"`), quoted(`'`), quoted("`")) + `)`, "QS": uses(`<QUOTEDSTRING>`),
		"USERNAME": `[\w.-]+`, "USER": uses(`<USERNAME>`),
		"UUID": hex + `{8}(?:-` + hex + `{4}){3}-` + hex + `{12}`,
	}
}

func numbers() Patterns {
	return Patterns{
		"INT": `[-+]?\d+`, "POSINT": `\b[1-9]\d*\b`, "NONNEGINT": `\b\d+\b`,
		"BASE10NUM": `(?<![-+.\d])(?>[-+]?(?:\d+(?:\.\d+)?|\.\d+))`, "NUMBER": uses(`<BASE10NUM>`),
		"BASE16NUM":   `(?<!` + hex + `)[-+]?(?:0x)?` + hex + `+`,
		"BASE16FLOAT": `\b(?<![.` + hex + `])[-+]?(?:0x)?` + anyOf(hex+`+(?:\.`+hex+`*)?`, `\.`+hex+`+`) + `\b`,
	}
}

func times() Patterns {
	return Patterns{
		"YEAR": `\d\d(?:\d\d)?`, "MONTHNUM": `0?[1-9]|1[012]`, "MONTHNUM2": `0[1-9]|1[012]`, "MONTHDAY": `0[1-9]|[12]\d|3[01]|[1-9]`,
		"MONTH": `\b` + shortOrLong("January February March April May June July August September October November December") + `\b`,
		"DAY":   shortOrLong("Monday Tuesday Wednesday Thursday Friday Saturday Sunday"),
		"HOUR":  `2[0-3]|[01]?\d`, "MINUTE": `[0-5]\d`, "SECOND": `(?:[0-5]?\d|60)(?:[.,:]\d+)?`, "TZ": `[CEMP][DS]T|UTC`,
		"TIME": uses(`<HOUR>:<MINUTE>:<SECOND>(?!\d)`),

		"DATE_US_MONTH_DAY_YEAR": uses(`<MONTHNUM>[-/]<MONTHDAY>[-/]<YEAR>`),
		"DATE_US_YEAR_MONTH_DAY": uses(`<YEAR>[-/]<MONTHNUM>[-/]<MONTHDAY>`),
		"DATE_US":                uses(`<DATE_US_MONTH_DAY_YEAR>|<DATE_US_YEAR_MONTH_DAY>`),
		"DATE_EU":                uses(`<MONTHDAY>[-/.]<MONTHNUM>[-/.]<YEAR>`),
		"DATE":                   uses(`<DATE_US>|<DATE_EU>`),

		"ISO8601_TIMEZONE":   uses(`Z|[-+]<HOUR>:?<MINUTE>`),
		"ISO8601_SECOND":     uses(`<SECOND>`),
		"TIMESTAMP_ISO8601":  uses(`<YEAR>-<MONTHNUM>-<MONTHDAY>[ T]<HOUR>:?<MINUTE>(?::?<SECOND>)?<ISO8601_TIMEZONE>?`),
		"DATESTAMP":          uses(`<DATE>[ -]<TIME>`),
		"DATESTAMP_RFC822":   uses(`<DAY> <MONTH> <MONTHDAY> <YEAR> <TIME> <TZ>`),
		"DATESTAMP_RFC2822":  uses(`<DAY>, <MONTHDAY> <MONTH> <YEAR> <TIME> <ISO8601_TIMEZONE>`),
		"DATESTAMP_OTHER":    uses(`<DAY> <MONTH> <MONTHDAY> <TIME> <TZ> <YEAR>`),
		"DATESTAMP_EVENTLOG": uses(`<YEAR><MONTHNUM2><MONTHDAY><HOUR><MINUTE><SECOND>`),
		"HTTPDATE":           uses(`<MONTHDAY>/<MONTH>/<YEAR>:<TIME> <INT>`),
		"SYSLOGTIMESTAMP":    uses(`<MONTH> +<MONTHDAY> <TIME>`),
	}
}

func repeated(part, separator string, count int) string {
	return fmt.Sprintf("%s(?:%s%s){%d}", part, separator, part, count-1)
}

// ipv6 has a form for each number of groups that can come before "::", the most first.
func ipv6() string {
	const group = hex + `{1,4}`
	ipv4 := repeated(`(?:25[0-5]|2[0-4]\d|1\d\d|[1-9]?\d)`, `\.`, 4)
	forms := []string{`(?:` + group + `:){7}` + anyOf(group, ":"), `(?:` + group + `:){6}` + anyOf(":"+group, ipv4, ":")}
	for before := 5; before >= 0; before-- {
		head := fmt.Sprintf(`(?:%s:){%d}`, group, before)
		if before == 0 {
			head = ":"
		}
		forms = append(forms, head+anyOf(fmt.Sprintf(`(?::%s){1,%d}`, group, 7-before), fmt.Sprintf(`(?::%s){0,%d}:%s`, group, 5-before, ipv4), ":"))
	}
	return anyOf(forms...) + `(?:%.+)?`
}

func addresses() Patterns {
	const label = `\p{Alnum}[-\p{Alnum}]{0,62}`
	return Patterns{
		"CISCOMAC": repeated(hex+`{4}`, `\.`, 3), "WINDOWSMAC": repeated(hex+`{2}`, "-", 6), "COMMONMAC": repeated(hex+`{2}`, ":", 6),
		"MAC":  uses(`<CISCOMAC>|<WINDOWSMAC>|<COMMONMAC>`),
		"IPV4": `(?<!\d)` + repeated(`(?:25[0-5]|2[0-4]\d|[01]?\d\d?)`, `\.`, 4) + `(?!\d)`, "IPV6": ipv6(), "IP": uses(`<IPV6>|<IPV4>`),
		"HOSTNAME": `\b` + label + `(?:\.` + label + `)*\.?`, "HOST": uses(`<HOSTNAME>`),
		"IPORHOST": uses(`<HOSTNAME>|<IP>`), "HOSTPORT": uses(`<IPORHOST>:<POSINT>`),
	}
}

func locations() Patterns {
	const inPath = `-\w!#$%'()*+,./:;=@{}~`
	return Patterns{
		"UNIXPATH": `(?>/(?:[-\w!$%,.:@]+|\\.)*)+`, "WINPATH": `(?:\p{Alpha}++:|\\)\\[^*?]*`, "PATH": uses(`<UNIXPATH>|<WINPATH>`),
		"TTY":      `/dev/(?:pts|tty)\w*/?\d+`,
		"URIPROTO": `\p{Alpha}+(?:\+[+\p{Alpha}]+)?`, "URIHOST": uses(`<IPORHOST>(?::<POSINT:port>)?`),
		"URIPATH": `/[` + inPath + `]*`, "URIPARAM": `\?[` + inPath + `&?|\[\]]*`, "URIPATHPARAM": uses(`<URIPATH><URIPARAM>?`),
		"URI": uses(`<URIPROTO>://(?:<USER>(?::[^@]*)?@)?<URIHOST>?<URIPATHPARAM>?`),
	}
}

func logs() Patterns {
	var levels []string
	for _, level := range strings.Fields("alert trace debug notice info fatal severe emerg(?:ency)? warn?(?:ing)? err?(?:or)? crit?(?:ical)?") {
		levels = append(levels, "["+level[:1]+strings.ToUpper(level[:1])+"]"+level[1:], strings.ToUpper(level))
	}
	return Patterns{
		"LOGLEVEL": strings.Join(append(levels, "FINE(?:R|ST)??", "CONFIG"), "|"),
		"PROG":     `[-\w%./]+`, "SYSLOGPROG": uses(`<PROG:program>(?:\[<POSINT:pid>])?`), "SYSLOGHOST": uses(`<IPORHOST>`),
		"SYSLOGFACILITY": uses(`<<NONNEGINT:facility>.<NONNEGINT:priority>>`),
		"SYSLOGBASE":     uses(`<SYSLOGTIMESTAMP:timestamp> (?:<SYSLOGFACILITY> )?<SYSLOGHOST:logsource> <SYSLOGPROG>:`),
		"COMMONAPACHELOG": uses(strings.Join([]string{
			`<IPORHOST:clientip>`, `<USER:ident>`, `<USER:auth>`, `\[<HTTPDATE:timestamp>]`,
			`"` + anyOf(`<WORD:verb> <NOTSPACE:request>(?: HTTP/<NUMBER:httpversion>)?`, `<DATA:rawrequest>`) + `"`,
			`<NUMBER:response>`, anyOf(`<NUMBER:bytes>`, "-"),
		}, " ")),
		"COMBINEDAPACHELOG": uses(`<COMMONAPACHELOG> <QS:referrer> <QS:agent>`),
	}
}
