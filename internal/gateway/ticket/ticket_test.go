package ticket

import (
	"errors"
	"strings"
	"testing"
	"time"
)

func TestATicketOpensOneRequestBriefly(t *testing.T) {
	secret, noon := []byte("secret"), time.Unix(1_800_000_000, 0)
	want := Ticket{Method: "GET", Path: "/v1/audit/demo/current/lanes/fix.v2", NamespaceUID: "first", Expiry: noon}
	path := want.Sign(secret)
	if got, err := Redeem("GET", path, secret, noon); err != nil || got != want {
		t.Fatalf("got %+v, %v", got, err)
	}
	if Strip(path) != want.Path || Strip(want.Path) != want.Path {
		t.Errorf("without their tickets, the paths are %s and %s", Strip(path), Strip(want.Path))
	}
	for _, tt := range []struct {
		name, method, path string
		late               time.Duration
	}{
		{"none", "GET", want.Path, 0},
		{"half of one", "GET", Prefix + "1800000000" + want.Path, 0},
		{"another method", "POST", path, 0},
		{"another workspace", "GET", strings.Replace(path, "/demo/", "/bank/", 1), 0},
		{"another tenant", "GET", strings.Replace(path, "/current/", "/all/", 1), 0},
		{"something below it", "GET", path + "/1-2", 0},
		{"a later namespace", "GET", strings.Replace(path, ".first/", ".second/", 1), 0},
		{"prolonged", "GET", strings.Replace(path, Prefix+"1", Prefix+"2", 1), 0},
		{"another secret", "GET", want.Sign([]byte("other")), 0},
		{"expired", "GET", path, time.Second},
	} {
		if _, err := Redeem(tt.method, tt.path, secret, noon.Add(tt.late)); !errors.Is(err, ErrInvalid) {
			t.Errorf("%s: got %v", tt.name, err)
		}
	}
}
