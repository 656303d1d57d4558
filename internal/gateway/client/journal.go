package client

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"

	"github.com/lanekeeper/lanekeeper/internal/protocol"
)

// JournalPage returns one page of a run's journal, or ErrNotFound if it is not written yet.
func (c *Client) JournalPage(ctx context.Context, sequence int32, page int) (protocol.JournalPage, error) {
	return c.journal(ctx, protocol.ArtifactName(sequence, protocol.JournalFile(page)))
}

// Activity returns the latest totals in a run's journal.
func (c *Client) Activity(ctx context.Context, sequence int32) (protocol.PodActivity, error) {
	page, err := c.journal(ctx, protocol.ArtifactName(sequence, protocol.JournalNewest))
	if errors.Is(err, ErrNotFound) {
		return protocol.PodActivity{}, nil
	}
	return page.Activity, err
}

// journal has no digest to compare, which is why no verdict rests on a page.
func (c *Client) journal(ctx context.Context, name string) (page protocol.JournalPage, err error) {
	var data bytes.Buffer
	if err = c.download(ctx, c.locateArtifact, name, &data, protocol.MaxJournalPageSize); err == nil {
		err = json.Unmarshal(data.Bytes(), &page)
	}
	if err == nil && page.Version != protocol.Version {
		err = fmt.Errorf("it has version %d, and this program reads version %d: use the release that the cluster runs", page.Version, protocol.Version)
	}
	if err != nil {
		return protocol.JournalPage{}, fmt.Errorf("reading %s: %w", name, err)
	}
	return page, nil
}
