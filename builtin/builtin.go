// Package builtin lists the processors and controller services that are
// compiled into Runnel. Each family has a package, and each processor a file.
package builtin

import (
	"slices"
	"strings"

	"github.com/runnelhq/runnel/builtin/attribute"
	"github.com/runnelhq/runnel/builtin/cache"
	"github.com/runnelhq/runnel/builtin/codec"
	"github.com/runnelhq/runnel/builtin/command"
	"github.com/runnelhq/runnel/builtin/control"
	"github.com/runnelhq/runnel/builtin/crypto"
	"github.com/runnelhq/runnel/builtin/file"
	"github.com/runnelhq/runnel/builtin/generate"
	"github.com/runnelhq/runnel/builtin/json"
	"github.com/runnelhq/runnel/builtin/lookup"
	"github.com/runnelhq/runnel/builtin/merge"
	"github.com/runnelhq/runnel/builtin/oauth"
	"github.com/runnelhq/runnel/builtin/proxy"
	"github.com/runnelhq/runnel/builtin/record"
	"github.com/runnelhq/runnel/builtin/socket"
	"github.com/runnelhq/runnel/builtin/split"
	"github.com/runnelhq/runnel/builtin/ssl"
	"github.com/runnelhq/runnel/builtin/text"
	"github.com/runnelhq/runnel/builtin/web"
	"github.com/runnelhq/runnel/builtin/xml"
	"github.com/runnelhq/runnel/sdk"
)

// Processors gives every built-in processor, in order of name.
func Processors() []sdk.ProcessorType {
	all := slices.Concat(
		attribute.Processors(), cache.Processors(), codec.Processors(), command.Processors(), control.Processors(),
		crypto.Processors(), file.Processors(), json.Processors(), lookup.Processors(), merge.Processors(),
		record.Processors(), socket.Processors(), split.Processors(), text.Processors(), web.Processors(), xml.Processors(),
		[]sdk.ProcessorType{generate.FlowFile()},
	)
	slices.SortFunc(all, func(a, b sdk.ProcessorType) int { return strings.Compare(a.Name(), b.Name()) })
	return all
}

// Services gives every built-in controller service, in order of name.
func Services() []sdk.ServiceType {
	all := slices.Concat(
		cache.Services(), json.Services(), lookup.Services(), record.Services(), web.Services(),
		[]sdk.ServiceType{
			oauth.AccessTokenProvider(), proxy.ConfigurationService(),
			ssl.PEMContextProvider(), ssl.RestrictedContextService(), ssl.StandardContextService(),
		},
	)
	slices.SortFunc(all, func(a, b sdk.ServiceType) int { return strings.Compare(a.Name(), b.Name()) })
	return all
}
