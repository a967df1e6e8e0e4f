package socket

import (
	"bytes"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/runnelhq/runnel/sdk"
	"github.com/runnelhq/runnel/sdk/charset"
)

const toInvalid = "invalid"

// ListenSyslog declares the processor of that name.
func ListenSyslog() sdk.ProcessorType {
	const scope = sdk.EnvironmentScope
	overTCP := sdk.If("Protocol", "TCP")
	return sdk.ProcessorType{New: newSyslogListener, Descriptor: sdk.Descriptor{
		Type:        "org.apache.nifi.processors.standard.ListenSyslog",
		Bundle:      "nifi-standard-nar",
		Description: "Makes FlowFiles of the syslog messages that arrive over UDP, TCP or TLS, in the format of RFC 3164 or RFC 5424.",
		Tags:        []string{"syslog", "udp", "tcp", "listen", "ingest"},
		Input:       sdk.InputForbidden,
		Listener:    true,
		Needs:       []sdk.Grant{sdk.ListenPorts},
		Properties: slices.Concat([]sdk.Property{
			{Name: "Protocol", Default: "UDP", Required: true, Allowed: sdk.Choices("TCP", "UDP"), Description: "How messages arrive."},
			{Name: "TCP Port", Kind: sdk.Port, Expressions: scope, When: overTCP, Description: "The port for TCP."},
			{Name: "UDP Port", Kind: sdk.Port, Expressions: scope, When: sdk.If("Protocol", "UDP"), Description: "The port for UDP."},
			{Name: "Port", Kind: sdk.Port, Expressions: scope, Description: "The port for either, if its own is not set."},
		}, listenProperties(scope), serverProperties(overTCP, false), []sdk.Property{
			delimiterProperty("Message Delimiter"),
			{Name: "Parse Messages", Kind: sdk.Boolean, Default: "true", Required: true,
				Description: "Whether a message's parts become attributes. It needs a Max Batch Size of 1."},
			{Name: "Socket Keep Alive", EarlierNames: []string{"socket-keep-alive"}, Default: "false", Ignored: true,
				Description: "Not needed: connections are always probed."},
		}),
		Relationships: []sdk.Relationship{
			{Name: sdk.Success, Description: "Messages that were parsed, or did not have to be."},
			{Name: toInvalid, Description: "Messages in neither format."},
		},
		Writes: []sdk.Attribute{
			{Name: "syslog.priority", Description: "The number between < and >."},
			{Name: "syslog.severity", Description: "That number's remainder by 8."},
			{Name: "syslog.facility", Description: "That number divided by 8."},
			{Name: "syslog.version", Description: "The version, if there is one."},
			{Name: "syslog.timestamp", Description: "The time, as it was written."},
			{Name: "syslog.hostname", Description: "The host that the message names."},
			{Name: "syslog.body", Description: "All that follows the host."},
			{Name: "syslog.valid", Description: "true, for a message that was parsed."},
			{Name: "syslog.sender", Description: "The sender's address."},
			{Name: "syslog.protocol", Description: "TCP or UDP."},
			{Name: "syslog.port", Description: "The port that it sent to."},
			{Name: "mime.type", Description: "text/plain"},
		},
	}}
}

func newSyslogListener(c sdk.Config) (sdk.Processor, error) {
	protocol := c.Get("Protocol").Text
	port := c.Get(protocol + " Port")
	if !port.IsSet {
		if port = c.Get("Port"); !port.IsSet {
			return nil, sdk.Invalid(protocol+" Port", "is required")
		}
	}
	l, err := newListener(c, port, c.Get("Message Delimiter"))
	if err != nil {
		return nil, err
	}
	if l.transport = (&datagrams{bufferSize: int(c.Get(socketBuffer).Size())}); protocol == "TCP" {
		if l.transport, err = newStreams(c); err != nil {
			return nil, err
		}
	}
	l.skips = func(body []byte) bool { return len(body) == 0 }
	l.describe = func(p peer) *sender {
		port := strconv.Itoa(l.port)
		return &sender{
			attributes: []string{"mime.type", "text/plain", "syslog.port", port, "syslog.protocol", protocol, "syslog.sender", p.address},
			transitURI: strings.ToLower(protocol) + "://" + p.address + ":" + port, identity: p.address,
		}
	}
	if !c.Get("Parse Messages").Bool() {
		return l, nil
	}
	if l.batchSize > 1 {
		return nil, sdk.Invalid("Parse Messages", "must be false if the %s is over 1", batchSize)
	}
	encoding, err := charset.Lookup(c.Get(characterSet).Text)
	isUTF8 := err == nil && charset.IsUTF8(encoding)
	l.route = func(ff sdk.FlowFile, body []byte) string {
		if body = bytes.TrimSuffix(body, []byte("\n")); !isUTF8 || !utf8.Valid(body) {
			body, _ = encoding.NewDecoder().Bytes(body) // it replaces what it cannot read
		}
		return describeSyslog(ff, strings.TrimSuffix(string(body), "\r"))
	}
	return l, err
}

func describeSyslog(ff sdk.FlowFile, text string) (relationship string) {
	m, ok := parseSyslog(text)
	if !ok {
		return toInvalid
	}
	priority, _ := strconv.Atoi(m.priority) // it has three digits at most
	ff.Set("syslog.body", m.body)
	// In order of name, they are quickest to sort.
	for _, part := range [...][2]string{
		{"syslog.facility", strconv.Itoa(priority / 8)}, {"syslog.hostname", m.host}, {"syslog.priority", m.priority},
		{"syslog.severity", strconv.Itoa(priority % 8)}, {"syslog.timestamp", m.timestamp}, {"syslog.valid", "true"}, {"syslog.version", m.version},
	} {
		if part[1] != "" {
			ff.Set(part[0], part[1])
		}
	}
	return sdk.Success
}
