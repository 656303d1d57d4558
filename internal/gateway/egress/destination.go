// Package egress decides where a connection may go: by name, and by address.
package egress

import (
	"cmp"
	"errors"
	"net"
	"net/netip"
	"net/url"
	"regexp"
	"strconv"
	"strings"
)

// Destination is a host and a port in their one spelling, so that == compares them.
type Destination struct {
	// Host is a name in lower case without a final dot, or an IP address.
	Host string
	Port uint16
}

func (d Destination) String() string { return net.JoinHostPort(d.Host, strconv.Itoa(int(d.Port))) }

var (
	name = regexp.MustCompile(`^([A-Za-z0-9_][-A-Za-z0-9_]{0,62}\.)*[A-Za-z0-9_][-A-Za-z0-9_]{0,62}$`)
	// numeric ends names such as 127.1 and 0x7f000001, which some resolvers read as addresses.
	numeric = regexp.MustCompile(`(?i)(^|\.)([0-9]+|0x[0-9a-f]*)$`)

	defaultPorts = map[string]string{"https": "443", "http": "80", "ssh": "22", "git": "9418"}

	errHost = errors.New("the host must be an IP address or a name in ASCII (use the xn-- form for others)")
	errPort = errors.New("the port must be a number from 1 to 65535")
)

// ParseDestination reads HOST:PORT.
func ParseDestination(address string) (Destination, error) {
	host, port, err := net.SplitHostPort(address)
	if err != nil {
		return Destination{}, errors.New("a destination must look like HOST:PORT")
	}
	return destination(host, port)
}

// OfURL is where a URL leads. Its errors never repeat the URL, which may hold a password.
func OfURL(address string) (Destination, error) {
	u, err := url.Parse(address)
	if err != nil || defaultPorts[u.Scheme] == "" {
		return Destination{}, errors.New("must look like https://HOST/PATH")
	}
	return destination(u.Hostname(), cmp.Or(u.Port(), defaultPorts[u.Scheme]))
}

func destination(host, port string) (d Destination, err error) {
	if d.Host, err = parseHost(host); err != nil {
		return Destination{}, err
	}
	if d.Port, err = parsePort(port); err != nil {
		return Destination{}, err
	}
	return d, nil
}

func parseHost(host string) (string, error) {
	if address, err := netip.ParseAddr(host); err == nil && address.Zone() == "" {
		return address.Unmap().String(), nil
	}
	host = strings.TrimSuffix(host, ".")
	if len(host) > 253 || !name.MatchString(host) || numeric.MatchString(host) {
		return "", errHost
	}
	return strings.ToLower(host), nil
}

func parsePort(port string) (uint16, error) {
	n, err := strconv.ParseUint(port, 10, 16)
	if err != nil || n == 0 {
		return 0, errPort
	}
	return uint16(n), nil
}
