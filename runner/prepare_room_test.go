package runner

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"testing"
	"time"

	gatewayclient "github.com/lanekeeper/lanekeeper/internal/gateway/client"
)

func TestARepositoryThatOutgrowsItsRoomIsNamed(t *testing.T) {
	const limit = 1000
	errOwn := errors.New("the work's own error")
	for _, c := range []struct {
		size     int
		patience time.Duration
		obstacle string
	}{
		{limit, time.Second, ""},
		{limit + 1, time.Minute, "RepositoryTooLarge"},
	} {
		dir := t.TempDir()
		err := withinRoom(t.Context(), dir, limit, func(ctx context.Context) error {
			if err := os.WriteFile(filepath.Join(dir, "pack"), make([]byte, c.size), 0o644); err != nil {
				t.Fatal(err)
			}
			select {
			case <-ctx.Done():
			case <-time.After(c.patience):
			}
			return errOwn
		})
		if got := problemOf(err).Obstacle; got != c.obstacle || errors.Is(err, errOwn) != (c.obstacle == "") {
			t.Errorf("%d bytes: got %q (%v), want %q", c.size, got, err, c.obstacle)
		}
	}
	if got := problemOf(hostProblem("storing the base", gatewayclient.ErrTooLarge)).Obstacle; got != "RepositoryTooLarge" {
		t.Errorf("a snapshot that the store refuses is %q", got)
	}
}
