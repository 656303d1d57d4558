package gateway

import (
	"encoding/pem"
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/lanekeeper/lanekeeper/internal/gateway/egress"
	"github.com/lanekeeper/lanekeeper/test/expect"
)

func authorityOf(server *httptest.Server) string {
	return string(pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: server.Certificate().Raw}))
}

func TestSettings(t *testing.T) {
	server := httptest.NewTLSServer(http.NotFoundHandler())
	server.Close()
	ca := authorityOf(server)
	s, err := parseSettings(map[string][]byte{
		"ca.crt":          []byte("\uFEFF" + strings.ReplaceAll(ca+"# Another\n"+ca, "\n", "\r\n")),
		"proxy":           []byte("HTTP://me:hunter2@proxy.example:3128/\r\n"),
		"noProxy":         []byte(".Corp.example, 10.0.0.0/8\r\n# unlisted.example\r\ngit.example:22\r\n"),
		"allowedNetworks": []byte("\uFEFF10.1.0.0/16,fd00::/8 # the lab\r\n\r\n10.2.0.1"),
	})
	expect.NoError(t, err)
	if diff := cmp.Diff([]string{ca + ca, "[10.1.0.0/16 fd00::/8 10.2.0.1/32]"}, []string{s.ca, fmt.Sprint(s.allowed)}); diff != "" {
		t.Error(diff)
	}
	for address, want := range map[string]bool{
		"a.corp.example:443": false, "10.3.0.1:443": false, "git.example:22": false, "git.example:443": true, "unlisted.example:80": true,
	} {
		d, err := egress.ParseDestination(address)
		expect.NoError(t, err)
		if got := s.proxied(d); got != want {
			t.Errorf("%s: proxied = %t", address, got)
		}
	}

	for _, bad := range [][2]string{
		{"ca.crt", "text"},
		{"ca.crt", ca + ca[:200]},
		{"ca.crt", ca + string(pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: []byte("hunter2")}))},
		{"proxy", "proxy.example:3128"},
		{"proxy", "socks5://me:hunter2@proxy.example"},
		{"proxy", "http://me:hunter2%@proxy.example"},
		{"proxy", "http://me:1#hunter2@proxy.example"},
		{"allowedNetworks", "10.0.0.0/33"},
		{"Proxy", "http://me:hunter2@proxy.example"},
	} {
		_, err := parseSettings(map[string][]byte{bad[0]: []byte(bad[1])})
		if err == nil || !strings.Contains(err.Error(), "the key "+bad[0]) || strings.Contains(err.Error(), "hunter2") {
			t.Errorf("%q: got %v, want an error that names the key and no password", bad, err)
		}
	}
}
