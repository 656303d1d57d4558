package gateway

import (
	"bytes"
	"context"
	"crypto/x509"
	"encoding/pem"
	"errors"
	"fmt"
	"maps"
	"net/http"
	"net/netip"
	"net/url"
	"slices"
	"strings"

	"golang.org/x/net/http/httpproxy"
	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/lanekeeper/lanekeeper/internal/gateway/egress"
	"github.com/lanekeeper/lanekeeper/internal/protocol"
	"github.com/lanekeeper/lanekeeper/internal/text"
)

// settings are the installation's, from the Secret protocol.NetworkSecret.
type settings struct {
	// ca holds certificates and nothing else, because sandboxes read it.
	ca string
	// proxy may hold credentials, and must not appear in an answer or a log.
	proxy   *url.URL
	noProxy []string
	allowed []netip.Prefix
}

func readSettings(ctx context.Context, cluster client.Reader, namespace string) (settings, error) {
	var secret corev1.Secret
	name := client.ObjectKey{Namespace: namespace, Name: protocol.NetworkSecret}
	if err := cluster.Get(ctx, name, &secret); client.IgnoreNotFound(err) != nil {
		return settings{}, &refusal{http.StatusServiceUnavailable, fmt.Sprintf("the gateway cannot read the Secret %s: %v", name, err)}
	}
	s, err := parseSettings(secret.Data)
	if err != nil {
		return settings{}, &refusal{http.StatusFailedDependency, fmt.Sprintf("an administrator must correct the Secret %s: %v", name, err)}
	}
	return s, nil
}

func parseSettings(data map[string][]byte) (s settings, err error) {
	for _, key := range slices.Sorted(maps.Keys(data)) {
		value := text.Trim(text.DropBOMs(string(data[key])))
		switch key {
		case "ca.crt":
			s.ca, err = parseAuthorities(value)
		case "proxy":
			s.proxy, err = parseProxy(value)
		case "noProxy":
			s.noProxy = items(value)
		case "allowedNetworks":
			s.allowed, err = parseNetworks(items(value))
		default: // a misspelt proxy would otherwise mean none
			err = errors.New("is not one of ca.crt, proxy, noProxy and allowedNetworks")
		}
		if err != nil {
			return settings{}, fmt.Errorf("the key %s %w", key, err)
		}
	}
	return s, nil
}

// items splits at commas and white space, and drops # comments.
func items(list string) []string {
	var all []string
	for line := range strings.Lines(list) {
		line, _, _ = strings.Cut(line, "#")
		all = append(all, strings.Fields(strings.ReplaceAll(line, ",", " "))...)
	}
	return all
}

func parseAuthorities(value string) (string, error) {
	var clean bytes.Buffer
	count := 0
	for block, rest := pem.Decode([]byte(value)); block != nil; block, rest = pem.Decode(rest) {
		count++
		if _, err := x509.ParseCertificate(block.Bytes); err != nil {
			return "", fmt.Errorf("must hold only certificates, and block %d (%s) is none: %w", count, block.Type, err)
		}
		clean.Write(pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: block.Bytes}))
	}
	// pem.Decode passes over a damaged block without a word.
	if value != "" && (count == 0 || count != strings.Count(value, "-----BEGIN")) {
		return "", errors.New("must hold whole certificates in PEM, each from its -----BEGIN CERTIFICATE----- line")
	}
	return clean.String(), nil
}

func parseProxy(value string) (*url.URL, error) {
	if value == "" {
		return nil, nil
	}
	u, err := url.Parse(value)
	if _, hostErr := egress.OfURL(value); err != nil || hostErr != nil || u.Scheme != "http" && u.Scheme != "https" ||
		strings.Trim(u.Path, "/") != "" || strings.ContainsAny(value, "?#") {
		return nil, errors.New("must look like http://HOST:PORT or https://USER:PASSWORD@HOST:PORT, with the password percent-encoded")
	}
	return u, nil
}

func parseNetworks(entries []string) ([]netip.Prefix, error) {
	var networks []netip.Prefix
	for _, entry := range entries {
		network, err := netip.ParsePrefix(entry)
		if address, addressErr := netip.ParseAddr(entry); addressErr == nil {
			network, err = address.Prefix(address.BitLen())
		}
		if err != nil {
			return nil, fmt.Errorf("must list networks such as 10.20.0.0/16, and %.60q is none", entry)
		}
		networks = append(networks, network)
	}
	return networks, nil
}

// proxied reports whether the way to a destination is through the upstream proxy.
func (s settings) proxied(d egress.Destination) bool {
	if s.proxy == nil {
		return false
	}
	config := httpproxy.Config{HTTPSProxy: s.proxy.String(), NoProxy: strings.Join(s.noProxy, ",")}
	via, err := config.ProxyFunc()(&url.URL{Scheme: "https", Host: d.String()})
	return err != nil || via != nil
}
