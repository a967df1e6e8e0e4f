package parity_test

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/runnelhq/runnel/sdk"
)

const uuidSyntax = `[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}`

var (
	anyUUID  = regexp.MustCompile(uuidSyntax)
	fileTime = regexp.MustCompile(`^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d[+-]\d{4}$`)
	javaDate = regexp.MustCompile(`[A-Z][a-z]{2} [A-Z][a-z]{2} \d\d \d\d:\d\d:\d\d \S+ \d{4}`)
	// A hold's name is random, and opaque to clients.
	holdName = regexp.MustCompile(`/holds/[\w-]{20,}`)
	// Each system has its own way to name a FlowFile in its log.
	loggedName = regexp.MustCompile(`(flow file|FlowFile) (FlowFile\[\d+,|\[uuid=)[^\n]*\]`)
)

// noteOutputs sorts the FlowFiles, as NiFi keeps no order within one trigger.
func (tr *trial) noteOutputs(outputs []flowFile) {
	var lines, randoms []string
	for _, ff := range outputs {
		content := brief(tr.withoutDir(string(ff.Content)))
		if tr.Random {
			if !slices.Contains(randoms, content) {
				randoms = append(randoms, content)
			}
			content = fmt.Sprintf("<random %d: %s>", slices.Index(randoms, content)+1, kindOf(ff.Content))
		}
		line := fmt.Sprintf("%s -> %s %s", brief(tr.steady(ff.Attributes[sdk.Filename])), ff.Relationship, content)
		if ff.Penalized {
			line += " penalized"
		}
		lines = append(lines, line+tr.attributesOf(ff))
	}
	slices.Sort(lines)
	tr.lines = append(tr.lines, lines...)
}

// attributesOf leaves out those with the value that nearly every FlowFile has,
// and marks any of them that is missing.
func (tr *trial) attributesOf(ff flowFile) (list string) {
	usual := merged(map[string]string{sdk.UUID: "<uuid>", sdk.Path: "./"}, tr.Attributes)
	for _, name := range slices.Sorted(maps.Keys(merged(usual, ff.Attributes))) {
		value, present := ff.Attributes[name]
		expected, isUsual := usual[name]
		switch value = tr.steadyAttribute(name, value, ff); {
		case !present:
			list += " -" + name
		case name == sdk.ErrorAttribute && ff.Relationship == sdk.Failure && value != "":
		case (name == "record.error.message" || name == "invokehttp.java.exception.message") && value != "":
			list += " " + name + "=<words>"
		case name != sdk.Filename && (!isUsual || value != expected):
			list += " " + name + "=" + brief(value)
		}
	}
	return list
}

func (tr *trial) steadyAttribute(name, value string, ff flowFile) string {
	switch name {
	case "invokehttp.request.duration":
		if _, err := strconv.ParseUint(value, 10, 16); err == nil {
			return "<milliseconds>"
		}
	case "encryptcontent.timestamp":
		if at, err := time.Parse("2006-01-02 15:04:05.000 -0700", value); err == nil {
			return steadyTime(at)
		}
	case "merge.bin.age":
		return "<milliseconds>"
	case "tcp.port", "udp.port", "syslog.port":
		if value == strconv.Itoa(tr.ports[0]) {
			return "@PORT@"
		}
	case "udp.sender.port":
		if _, err := strconv.ParseUint(value, 10, 16); err == nil {
			return "<port>"
		}
	case "file.owner", "file.group":
		if user, group := tr.system.account(tr.t); value == map[string]string{"file.owner": user, "file.group": group}[name] {
			return "<own>"
		}
	case "file.creationTime", "file.lastAccessTime":
		// Which of the two it is depends on the file system, and in NiFi on the JDK.
		if tr.steady(value) == "<now>" || value == ff.Attributes["file.lastModifiedTime"] {
			return "<now or modified>"
		}
	}
	return tr.steady(value)
}

func (tr *trial) steady(value string) string {
	if at, err := time.Parse("2006-01-02T15:04:05-0700", value); err == nil && fileTime.MatchString(value) {
		return steadyTime(at)
	}
	if at, err := strconv.ParseInt(value, 10, 64); err == nil && steadyTime(time.UnixMilli(at)) == "<now>" {
		return "<now>"
	}
	if tr.server != nil {
		value = strings.ReplaceAll(value, tr.server.address, "@SERVER@")
	}
	return anyUUID.ReplaceAllString(holdName.ReplaceAllString(tr.withoutDir(value), "/holds/<name>"), "<uuid>")
}

func (tr *trial) withoutDir(value string) string {
	if tr.dir == "" {
		return value
	}
	return strings.ReplaceAll(value, tr.dir, "@DIR@")
}

func steadyTime(at time.Time) string {
	if time.Since(at).Abs() < 5*time.Minute {
		return "<now>"
	}
	return at.UTC().Format(time.RFC3339)
}

func (tr *trial) steadyLog(message string) string {
	message = loggedName.ReplaceAllString(message, "<FlowFile>")
	return strings.TrimSpace(javaDate.ReplaceAllString(tr.steady(message), "<date>"))
}

// brief quotes a value, or sums up a long one.
func brief(value string) string {
	if len(value) > 200 {
		return fmt.Sprintf("<%d bytes, %q..., sha256 %.6x>", len(value), value[:16], sha256.Sum256([]byte(value)))
	}
	return strconv.Quote(value)
}

// kindOf names the characters in text that is long enough to hold them all.
func kindOf(content []byte) string {
	switch {
	case bytes.ContainsFunc(content, func(r rune) bool { return r > '~' }):
		return fmt.Sprint(len(content), " bytes")
	case len(content) >= 10_000:
		return fmt.Sprintf("%d of %q", len(content), slices.Compact(slices.Sorted(slices.Values(content))))
	}
	return fmt.Sprint(len(content), " ASCII")
}
