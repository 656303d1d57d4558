package contract

import (
	"regexp"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
)

func validateScan(scan v1alpha1.Scan, path *field.Path) field.ErrorList {
	errs := duplicates(scan.Patterns, path.Child("patterns"), func(p v1alpha1.ScanPattern) string { return p.Name })
	for i, pattern := range scan.Patterns {
		path := path.Child("patterns").Index(i).Child("regex")
		if compiled, err := regexp.Compile(pattern.Regex); err != nil {
			errs = append(errs, field.Invalid(path, pattern.Regex, "must be in RE2 syntax: "+err.Error()))
		} else if compiled.MatchString("") {
			errs = append(errs, field.Invalid(path, pattern.Regex, "matches the empty string: make it need at least one character"))
		}
	}
	for i, term := range scan.Terms {
		// No message repeats a term, which is listed because it must not be shown.
		if strings.TrimSpace(term) == "" || strings.ContainsAny(term, "\r\n") {
			errs = append(errs, field.Invalid(path.Child("terms").Index(i), field.OmitValueType{}, "must be one line that is not blank"))
		}
	}
	for i, allowance := range scan.Allow {
		errs = append(errs, ValidateGlobs(allowance.Paths, path.Child("allow").Index(i).Child("paths"))...)
	}
	return errs
}
