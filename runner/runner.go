// Package runner is everything that runs in a lane's pods. A pod does one task, which Run
// picks. A file's name starts with what it serves, and the file of that name alone is the way in:
//
//   - prepare pins the base and builds the context. Nothing from the repository runs in this pod.
//   - agent runs a coding agent in a sandbox, and captures its work as a revision.
//   - verify judges a revision by policy, scans it, and runs checks on it or on the base.
//   - publish pushes a verified revision, sets the commit status, or follows the pull request. This pod has no sandbox either.
//   - stage is the init container of the agent and verify pods. It lays out the checkout.
//   - warden is the trusted container beside their sandboxes, and holds the credentials.
//
// The job files have what any task may need: Secrets, the gateway, the git host, the forge and redaction.
package runner

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"io"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"syscall"
	"time"

	gatewayclient "github.com/lanekeeper/lanekeeper/internal/gateway/client"
	"github.com/lanekeeper/lanekeeper/internal/git/forge"
	"github.com/lanekeeper/lanekeeper/internal/protocol"
	"github.com/lanekeeper/lanekeeper/internal/text"
	"github.com/lanekeeper/lanekeeper/runner/journal"
)

// job is a task in a trusted container.
type job struct {
	protocol.Task
	store   *gatewayclient.Client
	journal *journal.Journal
	// scratch is private to the container.
	scratch  string
	scanning lazyScanner
	// forge is set once forgeClient has signed in.
	forge *forge.Client
}

// Stage is the init container of a sandboxed pod.
func Stage(ctx context.Context) error {
	return trusted(func(j *job) (*protocol.Artifact, error) { return nil, j.stage(ctx) })
}

// Run does the pod's task and stores its report.
func Run(ctx context.Context) error {
	return trusted(func(j *job) (*protocol.Artifact, error) {
		var (
			report protocol.Report
			err    error
		)
		j.journal = journal.Start(ctx, j.store, j.Sequence)
		switch {
		case j.Prepare != nil:
			report.Prepare, err = j.prepare(ctx)
		case j.Agent != nil && j.Agent.Probe:
			report.Agent, err = j.probe(ctx)
		case j.Agent != nil:
			report.Agent, err = j.attempt(ctx)
		case j.Verify != nil:
			report.Verify, err = j.verify(ctx)
		case j.Baseline != nil:
			report.Baseline, err = j.baseline(ctx)
		case j.Publish != nil:
			report.Publish, err = j.publish(ctx)
		case j.Status != nil:
			report.Look, report.Status, err = j.setStatus(ctx)
		}
		j.journal.Close()
		report.Activity = j.journal.Activity()
		// When a pod is being shut down, its sandbox may die first. That is no verdict.
		if err := errors.Join(err, context.Cause(ctx)); err != nil {
			return nil, err
		}
		data, err := json.Marshal(report)
		if err != nil {
			return nil, err
		}
		return j.put(ctx, "result.json", data)
	})
}

// trusted does some work for the task, and tells the kubelet how it went.
func trusted(work func(*job) (*protocol.Artifact, error)) error {
	// The containers of a pod have different users and one group.
	syscall.Umask(0o002)
	end := protocol.Termination{Version: protocol.Version}
	j, err := newJob()
	if err == nil {
		end.Report, err = work(j)
	}
	end.Problem = problemOf(err)
	message, marshalErr := json.Marshal(end)
	return errors.Join(err, marshalErr, os.WriteFile(protocol.TerminationFile, message, 0o644))
}

func newJob() (*job, error) {
	task, err := protocol.DecodeTask(os.Getenv(protocol.TaskVariable))
	if err != nil {
		return nil, err
	}
	scratch, err := os.MkdirTemp("", "lanekeeper")
	return &job{Task: task, store: newStore(task), scratch: scratch}, err
}

func problemOf(err error) *protocol.Problem {
	if err == nil {
		return nil
	}
	// Even if JSON escapes every byte sixfold, this fits a termination message.
	problem := &protocol.Problem{Message: text.Line(err.Error(), 640)}
	if known, ok := errors.AsType[*protocol.Problem](err); ok {
		problem.Obstacle, problem.RetryAt = known.Obstacle, known.RetryAt
	}
	return problem
}

func (j *job) put(ctx context.Context, file string, data []byte) (*protocol.Artifact, error) {
	stored, err := j.store.Put(ctx, protocol.ArtifactName(j.Sequence, file), bytes.NewReader(data))
	return &stored, err
}

// spool passes content that may be large through a file.
func (j *job) spool(write func(io.Writer) error, read func(*os.File) error) error {
	path := filepath.Join(j.scratch, "spool")
	f, err := os.Create(path)
	if err != nil {
		return err
	}
	defer os.Remove(path)
	defer f.Close()
	if err := write(f); err != nil {
		return err
	}
	if _, err := f.Seek(0, io.SeekStart); err != nil {
		return err
	}
	return read(f)
}

func newStore(task protocol.Task) *gatewayclient.Client {
	return &gatewayclient.Client{
		HTTP: &http.Client{Transport: &http.Transport{
			// A pod's first packets may be dropped while its NetworkPolicy takes hold.
			DialContext:           (&net.Dialer{Timeout: 3 * time.Second}).DialContext,
			TLSClientConfig:       task.Gateway.TLS(),
			TLSHandshakeTimeout:   15 * time.Second,
			ResponseHeaderTimeout: 2 * time.Minute,
		}},
		BaseURL:   task.Gateway.URL(),
		Lane:      task.Lane,
		Authorize: gatewayclient.WithTokenFile(protocol.TokenFile),
		Patience:  2 * time.Minute, // outlasts a restart of the gateway
	}
}
