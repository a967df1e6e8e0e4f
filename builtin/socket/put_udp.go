package socket

import (
	"context"
	"errors"
	"fmt"
	"syscall"

	"github.com/runnelhq/runnel/sdk"
)

// PutUDP declares the processor of that name.
func PutUDP() sdk.ProcessorType {
	return sdk.ProcessorType{
		New: func(c sdk.Config) (sdk.Processor, error) { return udpSender{newDestination(c, "UDP")}, nil },
		Descriptor: sdk.Descriptor{
			Type:          "org.apache.nifi.processors.standard.PutUDP",
			Bundle:        "nifi-standard-nar",
			Description:   "Sends each FlowFile's content as one datagram. Nothing tells whether it arrives.",
			Tags:          []string{"udp", "put", "egress"},
			Effects:       true,
			Needs:         []sdk.Grant{sdk.Connect},
			Properties:    putProperties(),
			Relationships: putRelationships(),
		},
	}
}

type udpSender struct{ *destination }

func (p udpSender) Trigger(ctx context.Context, s sdk.Session) error {
	const maxDatagram = 65527
	var l *link
	defer func() {
		if l != nil {
			p.giveBack(l, true)
		}
	}()
	return sdk.Each(func(ctx context.Context, s sdk.Session, ff sdk.FlowFile) (string, error) {
		content, err := ff.Bytes(maxDatagram)
		if err != nil {
			return "", fmt.Errorf("it cannot be one datagram: %w", err)
		}
		if l == nil {
			if l, err = p.take(ctx); err != nil {
				s.Yield()
				return "", err
			}
		}
		// A refusal is that of an earlier datagram.
		if _, err = l.Write(content); errors.Is(err, syscall.ECONNREFUSED) {
			_, err = l.Write(content)
		}
		s.Report(ff, sdk.Event{Type: sdk.Send, TransitURI: p.transitURI})
		return sdk.Success, err
	}).Trigger(ctx, s)
}
