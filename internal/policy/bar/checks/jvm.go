package checks

import (
	"slices"
	"strings"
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
			for key, texts := range seen[i] {
				if scope != project {
					key.label += " of the profile " + textAt(scope, "id")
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
				f.add(altered, name, canonical(setting, "version"))
			}
		}
	}
	for _, dependency := range at(scope, "dependencies.dependency") {
		name := textAt(dependency, "artifactId")
		// Without its engine, Surefire finds no tests and passes.
		if mavenEngine().MatchString(name) {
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

var (
	testLibrary = lazy(`junit|testng|assertj|hamcrest|truth|mockito|opentest`)
	// gradleTests matches a statement, or the head of a block, that bears on which tests run or whether they count.
	gradleTests = lazy(`\b(test|check|Test|\w+Test|compileTest\w+|useJUnit\w*|useTestNG|ignoreFailures|onlyIf|startParameter|taskGraph|setEnabled|` +
		`dependencySubstitution|includeBuild|jacocoTestCoverageVerification|checkstyle|spotless|detekt)\b|\benabled = [^t]|apply \(? ?from`)
	gradleHarmless = lazy(`(^|\{ )(dependencies|plugins|testLogging|reports) \{|^(import|id|alias) |\b(testLogging|maxHeapSize|maxParallelForks|toolVersion|description)\b|` +
		`^\w*([iI]mplementation|[aA]pi|Only) `)
)

// maxHead bounds what a statement keeps of the blocks around it.
const maxHead = 1024

// gradle sees the statements about tests, each with the heads of the blocks around it.
func gradle(s source, f facts) error {
	var heads, words []string
	end := func() {
		head := ""
		if len(heads) > 0 {
			head = heads[len(heads)-1]
		}
		line := strings.Join(words, " ")
		switch {
		case line == "":
		case words[0] == "include" && strings.Contains(s.path, "settings.gradle"):
			for _, word := range words {
				if word[0] == '"' {
					f.add(lost, "its projects", strings.Trim(word, `":`))
				}
			}
		case gradleHarmless().MatchString(head) || gradleHarmless().MatchString(line):
			if testLibrary().MatchString(line) && slices.Contains(words, "files") {
				f.add(gained, "the source of a test library", line)
			}
		case gradleTests().MatchString(head + line):
			f.add(altered, "what it says about tests", head+line)
		}
		words = nil
	}
	for _, t := range tokens(s.text) {
		switch {
		case t == "{":
			head := strings.Join(words, " ") + " { "
			if len(heads) > 0 {
				head = heads[len(heads)-1] + head
			}
			if len(head) > maxHead { // too deep to tell, so it counts
				head = "test { "
			}
			heads, words = append(heads, head), nil
		case t == "}":
			end()
			heads = heads[:max(len(heads)-1, 0)]
		case t != "\n" && t != ";":
			words = append(words, t)
		case len(words) > 0 && !among(words[len(words)-1], ", ( ="):
			end()
		}
	}
	end()
	return nil
}
