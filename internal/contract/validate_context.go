package contract

import (
	"io/fs"
	"strings"
	"unicode"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	giturl "github.com/lanekeeper/lanekeeper/internal/git/url"
)

func validateContext(sources v1alpha1.ContextSources, path *field.Path) field.ErrorList {
	errs := validateRepositoryPath(sources.SystemMap, path.Child("systemMap"))
	if d := sources.Directives; d != nil {
		if _, err := giturl.Parse(d.URL); err != nil {
			errs = append(errs, invalidAddress(path.Child("directives", "url"), err))
		}
		errs = append(errs, validateRepositoryPath(d.Path, path.Child("directives", "path"))...)
	}
	if e := sources.Memory.Embeddings; e != nil && e.BaseURL != "" {
		if _, _, err := parseBaseURL(e.BaseURL); err != nil {
			errs = append(errs, invalidAddress(path.Child("memory", "embeddings", "baseURL"), err))
		}
	}
	return errs
}

// validateRepositoryPath takes a path as git spells it, or none.
func validateRepositoryPath(name string, path *field.Path) field.ErrorList {
	if name == "" || fs.ValidPath(name) && name != "." && !strings.Contains(name, `\`) && !strings.ContainsFunc(name, unicode.IsControl) {
		return nil
	}
	return field.ErrorList{field.Invalid(path, name, `must be a path from the repository's root, such as docs/team, without ".", "..", "\" or a "/" at either end`)}
}
