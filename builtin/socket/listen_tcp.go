package socket

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/runnelhq/runnel/sdk"
)

// ListenTCP declares the processor of that name.
func ListenTCP() sdk.ProcessorType {
	const tuning = "Tunes NiFi's use of the JVM."
	return sdk.ProcessorType{New: newTCPListener, Descriptor: sdk.Descriptor{
		Type:        "org.apache.nifi.processors.standard.ListenTCP",
		Bundle:      "nifi-standard-nar",
		Description: "Makes FlowFiles of the delimited messages that arrive over TCP or TLS. While the flow is full, senders are held back.",
		Tags:        []string{"tcp", "tls", "listen", "ingest"},
		Input:       sdk.InputForbidden,
		Listener:    true,
		Needs:       []sdk.Grant{sdk.ListenPorts},
		Properties: slices.Concat([]sdk.Property{portProperty()}, listenProperties(sdk.NoExpressions), serverProperties(nil, true), []sdk.Property{
			delimiterProperty(delimiterName, "Message Delimiter"),
			{Name: "Idle Connection Timeout", EarlierNames: []string{"idle-timeout"}, Kind: sdk.Duration, Default: "0 seconds", Required: true,
				Description: "A connection that is silent for so long is closed. Zero is never."},
			{Name: "Pool Receive Buffers", EarlierNames: []string{"pool-receive-buffers"}, Default: "True", Ignored: true, Description: tuning},
			{Name: "max-receiving-threads", Ignored: true, Description: tuning},
		}),
		Relationships: []sdk.Relationship{{Name: sdk.Success, Description: "All that was received."}},
		Writes: []sdk.Attribute{
			{Name: "tcp.sender", Description: "The sender's address."},
			{Name: "tcp.port", Description: "The port that it sent to."},
			{Name: "client.certificate.subject.dn", Description: "The subject of its certificate, if it showed one."},
			{Name: "client.certificate.issuer.dn", Description: "The issuer of that certificate."},
		},
	}}
}

func newTCPListener(c sdk.Config) (sdk.Processor, error) {
	l, err := newListener(c, c.Get("Port"), c.Get(delimiterName))
	transport, transportErr := newStreams(c)
	if err = cmp.Or(err, transportErr); err != nil {
		return nil, err
	}
	l.transport, transport.idleTimeout = transport, c.Get("Idle Connection Timeout").Duration()
	l.describe = func(p peer) *sender {
		port := strconv.Itoa(l.port)
		from := &sender{
			attributes: []string{"tcp.sender", p.address, "tcp.port", port}, transitURI: "tcp://" + p.address + ":" + port,
			identity: p.address + "\x00" + p.subject + "\x00" + p.issuer,
		}
		if p.issuer != "" {
			from.attributes = append(from.attributes, "client.certificate.subject.dn", p.subject, "client.certificate.issuer.dn", p.issuer)
		}
		return from
	}
	return l, nil
}
