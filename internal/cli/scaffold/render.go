package scaffold

import (
	"bytes"
	"encoding/json"
	"regexp"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"
)

// comments stand above the first field with that path. They hold nothing from the repository.
var comments = map[string]string{
	".spec.repositories":             "The Secret must allow a push. Add pushCredentials to fetch with a weaker one.",
	".spec.repositories.forge.until": untilHint,
	".spec.image":                    "Setup and the checks run in this image, as user 1000. Pin it by digest.",
	".spec.setup":                    "Prepares each fresh checkout. It must not change tracked files.",
	".spec.agents":                   "The first is the default. An agent never sees its model's key.",
	".spec.policy":                   "No lane can opt out of this.",
	".spec.checks":                   "Cheapest first: a failure ends the run, and goes back to the agent.\nChanging what a command runs needs a sign-off. List in definedBy what Lanekeeper cannot work out from it.",
	".spec.checks.inputs":            "A pass is reused while these files stay the same. Without inputs, any change counts.",
	".spec.skip":                     "A change to these files alone runs no checks. Take out any that a check reads.",
	".spec.budget":                   "For each lane, beside the defaults of 3 attempts and 1h.",
	".spec.sandbox.egress":           "All that setup, the agent and the checks can reach.",
}

// untilHint's fields are at the depth of the forge's own, so that taking out the # is enough.
const untilHint = `For an approval on the forge to count as a sign-off, say who holds each role, and
what each login is called in the cluster, so that nobody approves their own request:
roles: [{name: maintainer, users: [LOGIN], teams: [ORGANISATION/TEAM]}]
users: [{login: LOGIN, user: NAME}]
A lane takes reviews and failed builds from its pull request. With Opened, it ends on opening it.`

const policyHint = `To keep agents out of some paths, or have a person look first, add to spec:
  policy:
    forbid:
      - {paths: ["src/legacy/**"], reason: Frozen until the migration ends.}
    require:
      - {reviewer: security, onPaths: ["**/auth/**"]}`

// blanks are the fields that a skeleton may lack. They are comments, so that it is refused as it stands.
var blanks = map[string]string{
	"image":  "  image: IMAGE  # with your toolchain, a shell and git\n  setup: {command: [PROGRAM, ARGUMENT]}  # if dependencies must be installed",
	"checks": "  checks:\n    - name: test\n      command: [PROGRAM, ARGUMENT]  # must fail for a change that is wrong\n      definedBy: [FILE]  # its configuration, unless it is a usual tool",
}

// oldBoolean is text to the encoder, but not in YAML 1.1, which kubectl reads.
var oldBoolean = regexp.MustCompile(`^(?i:y|n|yes|no|on|off)$`)

// YAML is the contract with comments.
func (d *Draft) YAML() ([]byte, error) {
	// JSON keeps the order of the API's fields.
	data, err := json.Marshal(d.Contract)
	if err != nil {
		return nil, err
	}
	var document yaml.Node
	if err := yaml.Unmarshal(data, &document); err != nil {
		return nil, err
	}
	document.HeadComment = "A first contract for " + d.Found + ". `kubectl explain contract.spec` describes every field."
	if policy := d.Contract.Spec.Policy; len(policy.Forbid)+len(policy.Require) == 0 {
		document.FootComment = policyHint
	}
	if missing := d.Missing(); len(missing) > 0 {
		lines := []string{"This is a skeleton, which is refused until you add to spec:"}
		for _, field := range missing {
			lines = append(lines, blanks[field])
		}
		document.HeadComment += "\n" + strings.Join(lines, "\n")
	}
	lay(document.Content[0], "", map[string]bool{})

	var out bytes.Buffer
	encoder := yaml.NewEncoder(&out)
	encoder.SetIndent(2)
	if err := encoder.Encode(&document); err != nil {
		return nil, err
	}
	err = encoder.Close()
	return out.Bytes(), err
}

// lay turns JSON's style into one that people write.
func lay(n *yaml.Node, path string, seen map[string]bool) {
	n.Style = 0
	switch n.Kind {
	case yaml.MappingNode:
		for pair := range slices.Chunk(n.Content, 2) {
			key, at := pair[0], path+"."+pair[0].Value
			key.Style = 0
			if !seen[at] {
				key.HeadComment, seen[at] = comments[at], true
			}
			lay(pair[1], at, seen)
		}
	case yaml.SequenceNode:
		n.Style = yaml.FlowStyle
		for _, item := range n.Content {
			if lay(item, path, seen); item.Kind != yaml.ScalarNode || strings.Contains(item.Value, "\n") {
				n.Style = 0
			}
		}
	default:
		if oldBoolean.MatchString(n.Value) {
			n.Style = yaml.DoubleQuotedStyle
		}
	}
}
