package socket

import (
	"net"
	"slices"
	"strconv"
	"strings"

	"github.com/runnelhq/runnel/sdk"
)

// ListenUDP declares the processor of that name.
func ListenUDP() sdk.ProcessorType {
	return sdk.ProcessorType{New: newUDPListener, Descriptor: sdk.Descriptor{
		Type:        "org.apache.nifi.processors.standard.ListenUDP",
		Bundle:      "nifi-standard-nar",
		Description: "Makes FlowFiles of the datagrams that arrive. While the flow is full, the operating system drops those that it has no room for.",
		Tags:        []string{"udp", "listen", "ingest"},
		Input:       sdk.InputForbidden,
		Listener:    true,
		Needs:       []sdk.Grant{sdk.ListenPorts},
		Properties: slices.Concat([]sdk.Property{portProperty()}, listenProperties(sdk.NoExpressions), []sdk.Property{
			delimiterProperty(delimiterName, "Message Delimiter"),
			{Name: "Sending Host", Expressions: sdk.EnvironmentScope, Description: "The one host whose datagrams are taken."},
			{Name: "Sending Host Port", Kind: sdk.Port, Expressions: sdk.EnvironmentScope, Description: "The one port that they come from."},
		}),
		Relationships: []sdk.Relationship{{Name: sdk.Success, Description: "All that was received."}},
		Writes: []sdk.Attribute{
			{Name: "udp.sender", Description: "The sender's address, after a slash."},
			{Name: "udp.sender.port", Description: "In 2.x flows, the port that it sent from."},
			{Name: "udp.port", Description: "The port that it sent to."},
		},
	}}
}

func newUDPListener(c sdk.Config) (sdk.Processor, error) {
	l, err := newListener(c, c.Get("Port"), c.Get(delimiterName))
	if err != nil {
		return nil, err
	}
	transport := &datagrams{bufferSize: int(c.Get(socketBuffer).Size())}
	if host, port := c.Get("Sending Host"), c.Get("Sending Host Port"); host.IsSet != port.IsSet {
		return nil, sdk.Invalid(host.Name, "must be set together with %q", port.Name)
	} else if host.IsSet {
		transport.onlyFrom = hostAndPort(host, port)
	}
	l.transport = transport
	l.describe = func(p peer) *sender {
		port := strconv.Itoa(l.port)
		from := &sender{attributes: []string{"udp.sender", "/" + p.address, "udp.port", port}, transitURI: "udp://" + p.address + ":" + port, identity: p.address}
		if c.Dialect == sdk.NiFi2 {
			from.attributes = append(from.attributes, "udp.sender.port", p.port)
		}
		return from
	}
	return l, nil
}

func hostAndPort(host, port sdk.Value) string {
	return net.JoinHostPort(strings.Trim(host.Text, " []"), strconv.Itoa(port.Int()))
}
