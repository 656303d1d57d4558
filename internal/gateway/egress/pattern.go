package egress

import (
	"errors"
	"net"
	"net/netip"
	"slices"
	"strings"
)

// Pattern is an entry of an allow-list: HOST or *.DOMAIN, with or without :PORT.
type Pattern struct {
	host string
	// below matches the names below host, at any depth, and not host itself.
	below bool
	// port is 0 for 443 and 80.
	port uint16
}

// ParsePattern reads one entry.
func ParsePattern(entry string) (p Pattern, err error) {
	host := strings.TrimSpace(entry)
	if strings.Contains(host, "/") {
		return Pattern{}, errors.New("must be a host such as registry.example.com, without a scheme, a path or a prefix length")
	}
	if before, port, splitErr := net.SplitHostPort(host); splitErr == nil {
		host = before
		if p.port, err = parsePort(port); err != nil {
			return Pattern{}, err
		}
	} else if strings.HasPrefix(host, "[") && strings.HasSuffix(host, "]") {
		host = host[1 : len(host)-1]
	}
	host, p.below = strings.CutPrefix(host, "*.")
	if _, err := netip.ParseAddr(host); strings.Contains(host, "*") || p.below && err == nil {
		return Pattern{}, errors.New("a * may only start a domain, as in *.example.com")
	}
	if p.host, err = parseHost(host); err != nil {
		return Pattern{}, err
	}
	return p, nil
}

// Matches reports whether the pattern covers a destination.
func (p Pattern) Matches(d Destination) bool {
	switch {
	case p.port == 0 && d.Port != 443 && d.Port != 80, p.port != 0 && d.Port != p.port:
		return false
	case p.below:
		return strings.HasSuffix(d.Host, "."+p.host)
	}
	return d.Host == p.host
}

// Listed reports whether an allow-list covers a destination. A malformed entry covers nothing.
func Listed(entries []string, d Destination) bool {
	return slices.ContainsFunc(entries, func(entry string) bool {
		p, err := ParsePattern(entry)
		return err == nil && p.Matches(d)
	})
}
