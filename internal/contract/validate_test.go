package contract

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"sigs.k8s.io/yaml"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/policy/selection"
)

const soundSpec = `
repositories: [{url: "https://git.example.com/acme/shop.git"}]
image: node
agents: [{name: a, harness: Custom, command: [x]}]
checks: [{name: test, command: [x]}]
`

// written builds a contract from layers of YAML, each replacing fields of the last.
func written(t *testing.T, name string, layers ...string) *v1alpha1.BackpressureContract {
	t.Helper()
	var c v1alpha1.BackpressureContract
	c.Namespace, c.Name, _ = strings.Cut(name, "/")
	for _, layer := range layers {
		if err := yaml.UnmarshalStrict([]byte(layer), &c.Spec); err != nil {
			t.Fatal(err)
		}
	}
	return &c
}

func TestValidate(t *testing.T) {
	others := []v1alpha1.BackpressureContract{
		*written(t, "demo/shop", soundSpec, `policy: {require: [{reviewer: dropped}]}`),
		*written(t, "demo/other", `{repositories: [{url: "git@host:taken"}], policy: {require: [{reviewer: theirs}]}}`),
		*written(t, "system/baseline", `policy: {require: [{reviewer: legal}]}`),
		*written(t, "system/own", `repositories: [{url: "git@host:elsewhere"}]`),
	}
	for spec, want := range map[string]string{
		`{}`: "",

		`policy: {forbid: [{paths: [a, "[a"], dependencies: [a, "a@2"]}]}`:            "policy.forbid[0].paths[1] policy.forbid[0].dependencies[1]",
		`policy: {forbid: [{name: a, paths: [a]}, {name: a, paths: [b]}]}`:            "policy.forbid[1].name",
		`policy: {forbid: [{paths: [a]}, {paths: [b]}]}`:                              "",
		`policy: {require: [{reviewer: a, onPaths: ["{a"]}]}`:                         "policy.require[0].onPaths[0]",
		`checks: [{name: a, command: [x], inputs: ["["], definedBy: ["["]}]`:          "checks[0].inputs[0] checks[0].definedBy[0]",
		`checks: [{name: a, command: [x]}, {name: a, command: [x]}]`:                  "checks[1].name",
		`checks: [{name: policy, command: [x]}]`:                                      "checks[0].name",
		`agents: [{name: a, command: [x]}, {name: a, command: [x]}]`:                  "agents[1].name",
		`{agents: [{name: a, command: [""]}], setup: {command: [" "]}}`:               "setup.command[0] agents[0].command[0]",
		`{image: "", agents: [], checks: []}`:                                         "image checks",
		`image: "node\n"`:                                                             "image",
		`reviewers: [{name: maintainer}, {name: legal}]`:                              "",
		`reviewers: [{name: legal}, {name: legal}]`:                                   "reviewers[1].name",
		`reviewers: [{name: theirs}, {name: dropped}]`:                                "reviewers[0].name reviewers[1].name",
		`{reviewers: [{name: own}], policy: {require: [{reviewer: own}]}}`:            "",
		`repositories: [{url: "https://host/a.git"}, {url: "git@HOST:A"}]`:            "repositories[1].url",
		`repositories: [{url: "https://host/taken.git"}]`:                             "repositories[0].url",
		`repositories: [{url: "https://host/elsewhere.git"}]`:                         "",
		`repositories: [{url: "https://me:hunter2@host/a"}, {url: "../a"}]`:           "repositories[0].url repositories[1].url",
		`sandbox: {resources: {requests: {cpu: 1}, limits: {cpu: 1000m}}}`:            "",
		`sandbox: {resources: {requests: {memory: 1Gi}, limits: {memory: 1G}}}`:       "sandbox.resources.requests.memory",
		`sandbox: {resources: {requests: {cpu: -1}, limits: {ephemeral-storage: 0}}}`: "sandbox.resources.requests.cpu sandbox.resources.limits.ephemeral-storage",
		`sandbox: {runtimeClassName: gVisor, nodeSelector: {pool: a b, zone: a}}`:     "sandbox.runtimeClassName sandbox.nodeSelector[pool]",

		`checks: [{name: a, command: [x], heldOut: {ref: tests, paths: [t]}, reports: {junit: [j]}}]`:                                          "",
		`checks: [{name: a, command: [x], heldOut: {url: "https://me:hunter2@host/a", paths: ["["]}}]`:                                         "checks[0].heldOut.paths[0] checks[0].heldOut.url",
		`checks: [{name: a, command: [x], heldOut: {ref: t, paths: [t]}, inputs: [i], failsOnBaseWith: [f], reports: {coverage: c}}]`:          "checks[0].failsOnBaseWith checks[0].inputs checks[0].reports.coverage",
		`checks: [{name: a, command: [x], heldOut: {ref: t, paths: [t]}}, {name: b, command: [x], needs: [a]}]`:                                "checks[1].needs[0]",
		`checks: [{name: a, command: [x], heldOut: {paths: [t]}}]`:                                                                             "checks[0].heldOut",
		`checks: [{name: a, external: true, heldOut: {ref: t, paths: [t]}}]`:                                                                   "checks[0].heldOut",
		`{checkout: {submodules: [{url: "git@host:t"}]}, checks: [{name: a, command: [x], heldOut: {url: "https://host/t.git", paths: [t]}}]}`: "checks[0].heldOut.url",

		`sandbox: {egress: [Example.com., "*.example.com:8443", "[2001:db8::1]:443"]}`:                 "",
		`sandbox: {egress: ["*", "https://me:hunter2@host", "host:0"]}`:                                "sandbox.egress[0] sandbox.egress[1] sandbox.egress[2]",
		`sandbox: {registries: [{url: "https://host/a%2Fb/"}, {url: "https://host/c", username: me}]}`: "",
		`sandbox: {registries: [{url: "https://host/a"}, {url: "https://HOST:443/a/"}]}`:               "sandbox.registries[1].url",
		`sandbox: {registries: [{url: "https://me:hunter2@host", username: "me:hunter2"}]}`:            "sandbox.registries[0].url sandbox.registries[0].username",
		`sandbox: {registries: [{url: "https://host/a/.."}, {url: "ssh://host"}]}`:                     "sandbox.registries[0].url sandbox.registries[1].url",

		`agents: [{name: a, harness: Codex, model: {api: Responses, baseURL: "https://host/v1/"}}]`:            "",
		`agents: [{name: a, harness: Codex, model: {api: Chat, baseURL: "https://host?key=hunter2"}}]`:         "agents[0].model.api agents[0].model.baseURL",
		`agents: [{name: a, harness: Custom, model: {api: Chat}}, {name: b, harness: Custom, model: {}}]`:      "agents[1].model.api",
		`{budget: {cost: "1"}, agents: [{name: a}, {name: b, harness: Cline, model: {prices: {input: "1"}}}]}`: "",
		`{budget: {cost: "0.00"}, agents: [{name: a, harness: Cline, model: {}}]}`:                             "budget.cost agents[0].model.prices",

		`agents: []`: "",
		`checks: [{name: a, image: "a b", failsOnBaseWith: ["["], reports: {junit: [../a.xml]}}]`:       "checks[0].image checks[0].reports.junit[0] checks[0].failsOnBaseWith[0]",
		`checks: [{name: a, reports: {junit: ["out/*.xml"], coverage: out/lcov.info}}]`:                 "",
		`checks: [{name: a, reports: {coverage: /a}}, {name: b, reports: {coverage: a/../b}}]`:          "checks[0].reports.coverage checks[1].reports.coverage",
		`checks: [{name: a, reports: {coverage: .}}, {name: b, reports: {coverage: "*.xml"}}]`:          "checks[0].reports.coverage checks[1].reports.coverage",
		`checks: [{name: a, needs: [b]}, {name: b, needs: [a]}]`:                                        "checks[0].needs[0]",
		`checks: [{name: a, external: true, definedBy: [a]}, {name: b, needs: [a]}]`:                    "checks[1].needs[0]",
		`checks: [{name: a, external: true, image: a, services: [{}], reports: {coverage: a}}]`:         "checks[0].image checks[0].services checks[0].reports",
		`checks: [{name: a}, {name: b, external: true, failsOnBaseWith: [a], inputs: [a], needs: [a]}]`: "checks[1].failsOnBaseWith checks[1].inputs checks[1].needs",

		`checks: [{name: a, services: [{name: a, port: 2000}, {name: a, port: 2001}]}]`:                                  "checks[0].services[1].name",
		`checks: [{name: a, services: [{name: a, port: 47099}, {name: b, port: 47100}]}]`:                                "checks[0].services[1].port",
		`checks: [{name: a, services: [{name: a, port: 2000}]}, {name: b, services: [{name: a, port: 2000}]}]`:           "",
		`checks: [{name: a, services: [{name: a, port: 2000}]}, {name: b, services: [{name: a, port: 2000, image: b}]}]`: "checks[1].services[0].port",
		`checks: [{name: a, services: [{image: "a b", command: [""], env: [{name: A}, {name: A}]}]}]`:                    "checks[0].services[0].image checks[0].services[0].command[0] checks[0].services[0].env[1].name",

		`scenarios: [{name: a, checks: [test, lost]}, {name: a}]`:                                               "scenarios[1].name scenarios[0].checks[1]",
		`{scenarios: [{name: a}], escalations: [{when: {paths: ["["]}, scenarios: [a, b], checks: [test, c]}]}`: "escalations[0].when.paths[0] escalations[0].scenarios[1] escalations[0].checks[1]",
		`escalations: [{name: a, when: {ownership: Crossed}, reviewers: [r]}, {name: a, when: {paths: [a]}}]`:   "escalations[1].name escalations[1]",
		`escalations: [{when: {dependenciesChanged: false}, reviewers: [r]}]`:                                   "escalations[0].when",
		`escalations: [{when: {expression: change.paths}, reviewers: [r]}]`:                                     "escalations[0].when.expression",
		`{escalations: [{when: {expression: change.additions > 9}, reviewers: [r]}], reviewers: [{name: r}]}`:   "",
		`skip: [{name: a, paths: ["["], except: [test, lost]}, {name: a, paths: [a]}]`:                          "skip[1].name skip[0].paths[0] skip[0].except[1]",

		`scan: {patterns: [{name: a, regex: "a+"}, {name: a, regex: "("}, {name: b, regex: "a*"}]}`:    "scan.patterns[1].name scan.patterns[1].regex scan.patterns[2].regex",
		`scan: {terms: [ab, "  ", "hunter2\nb"], allow: [{paths: [a, "["]}]}`:                          "scan.terms[1] scan.terms[2] scan.allow[0].paths[1]",
		`{pace: {dailyCost: "0"}, agents: [{name: a, harness: Cline, model: {}}]}`:                     "pace.dailyCost agents[0].model.prices",
		`{pace: {dailyCost: "5"}, agents: [{name: a, harness: Cline, model: {prices: {input: "1"}}}]}`: "",

		`committee: {members: [{name: m, agent: a, signsOffAs: maintainer, definedBy: ["["]}]}`: "committee.members[0].definedBy[0] committee.members[0].signsOffAs",
		`committee: {members: [{name: m, agent: a, signsOffAs: legal}, {name: o, agent: a}]}`:   "",
		`committee: {members: [{name: m, agent: a}, {name: m, agent: b}]}`:                      "committee.members[1].name committee.members[1].agent",
		`committee: {members: [{name: committee, agent: a, signsOffAs: theirs}]}`:               "committee.members[0].name committee.members[0].signsOffAs",

		`context: {systemMap: .docs/map.md, directives: {url: "git@host:team", path: a/b}, memory: {embeddings: {model: m}}}`: "",
		`context: {systemMap: ../map.md, directives: {url: "https://me:hunter2@host/a", path: /a}}`:                           "context.systemMap context.directives.url context.directives.path",
		`context: {systemMap: a//b, memory: {embeddings: {model: m, baseURL: "https://host?key=hunter2"}}}`:                   "context.systemMap context.memory.embeddings.baseURL",

		`{repositories: [], committee: {}, context: {memory: {days: 0}}}`: "image agents checks committee context",

		`{repositories: [], scenarios: [{}], escalations: [{}], skip: [{}], safeguards: {disable: [CI]}, scan: {terms: [ab]}, pace: {maxActive: 1}}`: "image agents checks scenarios escalations skip safeguards scan pace",

		`{repositories: [], image: "", agents: [], checks: [], policy: {forbid: [{paths: [a]}]}}`:              "",
		`{repositories: [], setup: {}, reviewers: [{}], budget: {retries: 0}, sandbox: {runtimeClassName: a}}`: "image setup agents checks reviewers budget sandbox",
	} {
		t.Run(spec, func(t *testing.T) {
			var fields []string
			for _, err := range Validate(written(t, "demo/shop", soundSpec, spec), others, selection.ValidateExpression) {
				fields = append(fields, strings.TrimPrefix(err.Field, "spec."))
				if strings.Contains(err.Error(), "hunter2") {
					t.Errorf("the message repeats a password: %v", err)
				}
			}
			if diff := cmp.Diff(want, strings.Join(fields, " ")); diff != "" {
				t.Errorf("fields (-want +got):\n%s", diff)
			}
		})
	}
}

