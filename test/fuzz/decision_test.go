package fuzz

import (
	"strings"
	"testing"

	"k8s.io/apimachinery/pkg/util/validation"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/cli/ci"
	"github.com/lanekeeper/lanekeeper/internal/contract/authors"
	"github.com/lanekeeper/lanekeeper/internal/lane/decisions"
	"github.com/lanekeeper/lanekeeper/test/expect"
	"github.com/lanekeeper/lanekeeper/test/mutate"
)

func FuzzLedger(f *testing.F) {
	mutate.Add(f, `{"version":1,"requesters":["a"],"entries":[{"kind":"retry","note":"again","author":"a","time":"2026-01-01T00:00:00Z"}]}`, " again ")
	mutate.Add(f, `{"version":1,"entries":[{"kind":"reject","subject":"owner","revision":"abc","note":"no"}]}`, "no")
	mutate.Add(f, `{"version":1,"authors":[{"user":"a","generation":1}]}`, "")
	f.Fuzz(func(t *testing.T, stored, note string) {
		lane := &v1alpha1.AgentLane{}
		lane.Annotations = map[string]string{v1alpha1.AnnotationLedger: stored, v1alpha1.AnnotationAuthors: stored}
		_ = authors.Of(lane.Annotations).String()
		record, err := decisions.Of(lane)
		if err != nil {
			return
		}
		lane.Annotations[v1alpha1.AnnotationLedger] = record.String()
		if again, err := decisions.Of(lane); err != nil || again.String() != record.String() {
			t.Errorf("%s is read back as %s, %v", record, again, err)
		}
		for _, e := range []decisions.Entry{{Kind: decisions.Retry, Note: note}, {Kind: decisions.Reject, Subject: "owner", Revision: "abc", Note: note}} {
			key, value, err := decisions.Annotation(lane, e)
			expect.NoError(t, err)
			e.Note = strings.TrimSpace(strings.TrimPrefix(value, e.Revision))
			if record.Holds(key, value) || !(decisions.Ledger{Entries: []decisions.Entry{e}}).Holds(key, value) {
				t.Errorf("%s=%q is not read as the new decision %+v", key, value, e)
			}
		}
	})
}

func FuzzCIEvent(f *testing.F) {
	const github = `{"sender":{"login":"a"},"repository":{"id":1,"default_branch":"main"},"issue":{"number":2,"title":"T\u001b"},`
	mutate.Add(f, "issue_comment", github+`"action":"created","comment":{"id":3,"body":"/lane fix it"}}`)
	mutate.Add(f, "issues", github+`"action":"labeled","label":{"name":"lane"}}`)
	mutate.Add(f, "workflow_run", github+`"action":"completed","workflow_run":{"id":4,"event":"push","conclusion":"failure","actor":{"login":"a"},"head_branch":"b","head_repository":{"id":1}}}`)
	mutate.Add(f, "", `{"canary":"$CI_JOB_ID","object_kind":"note","user":{"username":"a"},"project":{"id":1},"issue":{"iid":2},"object_attributes":{"note":"/lane go"}}`)
	options := ci.Options{Label: "lane", Command: "/lane"}
	f.Fuzz(func(t *testing.T, name, payload string) {
		env := map[string]string{
			"GITHUB_EVENT_NAME": name, "GITHUB_RUN_ID": "1", "GITHUB_RUN_ATTEMPT": "1",
			"CI_PIPELINE_SOURCE": "trigger", "CI_PIPELINE_ID": "1", "CI_JOB_ID": "1",
		}
		for _, read := range []func(func(string) string, []byte, ci.Options) (ci.Event, error){ci.GitHub, ci.GitLab} {
			event, err := read(func(key string) string { return env[key] }, []byte(payload), options)
			if err != nil {
				continue
			}
			lane, err := event.Lane(options)
			if err != nil {
				continue
			}
			if spec := lane.Spec; len(validation.IsDNS1123Label(lane.Name)) > 0 || spec.RequestedFor == "" || spec.Brief == "" || !printable(spec.Brief) {
				t.Errorf("the lane %s has no valid name, requester or brief: %+v", lane.Name, spec)
			}
		}
	})
}
