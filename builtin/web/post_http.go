package web

import (
	"context"
	"errors"
	"slices"
	"sync"

	"github.com/runnelhq/runnel/builtin/internal/httpclient"
	"github.com/runnelhq/runnel/builtin/internal/pattern"
	"github.com/runnelhq/runnel/sdk"
	"github.com/runnelhq/runnel/sdk/javaregex"
)

// PostHTTP declares the processor of that name.
func PostHTTP() sdk.ProcessorType {
	return sdk.ProcessorType{New: newPoster, Descriptor: sdk.Descriptor{
		Type:        "org.apache.nifi.processors.standard.PostHTTP",
		Bundle:      "nifi-standard-nar",
		Description: "Posts each FlowFile's content, or packages of FlowFiles with their attributes for ListenHTTP. NiFi 2 has InvokeHTTP in its place.",
		Tags:        []string{"http", "https", "post", "egress"},
		Takes:       sdk.AnyNumber,
		Effects:     true,
		Needs:       []sdk.Grant{sdk.Connect},
		Properties: slices.Concat([]sdk.Property{
			{Name: "URL", Required: true, Expressions: sdk.FlowFileScope, Description: "Where to post."},
			{Name: "Send as FlowFile", Kind: sdk.Boolean, Default: "false", Required: true, Description: "Whether FlowFiles go in packages, with their attributes."},
			{Name: "Max Batch Size", Kind: sdk.DataSize, Default: "100 MB", Description: "How much content a package of several may hold."},
			{Name: "Max Data to Post per Second", Kind: sdk.DataSize, Description: "The most that is sent each second, by all tasks together."},
			{Name: "Use Chunked Encoding", Kind: sdk.Boolean, Description: "Whether plain content is sent without its length."},
			{Name: "Compression Level", Kind: sdk.NonNegativeInteger, Default: "0", Required: true,
				Description: "From 1 to 9, the effort of gzip, for a server that says it accepts that."},
			{Name: "Attributes to Send as HTTP Headers (Regex)", Kind: sdk.Regex, Description: "Attributes whose names match are sent as headers, with plain content."},
			{Name: "Content-Type", Default: "${mime.type}", Required: true, Expressions: sdk.FlowFileScope,
				Description: "Plain content's media type. If it is empty, application/octet-stream."},
		}, retiredProperties()),
		Relationships: []sdk.Relationship{
			{Name: sdk.Success, Description: "FlowFiles that the server took."},
			{Name: sdk.Failure, Description: "All others. They are penalized."},
		},
	}}
}

type poster struct {
	*retiredClient
	url, contentType  sdk.Value
	packages, chunked bool
	level             int
	maxBatch          int64
	attributes        *javaregex.Regexp
	throttle          throttle
	// abilities has an ability for each server that has been asked.
	abilities sync.Map
}

func newPoster(c sdk.Config) (sdk.Processor, error) {
	client, clientErr := newRetiredClient(c, httpclient.Options{})
	attributes, err := pattern.Optional(c.Get("Attributes to Send as HTTP Headers (Regex)"))
	chunked := c.Get("Use Chunked Encoding")
	p := &poster{
		retiredClient: client, url: c.Get("URL"), contentType: c.Get("Content-Type"), packages: c.Get("Send as FlowFile").Bool(), chunked: chunked.Bool(),
		level: c.Get("Compression Level").Int(), maxBatch: c.Get("Max Batch Size").Size(), attributes: attributes,
		throttle: throttle{perSecond: c.Get("Max Data to Post per Second").Size()},
	}
	if p.level > 9 {
		err = errors.Join(err, sdk.Invalid("Compression Level", "must be from 0 to 9"))
	}
	if p.level == 0 && !p.packages && !chunked.IsSet {
		err = errors.Join(err, sdk.Invalid(chunked.Name, "is required for plain content without compression"))
	}
	return p, errors.Join(clientErr, err)
}

// Trigger makes one post, or one for each URL among a batch's FlowFiles.
func (p *poster) Trigger(ctx context.Context, s sdk.Session) error {
	var posts []*posting
	byURL, room := map[string]*posting{}, p.maxBatch
	for ff := s.Next(); ff != nil; ff = s.Next() {
		url, err := p.url.Eval(ff)
		if err != nil {
			p.fail(s, err, ff)
			break
		}
		post := byURL[url]
		if room -= ff.Size(); post == nil || room < 0 {
			post = &posting{poster: p, shown: httpclient.WithoutAccount(url)}
			byURL[url], posts = post, append(posts, post)
		}
		if post.files = append(post.files, ff); !p.packages || room <= 0 {
			break
		}
	}
	for _, post := range posts {
		for len(post.files) > 0 {
			sent, err := post.send(ctx)
			switch {
			case err == nil:
				post.succeed(s, sent)
			case ctx.Err() == nil:
				p.fail(s, err, sent...)
			default:
				for _, ff := range sent {
					s.Requeue(ff)
				}
			}
			post.files = post.files[len(sent):]
		}
	}
	return nil
}

func (p *poster) fail(s sdk.Session, cause error, files ...sdk.FlowFile) {
	p.host.Log().Error("cannot post "+files[0].Get(sdk.Filename)+": "+cause.Error(), "uuid", files[0].Get(sdk.UUID), "count", len(files))
	for _, ff := range files {
		ff.Set(sdk.ErrorAttribute, cause.Error())
		ff.Penalize()
		s.Transfer(ff, sdk.Failure)
	}
}
