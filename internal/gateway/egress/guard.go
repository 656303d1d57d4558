package egress

import (
	"fmt"
	"net/netip"
	"slices"
)

// Guard keeps connections away from the machine, the cluster and the networks around it.
type Guard struct {
	// Allowed are the exceptions.
	Allowed []netip.Prefix
	// Cluster holds the API server's addresses, which may be public ones.
	Cluster []netip.Addr
}

var (
	nat64 = netip.MustParsePrefix("64:ff9b::/96")
	// IANA has given out no public IPv6 address outside this range.
	globalUnicast = netip.MustParsePrefix("2000::/3")

	reserved = []struct {
		network netip.Prefix
		kind    string
	}{
		{netip.MustParsePrefix("0.0.0.0/8"), "a reserved address"},
		{netip.MustParsePrefix("100.64.0.0/10"), "a carrier-grade NAT address"},
		{netip.MustParsePrefix("168.63.129.16/32"), "the address of Azure's host agent"},
		{netip.MustParsePrefix("192.0.0.0/24"), "a reserved address"},
		{netip.MustParsePrefix("198.18.0.0/15"), "a reserved address"},
		{netip.MustParsePrefix("240.0.0.0/4"), "a reserved address"},
		{netip.MustParsePrefix("2001::/32"), "a Teredo address"},
		{netip.MustParsePrefix("2002::/16"), "a 6to4 address"},
	}
)

// Check says why an address must not be dialled, or returns nil.
func (g Guard) Check(address netip.Addr) error {
	address = plain(address)
	if slices.ContainsFunc(g.Allowed, func(network netip.Prefix) bool { return network.Contains(address) }) {
		return nil
	}
	if kind := g.kind(address); kind != "" {
		return fmt.Errorf("%s is %s", address, kind)
	}
	return nil
}

// plain is the IPv4 address that an IPv6 address stands for, if there is one.
func plain(address netip.Addr) netip.Addr {
	address = address.WithZone("").Unmap()
	if nat64.Contains(address) {
		return netip.AddrFrom4([4]byte(address.AsSlice()[12:]))
	}
	return address
}

// kind is empty for a public address.
func (g Guard) kind(address netip.Addr) string {
	switch {
	case slices.ContainsFunc(g.Cluster, func(own netip.Addr) bool { return plain(own) == address }):
		return "the address of the cluster's API server"
	case address.IsUnspecified():
		return "the unspecified address"
	case address.IsLoopback():
		return "a loopback address"
	case address.IsLinkLocalUnicast():
		return "a link-local address"
	case address.IsMulticast():
		return "a multicast address"
	case address.IsPrivate():
		return "a private address"
	case !address.Is4() && !globalUnicast.Contains(address):
		return "a reserved address"
	}
	for _, r := range reserved {
		if r.network.Contains(address) {
			return r.kind
		}
	}
	return ""
}
