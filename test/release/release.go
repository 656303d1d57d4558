// Package release describes the folders of testdata. Each holds what one release
// stored for a workspace, as `make capture` saved it.
package release

// The files of a folder.
const (
	// ObjectsDir has a list for each resource, such as agentlanes.yaml.
	ObjectsDir = "objects"
	// RepositoriesDir has a git bundle for each contract that lists a repository, under its name.
	RepositoriesDir = "repositories"
	// RecordsDir has audit records as an auditor exports them.
	RecordsDir = "records"
	// StoreFile is the workspace's part of the gateway's store.
	StoreFile = "store.tar.gz"
	// KeysFile is the data of the Secret lanekeeper-keys. The keys were made for the capture alone.
	KeysFile = "test-only-keys.yaml"
	// PublicKeysFile verifies the records.
	PublicKeysFile = "keys.pem"
	// PinsFile is the workspace's entry of pinned keys.
	PinsFile = "pins.txt"
	// EventFile is a GitHub event that started one of the lanes.
	EventFile = "event.json"
	// AnswersFile lists Answers.
	AnswersFile = "answers.yaml"
	// VerdictsFile lists Verdicts.
	VerdictsFile = "verdicts.yaml"
)

// Answer is what the release's `kubectl lane` printed.
type Answer struct {
	Args   []string `json:"args"`
	Output string   `json:"output"`
}

// Verdict is how the release's `kubectl lane audit verify` judged a record.
type Verdict struct {
	Record string `json:"record"`
	// Commit is empty for the recorded one.
	Commit string `json:"commit,omitempty"`
	Exit   int    `json:"exit"`
}

// Args are those of `kubectl lane` that ask for the verdict.
func (v Verdict) Args(f Folder, clone string) []string {
	args := []string{"audit", "verify", f.Path(RecordsDir, v.Record), "--key=" + f.Path(PublicKeysFile), "--dir=" + clone}
	if v.Commit != "" {
		args = append(args, "--commit="+v.Commit)
	}
	return args
}
