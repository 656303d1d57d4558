package forge

import (
	"fmt"
	"testing"
	"time"

	"github.com/lanekeeper/lanekeeper/test/expect"
	"github.com/lanekeeper/lanekeeper/test/forgeserver"
)

func TestWhatChangesAMarkOnGitLab(t *testing.T) {
	type steps = []step
	var (
		comment = annWrites(forgeserver.Note{Body: "/lane Go on"})
		off     = settings(func(ci *forgeserver.CI) { ci.Off = true })
		quiet   = elapses(time.Hour)
		ours    = func(p *project) { expect.NoError(p.t, p.follower().writeComment(p.t.Context(), 1, 0, "Waiting")) }
	)
	for name, tc := range map[string]struct {
		before, event steps
		same          bool
	}{
		"a push":                      {event: steps{file("topic", "more")}},
		"a comment":                   {before: steps{quiet}, event: steps{comment}},
		"a second within the minute":  {before: steps{quiet, comment}, event: steps{comment}},
		"an approval":                 {before: steps{quiet}, event: steps{annApproves}},
		"it is revoked":               {before: steps{annApproves, quiet}, event: steps{annRevokes}},
		"an objection":                {before: steps{quiet}, event: steps{annObjects}},
		"a conflict":                  {before: steps{file("topic", "same"), quiet}, event: steps{func(p *project) { p.git("read-tree", "--empty") }, file("trunk", "same/inside")}},
		"it falls behind":             {before: steps{mergesBy("ff", ""), quiet}, event: steps{file("trunk", "new")}},
		"threads are resolved":        {before: steps{obstacle("discussions_not_resolved"), quiet}, event: steps{obstacle("")}},
		"a pipeline appears":          {event: steps{runs("branch", "created")}},
		"its jobs start":              {before: steps{runs("branch", "created")}, event: steps{jobIs("running")}},
		"another takes its place":     {before: steps{runs("branch", "success")}, event: steps{runs("request", "running")}},
		"a job ends while we wait":    {before: steps{runs("branch", "running"), told(Pending)}, event: steps{jobIs("failed")}},
		"a retry passes":              {before: steps{runs("branch", "failed"), told(Pending)}, event: steps{jobIs("success")}},
		"another system reports":      {before: steps{off}, event: steps{runs("external", "success")}},
		"it is closed":                {event: steps{func(p *project) { p.closePull(1) }}},
		"trunk moves":                 {event: steps{file("trunk", "new")}, same: true},
		"our comment":                 {before: steps{quiet}, event: steps{ours}, same: true},
		"our status":                  {before: steps{runs("branch", "success"), told(Pending)}, event: steps{told(Pending)}, same: true},
		"our success frees it":        {before: steps{runs("branch", "success"), told(Pending)}, event: steps{told(Success)}},
		"our status makes a pipeline": {before: steps{obstacle("not_approved")}, event: steps{told(Pending)}, same: true},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			// The other merge request is the one that the second glance reads again in any case.
			p := newProject(t)
			p.branch("other")
			p.openPull(forgeserver.Pull{Head: "other", Base: "trunk"})
			p.do(tc.before...)
			mark := func(watch Watch, numbers ...int) Glance {
				glances, err := watch.Glance(t.Context(), numbers)
				expect.NoError(t, err)
				return glances[1]
			}
			watch := connect(t, p.config()).Watch()
			mark(watch, 1)
			mark(watch, 1, 2)
			before := mark(watch, 1, 2)
			p.do(tc.event...)
			after := mark(watch, 1, 2)
			expect.Equal(t, "the same", after == before, tc.same)
			expect.Equal(t, "to a new watch", mark(connect(t, p.config()).Watch(), 1), after)
		})
	}
}

func TestOnlyALongCheckChangesAMarkOnGitLab(t *testing.T) {
	p := newProject(t)
	watch := connect(t, p.config()).Watch()
	var marks []string
	for _, checking := range []bool{false, true, false, true, true, false} {
		p.do(onRequest(func(m *forgeserver.MergeRequest) { m.Unchecked = checking }))
		glances, err := watch.Glance(t.Context(), []int{1})
		expect.NoError(t, err)
		marks = append(marks, glances[1].Mark)
	}
	for i, mark := range marks {
		expect.Equal(t, fmt.Sprint("glance ", i, " is like the first"), mark == marks[0], i != 4)
	}
}

func TestAGlanceAtGitLabIsCheap(t *testing.T) {
	p := newProject(t).do(runs("branch", "success"), told(Pending), annApproves, elapses(time.Hour))
	p.edit(func(r *forgeserver.Repository) { r.PageSize = 0 })
	numbers := []int{1}
	for n := 2; n <= 12; n++ {
		p.openPull(forgeserver.Pull{Head: "another", Base: "trunk"})
		p.forge.OnGitLab(p.name, n, func(m *forgeserver.MergeRequest) { m.Age(time.Hour) })
		numbers = append(numbers, n)
	}
	watch := connect(t, p.config()).Watch()
	first, err := watch.Glance(t.Context(), append(numbers, 99))
	expect.NoError(t, err)
	expect.Equal(t, "a deleted one has ended", first[99].Ended, true)

	p.do(onRequest(func(m *forgeserver.MergeRequest) { clear(m.Approvals) }))
	before := len(p.state().Requests)
	second, err := watch.Glance(t.Context(), numbers)
	expect.NoError(t, err)
	expect.Equal(t, "requests: two lists, and all of one merge request", len(p.state().Requests)-before, 7)
	expect.Equal(t, "a change that left no sign is missed", second[1] == first[1], false)
}
