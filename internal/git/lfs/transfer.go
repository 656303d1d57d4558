package lfs

import (
	"context"
	"fmt"
	"io"
	"net/http"
	"os"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"
)

// The operations of the batch API.
const (
	Download = "download"
	Upload   = "upload"
)

// These are git-lfs's defaults, which servers are built for.
const batchSize, transfers = 100, 8

// object is a server's answer about one pointer.
type object struct {
	Pointer
	Actions struct{ Download, Upload, Verify *Link }
	Error   *struct {
		Code    int
		Message string
	}
}

// Download stores the objects that the server has. The caller finds in dir which those were.
func (s Server) Download(ctx context.Context, dir Dir, pointers []Pointer) error {
	return s.each(ctx, Download, "", pointers, func(ctx context.Context, o object) error {
		switch {
		case o.Error != nil && o.Error.Code != http.StatusNotFound && o.Error.Code != http.StatusGone:
			return refusal("the LFS server", o.Error.Code, o.Error.Message)
		case o.Error != nil, o.Actions.Download == nil:
			return nil
		}
		req, err := http.NewRequestWithContext(ctx, http.MethodGet, o.Actions.Download.Href, nil)
		if err != nil {
			return errLink
		}
		return s.exchange(req, *o.Actions.Download, func(body io.Reader) error {
			got, err := dir.Put(io.LimitReader(body, o.Size+1))
			if err == nil && got != o.Pointer {
				err = fmt.Errorf("%s sent other content than the object %s", req.URL.Host, o.OID)
			}
			return err
		})
	})
}

// Upload sends the objects that the server lacks, for a push to ref.
func (s Server) Upload(ctx context.Context, dir Dir, pointers []Pointer, ref string) error {
	return s.each(ctx, Upload, ref, pointers, func(ctx context.Context, o object) error {
		if o.Error != nil {
			return refusal("the LFS server", o.Error.Code, o.Error.Message)
		}
		if o.Actions.Upload == nil {
			return nil
		}
		req, err := http.NewRequestWithContext(ctx, http.MethodPut, o.Actions.Upload.Href, nil)
		if err != nil {
			return errLink
		}
		req.Header.Set("Content-Type", "application/octet-stream")
		req.ContentLength, req.GetBody = o.Size, func() (io.ReadCloser, error) { return os.Open(dir.Path(o.Pointer)) }
		if req.Body, err = req.GetBody(); err != nil {
			return err
		}
		defer req.Body.Close()
		if err := s.exchange(req, *o.Actions.Upload, func(io.Reader) error { return nil }); err != nil || o.Actions.Verify == nil {
			return err
		}
		return s.post(ctx, *o.Actions.Verify, o.Pointer, nil)
	})
}

// each asks about a batch only when its turn has come, because the links in the answer expire.
func (s Server) each(ctx context.Context, operation, ref string, pointers []Pointer, transfer func(context.Context, object) error) error {
	for batch := range slices.Chunk(pointers, batchSize) {
		question := map[string]any{"operation": operation, "transfers": []string{"basic"}, "objects": batch}
		if ref != "" {
			question["ref"] = map[string]string{"name": ref}
		}
		var answer struct{ Objects []object }
		if err := s.post(ctx, Link{Href: strings.TrimSuffix(s.Href, "/") + "/objects/batch", Header: s.Header}, question, &answer); err != nil {
			return err
		}
		group, ctx := errgroup.WithContext(ctx)
		group.SetLimit(transfers)
		for _, p := range batch {
			group.Go(func() error {
				i := slices.IndexFunc(answer.Objects, func(o object) bool { return o.OID == p.OID })
				if i < 0 {
					return fmt.Errorf("the LFS server said nothing of the object %s", p.OID)
				}
				o := answer.Objects[i]
				o.Pointer = p
				return transfer(ctx, o)
			})
		}
		if err := group.Wait(); err != nil {
			return err
		}
	}
	return nil
}
