package grant

import (
	"context"
	"net"
	"net/netip"
	"slices"
	"strconv"
	"strings"
	"syscall"

	"github.com/runnelhq/runnel/sdk"
)

// Dial implements sdk.Env. Each address is checked as it is about to be used, so
// it does not matter what a name resolved to earlier.
func (e *Env) Dial(ctx context.Context, network, address string) (net.Conn, error) {
	if !e.Confined {
		return new(net.Dialer).DialContext(ctx, network, address)
	}
	host, service, err := net.SplitHostPort(address)
	if err != nil {
		return nil, err
	}
	port, _ := strconv.Atoi(service) // no grant has the port 0
	host = strings.ToLower(strings.TrimSuffix(host, "."))
	mayReach := func(covers func(Grant) bool) bool {
		return e.allows(func(s Set) bool {
			return s.has(sdk.Connect, func(g Grant) bool { return g.ports.has(port) && covers(g) })
		})
	}
	// Even looking a name up tells the outside something.
	if !slices.Contains([]string{"tcp", "udp"}, strings.TrimRight(network, "46")) || !mayReach(func(g Grant) bool { return g.network.IsValid() || g.matches(host) }) {
		return nil, refuse("connecting to %s", address)
	}
	dialer := net.Dialer{Control: func(_, resolved string, _ syscall.RawConn) error {
		to, err := netip.ParseAddrPort(resolved)
		ip := to.Addr().Unmap()
		// Whoever owns a name can point it anywhere, so a name grants only public addresses.
		if err != nil || !mayReach(func(g Grant) bool { return g.network.Contains(ip) || g.matches(host) && isPublic(ip) }) {
			return refuse("connecting to %s; a private address needs a grant by address", address)
		}
		return nil
	}}
	return dialer.DialContext(ctx, network, address)
}

func isPublic(ip netip.Addr) bool {
	// Beside the private ranges: this network, shared and special-purpose ones, Azure's
	// platform address, and the IPv6 ranges that carry an IPv4 address.
	special := []string{
		"0.0.0.0/8", "100.64.0.0/10", "168.63.129.16/32", "192.0.0.0/24", "198.18.0.0/15", "240.0.0.0/4",
		"::/96", "64:ff9b::/32", "2001::/32", "2002::/16", "fec0::/10",
	}
	return ip.IsGlobalUnicast() && !ip.IsPrivate() && ip.Zone() == "" &&
		!slices.ContainsFunc(special, func(network string) bool { return netip.MustParsePrefix(network).Contains(ip) })
}
