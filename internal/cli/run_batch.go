package cli

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/util/validation"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/digest"
	giturl "github.com/lanekeeper/lanekeeper/internal/git/url"
	"github.com/lanekeeper/lanekeeper/internal/lane/view"
)

// labelBatch is on each of the lanes that one command line asks for.
const labelBatch = "lanekeeper.dev/batch"

// batch is a request for one lane in each of some repositories.
type batch struct {
	repositories    []string
	all, unlessOpen bool
	first           int
}

func (b *batch) addFlags(cmd *cobra.Command) {
	f := cmd.Flags()
	f.StringArrayVar(&b.repositories, "repository", nil, "the repository to change, if the workspace has several; each one given gets a lane")
	f.BoolVar(&b.all, "all-repositories", false, "make a lane for each repository of the workspace's contracts")
	f.IntVar(&b.first, "first", 0, "start only this many lanes, and the rest once those have succeeded or opened their pull requests")
	f.BoolVar(&b.unlessOpen, "unless-open", false, "skip a repository where a lane with the same --label has not ended")
	cmd.MarkFlagsMutuallyExclusive("repository", "all-repositories")
}

// wanted is false for a plain request for one lane.
func (b batch) wanted() bool { return len(b.repositories) > 1 || b.all || b.first > 0 || b.unlessOpen }

func (b batch) validate(cmd *cobra.Command, labelled bool) error {
	switch {
	case len(b.repositories) > 1 && slices.Contains(b.repositories, ""):
		return errors.New("a --repository is empty: give its URL, or leave it out")
	case b.first < 1 && cmd.Flags().Changed("first"):
		return errors.New("--first takes the number of lanes to try, which is at least 1")
	case b.unlessOpen && !labelled:
		return errors.New("--unless-open knows the earlier lanes by their labels: add one, as in --label task=nightly")
	}
	return nil
}

// lanes copies a lane for each repository, and names the batch. The same request always
// gives the same names, so that the API server is the one to refuse a second lane.
func (b batch) lanes(model *v1alpha1.AgentLane) (name string, lanes []*v1alpha1.AgentLane, err error) {
	if name = model.Name; name == "" {
		asked := model.Spec
		asked.Suspend = false // this says when the work starts, and not what it is
		name = model.GenerateName + digest.Hex(6, digest.JSON(asked))
	} else if faults := validation.IsValidLabelValue(name); len(faults) > 0 {
		return "", nil, fmt.Errorf("--name becomes the label %s of every lane: %s", labelBatch, faults[0])
	}
	repositories := b.repositories
	if len(repositories) == 0 {
		repositories = []string{""} // the workspace's only one
	}
	for _, repository := range repositories {
		key := repository // admission says what is wrong with one that cannot be parsed
		if remote, err := giturl.Parse(repository); err == nil {
			key = remote.Key
		}
		lane := model.DeepCopy()
		lane.Spec.Repository, lane.Labels = repository, labels.Merge(model.Labels, labels.Set{labelBatch: name})
		lane.GenerateName, lane.Name = "", slug(cmp.Or(model.Name, model.GenerateName), 30)+slug(path.Base(key), 23)+digest.Hex(8, name, key)
		if !slices.ContainsFunc(lanes, func(l *v1alpha1.AgentLane) bool { return l.Name == lane.Name }) {
			lanes = append(lanes, lane)
		}
	}
	return name, lanes, nil
}

var notInNames = regexp.MustCompile(`[^a-z0-9]+`)

// slug gives at most limit characters that a name may have, and then a hyphen.
func slug(s string, limit int) string {
	s = notInNames.ReplaceAllString(strings.ToLower(s), "-")
	return strings.TrimLeft(strings.Trim(s[:min(len(s), limit)], "-")+"-", "-")
}

// match pairs a wanted lane with one that stands for it already. The warning says how that falls short.
func (b batch) match(wanted *v1alpha1.AgentLane, existing []v1alpha1.AgentLane) (m *member, warning string) {
	var last *v1alpha1.AgentLane
	m = &member{name: wanted.Name, repository: wanted.Spec.Repository}
	for i := range existing {
		switch lane := &existing[i]; {
		case lane.Name == wanted.Name:
			return m.has(lane, "exists"), differs(lane, wanted)
		case !b.unlessOpen || !view.WorksOn(lane, wanted.Spec.Repository):
		case !lane.Status.Phase.Final():
			m.has(lane, "still open")
		case last == nil || last.CreationTimestamp.Before(&lane.CreationTimestamp):
			last = lane
		}
	}
	if m.lane == nil && last != nil && last.Status.PullRequest != nil && last.Status.Until != v1alpha1.UntilMerged {
		warning = fmt.Sprintf("lane %s ended when it opened %s, which may still be open: with forge.until: Merged, no lane starts until that is merged or closed", last.Name, last.Status.PullRequest.URL)
	}
	return m, warning
}

func differs(lane, wanted *v1alpha1.AgentLane) string {
	if lane.Spec.Brief == wanted.Spec.Brief && maps.Equal(labels.Merge(lane.Labels, wanted.Labels), lane.Labels) {
		return ""
	}
	return fmt.Sprintf("lane %s has another brief or other labels, and is left as it is: for new lanes, give another --name", lane.Name)
}
