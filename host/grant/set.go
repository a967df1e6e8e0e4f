package grant

import (
	"fmt"
	"math"
	"net"
	"net/netip"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/runnelhq/runnel/sdk"
)

// Set is some grants. The zero Set has none.
type Set []Grant

// Grant is one permission.
type Grant struct {
	Kind sdk.Grant
	// Target is a directory, a program, or a pattern of variables' or hosts' names.
	Target string
	// network replaces Target in a grant of addresses.
	network netip.Prefix
	ports   portRange
}

type portRange struct{ low, high int }

func (r portRange) has(port int) bool { return r.low <= port && port <= r.high }

// Parse reads grants as users spell them.
func Parse(specs ...string) (set Set, err error) {
	for _, spec := range specs {
		kind, target, _ := strings.Cut(spec, ":")
		g, ok := Grant{Kind: sdk.Grant(kind), Target: target}, false
		switch g.Kind {
		case sdk.Environment:
			_, err := path.Match(target, "")
			ok = err == nil && target != ""
		case sdk.ReadFiles, sdk.WriteFiles, sdk.RunCommands:
			ok = filepath.IsAbs(target)
		case sdk.ListenPorts:
			g.ports, ok = parsePorts(target)
		case sdk.Connect:
			ok = g.parseDestination()
		}
		if !ok {
			return nil, fmt.Errorf("%q is not a grant, such as read:/data, write:/data, connect:*.example.com:443, connect:10.0.0.0/8, "+
				"listen:9000-9010, env:APP_* or command:/usr/bin/gzip", spec)
		}
		set = append(set, g)
	}
	return set, nil
}

func parsePorts(text string) (portRange, bool) {
	first, last, isRange := strings.Cut(text, "-")
	if !isRange {
		last = first
	}
	low, badLow := strconv.ParseUint(first, 10, 16)
	high, badHigh := strconv.ParseUint(last, 10, 16)
	return portRange{int(low), int(high)}, badLow == nil && badHigh == nil && 0 < low && low <= high
}

func (g *Grant) parseDestination() bool {
	g.ports = portRange{1, math.MaxUint16}
	if host, ports, err := net.SplitHostPort(g.Target); err == nil {
		var ok bool
		if g.ports, ok = parsePorts(ports); !ok {
			return false
		}
		g.Target = host
	}
	if address, err := netip.ParseAddr(g.Target); err == nil {
		g.network = netip.PrefixFrom(address.Unmap(), address.Unmap().BitLen())
	} else if network, err := netip.ParsePrefix(g.Target); err == nil {
		g.network = network
	}
	g.Target = strings.ToLower(g.Target)
	return g.network.IsValid() || g.Target != "" && strings.Trim(g.Target, "abcdefghijklmnopqrstuvwxyz0123456789.-_*") == ""
}

// Only gives the grants of some kinds.
func (s Set) Only(kinds ...sdk.Grant) Set {
	return slices.DeleteFunc(slices.Clone(s), func(g Grant) bool { return !slices.Contains(kinds, g.Kind) })
}

func (s Set) has(kind sdk.Grant, covers func(Grant) bool) bool {
	return slices.ContainsFunc(s, func(g Grant) bool { return g.Kind == kind && covers(g) })
}

func (g Grant) matches(name string) bool {
	matched, _ := path.Match(g.Target, name)
	return matched && !g.network.IsValid()
}
