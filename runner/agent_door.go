package runner

import (
	"context"
	"fmt"
	"io"
	"net"
	"net/http"
	"os"
	"slices"
	"strings"
	"sync"
	"time"

	"golang.org/x/net/netutil"

	"github.com/lanekeeper/lanekeeper/api/reason"
	"github.com/lanekeeper/lanekeeper/internal/policy"
	"github.com/lanekeeper/lanekeeper/internal/policy/selection"
	"github.com/lanekeeper/lanekeeper/internal/protocol"
	"github.com/lanekeeper/lanekeeper/internal/text"
	"github.com/lanekeeper/lanekeeper/runner/feedback"
	"github.com/lanekeeper/lanekeeper/runner/harness"
	"github.com/lanekeeper/lanekeeper/runner/model"
	"github.com/lanekeeper/lanekeeper/runner/sandbox"
)

// openDoor serves the agent its model, its hooks and its tools, for as long as
// ctx lasts. Once ctx has ended, closeDoor waits until nothing that came through
// the door is running in the sandbox.
func (w *warden) openDoor(ctx context.Context, stop func(cause error)) (trainer *feedback.Coach, closeDoor func() error, err error) {
	var beside sync.RWMutex // held, for reading, by each command beside the agent
	trainer, err = feedback.New(feedback.Options{
		Task: withDeclaredChecks(*w.Agent), Base: w.Work.Base, Repo: w.repo, Log: w.log,
		StopLimit:    harness.StopLimit(w.Agent.Harness),
		Share:        share,
		ReadQuestion: func(request context.Context) string { return w.written(request, protocol.QuestionFile) },
		Run: func(request context.Context, command protocol.ResolvedCommand, log io.Writer) (sandbox.Exit, error) {
			beside.RLock()
			defer beside.RUnlock()
			if ctx.Err() != nil {
				return sandbox.Exit{}, ctx.Err()
			}
			request, cancel := context.WithCancel(request)
			defer cancel()
			defer context.AfterFunc(ctx, cancel)()
			return w.run(request, 0, command, sandbox.Spec{Beside: true}, log)
		},
		Denied: func(v policy.Violation) {
			w.journal.Update(func(a *protocol.PodActivity) { a.Denials = a.Denials.Add(text.Line(v.Rule, 320), 1) })
		},
	})
	if err != nil {
		return nil, nil, err
	}
	mux := http.NewServeMux()
	trainer.Register(mux)
	if w.Agent.Model != nil {
		options, err := w.modelOptions()
		if err != nil {
			return nil, nil, err
		}
		options.Stop = stop
		mux.Handle(protocol.ModelPath+"/", http.StripPrefix(protocol.ModelPath, model.NewProxy(options)))
	}

	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", protocol.WardenAddress)
	if err != nil {
		return nil, nil, err
	}
	server := &http.Server{Handler: mux, ReadHeaderTimeout: time.Minute, BaseContext: func(net.Listener) context.Context { return ctx }}
	go func() { _ = server.Serve(netutil.LimitListener(listener, 256)) }() // it ends only by Shutdown

	return trainer, func() error {
		closing, cancel := context.WithTimeout(context.WithoutCancel(ctx), 3*time.Second)
		defer cancel()
		_ = server.Shutdown(closing) // lets a request that was cut off be charged
		beside.Lock()
		defer beside.Unlock()
		return w.sandboxes[0].Sweep(context.WithoutCancel(ctx))
	}, nil
}

// withDeclaredChecks keeps the checks that apply whatever the change turns out to be.
func withDeclaredChecks(task protocol.AgentTask) protocol.AgentTask {
	declared := selection.Declared(task.Feedback.Selection)
	task.Feedback.Checks = slices.DeleteFunc(slices.Clone(task.Feedback.Checks), func(c protocol.ResolvedCheck) bool { return !slices.Contains(declared, c.Name) })
	return task
}

func (w *warden) modelOptions() (model.Options, error) {
	options := model.Options{
		Model:     *w.Agent.Model,
		Transport: w.network.Transport(protocol.PurposeModel),
		Spent:     func(usage protocol.ModelUsage) { w.journal.Update(func(a *protocol.PodActivity) { a.Usage = usage }) },
	}
	if ref := options.Model.Key; ref != (protocol.SecretKey{}) {
		key, _ := os.ReadFile(ref.Path()) // the kubelet leaves out what does not exist
		if options.Key = strings.TrimSpace(string(key)); options.Key == "" {
			return options, &protocol.Problem{
				Obstacle: reason.ModelAccessRefused,
				Message:  fmt.Sprintf("the Secret %s does not exist in %s, or has no key %s", ref.Secret, w.Lane.Namespace, ref.Key),
			}
		}
	}
	return options, nil
}
