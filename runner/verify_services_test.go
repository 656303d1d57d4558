package runner

import (
	"net"
	"strings"
	"testing"
	"time"

	"github.com/lanekeeper/lanekeeper/internal/protocol"
)

func TestAwaitServices(t *testing.T) {
	listener, err := new(net.ListenConfig).Listen(t.Context(), "tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	defer listener.Close()
	db := protocol.ResolvedService{Name: "db", Image: "postgres:17", Port: int32(listener.Addr().(*net.TCPAddr).Port)}
	check := protocol.ResolvedCheck{Name: "test", Services: []protocol.ResolvedService{db}}
	wantObstacle := func(err error, part string) {
		t.Helper()
		if p := problemOf(err); p == nil || p.Obstacle != "ServiceUnavailable" || !strings.HasPrefix(p.Message, "service db of check test "+part) {
			t.Errorf("problem = %+v, want one that %s", p, part)
		}
	}

	if err := awaitServices(t.Context(), check, check.Services, time.Minute); err != nil {
		t.Error(err)
	}
	rival := protocol.ResolvedService{Name: "old", Image: "postgres:12", Port: db.Port}
	wantObstacle(awaitServices(t.Context(), check, []protocol.ResolvedService{db, rival}, time.Minute), "shares port")
	check.Services[0].Port = 0 // unlike a port that was closed, nothing else can come to listen there
	wantObstacle(awaitServices(t.Context(), check, check.Services, 100*time.Millisecond), "did not answer")
}
