package egress

import (
	"net/netip"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func TestListed(t *testing.T) {
	list := []string{" Example.COM. ", "*.example.org", "example.net:8443", "*.example.net:22", "192.0.2.1", "[2001:DB8::1]:25", "2001:db8::2", "*"}
	for address, want := range map[string]bool{
		"example.com:443": true, "EXAMPLE.com.:80": true, "example.com:8443": false,
		"www.example.com:443": false, "example.com.example:443": false, "notexample.com:443": false,
		"a.example.org:443": true, "a.b.example.org:80": true, "example.org:443": false, "notexample.org:443": false,
		"example.net:8443": true, "example.net:443": false, "git.example.net:22": true, "git.example.net:443": false,
		"192.0.2.1:443": true, "[::ffff:192.0.2.1]:443": true, "192.0.2.10:443": false,
		"[2001:db8:0::1]:25": true, "[2001:db8::1]:443": false, "[2001:db8::2]:443": true,
	} {
		d, err := ParseDestination(address)
		if got := Listed(list, d); err != nil || got != want {
			t.Errorf("%s: listed = %t, error = %v", address, got, err)
		}
	}
}

func TestMalformed(t *testing.T) {
	for _, entry := range []string{
		"", "*", "*.", "*example.com", "a.*.com", "*.192.0.2.1", "https://example.com", "example.com/a", "192.0.2.0/24",
		"example.com:", "example.com:0", "example.com:65536", "example.com:https", "a b", ".example.com", "me@example.com",
	} {
		if _, err := ParsePattern(entry); err == nil {
			t.Errorf("the pattern %q was accepted", entry)
		}
	}
	for _, address := range []string{
		"example.com", ":443", "127.1:80", "2130706433:80", "0x7f000001:80", "0177.0.0.1:80", "[fe80::1%eth0]:80",
		"a..b:80", "a\r\nb:80", "bücher.example:80", "\u212Aelvin.example:80", strings.Repeat("a.", 127) + "a:80",
	} {
		if d, err := ParseDestination(address); err == nil {
			t.Errorf("the destination %q was read as %s", address, d)
		}
	}
}

func TestOfURL(t *testing.T) {
	for address, want := range map[string]string{
		"HTTPS://Example.com./v1": "example.com:443", "http://example.com": "example.com:80",
		"ssh://git@example.com/a": "example.com:22", "https://[2001:db8::1]:0444": "[2001:db8::1]:444",
	} {
		if got, err := OfURL(address); err != nil || got.String() != want {
			t.Errorf("%s leads to %s, error = %v", address, got, err)
		}
	}
}

func TestGuard(t *testing.T) {
	guard := Guard{
		Allowed: []netip.Prefix{netip.MustParsePrefix("10.20.0.0/16"), netip.MustParsePrefix("fd20::/64")},
		Cluster: []netip.Addr{netip.MustParseAddr("::ffff:203.0.113.1")},
	}
	for kind, addresses := range map[string]string{
		"":            "203.0.113.2 2001:db8::1 64:ff9b::203.0.113.2 172.32.0.1 100.128.0.1 10.20.0.1 ::ffff:10.20.0.1 fd20::1",
		"loopback":    "127.0.0.1 127.8.8.8 ::1 ::ffff:127.0.0.1 64:ff9b::127.0.0.1",
		"link-local":  "169.254.169.254 fe80::1 fe80::1%eth0 ::ffff:169.254.169.254 64:ff9b::169.254.169.254",
		"unspecified": "0.0.0.0 :: ::ffff:0.0.0.0",
		"multicast":   "224.0.0.1 ff02::1",
		"private":     "10.21.0.1 172.31.0.1 192.168.0.1 fd00:ec2::254 ::ffff:10.0.0.1 64:ff9b::10.0.0.1",
		"carrier":     "100.64.0.1 100.100.100.200 64:ff9b::100.64.0.1",
		"reserved":    "0.1.2.3 192.0.0.192 198.18.0.1 255.255.255.255 ::127.0.0.1 ::ffff:0:10.0.0.1 64:ff9b:1::a00:1 fec0::1",
		"6to4":        "2002:7f00:1::",
		"Teredo":      "2001::1",
		"Azure":       "168.63.129.16",
		"API server":  "203.0.113.1 64:ff9b::203.0.113.1",
	} {
		for address := range strings.FieldsSeq(addresses) {
			err := guard.Check(netip.MustParseAddr(address))
			if (err == nil) != (kind == "") || err != nil && !strings.Contains(err.Error(), kind) {
				t.Errorf("%s: got %v, want %q", address, err, kind)
			}
		}
	}
}

func TestCleanPath(t *testing.T) {
	want := map[string]bool{
		"": true, "/": true, "/@a/b/-/b-1.0.0.tgz": true, "/a..b/.c/": true,
		"/a/..": false, "/./a": false, "/a/..;/b": false, `/a\b`: false, "/a//b": false, "/%2e%2e/a": false, "/.. /a": false, "/a\x00": false,
	}
	got := map[string]bool{}
	for path := range want {
		got[path] = CleanPath(path)
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}
