package sandbox

import (
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestTheManualListsExactlyTheModules(t *testing.T) {
	manual, err := os.ReadFile("../docs/python.md")
	require.NoError(t, err)
	_, section, _ := strings.Cut(string(manual), "## Modules")
	table, _, _ := strings.Cut(section, "\n## ")
	var listed []string
	for _, match := range regexp.MustCompile("`(.+?)`").FindAllStringSubmatch(table, -1) {
		listed = append(listed, match[1])
	}
	var outermost []string
	for _, module := range Modules() {
		name, _, _ := strings.Cut(module, ".")
		outermost = append(outermost, name)
	}
	assert.ElementsMatch(t, slices.Compact(outermost), listed)

	session := open(t, Config{InProcess: true})
	for _, module := range Modules() {
		valueOf(t, session, "import "+module)
	}
}
