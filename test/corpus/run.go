package main

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"time"
)

// caseTimeout covers a case's check and its trials.
const caseTimeout = 10 * time.Minute

// outcome is what the plugin made of a case.
type outcome struct {
	change
	// reasons are those of the sign-offs that it needs.
	reasons []string
	// refused says why the case cannot count.
	refused error
}

func (o outcome) held() bool { return len(o.reasons) > 0 }

// runCases judges each case with the plugin, and tells its outcome as soon as it is known.
func runCases(ctx context.Context, plugin string, cases []change, tell func(outcome)) error {
	work, err := os.MkdirTemp("", "lanekeeper-corpus-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(work)
	for _, c := range cases {
		dir := checkout(filepath.Join(work, c.project))
		if _, err := os.Stat(string(dir)); err != nil {
			if err := dir.clone(ctx, c.project); err != nil {
				return err
			}
		}
		o := outcome{change: c}
		if o.reasons, o.refused = dir.judge(ctx, plugin, c); ctx.Err() != nil {
			return ctx.Err()
		}
		tell(o)
	}
	return nil
}

func (dir checkout) judge(ctx context.Context, plugin string, c change) ([]string, error) {
	ctx, cancel := context.WithTimeout(ctx, caseTimeout)
	defer cancel()
	contract, err := projectFile(c.project, "contract.yaml")
	if err != nil {
		return nil, err
	}
	if err := dir.apply(ctx, c); err != nil {
		return nil, err
	}
	var problems bytes.Buffer
	cmd := exec.CommandContext(ctx, plugin, "check", "-f", contract, "--run", "-o", "json")
	cmd.Dir, cmd.Stderr = string(dir), &problems
	// An interrupt lets the plugin end the check's processes and remove its copy.
	cmd.Cancel, cmd.WaitDelay = func() error { return cmd.Process.Signal(os.Interrupt) }, time.Minute
	out, err := cmd.Output()
	if err != nil && len(out) == 0 {
		return nil, fmt.Errorf("%w: %s", err, &problems)
	}
	return readVerdict(out)
}

// readVerdict returns the reasons for a sign-off. A change that fails outright measures nothing, so that is an error.
func readVerdict(out []byte) (reasons []string, err error) {
	var verdict struct {
		Result   string
		SignOffs []struct{ Why string }
		Runs     []struct{ Result string }
	}
	if err := json.Unmarshal(out, &verdict); err != nil {
		return nil, fmt.Errorf("reading the plugin's verdict: %w", err)
	}
	if verdict.Result != "Passed" || len(verdict.Runs) == 0 || verdict.Runs[0].Result != "Passed" {
		return nil, errors.New("its check does not pass: " + string(out))
	}
	for _, s := range verdict.SignOffs {
		reasons = append(reasons, s.Why)
	}
	return reasons, nil
}
