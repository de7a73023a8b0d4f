package manifest

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func parse(t *testing.T, name, text string) (Manifest, error) {
	kind, ok := KindOf(name)
	require.True(t, ok, name)
	return kind.Parse(text)
}

func TestEachEcosystemGivesItsName(t *testing.T) {
	for name, text := range map[string]string{
		"package.json":   `{"name": "tea"}`,
		"composer.json":  `{"name": "tea"}`,
		"Cargo.toml":     "[package]\r\nname = \"tea\"\r\n",
		"pyproject.toml": "[project]\nname = 'tea'",
		"setup.py":       "setup(\n    name='tea',\n)",
		"go.mod":         "module tea\n",
		"pom.xml":        "<project><parent><artifactId>pot</artifactId></parent><artifactId>tea</artifactId></project>",
		"tea.csproj":     "<Project/>",
	} {
		manifest, err := parse(t, name, text)
		require.NoError(t, err, name)
		assert.Equal(t, "tea", manifest.Name, name)
	}
	_, isKnown := KindOf("README.md")
	assert.False(t, isKnown)
}

func TestAWorkspaceHasItsMembersLessItsExclusions(t *testing.T) {
	for name, text := range map[string]string{
		"package.json":        `{"workspaces": ["./libs/*", "!libs/old"]}`,
		"pnpm-workspace.yaml": "packages:\n  - libs/*\n  - '!libs/old'\n",
		"Cargo.toml":          "[workspace]\nmembers = ['libs/*']\nexclude = ['libs/old']",
		"go.work":             "use (\n\t./libs/new\n)\n",
	} {
		manifest, err := parse(t, name, text)
		require.NoError(t, err, name)
		for folder, want := range map[string]bool{"libs/new": true, "libs/old": false, "apps/new": false} {
			assert.Equal(t, want, manifest.HasMember(folder), "%s in %s", folder, name)
		}
	}
}

func TestABrokenManifestIsAnError(t *testing.T) {
	for _, name := range []string{"package.json", "Cargo.toml", "pom.xml"} {
		_, err := parse(t, name, "<{[")
		assert.Error(t, err, name)
	}
}
