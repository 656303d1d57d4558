package dependencies

var pomSamples = []sample{
	{name: "pom", path: "pom.xml", want: "g:a g:b g:c g:core g:d g:e g:parent org.apache.maven.plugins:p", text: `<?xml version="1.0" encoding="ISO-8859-1"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <parent><groupId>g</groupId><artifactId>parent</artifactId></parent>
  <artifactId>own</artifactId><name>Caf&eacute;</name>
  <properties><lib>${other}</lib><other>a</other></properties>
  <dependencies>
    <dependency><groupId>${project.groupId}</groupId><artifactId>${lib}</artifactId>
      <exclusions><exclusion><groupId>g</groupId><artifactId>no</artifactId></exclusion></exclusions>
    </dependency>
    <!-- <dependency><groupId>g</groupId><artifactId>no</artifactId></dependency> -->
    <dependency><groupId>g</groupId><artifactId>core_${scala.binary.version}</artifactId></dependency>
  </dependencies>
  <dependencyManagement><dependencies><dependency><groupId>g</groupId><artifactId> <![CDATA[b]]> </artifactId></dependency></dependencies></dependencyManagement>
  <profiles><profile>
    <properties><other>c</other></properties>
    <build><plugins><plugin><artifactId>p</artifactId>
      <dependencies><dependency><groupId>g</groupId><artifactId>d</artifactId></dependency></dependencies>
      <configuration>
        <annotationProcessorPaths><path><groupId>g</groupId><artifactId>e</artifactId></path></annotationProcessorPaths>
        <excludes><dependency><groupId>g</groupId><artifactId>no</artifactId></dependency></excludes>
      </configuration>
    </plugin></plugins></build>
  </profile></profiles>
</project>`},
	{name: "inherited property", path: "pom.xml", text: "<project>\n<parent><artifactId>${x}</artifactId></parent></project>", wantDoubt: `line 2: "${x}" is not defined`},
	{name: "repeated element", path: "pom.xml", text: "<project><parent><artifactId>a</artifactId><artifactId>b</artifactId></parent></project>", wantErr: "repeats"},
	{name: "unclosed", path: "pom.xml", text: "<project>\n<a></project>", wantErr: "line 2: invalid XML"},
	{name: "cut short", path: "pom.xml", text: "<project><a>", wantErr: "invalid XML"},
	{name: "not XML", path: "pom.xml", text: "text", wantErr: "root elements"},
	{name: "other root", path: "pom.xml", text: "<html/>", wantErr: "root element must be"},
	{name: "entities", path: "pom.xml", text: `<!DOCTYPE project [<!ENTITY a "b">]><project/>`, wantErr: "DOCTYPE"},
	{name: "encoding", path: "pom.xml", text: `<?xml version="1.0" encoding="UTF-7"?><project/>`, wantErr: "save the file as UTF-8"},
}

var gradleSamples = []sample{
	{name: "Groovy", path: "build.gradle", want: "g:a g:b g:c g:d g:e g:f g:h g:i g:j org.p:org.p.gradle.plugin", text: `plugins {
  id 'java'
  id 'org.p' version '1.0'
}
group = 'own'
def lib = 'c'
def module = 'g:j'
ext.libs = [x: 'g:h:1.0']
def pattern = ~/it's \/*/
repositories { maven { url 'https://example.com/m2' } }
task copy(dependsOn: 'app:build') { include '**/*.class' }
dependencies {
  implementation 'g:a:1' // implementation 'g:no:1'
  /* implementation 'g:no:1' */
  testImplementation group: 'g',
      name: 'b', version: v
  custom("g:$lib:${versions["x"]}") {
    exclude group: 'g', module: 'no'
    because 'g:no:1'
  }
  api platform('g:d'), 'g:' +
      'e:1@jar'
  api project(':no'), files('no:no')
  api(name: 'f', group: 'g')
  api "${module}:1.0"
}
configurations.all { resolutionStrategy.dependencySubstitution { substitute module('g:no:1') using module('g:i:1') } }
`},
	{name: "Kotlin", path: "build.gradle.kts", want: "g:a g:b g:c g:d org.jetbrains.kotlin.jvm:org.jetbrains.kotlin.jvm.gradle.plugin org.jetbrains.kotlin:kotlin-test", text: `plugins { kotlin("jvm") version "2.0.0" }
val lib = "d"
/* outer /* inner */ "g:no:1" */
val text = """it's "C:\""""
dependencies {
  implementation("g:a:1") { exclude("g", "no"); exclude(group = "g", module = "no") }
  implementation(group = "g", name = "b")
  "custom"("g", "c", "1")
  implementation("g:" + lib + ":1")
  testImplementation(kotlin("test"))
  implementation(libs.other)
}
`},
	{name: "empty name", path: "build.gradle.kts", text: "a\n``"},
	{name: "settings", path: "settings.gradle", want: "g:a", text: "include 'app:core'\nlibs { library('x', 'g', 'a').version('1') }"},
	{name: "computed", path: "build.gradle", text: "dependencies {\n api \"g:${name}:1\"\n}", wantDoubt: `line 2: "${name}" is not defined`},
	{name: "open string", path: "build.gradle", text: "\napi 'g:a\n'", wantErr: "line 2: a string is never closed"},
	{name: "open comment", path: "build.gradle", text: "/* api 'g:a:1'", wantErr: "never closed"},
	{name: "open block", path: "build.gradle", text: "dependencies {", wantErr: "never closed"},
	{name: "catalog", path: "gradle/libs.versions.toml", want: "g:a g:b g:c org.p:org.p.gradle.plugin", text: `[versions]
no = "1"
[libraries]
x = "g:a:1"
y = { module = "g:b", version.ref = "no" }
z = { group = "g", name = "c" }
[plugins]
p = { id = "org.p", version = "1" }
`},
	{name: "catalog nameless", path: "libs.versions.toml", text: "[libraries]\nx = { group = \"g\" }", wantErr: "line 2"},
	{name: "lock", path: "gradle.lockfile", text: "# g:no:1\ng:a:1=compileClasspath\nempty=x\n", want: "g:a"},
	{name: "lock conflict", path: "gradle.lockfile", text: "=======", wantErr: "line 1"},
}
