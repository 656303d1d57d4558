package dependencies

type format int

const (
	unknownFormat format = iota
	packageJSON
	packageLockJSON
	yarnLock
	pnpmLock
	npmSettings
	goMod
	goWork
	goSum
	requirements
	pyproject
	setupCfg
	pythonLock
	pipfile
	pipfileLock
	cargoToml
	cargoLock
	pom
	gradleGroovy
	gradleKotlin
	gradleCatalog
	gradleLock
	gemfile
	gemfileLock
	composerJSON
	composerLock
	msbuild
	packagesConfig
	nugetLock
	bunLock
	bunBinary
	importMap
	denoLock
	setupPy
	condaEnvironment
	condaRecipe
	condaVariants
	condaLock
	condaList
	pixiToml
	gradleProperties
	buildSource
	mavenConfig
	msbuildSettings
)

type reader struct {
	ecosystem Ecosystem
	parse     func(c *collector, text string)
}

var readers = map[format]reader{
	packageJSON:     {NPM, document(decodeJSON, readPackageJSON)},
	packageLockJSON: {NPM, document(decodeJSON, readPackageLock)},
	yarnLock:        {NPM, readYarnLock},
	pnpmLock:        {NPM, document(decodeYAML, readPnpmLock)},
	npmSettings:     {NPM, document(decodeYAML, readNPMSettings)},
	goMod:           {Go, readGoMod},
	goWork:          {Go, readGoWork},
	goSum:           {Go, readGoSum},
	requirements:    {PyPI, readRequirements},
	pyproject:       {PyPI, document(decodeTOML, readPyproject)},
	setupCfg:        {PyPI, readSetupCfg},
	pythonLock:      {PyPI, document(decodeTOML, readPythonLock)},
	pipfile:         {PyPI, document(decodeTOML, readPipfile)},
	pipfileLock:     {PyPI, document(decodeJSON, readPipfile)},
	cargoToml:       {Cargo, document(decodeTOML, readCargoToml)},
	cargoLock:       {Cargo, document(decodeTOML, readCargoLock)},
	pom:             {Maven, document(decodeXML, readPOM)},
	gradleGroovy:    {Maven, script(groovy, readGradle(groovy))},
	gradleKotlin:    {Maven, script(kotlin, readGradle(kotlin))},
	gradleCatalog:   {Maven, document(decodeTOML, readGradleCatalog)},
	gradleLock:      {Maven, readGradleLock},
	gemfile:         {RubyGems, script(ruby, readGems)},
	gemfileLock:     {RubyGems, readGemfileLock},
	composerJSON:    {Composer, document(decodeJSON, readComposerJSON)},
	composerLock:    {Composer, document(decodeJSON, readComposerLock)},
	msbuild:         {NuGet, document(decodeXML, readMSBuild)},
	packagesConfig:  {NuGet, document(decodeXML, readPackagesConfig)},
	nugetLock:       {NuGet, document(decodeJSON, readNuGetLock)},

	bunLock:          {NPM, document(decodeJSONC, readBunLock)},
	bunBinary:        {NPM, readBunBinary},
	importMap:        {NPM, document(decodeJSONC, readImportMap)},
	denoLock:         {NPM, document(decodeJSON, readDenoLock)},
	setupPy:          {PyPI, script(python, readSetupPy)},
	condaEnvironment: {PyPI, readCondaEnvironment},
	condaRecipe:      {PyPI, readCondaRecipe},
	condaVariants:    {PyPI, document(decodeYAML, readCondaVariants)},
	condaLock:        {PyPI, document(decodeYAML, readCondaLock)},
	condaList:        {PyPI, readCondaList},
	pixiToml:         {PyPI, document(decodeTOML, readPixi)},
	gradleProperties: {Maven, readGradleProperties},
	buildSource:      {Maven, readBuildSource},
	mavenConfig:      {Maven, readMavenConfig},
	msbuildSettings:  {NuGet, document(decodeXML, readMSBuild)},
}

var (
	// settingsFormats are read only for the variables that they define.
	settingsFormats  = []format{gradleProperties, buildSource, mavenConfig, msbuildSettings, condaVariants}
	variableFormats  = []format{pom, gradleGroovy, gradleKotlin, gradleCatalog, msbuild, condaRecipe}
	includingFormats = []format{requirements, pyproject, setupCfg, setupPy, condaEnvironment, gemfile, importMap, gradleGroovy, gradleKotlin}
)
