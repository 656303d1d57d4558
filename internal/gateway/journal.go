package gateway

import (
	"context"
	"strconv"
	"strings"

	"github.com/lanekeeper/lanekeeper/internal/gateway/store"
	"github.com/lanekeeper/lanekeeper/internal/protocol"
)

// resolveNewest turns the name for a journal's newest page into that page's key.
// Any other key stays as it is.
func (m *service) resolveNewest(ctx context.Context, key store.Key) (store.Key, error) {
	if key.Base() != protocol.JournalNewest {
		return key, nil
	}
	files, err := m.Blobs.Sizes(ctx, key.Dir())
	newest := -1
	for file := range files {
		number, isPage := strings.CutPrefix(file.Base(), protocol.JournalPrefix)
		if n, err := strconv.Atoi(number); isPage && err == nil && n > newest {
			newest, key = n, file
		}
	}
	return key, err
}
