package grant

import (
	"context"
	"fmt"
	"net"
	"net/netip"
	"os"
	"slices"
	"strconv"
	"strings"

	"github.com/runnelhq/runnel/sdk"
)

// Listen implements sdk.Env.
func (e *Env) Listen(ctx context.Context, on string, port int) (net.Listener, error) {
	address, err := e.listenAddress(ctx, on, port)
	if err != nil {
		return nil, err
	}
	return new(net.ListenConfig).Listen(ctx, "tcp", address)
}

// ListenPacket implements sdk.Env.
func (e *Env) ListenPacket(ctx context.Context, on string, port int) (net.PacketConn, error) {
	address, err := e.listenAddress(ctx, on, port)
	if err != nil {
		return nil, err
	}
	return new(net.ListenConfig).ListenPacket(ctx, "udp", address)
}

func (e *Env) listenAddress(ctx context.Context, on string, port int) (string, error) {
	if !e.allows(func(s Set) bool { return s.has(sdk.ListenPorts, func(g Grant) bool { return g.ports.has(port) }) }) {
		return "", refuse("listening on port %d", port)
	}
	if isEverywhere(on) {
		return net.JoinHostPort(e.Bind, strconv.Itoa(port)), nil
	}
	wanted, err := e.localAddresses(ctx, on)
	if err == nil && !isEverywhere(e.Bind) {
		var bound []netip.Addr
		bound, err = new(Env).localAddresses(ctx, e.Bind)
		wanted = slices.DeleteFunc(wanted, func(ip netip.Addr) bool { return !slices.Contains(bound, ip) })
	}
	if err != nil {
		return "", err
	}
	if len(wanted) == 0 {
		return "", refuse("listening on %s, as listeners are bound to %s", on, e.Bind)
	}
	chosen := wanted[max(slices.IndexFunc(wanted, netip.Addr.Is4), 0)]
	return net.JoinHostPort(chosen.String(), strconv.Itoa(port)), nil
}

func isEverywhere(host string) bool { return host == "" || net.ParseIP(host).IsUnspecified() }

// localAddresses gives at least one address of an interface or a host.
func (e *Env) localAddresses(ctx context.Context, name string) (all []netip.Addr, err error) {
	if ip, err := netip.ParseAddr(name); err == nil {
		return []netip.Addr{ip.Unmap()}, nil
	}
	if card, err := net.InterfaceByName(name); err == nil {
		return addressesOf(card)
	}
	// Even looking a name up tells the outside something.
	if own, _ := os.Hostname(); e.Confined && !strings.EqualFold(name, "localhost") && !strings.EqualFold(name, own) {
		return nil, refuse("listening on %s, which is no address or interface, nor this machine's name", name)
	}
	if all, err = net.DefaultResolver.LookupNetIP(ctx, "ip", name); err != nil {
		return nil, fmt.Errorf("%s is no interface or host: %w", name, err)
	}
	for i := range all {
		all[i] = all[i].Unmap()
	}
	return all, nil
}

func addressesOf(card *net.Interface) (all []netip.Addr, _ error) {
	networks, err := card.Addrs()
	for _, network := range networks {
		if prefix, err := netip.ParsePrefix(network.String()); err == nil && !prefix.Addr().IsLinkLocalUnicast() {
			all = append(all, prefix.Addr())
		}
	}
	if err == nil && len(all) == 0 {
		err = fmt.Errorf("the interface %s has no address", card.Name)
	}
	return all, err
}
