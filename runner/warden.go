package runner

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/lanekeeper/lanekeeper/internal/git"
	"github.com/lanekeeper/lanekeeper/internal/policy/judge"
	"github.com/lanekeeper/lanekeeper/internal/protocol"
	"github.com/lanekeeper/lanekeeper/internal/text"
	"github.com/lanekeeper/lanekeeper/runner/checkout"
	"github.com/lanekeeper/lanekeeper/runner/proxy"
	"github.com/lanekeeper/lanekeeper/runner/sandbox"
)

// warden is the trusted side of a sandboxed pod. It holds the credentials, and
// so never sees the checkout: its repository has objects and no working tree.
type warden struct {
	*job
	repo *git.Repo
	// log takes the warden's own remarks, beside the output of what it runs.
	log *relay
	// bar is set in a pod that looks for what the change does to its tests.
	bar *judge.Bar

	// These are set once the sandboxes are open.
	capturer    *sandbox.Sandbox
	sandboxes   []*sandbox.Sandbox
	network     *proxy.Network
	proxyEnv    []string
	openNetwork bool
	// cutEgress closes the proxy, which is the sandboxes' only way out.
	cutEgress func()
}

func (j *job) newWarden(ctx context.Context) (*warden, error) {
	staged, err := checkout.Load(protocol.StagedFile)
	if err != nil {
		return nil, err
	}
	if j.Agent != nil {
		j.Agent.Prompt += staged.Gaps()
	}
	repo, err := git.Init(ctx, git.Layout{Dir: filepath.Join(j.scratch, "git"), Objects: protocol.ObjectsDir}, j.Work.Base)
	if err == nil && j.Verify != nil {
		repo, err = repo.RevealLFS(ctx, j.Work.Base, cmp.Or(j.Work.Tree, j.Work.Base))
	}
	return &warden{job: j, repo: repo, log: &relay{}}, err
}

// open makes the sandboxes ready for untrusted code.
func (w *warden) open(ctx context.Context) error {
	group, opening := errgroup.WithContext(ctx)
	group.Go(func() error { return w.awaitIsolation(opening) })
	group.Go(func() error { return w.checkOut(opening) })
	group.Go(func() (err error) {
		if w.network, err = proxy.Connect(ctx, w.Task, w.store, w.refused); err == nil {
			var serving context.Context
			serving, w.cutEgress = context.WithCancel(ctx)
			w.proxyEnv, err = w.network.Serve(serving)
		}
		return err
	})
	w.sandboxes = make([]*sandbox.Sandbox, len(w.Images))
	for i := range w.sandboxes {
		group.Go(func() (err error) {
			w.sandboxes[i], err = sandbox.Accept(opening, protocol.ExecutorSocket(strconv.Itoa(i)))
			return err
		})
	}
	return group.Wait()
}

func (w *warden) refused(destination, why string) {
	shown := w.redactString(destination) // the agent chose it
	w.journal.Update(func(a *protocol.PodActivity) { a.Refusals = a.Refusals.Add(text.Line(shown, 320), 1) })
	w.log.once(fmt.Sprintf("[lanekeeper] refused a connection to %s: %s\n", destination, why))
}

func (w *warden) checkOut(ctx context.Context) (err error) {
	head := w.Work.Base
	if w.Work.Tree != "" {
		if head, err = workCommit(ctx, w.repo, w.Work.Base, w.Work.Tree); err != nil {
			return err
		}
	}
	if w.capturer, err = sandbox.Accept(ctx, protocol.ExecutorSocket(protocol.CapturePosition)); err != nil {
		return err
	}
	_, err = w.onCheckout(ctx, checkout.Fill, w.Work.Base, head)
	return err
}

// readTimeout bounds reading a checkout, in which a named pipe can stall git for ever.
const readTimeout = 5 * time.Minute

// onCheckout has the capture container do one operation. The sandboxes must have no processes.
func (w *warden) onCheckout(ctx context.Context, operation ...string) (string, error) {
	ctx, cancel := context.WithTimeoutCause(ctx, readTimeout, fmt.Errorf("it took more than %s", readTimeout))
	defer cancel()
	var out strings.Builder
	exit, err := w.capturer.Run(ctx, sandbox.Spec{Args: append([]string{protocol.SharedRunner, protocol.CommandCheckout}, operation...)}, &out)
	switch {
	case err != nil, exit.Lost:
		return "", errNoCapturer
	case !exit.OK:
		return "", errors.New(cmp.Or(out.String(), "reading the checkout "+exit.Story))
	}
	return out.String(), nil
}

// run runs one untrusted command in the checkout, in the sandbox of one of the task's
// images. Unless spec.Beside is set, no process of it is left afterwards.
func (w *warden) run(ctx context.Context, box int, command protocol.ResolvedCommand, spec sandbox.Spec, log io.Writer) (sandbox.Exit, error) {
	ctx, cancel := context.WithTimeoutCause(ctx, command.Timeout, fmt.Errorf("it ran past its limit of %s", command.Timeout))
	defer cancel()
	env := []string{
		"HOME=" + protocol.HomeDir,
		"CI=true",
		"LANE_NAME=" + w.Lane.Name,
		"LANE_BASE_COMMIT=" + w.Work.Base,
		// For a git that was built to read its system configuration from elsewhere than protocol.SystemGitConfig.
		"GIT_CONFIG_COUNT=1", "GIT_CONFIG_KEY_0=safe.directory", "GIT_CONFIG_VALUE_0=" + protocol.WorkspaceDir,
		"GIT_AUTHOR_NAME=Agent", "GIT_AUTHOR_EMAIL=agent@lanekeeper.invalid",
		"GIT_COMMITTER_NAME=Agent", "GIT_COMMITTER_EMAIL=agent@lanekeeper.invalid",
	}
	spec.Args, spec.Dir, spec.Env = command.Args, protocol.WorkspaceDir, slices.Concat(env, w.proxyEnv, command.Env, spec.Env)
	return w.sandboxes[box].Run(ctx, spec, log)
}

var (
	errNoCapturer   = errors.New("the capture container was killed, ran out of memory or stopped answering")
	errGatewayBroke = errors.New("a command failed after it lost a connection through the gateway")
)

// ourFault reports whether an error says nothing about the revision. The run is then an Error, and costs no attempt.
func ourFault(err error) bool {
	return errors.Is(err, errNoCapturer) || errors.Is(err, errGatewayBroke) || errors.Is(err, sandbox.ErrGone)
}

// watchRefusals returns a function that names the connections refused from now on.
func (w *warden) watchRefusals() func() string {
	before := w.journal.Activity().Refusals
	return func() string { return refusedSince(before, w.journal.Activity().Refusals) }
}

// refusedSince continues a sentence about a command that failed. It is empty if nothing was refused.
func refusedSince(before, now protocol.Tally) string {
	var hosts []string
	for _, item := range now.Items {
		if !slices.Contains(before.Items, item) {
			hosts = append(hosts, item.Name)
		}
	}
	if len(hosts) == 0 {
		return ""
	}
	slices.Sort(hosts)
	return ", and was refused a connection to " + text.Line(strings.Join(hosts, ", "), 240) + " (sandbox.egress lists what it may reach)"
}
