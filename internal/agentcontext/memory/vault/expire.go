package vault

import (
	"context"
	"time"
)

// Expire deletes the records of lanes that closed before a time, and their vectors.
func (w *Workspace) Expire(ctx context.Context, before time.Time) error {
	for _, r := range w.Records() {
		if !r.Closed.Before(before) {
			continue
		}
		if err := w.erase(ctx, r.ID); err != nil {
			return err
		}
	}
	return nil
}
