package dashboard

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	laneclient "github.com/lanekeeper/lanekeeper/internal/lane/client"
	"github.com/lanekeeper/lanekeeper/internal/lane/decisions"
	"github.com/lanekeeper/lanekeeper/internal/lane/view"
)

const (
	// answerLife is for how long a change of RBAC or of a contract can go unnoticed.
	answerLife = time.Minute
	// errorLife keeps a webhook that is down from being asked at every refresh.
	errorLife  = 10 * time.Second
	askTimeout = 30 * time.Second
	// maxQuestions bounds the queue. What does not fit is asked at a later refresh.
	maxQuestions = 1024
)

// signable remembers in which roles admission lets the user sign lanes off. It
// asks in the background, once for all lanes that are alike, so no page waits
// for it. It only sorts lanes into a view: a real sign-off is judged anew.
type signable struct {
	ask       asker
	changed   func()
	questions chan *v1alpha1.AgentLane

	mu      sync.Mutex
	answers map[string]signableAnswer
}

type asker func(context.Context, *v1alpha1.AgentLane) (roles []string, err error)

type signableAnswer struct {
	roles         []string
	err           error
	known, asking bool
	expires       time.Time
}

func newSignable(ask asker, changed func()) *signable {
	return &signable{ask: ask, changed: changed, questions: make(chan *v1alpha1.AgentLane, maxQuestions), answers: map[string]signableAnswer{}}
}

// askAdmission gives ErrMovedOn for a refusal that may be due to the lane having
// changed, because that says nothing about others like it.
func askAdmission(cluster *laneclient.Client) asker {
	return func(ctx context.Context, lane *v1alpha1.AgentLane) ([]string, error) {
		ws := cluster.In(lane.Namespace)
		roles, err := ws.SignableRoles(ctx, lane)
		if err != nil || len(roles) == len(view.AwaitedRoles(lane.Status)) {
			return roles, err
		}
		current, err := ws.Lane(ctx, lane.Name)
		if err != nil && !apierrors.IsNotFound(err) {
			return nil, err
		}
		if current == nil || current.ResourceVersion != lane.ResourceVersion {
			return nil, laneclient.ErrMovedOn
		}
		return roles, nil
	}
}

// likeness is what admission's answer depends on: RBAC goes by workspace and role,
// and the contract, which the repository chooses, by role and who requested the lane.
func likeness(lane *v1alpha1.AgentLane) string {
	record, _ := decisions.Of(lane) // the lanes without one are all refused
	return fmt.Sprintf("%q %q %q %q %q", lane.Namespace, lane.Status.Repository, view.AwaitedRoles(lane.Status), record.Requesters, record.Unmapped)
}

// roles gives the last answer, and asks again if it is old.
func (s *signable) roles(lane *v1alpha1.AgentLane, now time.Time) (roles []string, known bool, err error) {
	if len(view.AwaitedRoles(lane.Status)) == 0 || lane.DeletionTimestamp != nil {
		return nil, true, nil
	}
	key := likeness(lane)
	s.mu.Lock()
	defer s.mu.Unlock()
	answer := s.answers[key]
	if !answer.asking && now.After(answer.expires) {
		select {
		case s.questions <- lane:
			answer.asking = true
			s.answers[key] = answer
		default:
		}
	}
	return answer.roles, answer.known, answer.err
}

func (s *signable) run(ctx context.Context) {
	for {
		select {
		case lane := <-s.questions:
			if s.answer(ctx, lane) {
				s.changed()
			}
		case <-ctx.Done():
			return
		}
	}
}

func (s *signable) answer(ctx context.Context, lane *v1alpha1.AgentLane) (news bool) {
	ctx, cancel := context.WithTimeout(ctx, askTimeout)
	defer cancel()
	roles, err := s.ask(ctx, lane)

	key := likeness(lane)
	s.mu.Lock()
	defer s.mu.Unlock()
	old := s.answers[key]
	switch {
	case errors.Is(err, laneclient.ErrMovedOn):
		s.answers[key] = signableAnswer{roles: old.roles, known: old.known}
	case err != nil:
		s.answers[key] = signableAnswer{roles: old.roles, known: old.known, err: err, expires: time.Now().Add(errorLife)}
	default:
		s.answers[key] = signableAnswer{roles: roles, known: true, expires: time.Now().Add(answerLife)}
	}
	return err != nil || old.err != nil || !old.known || !slices.Equal(old.roles, roles)
}
