package socket

import (
	"cmp"
	"context"
	"errors"
	"io"
	"strconv"

	"github.com/runnelhq/runnel/builtin/internal/recordcopy"
	"github.com/runnelhq/runnel/sdk"
	"github.com/runnelhq/runnel/sdk/record"
	"github.com/runnelhq/runnel/sdk/tlscontext"
)

const (
	transmission = "Transmission Strategy"
	transmitted  = "record.count.transmitted"
)

// PutTCP declares the processor of that name.
func PutTCP() sdk.ProcessorType {
	whole, inRecords := sdk.If(transmission, "FLOWFILE_ORIENTED"), sdk.If(transmission, "RECORD_ORIENTED")
	return sdk.ProcessorType{New: newTCPSender, Descriptor: sdk.Descriptor{
		Type:        "org.apache.nifi.processors.standard.PutTCP",
		Bundle:      "nifi-standard-nar",
		Description: "Sends each FlowFile's content, or its records, over TCP or TLS.",
		Tags:        []string{"tcp", "tls", "put", "egress"},
		Effects:     true,
		Needs:       []sdk.Grant{sdk.Connect},
		Properties: append(putProperties(), []sdk.Property{
			{Name: "Connection Per FlowFile", Kind: sdk.Boolean, Default: "false", Required: true, Description: "Whether each has a connection of its own."},
			{Name: sslService, Service: tlscontext.API, Description: "The keys and authorities for TLS."},
			{Name: transmission, Default: "FLOWFILE_ORIENTED", Required: true, Allowed: sdk.Choices("FLOWFILE_ORIENTED", "RECORD_ORIENTED"),
				Description: "Whether the content is sent as it is, or read and written as records."},
			{Name: "Outgoing Message Delimiter", Kind: sdk.AnyText, Expressions: sdk.FlowFileScope, When: whole,
				Description: `What is sent after each FlowFile. \n, \r and \t are understood.`},
			{Name: characterSet, Kind: sdk.Charset, Default: "UTF-8", Required: true, Expressions: sdk.EnvironmentScope, When: whole,
				Description: "The delimiter's encoding."},
			{Name: "Record Reader", Service: record.ReaderFactoryAPI, Required: true, When: inRecords, Description: "Reads the content."},
			{Name: "Record Writer", Service: record.WriterFactoryAPI, Required: true, When: inRecords, Description: "Writes what is sent."},
		}...),
		Relationships: putRelationships(),
		Writes:        []sdk.Attribute{{Name: transmitted, Description: "How many records were sent."}},
	}}
}

type tcpSender struct {
	*destination
	single    bool
	delimiter sdk.Value
	charset   string
	// constant is the delimiter, if that has no expression.
	constant []byte
	records  *recordcopy.Copier
}

func newTCPSender(c sdk.Config) (_ sdk.Processor, err error) {
	p := &tcpSender{
		destination: newDestination(c, "TCP"), single: c.Get("Connection Per FlowFile").Bool(), records: recordcopy.New(c),
		delimiter: c.Get("Outgoing Message Delimiter"), charset: c.Get(characterSet).Text,
	}
	if p.provider = tlscontext.Of(c.Get(sslService)); p.delimiter.IsSet {
		p.constant, err = encodeDelimiter(p.delimiter.Text, p.charset)
	}
	return p, err
}

// Trigger lets small FlowFiles share their writes. If one of those fails, they all do.
func (p *tcpSender) Trigger(ctx context.Context, s sdk.Session) error {
	ff := s.Next()
	if ff == nil {
		return nil
	}
	l, err := p.take(ctx)
	if err != nil {
		s.Yield()
		return err
	}
	var written []sdk.FlowFile
	var counts []int64
	for err == nil && ff != nil {
		var count int64
		if count, err = p.write(l, ff); err == nil {
			if written, counts, ff = append(written, ff), append(counts, count), nil; !p.single {
				ff = s.Next()
			}
		}
	}
	flushErr := l.buffered.Flush()
	// After an error the receiver may have half a message, which nothing must follow.
	if p.giveBack(l, !p.single && err == nil && flushErr == nil); ctx.Err() != nil && cmp.Or(err, flushErr) != nil {
		return ctx.Err()
	}
	for i, ff := range written {
		if flushErr != nil {
			p.fail(s, ff, flushErr)
			continue
		}
		ff.Set(transmitted, strconv.FormatInt(counts[i], 10))
		s.Report(ff, sdk.Event{Type: sdk.Send, TransitURI: p.transitURI})
		s.Transfer(ff, sdk.Success)
	}
	if err != nil {
		p.fail(s, ff, err)
	}
	if err = cmp.Or(flushErr, err); err != nil {
		p.host.Log().Error("cannot send to "+p.address, "error", err)
	}
	if flushErr != nil {
		s.Yield()
	}
	return nil
}

func (p *tcpSender) fail(s sdk.Session, ff sdk.FlowFile, cause error) {
	ff.Set(sdk.ErrorAttribute, cause.Error())
	ff.Penalize()
	s.Transfer(ff, sdk.Failure)
}

func (p *tcpSender) write(l *link, ff sdk.FlowFile) (records int64, err error) {
	if p.records != nil {
		return p.records.Stream(ff, l.buffered)
	}
	delimiter := p.constant
	if p.delimiter.Expression != nil {
		text, evalErr := p.delimiter.Eval(ff)
		if delimiter, err = encodeDelimiter(text, p.charset); evalErr != nil || err != nil {
			return 0, errors.Join(evalErr, err)
		}
	}
	if _, err = io.Copy(l.buffered, ff.Reader()); err == nil {
		_, err = l.buffered.Write(delimiter)
	}
	return 0, err
}
