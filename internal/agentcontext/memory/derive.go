package memory

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/api/meta"

	"github.com/lanekeeper/lanekeeper/api/reason"
	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/agentcontext/bm25"
	"github.com/lanekeeper/lanekeeper/internal/digest"
	"github.com/lanekeeper/lanekeeper/internal/lane/decisions"
	"github.com/lanekeeper/lanekeeper/internal/text"
)

// Bounds on the parts of a record, in bytes. A note is bounded by the ledger.
const (
	maxBrief     = 1200
	maxTask      = 400
	maxQuestion  = 600
	openQuestion = "What should be done?"
)

// ErrOpen is for a lane that has not closed.
var ErrOpen = errors.New("only a lane that has succeeded, failed or been cancelled is remembered")

// Redactor blanks what must not be kept, and keeps the lines' numbers, as a *scan.Scanner does.
type Redactor interface {
	Redact([]byte) ([]byte, error)
}

// Sources are what is read from a lane's artifacts. No log is among them, so no output of held-out tests can be remembered.
type Sources struct {
	// Changed are the paths in its last diff. Files are needed only if that was merged.
	Changed []string
	Files   []File
	// Reviews are the texts of which the ledger has only the start.
	Reviews map[v1alpha1.Artifact]string
}

// Derive returns what a closed lane teaches. The IDs depend on where in the lane
// a record comes from and not on its text, so other scan rules give the same ones.
func Derive(lane *v1alpha1.AgentLane, ledger decisions.Ledger, from Sources, scanner Redactor) ([]Record, error) {
	if !lane.Status.Phase.Final() {
		return nil, ErrOpen
	}
	if lane.Spec.Probe {
		return nil, nil
	}
	// Text is redacted whole and cut afterwards, since half a secret is not recognised.
	var failure error
	redact := func(s string) string {
		clean, err := scanner.Redact([]byte(s))
		failure = errors.Join(failure, err)
		return strings.TrimSpace(text.Printable(string(clean)))
	}
	var (
		records []Record
		name    = redact(lane.Name)
		brief   = redact(lane.Spec.Brief)
		said    = []string{brief}
		task    string
	)
	paths, err := placesOf(from.Changed, v1alpha1.Strings(lane.Spec.Scope), scanner)
	add := func(kind Kind, source, content string, paths []string) {
		id := "mem-" + digest.Hex(10, string(lane.UID), string(kind), source)
		records = append(records, Record{ID: id, Kind: kind, Text: content, Lane: name, Paths: paths, Closed: closed(lane)})
	}
	if brief != "" {
		task = "\nTask: " + text.Line(brief, maxTask)
	}
	switch why := lane.Status.Reason(); {
	case brief == "", why == reason.MergedUnverified: // what was merged need not even be the last diff
	case why == reason.Merged:
		names, excerpt, err := summarise(from.Files, scanner)
		if failure = errors.Join(failure, err); names != "" {
			names = "\nNames: " + names
		}
		add(Merged, "brief", text.Head(brief, maxBrief)+names, paths)
		records[0].Excerpt = excerpt
	case lane.Status.Phase == v1alpha1.PhaseSucceeded && lane.Status.Commit != "":
		add(Accepted, "brief", text.Head(brief, maxBrief), paths)
	}
	for i, e := range ledger.Entries {
		kind := lesson(ledger, i)
		if e.Note == "" || kind == "" && e.Kind != decisions.SignOff || repeats(ledger, i) {
			continue
		}
		parts := []string{redact(from.words(e))}
		if e.Forge != nil {
			parts = split(parts[0])
		}
		said = append(said, parts...)
		question, asked := questionBefore(lane.Status.History, e.Time)
		if kind == "" || kind == Corrected && !guides(e.Note, asked) {
			continue
		}
		for n, part := range parts {
			switch {
			case n > 0:
				add(kind, fmt.Sprint(i, "/", n), part+task, named(paths, part))
			case kind == Corrected:
				label := "Q"
				if asked {
					label = "Q (an agent's words, unchecked)"
				}
				add(kind, strconv.Itoa(i), fmt.Sprintf("%s: %s\nA: %s%s", label, text.Line(redact(question), maxQuestion), part, task), paths)
			default:
				add(kind, strconv.Itoa(i), part+task, paths)
			}
		}
	}
	for _, u := range usages(said) {
		add(Vocabulary, u.term, u.sentence, nil)
	}
	if err := errors.Join(err, failure); err != nil {
		return nil, fmt.Errorf("scanning what is to be remembered: %w", err)
	}
	return records, nil
}

func closed(lane *v1alpha1.AgentLane) time.Time {
	if c := meta.FindStatusCondition(lane.Status.Conditions, v1alpha1.ConditionSucceeded); c != nil {
		return c.LastTransitionTime.UTC()
	}
	return lane.CreationTimestamp.UTC()
}

// questionBefore returns what a retry answered: the agent's question, or else the failure.
func questionBefore(history []v1alpha1.Run, retry time.Time) (question string, asked bool) {
	for _, run := range slices.Backward(history) {
		if run.EndTime == nil || run.EndTime.After(retry) {
			continue
		}
		switch {
		case run.Step == v1alpha1.StepFollow: // it only reads the pull request
		case run.Question != "":
			return run.Question, true
		case run.Outcome != v1alpha1.OutcomeCompleted, run.Reason == reason.CheckFailed:
			return run.Message + ". " + openQuestion, false
		case run.Step != v1alpha1.StepDiagnose && run.Step != v1alpha1.StepBaseline: // those follow the failure
			return openQuestion, false
		}
	}
	return openQuestion, false
}

// nonce matches what is typed only to make an annotation's value new: a counter, a UUID or a date.
var nonce = regexp.MustCompile(`^(?:[0-9a-fA-FTZ:.+-]*[0-9][0-9a-fA-FTZ:.+-]*|\pL{3},? [\pL\d ]{5,12} \d\d:\d\d:\d\d[\w +-]{0,16})$`)

// guides tells guidance from a bare "try again". To a question, one word or a small number is an answer.
func guides(note string, asked bool) bool {
	if nonce.MatchString(note) {
		return asked && len(note) < 8
	}
	return asked || bm25.Words(note) >= 2
}
