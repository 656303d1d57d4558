package checks

import (
	"strings"

	"github.com/lanekeeper/lanekeeper/internal/text"
)

var (
	// mavenPlugin names those that run, judge or could rewrite the tests.
	mavenPlugin   = lazy(`surefire|failsafe|compiler|antrun|exec-maven|build-helper|groovy|checkstyle|spotless|pmd|spotbugs|jacoco`)
	mavenProperty = lazy(`(?i)skip|surefire|failsafe|^maven\.test|^(test|groups|excludedGroups|argLine|testFailureIgnore|failIfNoTests)$|^junit\.(jupiter|platform)\.`)
	mavenEngine   = lazy(`^(junit|junit-jupiter|junit-\w+-engine|testng)$`)
	mavenUse      = lazy(`\$\{([^{}]+)\}`)
	namesVersion  = lazy(`(?i)version$`)
)

func maven(root *value, f facts) {
	for _, project := range root.Children {
		if textAt(project, "packaging") == "pom" { // which compiles and tests nothing
			f.add(gained, "packaging", "")
		}
		scopes, used := append(at(project, "profiles.profile"), project), map[string]bool{}
		seen := make([]facts, len(scopes))
		for i, scope := range scopes {
			seen[i] = mavenBuild(scope)
			for _, texts := range seen[i] {
				for _, m := range mavenUse().FindAllStringSubmatch(strings.Join(texts, ""), -1) {
					used[m[1]] = true
				}
			}
		}
		for i, scope := range scopes {
			for _, p := range at(scope, "properties.*") {
				if (used[p.Key] || mavenProperty().MatchString(p.Key)) && !namesVersion().MatchString(p.Key) {
					seen[i].add(altered, "the property "+p.Key, p.Text)
				}
			}
			if len(seen[i]) > 0 {
				seen[i].note(altered, scope, "activation")
			}
			id := text.Line(textAt(scope, "id"), maxLabel)
			for key, texts := range seen[i] {
				if scope != project {
					key.label += " of the profile " + id
				}
				f[key] = append(f[key], texts...)
			}
		}
	}
}

// mavenBuild reads a project or one of its profiles.
func mavenBuild(scope *value) facts {
	f := facts{}
	f.note(altered, scope, "build.testSourceDirectory", "build.testOutputDirectory", "build.testResources")
	f.note(lost, scope, "modules.*")
	for _, plugin := range append(at(scope, "build.plugins.plugin"), at(scope, "build.pluginManagement.plugins.plugin")...) {
		name := textAt(plugin, "artifactId")
		if !mavenPlugin().MatchString(name) {
			continue
		}
		for _, setting := range append(at(plugin, "configuration.*"), at(plugin, "executions.*")...) {
			if name != "maven-compiler-plugin" || !among(setting.Key, "source target release encoding annotationProcessorPaths parameters") {
				descend(setting, func(v *value) { v.Text = strings.Join(strings.Fields(v.Text), " ") })
				f.add(altered, name, canonical(setting, "version"))
			}
		}
	}
	for _, dependency := range at(scope, "dependencies.dependency") {
		name := textAt(dependency, "artifactId")
		// Without its engine, Surefire finds no tests and passes.
		if mavenEngine().MatchString(name) && testLibrary().MatchString(textAt(dependency, "groupId")) {
			f.add(lost, "the dependency "+name, "")
		}
		if from := textAt(dependency, "systemPath"); from != "" && testLibrary().MatchString(name) {
			f.add(gained, "the source of "+name, from)
		}
		for _, excluded := range at(dependency, "exclusions.exclusion.artifactId") {
			if strings.HasSuffix(excluded.Text, "-engine") && mavenEngine().MatchString(excluded.Text) {
				f.add(gained, "the exclusion of "+excluded.Text, "")
			}
		}
	}
	return f
}
