package scaffold

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/mod/semver"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
)

const gradleProxy = `mkdir -p "$HOME/.gradle"
printf 'systemProp.%s\n' "http.proxyHost=$host" "http.proxyPort=$port" "https.proxyHost=$host" "https.proxyPort=$port" >"$HOME/.gradle/gradle.properties"`

var (
	gradleFiles = []string{"build.gradle", "build.gradle.kts", "settings.gradle", "settings.gradle.kts"}

	gradleWrapper    = regexp.MustCompile(`(?m)^distributionUrl.*/gradle-(\d+(?:\.\d+){1,2})-`)
	gradleToolchain  = regexp.MustCompile(`(?:JavaLanguageVersion\.of|jvmToolchain)\(\s*(\d+)`)
	gradleLevel      = regexp.MustCompile(`Compatibility\s*=?\s*(?:JavaVersion\.VERSION_|["'])?(?:1[._])?(\d+)`)
	gradleRepository = regexp.MustCompile(`\bmaven\s*(?:\(|\{[^}]*?[uU]rl)[^"'}]*["']https?://` + hostPattern)
	gradleCheck      = regexp.MustCompile(`(?m)\bgradlew?(?: +--[\w=-]+| +clean)* +(?:build|check)(?: +--[\w=-]+)* *$`)
	android          = regexp.MustCompile(`com\.android\.(?:application|library|tools\.build)|plugins\.android\.`)
)

// gradle takes the wrapper's version from the image. The wrapper would download it from GitHub, which would then be open.
func gradle(p *project, _ bool) toolchain {
	build := joined(gradleFiles, p.text)
	version := cmp.Or(p.find(gradleWrapper, "gradle/wrapper/gradle-wrapper.properties"), "8")
	t := toolchain{
		name:  "Gradle",
		image: fmt.Sprintf("gradle:%s-jdk%d", version, gradleJava(p, build, version)),
		env:   javaEnv,
		setup: shell(splitProxy, gradleProxy, "gradle --no-daemon --quiet help >/dev/null"),
		// The plugin portal redirects to the other two.
		registries: []string{"plugins.gradle.org", "plugins-artifacts.gradle.org", mavenCentral},
		mentioned:  hostsIn(gradleRepository, build),
	}
	if strings.Contains(build, "google()") {
		t.mentioned = append(t.mentioned, "dl.google.com")
	}
	task := "test"
	if slices.ContainsFunc(p.gates(), gradleCheck.MatchString) || strings.Contains(build, "multiplatform") { // which has no task test
		task = "check"
	}
	switch {
	case android.MatchString(build) && !strings.Contains(build, "ANDROID_HOME"): // with that, it does without
		t.omit("gradle "+task, "the image has no Android SDK")
	case startsContainers(p):
		t.omit("gradle "+task, needsDocker)
	case p.matches(jvmSources):
		t.checks = []v1alpha1.Check{{
			Name: "test", Command: words("gradle --no-daemon --console=plain " + task),
			Reports: junit(p, "**/build/test-results/**/TEST-*.xml"),
		}}
	}
	return t
}

// gradleJava is the JDK that the build asks for, within those that this Gradle runs on.
func gradleJava(p *project, build, version string) int {
	java := javaFor(p, slices.Max(append(numbers(gradleLevel, build), 0)))
	if asked := numbers(gradleToolchain, build); len(asked) > 0 {
		java = javaImage(asked[0])
	}
	switch before := func(other string) bool { return semver.Compare("v"+version, other) < 0 }; {
	case before("v7.3"):
		return min(java, 11)
	case before("v9"):
		return min(java, 21)
	}
	return max(java, 17)
}
