package runner

import (
	"cmp"
	"context"
	"crypto/tls"
	"errors"
	"log"
	"net/http"
	"path/filepath"
	"time"

	"github.com/lanekeeper/lanekeeper/internal/git/forge"
	"github.com/lanekeeper/lanekeeper/internal/protocol"
	"github.com/lanekeeper/lanekeeper/internal/text"
)

const (
	// glanceTimeout is for a first glance at many pull requests. A single request has a shorter one.
	glanceTimeout = 5 * time.Minute
	// faultTolerance is how long a forge may fail for a passing reason before lanes are told.
	faultTolerance = time.Minute
	// longestBackOff holds unless the forge names a time.
	longestBackOff = 2 * time.Minute
)

// watchedRepository is one repository's part of the watcher.
type watchedRepository struct {
	*watcher
	access protocol.RepositoryAccess
	id     string

	// signIn is what watch was, or will be, made with.
	signIn signIn
	watch  forge.Watch
	// failingSince is zero after a success.
	failingSince, notBefore time.Time
}

type signIn struct {
	credentials forge.Credentials
	route       forgeRoute
}

func (r *watchedRepository) run(ctx context.Context) {
	for {
		next := time.Now().Add(glanceInterval)
		r.mu.Lock()
		orders, known := r.orders, r.glances[r.id]
		r.mu.Unlock()
		if len(orders.Repositories[r.id].Numbers) == 0 {
			known = protocol.Glanced{}
			if orders.Repositories == nil {
				next = time.Now().Add(exchangeInterval) // the first orders are on their way
			}
		} else {
			known = r.look(ctx, orders, known)
		}
		r.mu.Lock()
		if r.glances[r.id] = known; known.Pulls == nil && known.Problem == "" {
			delete(r.glances, r.id)
		}
		r.mu.Unlock()
		if !pause(ctx, time.Until(next)) {
			return
		}
	}
}

// look returns what is known after one more turn. A failure leaves the marks as they were.
func (r *watchedRepository) look(ctx context.Context, orders protocol.WatchOrders, known protocol.Glanced) protocol.Glanced {
	wanted := orders.Repositories[r.id]
	// The kubelet updates the files when a Secret changes.
	mounted := func(name string) secret { return secret(filepath.Join(r.secretsDir, name)) }
	credentials, ca, err := forgeCredentials(r.access, mounted(r.access.Secret), mounted(r.access.Forge.Secret))
	if err != nil || orders.Problem != "" {
		r.signIn = signIn{}
		if known.Problem = orders.Problem; err != nil {
			known.Problem = err.Error()
		}
		return known
	}
	if now := (signIn{credentials, forgeRoute{protocol.Network{CA: orders.CA, TunnelForge: wanted.Tunnel}, ca}}); now != r.signIn {
		r.signIn, r.watch, r.failingSince, r.notBefore, known.Problem = now, forge.Watch{}, time.Time{}, time.Time{}, ""
	}
	if time.Now().Before(r.notBefore) {
		return known
	}

	glances, err := r.glance(ctx, wanted.Numbers)
	if err == nil {
		r.failingSince, known = time.Time{}, protocol.Glanced{Pulls: map[int]protocol.Glance{}}
		for number, glance := range glances {
			known.Pulls[number] = protocol.Glance(glance)
		}
		return known
	}
	log.Printf("%s: %s", r.access.URL, text.Line(err.Error(), 1024))
	r.failingSince = cmp.Or(r.failingSince, time.Now())
	failing := time.Since(r.failingSince)
	// To wait as long again as it has been failing doubles each pause.
	r.notBefore = time.Now().Add(min(failing, longestBackOff))
	if limit, ok := errors.AsType[*forge.RateLimited](err); ok && limit.Until.After(r.notBefore) {
		r.notBefore = limit.Until
	}
	if problem, lasting := watchProblem(err, cmp.Or(r.access.Forge.Secret, r.access.Secret)); lasting || failing >= faultTolerance {
		known.Problem = problem
	}
	return known
}

func (r *watchedRepository) glance(ctx context.Context, numbers []int) (_ map[int]forge.Glance, err error) {
	ctx, cancel := context.WithTimeout(ctx, glanceTimeout)
	defer cancel()
	if r.watch.Glance == nil {
		// The client renews an App's token by itself.
		if r.watch, err = r.connect(ctx, forge.Config{
			Kind: forge.Kind(r.access.Forge.Type), RepositoryURL: r.access.URL, APIURL: r.access.Forge.URL, NoPipelines: r.access.Forge.NoPipelines,
			Credentials: r.signIn.credentials, HTTP: &http.Client{Transport: r.transport(r.signIn.route)}, Patience: exchangeInterval,
		}); err != nil {
			return nil, err
		}
	}
	return r.watch.Glance(ctx, numbers)
}

// watchProblem leaves out the forge's own words, which may differ with each request. The pod's log has them.
func watchProblem(err error, secretName string) (problem string, lasting bool) {
	const seeLog = "; the log of the pod " + protocol.WatcherPod + " says more"
	ours, refused := errors.AsType[*protocol.Problem](err)
	_, limited := errors.AsType[*forge.RateLimited](err)
	_, untrusted := errors.AsType[*tls.CertificateVerificationError](err)
	switch {
	case refused:
		return ours.Message, true
	case limited:
		return "the forge's rate limit for the Secret " + secretName + " is used up", true
	case untrusted:
		return "the forge's certificate is not trusted: put its authority in ca.crt of the Secret " + secretName, true
	case errors.Is(err, forge.ErrAccess):
		return "the forge denies access with the Secret " + secretName + seeLog, true
	case errors.Is(err, forge.ErrNotFound):
		return "the forge does not show the repository or its pull requests to the Secret " + secretName + seeLog, true
	case errors.Is(err, forge.ErrRefused):
		return "the forge refuses the watcher's requests" + seeLog, true
	}
	return "the forge does not answer" + seeLog, false
}
