package gateway

import (
	"context"
	"io"
	"net/http"
	"strconv"
	"strings"

	"github.com/lanekeeper/lanekeeper/internal/gateway/store"
	"github.com/lanekeeper/lanekeeper/internal/protocol"
)

func (m *service) blobs(kind kind) endpoint {
	return func(w http.ResponseWriter, r *http.Request) error {
		req := request{method: r.Method, lane: laneIn(r), kind: kind, name: r.PathValue("name")}
		if err := req.validate(); err != nil {
			return err
		}
		who, lane, err := m.caller(r)
		if err != nil {
			return err
		}
		if err := authorize(who, req, lane); err != nil {
			return err
		}
		key, err := req.key(lane)
		if err != nil {
			return err
		}
		if r.Method != http.MethodPut {
			return m.download(w, r, key)
		}
		if err := m.upload(r, req.kind, key); err != nil {
			return err
		}
		w.WriteHeader(http.StatusNoContent)
		return nil
	}
}

func (m *service) download(w http.ResponseWriter, r *http.Request, key store.Key) error {
	key, err := m.resolveNewest(r.Context(), key)
	if err != nil {
		return err
	}
	content, size, err := m.Blobs.Get(r.Context(), key)
	if err != nil {
		return err
	}
	defer content.Close()
	w.Header().Set("Content-Type", "application/octet-stream")
	w.Header().Set("Content-Length", strconv.FormatInt(size, 10))
	if r.Method == http.MethodHead {
		return nil
	}
	// It is too late for an error status. The caller sees less than Content-Length.
	if _, err := io.Copy(w, content); err != nil {
		m.Log.Info("Download broke off", "key", key, "reason", err.Error())
	}
	return nil
}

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
