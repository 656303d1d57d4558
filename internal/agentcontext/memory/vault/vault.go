// Package vault keeps each workspace's memory encrypted in the store, and indexed in the process.
package vault

import (
	"context"
	"sync"
	"time"

	"github.com/go-logr/logr"

	"github.com/lanekeeper/lanekeeper/internal/gateway/store"
)

// idle is how long an index that nobody uses stays in the process.
const idle = 15 * time.Minute

// Owner is a workspace, and what its key is derived from.
type Owner struct {
	Namespace, UID string
	Master         []byte
}

// Vault is safe for concurrent use. Only a shared store may have more than one Vault.
type Vault struct {
	blobs *store.Store
	log   logr.Logger

	mu    sync.Mutex
	slots map[string]*slot
}

// slot outlives its Workspace, so that there are never two of one namespace.
type slot struct {
	mu        sync.Mutex
	workspace *Workspace
	expiry    *time.Timer
}

// New returns a Vault that reads each workspace when it is first used.
func New(blobs *store.Store, log logr.Logger) *Vault {
	return &Vault{blobs: blobs, log: log, slots: map[string]*slot{}}
}

// With gives use a workspace's memory to itself.
func (v *Vault) With(ctx context.Context, owner Owner, use func(*Workspace) error) error {
	files, err := newSealed(v.blobs, owner)
	if err != nil {
		return err
	}
	s := v.slot(owner.Namespace)
	s.mu.Lock()
	defer s.mu.Unlock()
	defer s.expiry.Reset(idle)
	// A caller that gives up must not waste the reading for the next.
	switch reading := context.WithoutCancel(ctx); {
	case s.workspace == nil || s.workspace.files.dir != files.dir:
		s.workspace, err = load(reading, files, v.log)
	case v.blobs.Shared():
		err = s.workspace.refresh(reading)
	}
	if err == nil {
		err = use(s.workspace)
	}
	if err != nil {
		s.workspace = nil // a write may be half done, and the store knows which half
	}
	return err
}

func (v *Vault) slot(namespace string) *slot {
	v.mu.Lock()
	defer v.mu.Unlock()
	s := v.slots[namespace]
	if s == nil {
		s = &slot{}
		s.expiry = time.AfterFunc(idle, func() {
			s.mu.Lock()
			defer s.mu.Unlock()
			s.workspace = nil
		})
		v.slots[namespace] = s
	}
	return s
}
