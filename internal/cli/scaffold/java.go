package scaffold

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/protocol"
)

const (
	mavenCentral = "repo.maven.apache.org"
	// splitProxy is for the JVM, which ignores the proxy's variables. The port differs in each pod, so env cannot hold it.
	splitProxy = `proxy=${HTTPS_PROXY#http://}; host=${proxy%:*}; port=${proxy##*:}`
	jvmSources = "**/*.{java,kt,groovy,scala}"
	// usualJava builds for every level from 7 on.
	usualJava = 17
)

var (
	// javaEnv is needed because the JVM takes the home directory from /etc/passwd.
	javaEnv = []v1alpha1.EnvVar{{Name: "JAVA_TOOL_OPTIONS", Value: "-Duser.home=" + protocol.HomeDir}}
	// javaImages are the releases with long-term support, for which the images have tags.
	javaImages = []int{8, 11, 17, 21, 25}

	skipsWithoutDocker = regexp.MustCompile(`disabledWithoutDocker|(?:is|If)DockerAvailable`)

	javaPin = regexp.MustCompile(`(?m)^(?:java[= ]+)?(?:[a-z]+\d*-)*(?:1\.)?(\d+)`)
	javaCI  = regexp.MustCompile(`java-version:\s*["']?(?:1\.)?(\d+)`)
)

// javaFor picks the JDK for code that needs at least this one: the project's pin, or the oldest that its CI names.
func javaFor(p *project, least int) int {
	version := max(least, usualJava)
	if inCI := slices.DeleteFunc(numbers(javaCI, p.jobs()...), func(n int) bool { return n < least }); len(inCI) > 0 {
		version = slices.Min(inCI)
	}
	if pins := numbers(javaPin, p.text(".java-version"), p.text(".sdkmanrc"), p.text(".tool-versions")); len(pins) > 0 {
		version = max(least, pins[0])
	}
	return javaImage(version)
}

func javaImage(version int) int {
	i, _ := slices.BinarySearch(javaImages, version)
	return javaImages[min(i, len(javaImages)-1)]
}

// startsContainers reports whether a test uses Testcontainers, and does not skip itself where there is no Docker.
func startsContainers(p *project) bool {
	return slices.ContainsFunc(p.matching("**/src/test/"+jvmSources), func(file string) bool {
		source := p.peek(file)
		return strings.Contains(source, "org.testcontainers") && strings.Contains(source, "@Test") && !skipsWithoutDocker.MatchString(source)
	})
}

// junit names no reports if one is committed, since a check starts by removing them.
func junit(p *project, pattern string) v1alpha1.Reports {
	if p.matches(pattern) {
		return v1alpha1.Reports{}
	}
	return v1alpha1.Reports{JUnit: globs(pattern)}
}

// numbers returns the pattern's group, wherever it matches.
func numbers(pattern *regexp.Regexp, texts ...string) (found []int) {
	for _, text := range texts {
		for _, m := range pattern.FindAllStringSubmatch(text, -1) {
			if n, err := strconv.Atoi(m[1]); err == nil {
				found = append(found, n)
			}
		}
	}
	return found
}