func TestWarnings(t *testing.T) {
	c := written(t, "demo/shop", `
repositories: [{url: "https://host/a"}, {url: "http://host/b"}, {url: "git@host:c"}, {url: "git://host/d"}]
policy: {require: [{reviewer: a}, {testCoverageDelta: ">= 0"}]}
agents:
  - model: {baseURL: "http://host"}
  - model: {baseURL: "http://host", credentials: {name: a}}
  - model: {baseURL: "https://host", credentials: {name: a}}
sandbox: {registries: [{url: "https://host"}, {url: "HTTP://host"}]}`)
	var got []string
	for _, warning := range Warnings(c) {
		field, _, _ := strings.Cut(warning, ":")
		got = append(got, field)
	}
	want := []string{"spec.repositories[1].url", "spec.repositories[3].url", "spec.policy.require[1].testCoverageDelta",
		"spec.agents[1].model.baseURL", "spec.sandbox.registries[1].url"}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("fields (-want +got):\n%s", diff)
	}
}

func TestCoverageWarnsOnlyWhereNothingCouldMeasureIt(t *testing.T) {
	for spec, want := range map[string]int{
		`{}`: 1,
		`checks: [{name: a}, {name: b, reports: {coverage: lcov.info}}]`: 0,
		`{repositories: [], checks: []}`:                                 0,
	} {
		c := written(t, "demo/shop", soundSpec, `policy: {require: [{testCoverageDelta: ">= 0"}]}`, spec)
		if got := Warnings(c); len(got) != want {
			t.Errorf("%s: want %d warnings, got %q", spec, want, got)
		}
	}
}
