package protocol

import (
	"os"
	"path/filepath"
	"regexp"
	"testing"

	"github.com/lanekeeper/lanekeeper/test/expect"
)

func TestNoTypeNameMeansTwoThings(t *testing.T) {
	definition, definedIn := regexp.MustCompile(`(?m)^type ([A-Z]\w*) [^=]`), map[string]string{}
	for _, dir := range []string{"../../api/shared", "../../api/v1alpha1", "."} {
		files, _ := filepath.Glob(dir + "/*.go")
		if len(files) == 0 {
			t.Fatalf("%s has no Go files", dir)
		}
		for _, file := range files {
			source, err := os.ReadFile(file)
			expect.NoError(t, err)
			for _, match := range definition.FindAllStringSubmatch(string(source), -1) {
				if other := definedIn[match[1]]; other != "" {
					t.Errorf("%s and %s both define %s: move it to api/shared, or name one for how it differs", other, file, match[1])
				}
				definedIn[match[1]] = file
			}
		}
	}
}
