package store

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"
)

var errOverwrites = errors.New("it let a write with If-None-Match replace an object, so records would not be write-once: " +
	"use a service with atomic conditional writes")

// proveWriteOnce races several writers for one name. Trying them in turn would not do, since
// some services look for the object when a request begins, and not again when it ends.
func (s *Store) proveWriteOnce(ctx context.Context) error {
	const writers = 4
	ctx, cancel := context.WithTimeout(ctx, time.Minute)
	defer cancel()
	var (
		key     = Key("probes").Join(rand.Text())
		race    errgroup.Group
		winners atomic.Int32
	)
	for i := range writers {
		race.Go(func() error {
			err := s.create(ctx, key.object(), func(w io.Writer) error {
				_, err := fmt.Fprint(w, i)
				return err
			})
			if err == nil {
				winners.Add(1)
			} else if !errors.Is(err, errExists) {
				return err
			}
			return nil
		})
	}
	if err := race.Wait(); err != nil {
		return fmt.Errorf("check its name, endpoint and credentials: %w", err)
	}
	listed, err := s.Sizes(ctx, key.Dir())
	if err := errors.Join(err, s.Delete(ctx, key)); err != nil {
		return fmt.Errorf("the gateway must be allowed to list and to delete: %w", err)
	}
	if winners.Load() > 1 {
		return errOverwrites
	}
	if _, ok := listed[key]; !ok {
		return errors.New("it does not list an object as soon as it is written: use a service with consistent listings")
	}
	return nil
}
