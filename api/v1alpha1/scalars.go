package v1alpha1

import "github.com/lanekeeper/lanekeeper/api/shared"

// Package names a dependency in any ecosystem, or in one with a prefix, as in "npm:request". The
// prefixes are npm, go, pypi, cargo, maven, rubygems, composer and nuget, and tool names such as pip,
// conda, deno, gem and gradle. Any other word before a colon is a Maven group. A * matches any
// characters, including slashes. Letter case is ignored, as is the difference between "-", "_" and "."
// in Python, and between "-" and "_" in Cargo. A Go name without /vN matches every major version, a
// Maven artifact without a group matches every group, a Scala suffix such as _2.13 is optional, and a
// Gradle plugin is named by its id. Quotation marks, characters outside ASCII and two names in one
// item are refused. A rule takes no version; a lane's dependencies may.
// +kubebuilder:validation:MinLength=1
// +kubebuilder:validation:MaxLength=256
type Package string

// Command is a program and its arguments. No shell reads it.
// +kubebuilder:validation:MinItems=1
// +kubebuilder:validation:MaxItems=128
// +kubebuilder:validation:items:MaxLength=32768
// +listType=atomic
type Command []string

// SecretReference names a Secret in the same workspace. The operator never
// reads it: the kubelet mounts it into the one container that needs it.
type SecretReference struct {
	// Name of the Secret.
	// +kubebuilder:validation:MaxLength=253
	// +kubebuilder:validation:Pattern=`^[a-z0-9]([-a-z0-9.]*[a-z0-9])?$`
	Name string `json:"name"`
}

// SecretKeyReference names one key of a Secret in the same workspace.
type SecretKeyReference struct {
	SecretReference `json:",inline"`

	// Key within the Secret.
	// +kubebuilder:validation:MaxLength=253
	// +kubebuilder:validation:Pattern=`^\.?[-_A-Za-z0-9][-._A-Za-z0-9]*$`
	Key string `json:"key"`
}

// Strings converts a list of globs, packages or the like.
func Strings[S ~string](list []S) []string { return shared.Strings(list) }

// ListOf is the reverse of Strings.
func ListOf[S ~string](list []string) []S {
	var out []S
	for _, s := range list {
		out = append(out, S(s))
	}
	return out
}
