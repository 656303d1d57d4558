package checkout

import (
	"context"
	"encoding/json"
	"os"

	"github.com/lanekeeper/lanekeeper/internal/git"
)

// Staged says what a pod's git objects hold beside the work.
type Staged struct {
	History git.History `json:"history"`
	Origin  git.Origin  `json:"origin"`
	// Gap says which LFS files are pointers.
	Gap string `json:"gap,omitempty"`
}

// Save leaves it for the pod's other containers.
func (s Staged) Save(file string) error {
	data, err := json.Marshal(s)
	if err != nil {
		return err
	}
	return os.WriteFile(file, data, 0o644)
}

// Load is the inverse of Save.
func Load(file string) (s Staged, err error) {
	data, err := os.ReadFile(file)
	if err == nil {
		err = json.Unmarshal(data, &s)
	}
	return s, err
}

// Fill checks head out, with a .git for untrusted code.
func (s Staged) Fill(ctx context.Context, layout git.Layout, base, head string) error {
	repo, err := git.Init(ctx, layout, base)
	if err != nil {
		return err
	}
	if err := repo.Checkout(ctx, head); err != nil {
		return err
	}
	if err := repo.Lend(ctx, base, head); err != nil {
		return err
	}
	if err := repo.LendSubmodules(ctx); err != nil {
		return err
	}
	return repo.LendHistory(base, s.History, s.Origin)
}

// Gaps tells an agent what a full clone would have and the checkout lacks.
func (s Staged) Gaps() (lines string) {
	if len(s.History.Cuts) > 0 {
		lines = "The checkout has only the latest part of the history, and you cannot fetch more. " +
			"`git log` ends early, `git blame` gives older lines to the oldest commit here, and older tags are missing.\n"
	}
	if s.Gap != "" {
		lines += s.Gap + ". Such a file holds only a pointer.\n"
	}
	return lines
}
