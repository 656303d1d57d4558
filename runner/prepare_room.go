package runner

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"time"

	"github.com/lanekeeper/lanekeeper/api/reason"
	"github.com/lanekeeper/lanekeeper/internal/protocol"
)

// withinRoom stops work whose files in dir outgrow a limit. Git cannot tell a fetch's size
// beforehand, and a pod that is evicted for its disk would only be started again.
func withinRoom(ctx context.Context, dir string, limit int64, work func(context.Context) error) error {
	outgrew, err := limitRoom(ctx, dir, limit, work)
	if outgrew {
		return &protocol.Problem{Obstacle: reason.RepositoryTooLarge, Message: fmt.Sprintf(
			"fetching and packing the repository takes more than %d bytes of disk; start from a smaller commit, or set a smaller spec.checkout.depth", limit)}
	}
	return err
}

// limitRoom reports whether it stopped work for the size of dir.
func limitRoom(ctx context.Context, dir string, limit int64, work func(context.Context) error) (outgrew bool, err error) {
	tooLarge := errors.New("out of room")
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	go func() {
		for sizeOf(dir) <= limit {
			select {
			case <-ctx.Done():
				return
			case <-time.After(500 * time.Millisecond):
			}
		}
		stop(tooLarge)
	}()
	err = work(ctx)
	return err != nil && errors.Is(context.Cause(ctx), tooLarge), err
}

// sizeOf leaves out what goes while it looks.
func sizeOf(dir string) (size int64) {
	_ = filepath.Walk(dir, func(_ string, info fs.FileInfo, err error) error {
		if err == nil && info.Mode().IsRegular() {
			size += info.Size()
		}
		return nil
	})
	return size
}
