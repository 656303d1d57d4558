package scaffold

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
)

// mavenProxy goes in settings.xml, because Maven 3.9 ignores the JVM's properties for a proxy.
const mavenProxy = `mkdir -p "$HOME/.m2"
echo "<settings><proxies><proxy><host>$host</host><port>$port</port></proxy></proxies></settings>" >"$HOME/.m2/settings.xml"`

var (
	mavenLevel      = regexp.MustCompile(`<(?:java\.version|(?:maven\.compiler\.)?(?:release|source|target))>\s*(?:1\.)?(\d+)\s*<`)
	mavenRepository = regexp.MustCompile(`(?s)<(?:repositories|pluginRepositories)>.*?</(?:repositories|pluginRepositories)>`)
	// mavenAside does not describe the usual build.
	mavenAside  = regexp.MustCompile(`(?s)<!--.*?-->|<profiles>.*?</profiles>`)
	mavenVerify = regexp.MustCompile(`\bmvnw?\s.*\bverify\b`)
	// mavenProse names plugins that read documentation.
	mavenProse = regexp.MustCompile(`apache-rat|asciidoctor|<markdown>`)
	anyHost    = regexp.MustCompile(`https?://` + hostPattern)
)

func maven(p *project, _ bool) toolchain {
	pom := mavenAside.ReplaceAllString(p.text("pom.xml"), "")
	const mvn = "mvn --batch-mode --no-transfer-progress "
	t := toolchain{
		name:       "Maven",
		image:      fmt.Sprintf("maven:3-eclipse-temurin-%d", javaFor(p, slices.Max(append(numbers(mavenLevel, pom), 0)))),
		env:        javaEnv,
		setup:      shell(splitProxy, mavenProxy, mvn+"validate"),
		registries: []string{mavenCentral},
		mentioned:  hostsIn(anyHost, mavenRepository.FindAllString(pom, -1)...),
	}
	if !p.matches(jvmSources) {
		return t
	}
	if startsContainers(p) {
		t.omit("mvn package", needsDocker)
		return t
	}
	// Unlike test, package gives one module the jars of another. verify may sign, or start containers.
	phase := "package"
	if slices.ContainsFunc(p.gates(), func(job string) bool { return mavenVerify.MatchString(job) && !strings.Contains(job, "skip") }) {
		phase = "verify"
	}
	t.checks = []v1alpha1.Check{{
		Name: "test", Command: words(mvn + phase),
		Reports: junit(p, "**/target/surefire-reports/TEST-*.xml"),
	}}
	if mavenProse.MatchString(pom) {
		t.readProse = []v1alpha1.Name{"test"}
	}
	return t
}
