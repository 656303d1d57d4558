package cli

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/spf13/cobra"
	"k8s.io/apimachinery/pkg/labels"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/cli/command"
	laneclient "github.com/lanekeeper/lanekeeper/internal/lane/client"
	"github.com/lanekeeper/lanekeeper/internal/text"
)

// maxBrief is the schema's limit, in characters.
const maxBrief = 16384

var laneModes = []v1alpha1.Mode{v1alpha1.ModeChange, v1alpha1.ModeReadOnly, v1alpha1.ModeScratch, v1alpha1.ModeVerifyOnly}

// laneRequest is a lane as flags describe it. Judging it is left to admission.
type laneRequest struct {
	spec                                      v1alpha1.LaneSpec
	name, briefFile, mode, ifUnchanged, issue string
	scope, dependencies, fixes, labels        []string
}

func (q *laneRequest) addFlags(cmd *cobra.Command) {
	f := cmd.Flags()
	f.StringVar(&q.name, "name", "", "the lane's name (default the brief's first words and a random suffix)")
	f.StringVar(&q.briefFile, "brief-file", "", "read the brief from this file, or - for standard input")
	f.StringVar(&q.issue, "issue", "", "the URL of the issue that the lane is for, whose text is fetched from the repository's forge")
	f.StringSliceVar(&q.labels, "label", nil, "a label for the lane, as KEY=VALUE; several add up")
	f.StringVar(&q.spec.Ref, "ref", "", "the branch, tag or commit to start from (default the remote's HEAD)")
	f.StringVar(&q.spec.Head, "head", "", "an existing branch to continue, or with no brief to verify")
	// Globs and sentences have commas of their own, so these two are not split.
	f.StringArrayVar(&q.scope, "scope", nil, "a glob of what the agent may change; several add up")
	f.StringArrayVar(&q.spec.Acceptance, "acceptance", nil, "something that must be true of the result; several add up")
	f.StringSliceVar(&q.dependencies, "dependency", nil, "the packages that the change means to add")
	f.StringSliceVar(&q.spec.DependsOn, "depends-on", nil, "the lanes that must succeed first, and that this one builds on")
	f.StringSliceVar(&q.fixes, "fixes", nil, "the checks that are broken on the base and that this lane is to repair")
	f.StringVar(&q.spec.Agent, "agent", "", "one of the contract's agents (default its first)")
	f.StringVar((*string)(&q.spec.Scenario), "scenario", "", "one of the contract's scenarios")
	f.StringVar(&q.mode, "mode", "", "what becomes of the work: "+strings.Join(v1alpha1.Strings(laneModes), ", "))
	f.StringVar(&q.ifUnchanged, "if-unchanged", "", "what an agent that changes nothing leads to: Fail (the default), or Succeed with no branch")
	f.StringVar(&q.spec.RequestedFor, "requested-for", "", "the user on whose behalf you ask, who then cannot sign the lane off")
	f.BoolVar(&q.spec.Suspend, "suspend", false, "build the lane's context, but start no agent yet")
}

func (q *laneRequest) lane(args []string, stdin io.Reader) (*v1alpha1.AgentLane, error) {
	brief, err := q.brief(args, stdin)
	if err != nil {
		return nil, err
	}
	lane := &v1alpha1.AgentLane{Spec: q.spec}
	spec := &lane.Spec
	spec.Brief = brief
	spec.Scope, spec.Dependencies, spec.Fixes = v1alpha1.ListOf[v1alpha1.Glob](q.scope), v1alpha1.ListOf[v1alpha1.Package](q.dependencies), v1alpha1.ListOf[v1alpha1.Name](q.fixes)
	if spec.Mode, err = choice("--mode", q.mode, laneModes...); err != nil {
		return nil, err
	}
	if spec.IfUnchanged, err = choice("--if-unchanged", q.ifUnchanged, v1alpha1.IfUnchangedFail, v1alpha1.IfUnchangedSucceed); err != nil {
		return nil, err
	}
	if lane.Labels, err = parseLabels(q.labels); err != nil {
		return nil, err
	}
	if q.issue != "" {
		if !laneclient.IsIssueURL(q.issue) {
			return nil, errors.New("--issue takes the issue's whole URL, without credentials, such as https://git.example.com/acme/shop/issues/7")
		}
		spec.Context.Issue = &v1alpha1.Issue{URL: q.issue}
	}
	if lane.Name = q.name; q.name == "" {
		lane.GenerateName = laneclient.NamePrefix(cmp.Or(brief, "verify "+spec.Head))
	}
	return lane, nil
}

func parseLabels(entries []string) (set labels.Set, _ error) {
	for _, entry := range entries {
		one, err := labels.ConvertSelectorToLabelsMap(entry)
		switch {
		case err != nil:
			return nil, fmt.Errorf("--label takes KEY=VALUE, not %q: %w", entry, err)
		case one.Has(labelBatch):
			return nil, fmt.Errorf("the label %s is the name of a batch: give that with --name", labelBatch)
		case labels.Conflicts(set, one):
			return nil, fmt.Errorf("--label %s has the key of an earlier one: leave one out", entry)
		}
		set = labels.Merge(set, one)
	}
	return set, nil
}

// choice reads the value of a flag in any letter case, with or without dashes.
func choice[S ~string](flag, value string, choices ...S) (S, error) {
	if value == "" {
		return "", nil
	}
	i := slices.IndexFunc(choices, func(c S) bool { return strings.EqualFold(string(c), strings.ReplaceAll(value, "-", "")) })
	if i < 0 {
		return "", fmt.Errorf("%s takes %s, not %q", flag, strings.Join(v1alpha1.Strings(choices), ", "), value)
	}
	return choices[i], nil
}

// brief refuses one that is given but empty, which would turn a lane with a head into one that only verifies.
func (q *laneRequest) brief(args []string, stdin io.Reader) (brief string, err error) {
	switch {
	case len(args) > 0 && q.briefFile != "":
		return "", errors.New("give either a brief or --brief-file, not both")
	case q.briefFile != "", len(args) > 0 && args[0] == "-":
		brief, err = readBrief(cmp.Or(q.briefFile, "-"), stdin)
	case len(args) == 0 && q.spec.Head != "":
		return "", nil
	case len(args) == 0:
		return "", errors.New(`say what the agent should do, as in kubectl lane run "Fix the redirect.", or name a branch to verify with --head`)
	default:
		brief = args[0]
	}
	switch brief = text.Trim(strings.ReplaceAll(brief, "\r\n", "\n")); {
	case err != nil:
		return "", fmt.Errorf("reading the brief: %w", err)
	case utf8.RuneCountInString(brief) > maxBrief:
		return "", fmt.Errorf("the brief has more than %d characters: shorten it, and point to files in the repository for the rest", maxBrief)
	case !utf8.ValidString(brief) || strings.ContainsRune(brief, 0):
		return "", errors.New("the brief is not UTF-8 text: if it is UTF-16 or Latin-1, save it as UTF-8")
	case brief == "":
		return "", errors.New("the brief is empty: say what the agent should do")
	}
	return brief, nil
}

func readBrief(name string, in io.Reader) (string, error) {
	const limit = 1 << 20
	data, err := command.ReadInput(name, in, limit)
	if len(data) > limit {
		return "", fmt.Errorf("it has more than 1 MiB: shorten it to %d characters", maxBrief)
	}
	return string(data), err
}
