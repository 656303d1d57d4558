//go:build e2e

package capture

import (
	"encoding/base64"
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/yaml"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/lane/decisions"
	"github.com/lanekeeper/lanekeeper/test/e2e/fixture"
	"github.com/lanekeeper/lanekeeper/test/expect"
	"github.com/lanekeeper/lanekeeper/test/release"
)

func (s *stage) save(name, content string) {
	path := filepath.Join(s.dir, name)
	expect.NoError(s.t, os.MkdirAll(filepath.Dir(path), 0o755))
	expect.NoError(s.t, os.WriteFile(path, []byte(content), 0o644))
}

func (s *stage) saveYAML(name string, value any) {
	data, err := yaml.Marshal(value)
	expect.NoError(s.t, err)
	s.save(name, string(data))
}

// saveBase64 is for what a pod has printed, whose last byte could be taken for a newline.
func (s *stage) saveBase64(name, encoded string) {
	data, err := base64.StdEncoding.DecodeString(encoded)
	expect.NoError(s.t, err)
	s.save(name, string(data))
}

// saveObjects leaves out the pod that still runs: nothing can bring its processes back.
func (s *stage) saveObjects() {
	for resource, selector := range map[string]string{
		"namespaces": "metadata.name=" + s.Namespace, "pods": "status.phase=Succeeded",
		"backpressurecontracts": "", "agentlanes": "", "evidence": "",
	} {
		var list struct{ Items []unstructured.Unstructured }
		expect.NoError(s.t, json.Unmarshal([]byte(s.Kubectl("get", resource, "--field-selector="+selector, "--output=json")), &list))
		var objects []map[string]any
		for _, object := range list.Items {
			object.SetResourceVersion("")
			objects = append(objects, object.Object)
		}
		s.saveYAML(filepath.Join(release.ObjectsDir, resource+".yaml"), objects)
	}
}

func (s *stage) saveStore() {
	archive, err := s.InStore("", `find v1/*/"$1" -name '*.blob' | sort | tar --create --files-from - | gzip -9 | base64`)
	expect.NoError(s.t, err)
	s.saveBase64(release.StoreFile, archive)
}

func (s *stage) saveRepositories() {
	for name, repository := range s.repositories {
		s.saveBase64(filepath.Join(release.RepositoriesDir, name+".bundle"), repository.Exec(`git bundle create --quiet - --all | base64`))
	}
}

func (s *stage) saveRecord(name string, lane *fixture.Lane) {
	fixture.Eventually(s.t, "the record of "+lane.Name, func() bool {
		ledger, err := decisions.Of(&lane.Refresh().AgentLane)
		expect.NoError(s.t, err)
		return lane.Status.Record.Digest != "" && int(lane.Status.Record.Decisions) == len(ledger.Entries)
	})
	s.save(filepath.Join(release.RecordsDir, name+".json"), s.Kubectl("lane", "audit", lane.Name, "--output=json"))
}

// saveVerdicts judges each record, and one of them again for another commit and with a word changed.
func (s *stage) saveVerdicts(otherCommit string) {
	s.save(release.PublicKeysFile, s.Kubectl("lane", "audit", "keys"))
	var envelope map[string]any
	expect.NoError(s.t, json.Unmarshal([]byte(s.Kubectl("lane", "audit", "published", "--output=json")), &envelope))
	payload, err := base64.StdEncoding.DecodeString(envelope["payload"].(string))
	expect.NoError(s.t, err)
	envelope["payload"] = []byte(strings.ReplaceAll(string(payload), s.security.Name, s.lead.Name))
	altered, err := json.Marshal(envelope)
	expect.NoError(s.t, err)
	s.save(filepath.Join(release.RecordsDir, "altered.json"), string(altered))

	records, err := os.ReadDir(filepath.Join(s.dir, release.RecordsDir))
	expect.NoError(s.t, err)
	verdicts := []release.Verdict{{Record: "published.json", Commit: otherCommit}}
	for _, record := range records {
		verdicts = append(verdicts, release.Verdict{Record: record.Name()})
	}
	clone := s.repositories[s.main.Name].Clone()
	for i, v := range verdicts {
		_, _, verdicts[i].Exit = s.Start(v.Args(release.Folder(s.dir), clone)...).Wait()
	}
	s.saveYAML(release.VerdictsFile, verdicts)
}

// saveAnswers asks for every log, report and diff that is complete.
func (s *stage) saveAnswers() {
	var (
		lanes    v1alpha1.AgentLaneList
		evidence v1alpha1.EvidenceList
	)
	expect.NoError(s.t, s.Client.List(s.t.Context(), &lanes, client.InNamespace(s.Namespace)))
	expect.NoError(s.t, s.Client.List(s.t.Context(), &evidence, client.InNamespace(s.Namespace)))
	questions := [][]string{
		{"memory", "list", "--output=json"}, {"context", "published"}, {"audit", "deleted", "--log=test"},
		{"logs", "planning", "--plan"}, {"logs", "committee", "--review=safety"}, {"logs", "bypassed", "--check=lint", "--base"},
	}
	for _, lane := range lanes.Items {
		if lane.Status.Diff != nil {
			questions = append(questions, []string{"diff", lane.Name})
		}
		for _, run := range lane.Status.History {
			if run.Step != v1alpha1.StepAgent {
				continue
			}
			attempt := "--attempt=" + strconv.Itoa(int(run.Attempt))
			if questions = append(questions, []string{"logs", lane.Name, attempt}); run.Report != nil {
				questions = append(questions, []string{"logs", lane.Name, attempt, "--report"})
			}
		}
	}
	for _, e := range evidence.Items {
		if e.Spec.Log != nil {
			questions = append(questions, []string{"logs", e.Spec.Lane.Name, "--evidence=" + e.Name})
		}
	}
	slices.SortFunc(questions, slices.Compare)
	var answers []release.Answer
	for _, args := range slices.CompactFunc(questions, slices.Equal) {
		output, problem, exit := s.Start(args...).Wait()
		if exit != 0 {
			s.t.Fatalf("%v: %s", args, problem)
		}
		answers = append(answers, release.Answer{Args: args, Output: output})
	}
	s.saveYAML(release.AnswersFile, answers)
}
