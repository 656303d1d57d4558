package contract

import (
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/policy/bar/checks/part"
)

// splitDefinedBy separates the entries that name whole files, which are path rules, from those that name a part of one.
func splitDefinedBy(entries []v1alpha1.Glob) (files, parts []string) {
	for _, entry := range v1alpha1.Strings(entries) {
		if _, _, ok := part.Split(entry); ok {
			parts = append(parts, entry)
		} else {
			files = append(files, entry)
		}
	}
	return files, parts
}

// wholeFiles adds to some entries the files of which they name a part.
func wholeFiles(entries []v1alpha1.Glob) []string {
	patterns := v1alpha1.Strings(entries)
	for _, entry := range entries {
		if files, _, ok := part.Split(string(entry)); ok {
			patterns = append(patterns, files)
		}
	}
	return patterns
}

func validateDefinedBy(entries []v1alpha1.Glob, path *field.Path) field.ErrorList {
	return validateEach(entries, maxGlob, part.Validate, path)
}
