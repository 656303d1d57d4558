package release

import (
	"os"
	"path/filepath"
	"testing"

	"sigs.k8s.io/yaml"

	"github.com/lanekeeper/lanekeeper/test/expect"
)

// Folder is the absolute path of what one release stored.
type Folder string

// Each runs a subtest for every folder in dir.
func Each(t *testing.T, dir string, test func(*testing.T, Folder)) {
	t.Helper()
	dir, err := filepath.Abs(dir)
	expect.NoError(t, err)
	entries, err := os.ReadDir(dir)
	expect.NoError(t, err)
	for _, entry := range entries {
		if entry.IsDir() {
			t.Run(entry.Name(), func(t *testing.T) { test(t, Folder(filepath.Join(dir, entry.Name()))) })
		}
	}
}

// Path returns that of a file in the folder.
func (f Folder) Path(names ...string) string {
	return filepath.Join(string(f), filepath.Join(names...))
}

// Read returns a file's content.
func (f Folder) Read(t *testing.T, names ...string) string {
	t.Helper()
	data, err := os.ReadFile(f.Path(names...))
	expect.NoError(t, err)
	return string(data)
}

// Decode reads a YAML file.
func (f Folder) Decode(t *testing.T, name string, into any) {
	t.Helper()
	expect.NoError(t, yaml.Unmarshal([]byte(f.Read(t, name)), into))
}

// List reads a YAML list, which must not be empty: a test that loops over it would prove nothing.
func List[T any](t *testing.T, f Folder, name string) []T {
	t.Helper()
	var items []T
	if f.Decode(t, name, &items); len(items) == 0 {
		t.Fatalf("%s is empty", f.Path(name))
	}
	return items
}

// Objects returns those of a resource, such as agentlanes.
func Objects[T any](t *testing.T, f Folder, resource string) []T {
	t.Helper()
	return List[T](t, f, filepath.Join(ObjectsDir, resource+".yaml"))
}
