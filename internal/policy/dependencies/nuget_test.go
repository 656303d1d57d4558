package dependencies

var nugetSamples = []sample{
	{name: "project", path: "App.csproj", want: "a.b c d e.f g", text: `<Project Sdk="Microsoft.NET.Sdk;G/1.0">
  <PropertyGroup><PackageId>Own</PackageId><Lib>E</Lib></PropertyGroup>
  <ItemGroup>
    <PackageReference Include="A.B" Version="$(Elsewhere)" />
    <packagereference Include="C; D"><Version>1</Version></packagereference>
    <PackageReference Include="$(lib)%2EF" />
    <!-- <PackageReference Include="No" /> -->
    <PackageReference Remove="No" />
    <PackageReference Update="@(PackageReference)" PrivateAssets="all" />
    <ProjectReference Include="No.csproj" />
  </ItemGroup>
</Project>`},
	{name: "central", path: "Directory.Packages.props", want: "a b", text: `<Project><ItemGroup><PackageVersion Include="A"/><GlobalPackageReference Include="B"/></ItemGroup></Project>`},
	{name: "property", path: "App.fsproj", text: "<Project>\n<PackageReference Include=\"$(X)\"/></Project>", wantDoubt: `line 2: "$(X)" is not defined`},
	{name: "item list", path: "App.fsproj", text: `<Project><PackageReference Include="@(X)"/></Project>`, wantDoubt: "not defined"},
	{name: "packages.config", path: "packages.config", want: "a", text: `<?xml version="1.0" encoding="utf-16"?><packages><package id="A" version="1"/></packages>`},
	{name: "packages.config nameless", path: "packages.config", text: `<packages><package/></packages>`, wantErr: "no id"},
	{name: "lock", path: "packages.lock.json", want: "a b", text: `{"dependencies": {"net8.0": {"A": {"type": "Direct"}, "B": {"type": "Transitive"}, "own": {"type": "Project"}}}}`},
}
